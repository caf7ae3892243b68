//! Finding the fields in which views or events differ.

use std::fmt::Debug;

use serde::Serialize;
use serde_json::Value;

/// Its JSON, or its `Debug` form if JSON cannot hold it.
pub(super) fn json(value: &(impl Serialize + Debug)) -> Value {
    serde_json::to_value(value).unwrap_or_else(|_| format!("{value:?}").into())
}

/// Calls `each` with the path and the values of every smallest field in which these are not all alike.
pub(super) fn fields(values: &[&Value], path: &str, each: &mut impl FnMut(&str, &[&Value])) {
    let [first, others @ ..] = values else { return };
    if others.iter().all(|other| other == first) {
        return;
    }
    let length = |value: &&Value| value.as_array().map(Vec::len);
    if let Some(count) =
        length(first).filter(|&it| others.iter().all(|other| length(other) == Some(it)))
    {
        for at in 0..count {
            fields(
                &values.iter().map(|it| &it[at]).collect::<Vec<_>>(),
                &format!("{path}[{at}]"),
                each,
            );
        }
    } else if values.iter().all(|value| value.is_object()) {
        let keys = values.iter().filter_map(|value| value.as_object()).flat_map(|it| it.keys());
        for key in keys.collect::<std::collections::BTreeSet<_>>() {
            let inner = format!("{path}{}{key}", if path.is_empty() { "" } else { "." });
            fields(&values.iter().map(|it| &it[key]).collect::<Vec<_>>(), &inner, each);
        }
    } else {
        each(path, values);
    }
}

/// The first field in which `found` is not as `expected`, for a message.
pub(super) fn first<T: Serialize + Debug>(found: &T, expected: &T) -> String {
    let mut first = None;
    fields(&[&json(found), &json(expected)], "", &mut |path, values| {
        let field = if path.is_empty() { "it".to_owned() } else { format!("`{path}`") };
        first.get_or_insert_with(|| format!("{field} is {}, not {}", values[0], values[1]));
    });
    first.unwrap_or_else(|| format!("it is {found:?}, not {expected:?}"))
}
