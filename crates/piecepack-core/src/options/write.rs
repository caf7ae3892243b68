//! Writing options as TOML.

use toml::{Table, Value};

use super::{Kind, OptionSpec};
use crate::Game;

/// One option, ready to write as `key = value`.
#[derive(PartialEq)]
pub(crate) struct Entry {
    pub(crate) key: String,
    pub(crate) value: String,
    pub(super) spec: &'static OptionSpec,
}

/// Every option, in the game's order, with tables spread into dotted keys.
fn entries<G: Game>(options: &G::Options) -> Vec<Entry> {
    spread(G::OPTIONS, &Table::try_from(options).unwrap_or_default())
}

/// The options that a record states: all but the house rules that are at their defaults.
pub(crate) fn stated<G: Game>(rules: &G) -> Vec<Entry> {
    let (mut given, defaults) = (entries::<G>(rules.options()), entries::<G>(&Default::default()));
    given.retain(|entry| !(entry.spec.house_rule && defaults.contains(entry)));
    given
}

/// The options that a table gives, each with its dotted key.
pub(super) fn spread(specs: &'static [OptionSpec], table: &Table) -> Vec<Entry> {
    let entries = |spec: &'static OptionSpec| match (spec.kind, table.get(spec.key)) {
        (Kind::Table(specs), Some(Value::Table(table))) => {
            let inside =
                |entry: Entry| Entry { key: format!("{}.{}", spec.key, entry.key), ..entry };
            spread(specs, table).into_iter().map(inside).collect()
        }
        (kind, Some(value)) => {
            vec![Entry { key: spec.key.into(), value: inline(kind, value), spec }]
        }
        (_, None) => Vec::new(),
    };
    specs.iter().flat_map(entries).collect()
}

/// A value as TOML, with a table's keys in the game's order and a line for each table in a list.
fn inline(kind: Kind, value: &Value) -> String {
    match (kind, value) {
        (Kind::List(_, &kind @ Kind::Table(_)), Value::Array(tables)) if !tables.is_empty() => {
            let lines = tables.iter().map(|table| format!("    {},\n", inline(kind, table)));
            format!("[\n{}]", lines.collect::<String>())
        }
        (Kind::Table(specs), Value::Table(table)) => {
            let pair = |spec: &OptionSpec| {
                Some(format!("{} = {}", spec.key, inline(spec.kind, table.get(spec.key)?)))
            };
            format!("{{ {} }}", specs.iter().filter_map(pair).collect::<Vec<_>>().join(", "))
        }
        (_, Value::String(text)) => string(text),
        _ => value.to_string(),
    }
}

/// A TOML string on one line, whatever the text holds.
pub(crate) fn string(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if crate::text::is_unprintable(letter) => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// The options of these rules as a rules file, each under a comment that explains it.
/// [`Settings::read`](super::Settings::read) reads it back.
pub fn rules_file<G: Game>(rules: &G) -> String {
    let mut file =
        format!("# Options of {}. Any that you leave out take their default.\n[rules]\n", G::NAME);
    for Entry { key, value, spec } in entries::<G>(rules.options()) {
        file += "\n";
        let label = if spec.house_rule { "House rule. " } else { "" };
        file += &comment(&format!("{label}{} Give {}.", spec.help, spec.kind));
        file += &format!("{key} = {value}\n");
    }
    file
}

/// Comment lines of at most 80 columns.
fn comment(text: &str) -> String {
    let mut lines = vec!["#".to_owned()];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 80 => line.extend([" ", word]),
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}
