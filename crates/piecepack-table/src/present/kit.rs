//! A page to print and play. Each game's template extends `templates/kit/page.html`.

use askama::Template;
use piecepack_core::options::{Kind, OptionSpec, Settings};
use piecepack_core::text::{counted, list};
use piecepack_core::{Seed, Set, Tile, Viewer, tabletop};
use serde_json::Value;

use super::plain;
use crate::Present;

/// What opens every kit.
pub(crate) struct Heading {
    pub(crate) title: &'static str,
    /// Whom the kit is for: `2 to 4 players`.
    pub(crate) players: String,
    /// A preset whose changes are all among [`changes`](Self::changes).
    pub(crate) preset: Option<&'static str>,
    pub(crate) changes: Vec<Change>,
}

/// An option that is not at its default.
#[derive(PartialEq)]
pub(crate) struct Change {
    pub(crate) key: String,
    pub(crate) value: String,
    pub(crate) usual: String,
    pub(crate) is_house_rule: bool,
}

impl Heading {
    fn new<G: Present>(rules: &G) -> Self {
        let changes = changes_of(rules);
        let is_kept = |name: &&str| {
            let wanted = under_preset(rules, name).as_ref().map(changes_of).unwrap_or_default();
            !wanted.is_empty() && wanted.iter().all(|change| changes.contains(change))
        };
        let preset = G::presets(rules.players()).into_iter().map(|it| it.name).find(is_kept);
        Self { title: G::TITLE, players: counted(rules.players(), "player"), preset, changes }
    }

    /// For a kit that serves every number of players that the game allows, unless it has a preset.
    #[cfg(any(feature = "choosy-sushi", feature = "under-the-cupboard"))]
    pub(crate) fn for_any_table<G: Present>(rules: &G) -> Self {
        let mut heading = Self::new(rules);
        let spec = G::OPTIONS.iter().find(|spec| spec.key == "players");
        if let (Some(Kind::Integer(least, most)), None) = (spec.map(|it| it.kind), heading.preset) {
            heading.players = format!("{least} to {most} players");
        }
        heading
    }
}

/// The rules of a preset alone, for as many players as `rules` have.
fn under_preset<G: Present>(rules: &G, name: &str) -> Option<G> {
    Settings::new().set_preset(name).set_seats(rules.players()).build().ok()
}

fn changes_of<G: Present>(rules: &G) -> Vec<Change> {
    let json = |options: &G::Options| serde_json::to_value(options).unwrap_or_default();
    let mut all = changes(G::OPTIONS, &json(rules.options()), &json(&G::Options::default()), "");
    all.retain(|change| change.key != "players");
    all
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
    pieces: Option<String>,
}

/// The kit of a game that has none of its own: its manual, a score sheet and a piecepack.
pub(crate) fn plain<G: Present>(rules: &G) -> String {
    Plain {
        heading: Heading::new(rules),
        manual: rules.manual(),
        players: rules.players(),
        pieces: pieces_used(rules),
    }
    .to_string()
}

/// The pieces that a game on the tabletop takes out of the box, in some random games.
fn pieces_used<G: Present>(rules: &G) -> Option<String> {
    const GAMES: usize = 30;
    const STEPS: usize = 300;
    let (layout, mut stream) = (G::TABLETOP?.layout, Seed::new(0).dice());
    let mut used = [Set::<Tile>::EMPTY; 4];
    for mut state in [rules.start(); GAMES] {
        for _ in 0..STEPS {
            let stacks = layout(&rules.view(&state, Viewer::Referee)).stacks.into_iter();
            for piece in
                stacks.filter(|it| it.place != tabletop::Place::Box).flat_map(|it| it.pieces)
            {
                let piece = piece.known;
                let value = piece.value.filter(|_| piece.kind != tabletop::Kind::Die);
                let face = piece
                    .suit
                    .map(|suit| Tile::new(suit, value.unwrap_or(piecepack_core::Value::Null)));
                face.into_iter().for_each(|face| used[piece.kind as usize].insert(face));
            }
            let Some(action) = rules.draw(&state, |total| stream.below(total)) else { break };
            rules.play_unchecked(&mut state, action);
        }
    }
    let nouns = [("tile", "tiles"), ("coin", "coins"), ("die", "dice"), ("pawn", "pawns")];
    let kinds = used.into_iter().zip(nouns).filter(|(faces, _)| !faces.is_empty()).map(
        |(faces, (one, many))| {
            let suits: Set<_> = faces.iter().map(Tile::suit).collect();
            let which = match faces.len() {
                24 => String::new(),
                count if count == 6 * suits.len() || matches!(one, "die" | "pawn") => {
                    format!(" ({})", list(suits.iter().map(|suit| suit.name()), "and"))
                }
                _ => format!(" ({})", list(faces, "and")),
            };
            format!("{} {}{which}", faces.len(), if faces.len() == 1 { one } else { many })
        },
    );
    Some(list(kinds, "and"))
}
