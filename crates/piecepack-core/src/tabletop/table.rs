//! The table, as a game's rules and its players read it.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::piece::{Kind, Piece, SECRETS, bits, suit_and_value};
use super::pieces::{Pieces, row_of};
use super::place::{Grid, Place};
use crate::notation::NotationError;
use crate::{Actor, Coin, Compass, Finite, Seat, Set, Side, Suit, Tile, Value, Viewer};

/// What a game on the tabletop is made of. Its rules are a [`TabletopGame`](super::TabletopGame).
pub trait Parts: Sized + 'static {
    /// The game's name in records and commands, such as `claim-jumpers`.
    const NAME: &'static str;

    /// The board's [`Cell`](crate::Cell), such as `Cell<4, 4>`. With no board, any will do.
    type Cell: Grid;

    /// A seat's choice, as [`actions!`](crate::actions) defines it.
    type Move: Copy + Eq + Hash + Debug + Display + FromStr<Err = NotationError> + Send + Sync;

    /// All that no piece shows, such as whose turn it is. Everyone knows it. It is a struct, and
    /// each of its fields is a key of a position. So a list in it cannot hold an `Option`.
    type Counters: Copy + Eq + Hash + Debug + Default + Serialize + DeserializeOwned + Send + Sync;

    /// How the board is drawn.
    const BOARD: Board;

    /// The game's piles and bags: at most 8.
    const AREAS: &'static [Place<Self::Cell>] = &[];
}

/// What a game's cells are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// There is no board.
    None,
    /// Each cell has room for a whole tile.
    Tiles,
    /// Each cell is a quarter of the back of a tile.
    Quarters,
}

/// Every piece at its place, as one viewer knows them. It is the [`View`](crate::Game::View) of a
/// game on the tabletop.
///
/// It answers only with what that viewer has seen. It is `Copy`, and allocates nothing.
pub struct Tabletop<G: Parts> {
    /// The game's own public counters.
    pub counters: G::Counters,
    pub(super) pieces: Pieces,
    pub(super) viewer: Viewer,
    pub(super) next: Next,
}

/// What the game waits for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Next {
    Chance,
    Seat(Seat),
    Nothing,
    /// The rules have answered `None`, which is a fault in them or in a typed position.
    Broken,
}

impl Next {
    #[inline]
    pub(super) fn actor(self) -> Option<Actor> {
        match self {
            Self::Seat(seat) => Some(seat.into()),
            Self::Chance | Self::Broken => Some(Actor::Chance),
            Self::Nothing => None,
        }
    }
}

impl<G: Parts> Tabletop<G> {
    /// Whose knowledge this is.
    #[inline]
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The pieces at a place, from the bottom up. They may be moved on the way.
    #[inline]
    pub fn at<P: Into<Place<G::Cell>>>(&self, place: P) -> impl Iterator<Item = Piece> + use<G, P> {
        self.pieces.stacks.upwards(Self::code(place)).map(Piece::at)
    }

    /// The highest piece of this kind at a place.
    #[inline]
    pub fn top(&self, place: impl Into<Place<G::Cell>>, kind: Kind) -> Option<Piece> {
        self.pieces.stacks.downwards(Self::code(place)).map(Piece::at).find(|it| it.kind() == kind)
    }

    /// The cells that have a piece of this kind.
    #[inline]
    pub fn cells_with(&self, kind: Kind) -> Set<G::Cell> {
        let cells = kind.slots().map(|slot| self.cell(Piece::at(slot)).map_or(Set::EMPTY, Set::of));
        cells.fold(Set::EMPTY, |all, cell| all | cell)
    }

    /// Where a piece is.
    #[inline]
    pub fn place(&self, piece: Piece) -> Place<G::Cell> {
        Place::of_code(self.pieces.stacks.place(piece.slot()), G::AREAS)
    }

    /// The cell that a piece is on, if it is on the board.
    #[inline]
    pub fn cell(&self, piece: Piece) -> Option<G::Cell> {
        G::Cell::from_index(self.pieces.stacks.place(piece.slot()))
    }

