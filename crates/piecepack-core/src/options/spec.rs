//! Describing an option, and checking a value against its description.

use std::fmt;

use serde::Serialize;
use toml::{Table, Value};

use super::OptionError;
use crate::notation;
use crate::text::{self, Quoted};

/// The name, meaning and range of one option.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OptionSpec {
    /// Its key, in lower case: the name of its field in the game's `Options`.
    pub key: &'static str,
    /// What it does, in a sentence or two.
    pub help: &'static str,
    /// The values that it may take.
    pub kind: Kind,
    /// Whether it is a house rule: an addition whose default is the game as it was published.
    pub house_rule: bool,
}

impl OptionSpec {
    /// Describes an option.
    pub const fn new(key: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { key, help, kind, house_rule: false }
    }

    /// Describes a house rule. A record names one only when it is not at its default.
    pub const fn house_rule(key: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { key, help, kind, house_rule: true }
    }
}

/// The values that an option may take. It displays as a phrase, such as "`true` or `false`".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A whole number from the first to the second.
    Integer(i64, i64),
    /// True or false.
    Flag,
    /// One of these lower-case words, given in any letter case.
    Choice(&'static [&'static str]),
    /// One line of printable text, not blank, of at most this many characters.
    Text(usize),
    /// At most this many entries of one kind.
    List(usize, &'static Kind),
    /// Options of its own. In a list, all of them must be given.
    Table(&'static [OptionSpec]),
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Integer(least, most) => write!(f, "a whole number from {least} to {most}"),
            Self::Flag => f.write_str("`true` or `false`"),
            Self::Choice(words) => {
                f.write_str(&text::list(words.iter().map(|word| Quoted(word)), "or"))
            }
            Self::Text(most) => {
                write!(f, "one line of printable text, 1 to {most} characters long")
            }
            Self::List(most, entry) => write!(f, "a list of up to {most}, each {entry}"),
            Self::Table(specs) => {
                write!(
                    f,
                    "a table of {}",
                    text::list(specs.iter().map(|spec| Quoted(spec.key)), "and")
                )
            }
        }
    }
}

/// Checks a game's `Options` against their descriptions. Call it from [`Game::new`](crate::Game::new).
///
/// # Errors
///
/// Names the first option that is out of range, and the range.
pub fn check(specs: &'static [OptionSpec], options: &impl Serialize) -> Result<(), OptionError> {
    conform_table(specs, &mut Table::try_from(options).map_err(OptionError::plain)?, "")
}

/// Checks a table and puts its choices in lower case. `prefix` is empty or ends in a dot.
pub(super) fn conform_table(
    specs: &[OptionSpec],
    table: &mut Table,
    prefix: &str,
) -> Result<(), OptionError> {
    for (key, value) in table {
        let path = format!("{prefix}{key}");
        let Some(spec) = specs.iter().find(|spec| spec.key == key) else {
            let known = dotted_keys(specs, prefix);
            return Err(OptionError::unknown(
                &full_key(path, value),
                known.iter().map(String::as_str),
            ));
        };
        conform(spec.kind, value, &path)?;
    }
    Ok(())
}

/// The key as it was typed: `point.nectar` and not just its unknown start.
fn full_key(path: String, value: &Value) -> String {
    match value.as_table().and_then(|table| table.iter().next()) {
        Some((key, inner)) => full_key(format!("{path}.{key}"), inner),
        None => path,
    }
}

fn dotted_keys(specs: &[OptionSpec], prefix: &str) -> Vec<String> {
    let keys = |spec: &OptionSpec| match spec.kind {
        Kind::Table(inner) => dotted_keys(inner, &format!("{prefix}{}.", spec.key)),
        _ => vec![format!("{prefix}{}", spec.key)],
    };
    specs.iter().flat_map(keys).collect()
}

fn conform(kind: Kind, value: &mut Value, path: &str) -> Result<(), OptionError> {
    let fits = match (kind, &mut *value) {
        (Kind::Integer(least, most), Value::Integer(number)) => (least..=most).contains(number),
        (Kind::Flag, Value::Boolean(_)) => true,
        (Kind::Choice(words), Value::String(word)) => {
            let known =
                words.iter().find(|known| known.eq_ignore_ascii_case(notation::tidy(word).trim()));
            known.inspect(|&&known| known.clone_into(word)).is_some()
        }
        (Kind::Text(most), Value::String(line)) => {
            !notation::tidy(line).trim().is_empty()
                && line.chars().count() <= most
                && !line.contains(text::is_unprintable)
        }
        (Kind::List(most, entry), Value::Array(entries)) if entries.len() <= most => {
            let mut numbered = entries.iter_mut().zip(1..);
            return numbered
                .try_for_each(|(value, n)| conform_entry(*entry, value, &format!("{path}.{n}")));
        }
        (Kind::Table(specs), Value::Table(table)) => {
            return conform_table(specs, table, &format!("{path}."));
        }
        _ => false,
    };
    if fits {
        Ok(())
    } else {
        Err(OptionError::new(path, format_args!("must be {kind}, not {}", describe(value))))
    }
}

/// An entry of a list has no default to fall back on, so a table there must be whole.
fn conform_entry(kind: Kind, value: &mut Value, path: &str) -> Result<(), OptionError> {
    conform(kind, value, path)?;
    let Kind::Table(specs) = kind else { return Ok(()) };
    match specs.iter().find(|spec| value.get(spec.key).is_none()) {
        Some(spec) => {
            Err(OptionError::new(path, format_args!("lacks `{}`, {}", spec.key, spec.kind)))
        }
        None => Ok(()),
    }
}

/// A value, for a message that refuses it.
pub(crate) fn describe(value: &Value) -> String {
    match value {
        Value::String(text) => format!("the text {}", Quoted(text)),
        Value::Array(entries) => format!("a list of {}", entries.len()),
        Value::Table(_) => "a table".to_owned(),
        other => other.to_string(),
    }
}
