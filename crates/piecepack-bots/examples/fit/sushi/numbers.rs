//! Named weights as a plain list of numbers, which is all that a fitting needs to see.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// All the numbers in some weights.
pub(super) fn numbers(weights: &impl Serialize) -> Vec<f32> {
    let mut all = Vec::new();
    each_number(&mut json(weights), &mut |number| all.extend(number.as_f64().map(|it| it as f32)));
    all
}

/// The same weights with other [`numbers`].
pub(super) fn with_numbers<W: Serialize + DeserializeOwned>(weights: &W, numbers: &[f32]) -> W {
    let (mut tree, mut numbers) = (json(weights), numbers.iter());
    each_number(&mut tree, &mut |number| *number = numbers.next().copied().into());
    serde_json::from_value(tree).expect("each weight is given a finite number")
}

/// The same weights to three decimal places.
pub(super) fn rounded<W: Serialize + DeserializeOwned>(weights: &W) -> W {
    let rounded: Vec<_> = numbers(weights).iter().map(|it| (it * 1e3).round() / 1e3).collect();
    with_numbers(weights, &rounded)
}

fn json(weights: &impl Serialize) -> Value {
    serde_json::to_value(weights).expect("weights are names and numbers")
}

fn each_number(tree: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match tree {
        Value::Array(items) => items.iter_mut().for_each(|item| each_number(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_number(field, visit)),
        number => visit(number),
    }
}
