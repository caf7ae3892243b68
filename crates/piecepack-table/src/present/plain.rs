//! What is shown of a game that does not say how to show it.

use std::fmt::Debug;

use piecepack_core::options::{Kind, OptionSpec};
use piecepack_core::text::{Escaped, counted};
use piecepack_core::{Game, Names, Outcome, Seat};
use serde::Serialize;
use serde_json::Value;

use crate::{Picture, Tint};

/// The most actions of one verb that a prompt lists.
const MOST_LISTED: usize = 60;

pub(crate) fn introduction(title: &str, players: usize) -> String {
    format!("This is {title}, for {}.", counted(players, "player"))
}

pub(crate) fn manual<G: Game>(rules: &G, introduction: String) -> String {
    let values = serde_json::to_value(rules.options()).unwrap_or_default();
    let mut paragraphs = vec![introduction];
    paragraphs.extend(options(G::OPTIONS, &values, ""));
    paragraphs.join("\n\n")
}

/// A paragraph for each option. `prefix` is empty or ends in a dot.
fn options(specs: &[OptionSpec], values: &Value, prefix: &str) -> Vec<String> {
    let explain = |spec: &OptionSpec| {
        let (key, value) = (format!("{prefix}{}", spec.key), &values[spec.key]);
        match spec.kind {
            Kind::Table(inner) => options(inner, value, &format!("{key}.")),
            _ => vec![format!("The option `{key}` is {}. {}", inline(value), spec.help)],
        }
    };
    specs.iter().flat_map(explain).collect()
}

/// A form and a meaning for each verb that the viewer may use.
pub(crate) fn choices<G: Game>(
    rules: &G,
    view: &G::View,
    describe: impl Fn(G::Action) -> String,
) -> Vec<(String, String)> {
    let mut groups: Vec<(_, Vec<G::Action>)> = Vec::new();
    rules.choices(view, |action| {
        let verb = G::verb(action);
        match groups.iter_mut().find(|(known, _)| *known == verb) {
            Some((_, actions)) => actions.push(action),
            None => groups.push((verb, vec![action])),
        }
    });
    let choice = |verb: &str, actions: &[G::Action]| match *actions {
        [action] => (action.to_string(), describe(action)),
        _ => (format!("{verb} ..."), endings(verb, actions)),
    };
    groups.iter().map(|(verb, actions)| choice(verb, actions)).collect()
}

/// What may follow a verb, as a list. No-break spaces keep the words of each action on one line.
fn endings(verb: &str, actions: &[impl ToString]) -> String {
    let spelled = actions.iter().take(MOST_LISTED).map(ToString::to_string);
    let ending = |action: String| match action.strip_prefix(verb).unwrap_or(&action).trim() {
        "" => "(nothing)".to_owned(),
        words => words.replace(' ', "\u{a0}"),
    };
    let mut endings: Vec<String> = spelled.map(ending).collect();
    // Shorter first, so that 9 comes before 10.
    endings.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    if actions.len() > MOST_LISTED {
        endings.push(format!("and {} more", actions.len() - MOST_LISTED));
    }
    endings.join(", ")
}

pub(crate) fn score_sheet(outcome: Option<Outcome>, names: &Names) -> Picture {
    let mut sheet = Picture::new();
    let Some(outcome) = outcome else {
        sheet.paragraph(Tint::Plain, "The scores come at the end of the game.");
        return sheet;
    };
    for (seat, score) in Seat::ALL.into_iter().zip(outcome.scores()) {
        sheet.line().add(Tint::Strong, format_args!("{:<8}", names.subject(seat)));
        sheet.add(Tint::Plain, format_args!(" {score}"));
    }
    sheet
}

/// An outline of the view's JSON, or its `Debug` form if JSON cannot hold it.
pub(crate) fn picture(view: &(impl Serialize + Debug)) -> Picture {
    let mut json = serde_json::to_value(view).unwrap_or_else(|_| format!("{view:#?}").into());
    // Whoever looks knows who they are, and a lone heading such as `state` says nothing.
    if let Value::Object(fields) = &mut json {
        fields.remove("viewer");
        if let [only @ Value::Object(_)] = &mut fields.values_mut().collect::<Vec<_>>()[..] {
            json = only.take();
        }
    }
    let mut picture = Picture::new();
    outline(&mut picture, &json, "");
    picture
}

/// Gives each part of `value` a line, or a heading over its own parts if it has any.
fn outline(picture: &mut Picture, value: &Value, indent: &str) {
    let parts: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, part)| (label(key), part)).collect(),
        Value::Array(parts) if !is_flat(value) => (1..).map(|n| n.to_string()).zip(parts).collect(),
        Value::String(text) => {
            return text.lines().for_each(|line| wrap(picture, indent, &Escaped(line).to_string()));
        }
        _ => return wrap(picture, indent, &inline(value)),
    };
    for (label, part) in parts {
        picture.line().add(Tint::Faint, format_args!("{indent}{label}:"));
        let text = inline(part);
        if is_flat(part) && indent.len() + label.len() + 2 + text.len() <= Picture::WIDTH {
            picture.add(Tint::Plain, format_args!(" {text}"));
        } else {
            outline(picture, part, &format!("{indent}  "));
        }
    }
}

fn wrap(picture: &mut Picture, indent: &str, text: &str) {
    let layout =
        textwrap::Options::new(Picture::WIDTH).initial_indent(indent).subsequent_indent(indent);
    for line in textwrap::wrap(text, layout) {
        picture.line().add(Tint::Plain, line);
    }
}

/// Whether it reads well as one run of text.
fn is_flat(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.is_empty(),
        Value::Array(parts) => parts.iter().all(|part| !part.is_array() && is_flat(part)),
        Value::String(text) => !text.contains('\n'),
        _ => true,
    }
}

fn label(key: &str) -> String {
    Escaped(&key.replace('_', " ")).to_string()
}

/// A value on one line, with `-` for what is absent or unseen.
pub(crate) fn inline(value: &Value) -> String {
    let nested = |part: &Value| match part {
        Value::Array(_) | Value::Object(_) => format!("({})", inline(part)),
        _ => inline(part),
    };
    let parts: Vec<String> = match value {
        Value::Null => return "-".to_owned(),
        Value::Bool(_) | Value::Number(_) => return value.to_string(),
        Value::String(text) => return Escaped(text).to_string(),
        Value::Array(parts) => parts.iter().map(nested).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, part)| format!("{} {}", label(key), nested(part))).collect()
        }
    };
    if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_actions_can_be_broken_only_between_them() {
        let list = endings("move", &["move b5 a4", "move a5 a4"]);
        assert_eq!(list, "a5\u{a0}a4, b5\u{a0}a4");
    }
}
