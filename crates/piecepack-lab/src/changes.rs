//! Options in words, and which of them were changed.

use piecepack_core::Game;
use piecepack_core::text::{self, Quoted};
use serde_json::Value;

/// Every option of these rules.
pub(crate) fn options<G: Game>(options: &G::Options) -> Value {
    serde_json::to_value(options).unwrap_or_default()
}

/// `KEY=VALUE` for each option that differs from `base`. The seats already tell of `players`.
pub(crate) fn changes<G: Game>(rules: &G, base: &G::Options) -> Vec<String> {
    let mut changes = Vec::new();
    compare("", &options::<G>(rules.options()), &options::<G>(base), &mut changes);
    changes
}

fn compare(key: &str, value: &Value, base: &Value, changes: &mut Vec<String>) {
    match value.as_object() {
        _ if value == base || key == "players" => {}
        Some(fields) => fields.iter().for_each(|(name, value)| {
            compare(format!("{key}.{name}").trim_start_matches('.'), value, &base[name], changes)
        }),
        None => changes.push(format!("{key}={}", spell(value))),
    }
}

/// A sentence on how the options differ from `base`, such as "the defaults", if they do.
pub(crate) fn sentence(base: &str, changes: &[String]) -> Option<String> {
    let list = text::list(changes.iter().map(|change| Quoted(change)), "and");
    (!changes.is_empty()).then(|| format!("The options differ from {base} in {list}."))
}

/// An option's value as a person would write it.
pub(crate) fn spell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(entries) if entries.is_empty() => "none".to_owned(),
        Value::Array(entries) => entries
            .iter()
            .map(spell)
            .collect::<Vec<_>>()
            .join(if entries[0].is_object() { "; " } else { " + " }),
        Value::Object(fields) => fields
            .iter()
            .map(|(key, value)| format!("{key} {}", spell(value)))
            .collect::<Vec<_>>()
            .join(", "),
        other => other.to_string(),
    }
}
