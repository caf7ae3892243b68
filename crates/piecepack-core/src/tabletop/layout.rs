//! A view as plain data, the same for every game: what it serializes as, and what is drawn.

use std::fmt;

use serde::{Serialize, Serializer};

use super::event::Glimpse;
use super::matching::ANY;
use super::piece::{Kind, Piece, SECRETS};
use super::pieces::row_of;
use super::place::{BOX, Coordinates, HANDS, PILES, Place, TRAYS};
use super::table::{Board, Parts, Tabletop};
use crate::{Actor, Compass, Finite, Seat, Set, Side, Tile, Viewer};

/// Every place of a game, in an order that never changes, with what one viewer knows to be there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    pub board: Board,
    pub viewer: Viewer,
    pub is_over: bool,
    pub stacks: Vec<Stack>,
    pub counters: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Stack {
    pub place: Place<Coordinates>,
    /// From the bottom up.
    pub pieces: Vec<Laid>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Laid {
    #[serde(flatten)]
    pub known: Glimpse,
    pub side: Side,
    pub facing: Compass,
    /// The seats that have seen all of it.
    pub seen_by: Set<Seat>,
    /// What it cannot be, beyond what the viewer sees of it and of the other pieces.
    #[serde(skip_serializing_if = "is_empty")]
    pub ruled_out: Set<Tile>,
}

fn is_empty(faces: &Set<Tile>) -> bool {
    faces.is_empty()
}

impl<G: Parts> Tabletop<G> {
    fn stacks(&self) -> impl Iterator<Item = Stack> {
        let (row, players) = (row_of(self.viewer), self.pieces.seats());
        let (implied, may) =
            (self.pieces.implied(row, [ANY; SECRETS]), self.pieces.rows[row].tidied().may);
        let laid = move |piece: Piece| Laid {
            known: self.glimpse(piece),
            side: self.side(piece),
            facing: self.facing(piece),
            seen_by: players.iter().filter(|&it| self.has_seen(it, piece)).collect(),
            ruled_out: match piece.kind() {
                Kind::Tile | Kind::Coin => {
                    Set::from_bits((implied[piece.slot()] & !may[piece.slot()]).into())
                }
                Kind::Die | Kind::Pawn => Set::EMPTY,
            },
        };
        Self::codes(players).map(move |code| Stack {
            place: Place::of_code(code, G::AREAS).on_any_board(),
            pieces: self.pieces.stacks.upwards(code).map(Piece::at).map(laid).collect(),
        })
    }

    /// The codes of the places that a game of these seats has.
    pub(super) fn codes(players: Set<Seat>) -> impl Iterator<Item = usize> {
        let cells = 0..if G::BOARD == Board::None { 0 } else { G::Cell::COUNT };
        let own = players.iter().flat_map(|seat| [HANDS + seat.index(), TRAYS + seat.index()]);
        let areas = G::AREAS
            .iter()
            .map(|area| area.code(G::AREAS))
            .filter(|code| (PILES..BOX).contains(code));
        cells.chain(own).chain(areas).chain([BOX])
    }
}

pub fn layout<G: Parts>(view: &Tabletop<G>) -> Layout {
    let counters = toml::Table::try_from(view.counters).unwrap_or_default().into_iter();
    let counters = counters.map(|(key, value)| (key, value.to_string().replace('"', ""))).collect();
    Layout {
        board: G::BOARD,
        viewer: view.viewer,
        is_over: view.next.actor().is_none(),
        stacks: view.stacks().collect(),
        counters,
    }
}

#[derive(Debug, Serialize)]
#[serde(rename = "Tabletop")]
struct Data<C> {
    viewer: Viewer,
    to_act: Option<Actor>,
    counters: C,
    places: Vec<Stack>,
}

impl<G: Parts> Tabletop<G> {
    fn data(&self) -> Data<G::Counters> {
        let to_act = self.next.actor();
        Data {
            viewer: self.viewer,
            to_act,
            counters: self.counters,
            places: self.stacks().collect(),
        }
    }
}

/// As `viewer`, `to_act`, `counters` and `places`. Each place has its `pieces` from the bottom up, with
/// `kind`, `suit`, `value`, `side`, `facing`, `seen_by` and any faces that are `ruled_out`.
impl<G: Parts> Serialize for Tabletop<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.data().serialize(serializer)
    }
}

impl<G: Parts> fmt::Debug for Tabletop<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.data().fmt(f)
    }
}