    /// Which way a tile or a coin lies.
    #[inline]
    pub fn side(&self, piece: Piece) -> Side {
        if self.pieces.up >> piece.slot() & 1 == 1 { Side::Up } else { Side::Down }
    }

    /// Where a piece's mark points.
    #[inline]
    pub fn facing(&self, piece: Piece) -> Compass {
        self.pieces.facing[piece.slot()]
    }

    /// A piece's suit, if the viewer has seen it.
    #[inline]
    pub fn suit(&self, piece: Piece) -> Option<Suit> {
        self.pieces.facts(self.viewer, piece.slot())[0].then(|| self.face(piece).0)
    }

    /// A piece's value, if the viewer has seen it.
    #[inline]
    pub fn value(&self, piece: Piece) -> Option<Value> {
        self.pieces.facts(self.viewer, piece.slot())[1].then(|| self.face(piece).1)
    }

    /// Which tile a piece is, if it is one and the viewer has seen its face.
    #[inline]
    pub fn tile(&self, piece: Piece) -> Option<Tile> {
        (piece.kind() == Kind::Tile).then_some(Tile::new(self.suit(piece)?, self.value(piece)?))
    }

    /// Which coin a piece is, if it is one and the viewer has seen both of its sides.
    #[inline]
    pub fn coin(&self, piece: Piece) -> Option<Coin> {
        (piece.kind() == Kind::Coin).then_some(Coin::new(self.suit(piece)?, self.value(piece)?))
    }

    /// Whether a seat has seen both the suit and the value of a piece. Everyone knows this.
    #[inline]
    pub fn has_seen(&self, seat: Seat, piece: Piece) -> bool {
        self.pieces.facts(seat.into(), piece.slot()) == [true; 2]
    }

    /// What a tile or a coin may be, by what the viewer has seen and been told.
    pub fn candidates(&self, piece: Piece) -> impl Iterator<Item = (Suit, Value)> + use<G> {
        let (slot, row) = (piece.slot(), &self.pieces.rows[row_of(self.viewer)]);
        let is_known = slot >= SECRETS || self.pieces.facts(self.viewer, slot) == [true; 2];
        let may = if is_known { 1 << self.pieces.faces[slot] } else { row.tidied().may[slot] };
        bits(may.into()).map(|face| suit_and_value(face as u8))
    }

    #[inline]
    fn face(&self, piece: Piece) -> (Suit, Value) {
        suit_and_value(self.pieces.faces[piece.slot()])
    }

    #[inline]
    pub(super) fn code(place: impl Into<Place<G::Cell>>) -> usize {
        place.into().code(G::AREAS)
    }

    pub(super) fn seen_by(&self, viewer: Viewer) -> Self {
        Self { pieces: self.pieces.seen_by(viewer), viewer, ..*self }
    }
}

impl<G: Parts> Clone for Tabletop<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Parts> Copy for Tabletop<G> {}

impl<G: Parts> PartialEq for Tabletop<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.counters, self.viewer, self.next) == (other.counters, other.viewer, other.next)
            && self.pieces == other.pieces
    }
}

impl<G: Parts> Eq for Tabletop<G> {}

/// Leaves out most of it, which follows from the rest in all but a few views.
impl<G: Parts> Hash for Tabletop<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Pieces { stacks, up, faces, rows, .. } = &self.pieces;
        (self.counters, self.next, stacks, up, faces, rows.map(|row| row.seen)).hash(hasher);
    }
}

/// The whole truth about a game on the tabletop. Read it through a [`view`](crate::Game::view).
pub struct State<G: Parts>(pub(super) Tabletop<G>);

impl<G: Parts> Clone for State<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Parts> Copy for State<G> {}

impl<G: Parts> PartialEq for State<G> {
    fn eq(&self, other: &Self) -> bool {
        self.0.seen_by(Viewer::Referee) == other.0.seen_by(Viewer::Referee)
    }
}

impl<G: Parts> Eq for State<G> {}

impl<G: Parts> Hash for State<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.seen_by(Viewer::Referee).hash(hasher);
    }
}

impl<G: Parts> Debug for State<G>
where
    Tabletop<G>: Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.seen_by(Viewer::Referee).fmt(f)
    }
}
