//! A view as plain data, the same for every game: what it serializes as, and what is drawn.

use std::fmt;

use serde::{Serialize, Serializer};

use super::event::Glimpse;
use super::matching::ANY;
use super::piece::{Piece, SECRETS};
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
    /// The faces that it cannot have.
    #[serde(skip_serializing_if = "is_empty")]
    pub ruled_out: Set<Tile>,
}

pub(crate) type Visitor<'a> = dyn FnMut(Place<Coordinates>, &[Laid]) + 'a;

fn is_empty(faces: &Set<Tile>) -> bool {
    faces.is_empty()
}

impl<G: Parts> Tabletop<G> {
    /// Of the faces that it is `supposed` that a slot may have, those that `may` lacks are ruled out.
    #[inline]
    fn laid(&self, slot: usize, supposed: &[u32], may: &[u32]) -> Laid {
        let piece = Piece::at(slot);
        Laid {
            known: self.glimpse(piece),
            side: self.side(piece),
            facing: self.facing(piece),
            seen_by: self.pieces.witnesses(slot),
            ruled_out: Set::from_bits(may.get(slot).map_or(0, |may| supposed[slot] & !may).into()),
        }
    }

    /// They rule out only what does not follow from the sides that the viewer has seen.
    fn stacks(&self) -> impl Iterator<Item = Stack> {
        let row = row_of(self.viewer);
        let (implied, may) =
            (self.pieces.implied(row, [ANY; SECRETS]), self.pieces.rows[row].tidied().may);
        Self::codes(self.pieces.seats()).map(move |code| Stack {
            place: Place::of_code(code, G::AREAS).on_any_board(),
            pieces: self
                .pieces
                .stacks
                .upwards(code)
                .map(|slot| self.laid(slot, &implied, &may))
                .collect(),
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
    let is_over = view.next.actor().is_none();
    Layout {
        board: G::BOARD,
        viewer: view.viewer,
        is_over,
        stacks: view.stacks().collect(),
        counters,
    }
}

/// Leaves out the box and the empty places.
pub fn pieces<G: Parts>(view: &Tabletop<G>, each: &mut Visitor<'_>) {
    let (may, mut stack) = (&view.pieces.rows[row_of(view.viewer)].may, Vec::with_capacity(8));
    for code in Tabletop::<G>::codes(view.pieces.seats()).filter(|&code| code != BOX) {
        stack.clear();
        stack.extend(
            view.pieces.stacks.downwards(code).map(|slot| view.laid(slot, &[ANY; SECRETS], may)),
        );
        stack.reverse();
        if !stack.is_empty() {
            each(Place::of_code(code, G::AREAS).on_any_board(), &stack);
        }
    }
}

#[derive(Debug, Serialize)]
#[serde(rename = "piecepack::Tabletop")]
struct Data<C, P> {
    viewer: Viewer,
    to_act: Option<Actor>,
    counters: C,
    places: P,
}

/// They are worked out only if a serializer asks for them.
struct Places<'a, G: Parts>(&'a Tabletop<G>);

impl<G: Parts> Serialize for Places<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.stacks().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<G: Parts> Tabletop<G> {
    fn data<P>(&self, places: P) -> Data<G::Counters, P> {
        Data { viewer: self.viewer, to_act: self.next.actor(), counters: self.counters, places }
    }
}

/// As `viewer`, `to_act`, `counters` and `places`. Each place has its `pieces` from the bottom up, with
/// `kind`, `suit`, `value`, `side`, `facing`, `seen_by` and any faces that are `ruled_out`.
impl<G: Parts> Serialize for Tabletop<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.data(Places(self)).serialize(serializer)
    }
}

impl<G: Parts> fmt::Debug for Tabletop<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.data(self.stacks().collect::<Vec<_>>()).fmt(f)
    }
}
