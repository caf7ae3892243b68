//! Pieces with two sides.

use std::fmt;
use std::str::FromStr;

use crate::notation::NotationError;
use crate::{Finite, Set};

/// Which way a tile or a coin lies. It displays and serializes as `up` or `down`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// Its back shows: a coin's suit, a tile's grid.
    Down,
    /// Its face shows: a coin's value, a tile's suit and value.
    Up,
}

impl Side {
    /// Both sides.
    pub const ALL: [Self; 2] = [Self::Down, Self::Up];

    /// The other side.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Down => Self::Up,
            Self::Up => Self::Down,
        }
    }
}

crate::serde_as_text!(Side);

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Up { "up" } else { "down" })
    }
}

impl FromStr for Side {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let side = Self::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(word));
        side.ok_or_else(|| NotationError::expected("`up` or `down`", word))
    }
}

/// Which way each of a family of two-sided pieces lies, as one bit each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sides<T: Finite> {
    up: Set<T>,
}

impl<T: Finite> Sides<T> {
    /// Every piece face down.
    pub const DOWN: Self = Self { up: Set::EMPTY };

    /// Which way `piece` lies.
    #[inline]
    pub fn side(self, piece: T) -> Side {
        if self.up.contains(piece) { Side::Up } else { Side::Down }
    }

    /// Lays `piece` this way.
    #[inline]
    pub fn lay(&mut self, piece: T, side: Side) {
        match side {
            Side::Up => self.up.insert(piece),
            Side::Down => self.up.remove(piece),
        }
    }

    /// The pieces that lie this way.
    #[inline]
    pub fn lying(self, side: Side) -> Set<T> {
        match side {
            Side::Up => self.up,
            Side::Down => Set::all() - self.up,
        }
    }
}
