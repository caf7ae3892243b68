//! Where pieces can be.

use std::fmt;
use std::hash::Hash;

use serde::{Serialize, Serializer};

use super::piece::MOST_PLAYERS;
use crate::finite::Bits;
use crate::{Cell, Finite, Seat};

/// A place for pieces. `C` is the game's [`Cell`], which converts to a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place<C> {
    /// A stack on the board. A tile hides all that is under it, and a coin hides other coins.
    Cell(C),
    /// Its owner sees both sides of each piece. The others see neither, nor which one it plays.
    Hand(Seat),
    /// In front of a seat, side by side.
    Tray(Seat),
    /// A stack beside the board, with this name.
    Pile(&'static str),
    /// Mixed and out of sight, with this name.
    Bag(&'static str),
    /// Out of the game, and out of sight. Every piece starts here.
    Box,
}

impl<C: Grid> From<C> for Place<C> {
    #[inline]
    fn from(cell: C) -> Self {
        Self::Cell(cell)
    }
}

/// As a position spells it: `b2`, `hand 1`, `tray 2`, a pile's or a bag's name, or `box`.
impl<C: fmt::Display> fmt::Display for Place<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Hand(seat) => write!(f, "hand {seat}"),
            Self::Tray(seat) => write!(f, "tray {seat}"),
            Self::Pile(name) | Self::Bag(name) => f.write_str(name),
            Self::Box => f.write_str("box"),
        }
    }
}

/// A [`Cell`] of any size of board. Not nameable outside the crate, so the list is closed.
pub trait Grid: Finite + Eq + Hash + fmt::Debug + Send + Sync + 'static {
    fn coordinates(self) -> Coordinates;
}

impl<const COLUMNS: u8, const ROWS: u8, B: Bits + Eq + Hash> Grid for Cell<COLUMNS, ROWS, B> {
    fn coordinates(self) -> Coordinates {
        Coordinates { column: self.column(), row: self.row() }
    }
}

/// A cell of any board, counted from 0. It displays and serializes like `b2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Coordinates {
    pub column: u8,
    pub row: u8,
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The most piles and bags that a game may have in all.
pub(super) const MOST_AREAS: usize = 8;

// Each place has a code. Those of the cells come first.
pub(super) const HANDS: usize = 128;
pub(super) const TRAYS: usize = HANDS + MOST_PLAYERS;
pub(super) const PILES: usize = TRAYS + MOST_PLAYERS;
pub(super) const BAGS: usize = PILES + MOST_AREAS;
pub(super) const BOX: usize = BAGS + MOST_AREAS;

/// Whether the pieces there lie in no order that can be followed: in a hand or a bag.
#[inline]
pub(super) fn is_heap(code: usize) -> bool {
    matches!(code, HANDS..TRAYS | BAGS..BOX)
}

impl<C: Grid> Place<C> {
    #[inline]
    pub(super) fn code(self, areas: &[Self]) -> usize {
        let listed = || {
            let found = areas.iter().position(|&area| area == self);
            found.unwrap_or_else(|| panic!("{self:?} is not among the game's `AREAS`"))
        };
        match self {
            Self::Cell(cell) => cell.index(),
            Self::Hand(seat) => HANDS + seat.index() % MOST_PLAYERS,
            Self::Tray(seat) => TRAYS + seat.index() % MOST_PLAYERS,
            Self::Pile(_) => PILES + listed(),
            Self::Bag(_) => BAGS + listed(),
            Self::Box => BOX,
        }
    }

    #[inline]
    pub(super) fn of_code(code: usize, areas: &[Self]) -> Self {
        match code {
            ..HANDS => C::from_index(code).map_or(Self::Box, Self::Cell),
            HANDS..TRAYS => Self::Hand(Seat::ALL[code - HANDS]),
            TRAYS..PILES => Self::Tray(Seat::ALL[code - TRAYS]),
            PILES..BOX => areas[(code - PILES) % MOST_AREAS],
            _ => Self::Box,
        }
    }

    pub(super) fn on_any_board(self) -> Place<Coordinates> {
        match self {
            Self::Cell(cell) => Place::Cell(cell.coordinates()),
            Self::Hand(seat) => Place::Hand(seat),
            Self::Tray(seat) => Place::Tray(seat),
            Self::Pile(name) => Place::Pile(name),
            Self::Bag(name) => Place::Bag(name),
            Self::Box => Place::Box,
        }
    }
}
