//! A position as the browser's general board is sent it.

use piecepack_core::{Compass, Names, Seat, Set, Side, Suit, Value, Viewer};
use serde::Serialize;

use super::{Piece, Scene, Stack};
use crate::{Picture, Present, Span, Tint, present};

/// All that the general board shows of one position. It serializes as the table crate's src/aids.md describes.
#[derive(Debug, Serialize)]
pub(crate) struct Drawing {
    places: Option<Vec<Spot>>,
    whole_tiles: bool,
    picture: Option<Lines>,
    scores: Lines,
    question: Option<String>,
    rule: Option<String>,
    actions: Vec<Offer>,
}

/// A place, and what is there.
#[derive(Debug, Serialize)]
struct Spot {
    label: String,
    cell: Option<(u8, u8)>,
    pieces: Vec<Face>,
    note: String,
    seen_by: Set<Seat>,
    changed: bool,
}

/// What shows of a piece.
#[derive(Debug, Serialize)]
struct Face {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    suit: Option<Suit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Compass>,
    /// Whether its value is known though it lies face down.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    down: bool,
}

/// A legal action, with its targets as indices of places.
#[derive(Debug, Serialize)]
struct Offer {
    action: String,
    meaning: String,
    targets: Vec<usize>,
}

/// A picture, as runs of text with the names of their tints.
type Lines = Vec<Vec<(String, &'static str)>>;

impl Drawing {
    /// The position in `state` as the viewer sees it, with the decision that it has in `deciding`.
    ///
    /// The last step is pointed out by what it changed for this viewer since `before`, and never by
    /// its targets, since an action may be secret.
    pub(crate) fn new<G: Present>(
        rules: &G,
        state: &G::State,
        before: Option<&G::State>,
        deciding: Option<&G::State>,
        viewer: Viewer,
        names: &Names,
    ) -> Self {
        let view = rules.view(state, viewer);
        let mut scene = rules.scene(&view, names);
        let earlier = before.and_then(|before| rules.scene(&rules.view(before, viewer), names));
        let (mut prompt, mut actions) = (None, Vec::new());
        if let Some(view) = deciding.map(|state| rules.view(state, viewer)) {
            prompt = rules.prompt(&view, names);
            rules.choices(&view, |action| {
                let index = |place| Some(scene.as_mut()?.index(place));
                actions.push(Offer {
                    action: action.to_string(),
                    meaning: rules.describe(&view, action, names),
                    targets: rules.targets(&view, action).into_iter().filter_map(index).collect(),
                });
            });
        }
        let (question, rule) = prompt.map(|prompt| (prompt.question, prompt.rule)).unzip();
        Self {
            picture: scene.is_none().then(|| lines(&rules.picture(&view, names))),
            whole_tiles: scene.as_ref().is_some_and(|scene| scene.is_of_tiles),
            places: scene.map(|scene| scene.spots(earlier.as_ref(), names)),
            scores: lines(&present::scores(rules, state, viewer, names)),
            question,
            rule,
            actions,
        }
    }
}

impl Scene {
    fn spots(&self, earlier: Option<&Self>, names: &Names) -> Vec<Spot> {
        let differs = |stack: &Stack, earlier: &Self| match earlier.at(&stack.place) {
            Some(was) => was != stack,
            None => !stack.pieces.is_empty() || !stack.note.is_empty(),
        };
        let spots = self.stacks.iter().map(|stack| Spot {
            label: stack.place.label(names),
            cell: stack.place.cell(),
            pieces: stack.pieces.iter().copied().map(face).collect(),
            note: stack.note.clone(),
            seen_by: stack.seen_by,
            changed: earlier.is_some_and(|earlier| differs(stack, earlier)),
        });
        spots.collect()
    }
}

fn face(piece: Piece) -> Face {
    let (kind, suit, value, facing) = match piece {
        Piece::Tile(tile) | Piece::KnownTile(tile) => {
            ("tile", Some(tile.suit()), Some(tile.value()), None)
        }
        Piece::TileBack => ("tile", None, None, None),
        Piece::KnownCoin(laid) => {
            ("coin", Some(laid.coin.suit()), Some(laid.coin.value()), Some(laid.facing))
        }
        Piece::UnknownCoin => ("coin", None, None, None),
        Piece::CoinSuit(suit, facing) => ("coin", Some(suit), None, Some(facing)),
        Piece::CoinValue(value, facing) => ("coin", None, Some(value), Some(facing)),
        Piece::Die(die) => ("die", Some(die.suit()), Some(die.value()), None),
        Piece::Pawn(suit) => ("pawn", Some(suit), None, None),
    };
    let down = match piece {
        Piece::KnownCoin(laid) => laid.side == Side::Down,
        _ => matches!(piece, Piece::KnownTile(_)),
    };
    Face { kind, suit, value, facing, down }
}

fn lines(picture: &Picture) -> Lines {
    let name = |tint| match tint {
        Tint::Plain => "plain",
        Tint::Strong => "strong",
        Tint::Faint => "faint",
        Tint::Marked => "marked",
        Tint::Red => "red",
        Tint::Yellow => "yellow",
        Tint::Brown => "brown",
        Tint::Blue => "blue",
        Tint::Green => "green",
        Tint::OnRed => "on-red",
        Tint::OnBlue => "on-blue",
    };
    let line =
        |spans: &[Span]| spans.iter().map(|span| (span.text.clone(), name(span.tint))).collect();
    picture.lines().map(line).collect()
}
