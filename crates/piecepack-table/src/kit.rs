//! A page to print and play. Each game's template extends `templates/kit/page.html`.

use askama::Template;
use piecepack_core::options::{Kind, OptionSpec};
use piecepack_core::text::counted;
use serde_json::Value;

use crate::{Present, plain};

/// What opens every kit.
pub(crate) struct Heading {
    pub(crate) title: &'static str,
    /// Whom the kit is for: `2 to 4 players`.
    pub(crate) players: String,
    pub(crate) changes: Vec<Change>,
}

/// An option that is not at its default.
pub(crate) struct Change {
    pub(crate) key: String,
    pub(crate) value: String,
    pub(crate) usual: String,
    pub(crate) is_house_rule: bool,
}

impl Heading {
    fn new<G: Present>(rules: &G) -> Self {
        let json = |options: &G::Options| serde_json::to_value(options).unwrap_or_default();
        let mut changes =
            changes(G::OPTIONS, &json(rules.options()), &json(&G::Options::default()), "");
        changes.retain(|change| change.key != "players");
        Self { title: G::TITLE, players: counted(rules.players(), "player"), changes }
    }

    /// For a kit that serves every number of players that the game allows.
    #[cfg(any(feature = "choosy-sushi", feature = "under-the-cupboard"))]
    pub(crate) fn for_any_table<G: Present>(rules: &G) -> Self {
        let mut heading = Self::new(rules);
        let spec = G::OPTIONS.iter().find(|spec| spec.key == "players");
        if let Some(Kind::Integer(least, most)) = spec.map(|spec| spec.kind) {
            heading.players = format!("{least} to {most} players");
        }
        heading
    }
}

/// `prefix` is empty or ends in a dot.
fn changes(specs: &[OptionSpec], values: &Value, defaults: &Value, prefix: &str) -> Vec<Change> {
    let compare = |spec: &OptionSpec| {
        let key = format!("{prefix}{}", spec.key);
        let (value, usual) = (&values[spec.key], &defaults[spec.key]);
        match spec.kind {
            _ if value == usual => Vec::new(),
            Kind::Table(inner) => changes(inner, value, usual, &format!("{key}.")),
            _ => vec![Change {
                key,
                value: plain::inline(value),
                usual: plain::inline(usual),
                is_house_rule: spec.house_rule,
            }],
        }
    };
    specs.iter().flat_map(compare).collect()
}

#[derive(Template)]
#[template(path = "kit/plain.html")]
struct Plain {
    heading: Heading,
    manual: String,
    players: usize,
}

/// The kit of a game that has none of its own: its manual, a score sheet and a piecepack.
pub(crate) fn plain<G: Present>(rules: &G) -> String {
    Plain { heading: Heading::new(rules), manual: rules.manual(), players: rules.players() }
        .to_string()
}
