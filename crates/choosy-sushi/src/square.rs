//! Where things are on the belt, and how far they go.

use std::num::NonZeroU64;
use std::str::FromStr;
use std::{fmt, mem};

use piecepack_core::Finite;
use piecepack_core::notation::{self, NotationError};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// A square for a dish, or the one beside it for a waiter: 0 to 39, or to 79 in `hard`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Square(pub(crate) u8);

impl Square {
    /// How many squares a track has. `hard` uses two tracks.
    pub(crate) const TRACK: u8 = 40;

    /// How many squares the longest belt has.
    pub const COUNT: usize = 2 * Self::TRACK as usize;

    /// The square with this number.
    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        if number < 2 * Self::TRACK { Some(Self(number)) } else { None }
    }

    /// The square's number.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The place of the tile that the square is on.
    #[inline]
    pub const fn place(self) -> Place {
        Place(self.along() / 2)
    }

    /// Whether this is on the second track of `hard`, which runs back from tile 19 to tile 0.
    #[inline]
    pub const fn is_on_way_back(self) -> bool {
        self.0 >= Self::TRACK
    }

    /// How many squares from the start of tile 0 this is, on either track.
    #[inline]
    pub(crate) const fn along(self) -> u8 {
        if self.is_on_way_back() { 2 * Self::TRACK - 1 - self.0 } else { self.0 }
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The squares whose bits are set, in a word for each track, rising.
#[inline]
pub(crate) fn squares([mut bits, mut back]: [u64; 2]) -> impl Iterator<Item = Square> {
    let mut first = 0;
    std::iter::from_fn(move || {
        if bits == 0 {
            (bits, first) = (NonZeroU64::new(mem::take(&mut back))?.get(), Square::TRACK);
        }
        let square = Square(first + bits.trailing_zeros() as u8);
        bits &= bits - 1;
        Some(square)
    })
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let square = word.parse().ok().and_then(Self::new);
        square
            .ok_or_else(|| NotationError::expected("a square from 0 to 39 (to 79 in `hard`)", word))
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u8::deserialize(deserializer)?.to_string().parse().map_err(Error::custom)
    }
}

/// The place of one of the belt's tiles: 0 to 19. A repair moves tiles; the numbers stay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Place(pub(crate) u8);

impl Place {
    /// The place with this number.
    #[inline]
    pub fn new(number: u8) -> Option<Self> {
        Self::from_index(number.into())
    }

    /// The place's number.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The tile's squares, rising: the two that every variant has, then the two on the way back
    /// in `hard`.
    #[inline]
    pub const fn squares(self) -> [Square; 4] {
        let (out, back) = (2 * self.0, 2 * (Square::TRACK - 1 - self.0));
        [Square(out), Square(out + 1), Square(back), Square(back + 1)]
    }
}

piecepack_core::finite_newtype!(Place, u32, 20);
piecepack_core::deserialize_as_number!(Place, 0);

impl FromStr for Place {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        notation::numbered(word, 0, "a tile from 0 to 19")
    }
}

macro_rules! display_as_number {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
display_as_number!(Square, Place);

/// A way along the belt. It displays and serializes as its sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    /// `+`: towards rising numbers, which is clockwise on the ring.
    #[serde(rename = "+")]
    Forward = 1,
    /// `-`: towards falling numbers.
    #[serde(rename = "-")]
    Backward = -1,
}

impl Direction {
    /// Both directions.
    pub const ALL: [Self; 2] = [Self::Forward, Self::Backward];

    /// The other direction.
    #[inline]
    #[must_use]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }

    /// 1 or -1.
    #[inline]
    pub const fn sign(self) -> i8 {
        self as i8
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Forward { "+" } else { "-" })
    }
}

/// How far a waiter walks or a chain slides: `+1` to `+5`, or `-1` to `-5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Shift(pub(crate) i8);

impl Shift {
    /// The shift by this many squares, forward if positive.
    #[inline]
    pub const fn new(squares: i8) -> Option<Self> {
        if matches!(squares.unsigned_abs(), 1..=5) { Some(Self(squares)) } else { None }
    }

    /// `distance` must be 1 to 5.
    #[inline]
    pub(crate) const fn towards(direction: Direction, distance: u8) -> Self {
        Self(direction.sign().wrapping_mul(distance as i8))
    }

    /// How many squares, forward if positive.
    #[inline]
    pub const fn get(self) -> i8 {
        self.0
    }

    /// How many squares: 1 to 5.
    #[inline]
    pub const fn distance(self) -> u8 {
        self.0.unsigned_abs()
    }

    /// Which way.
    #[inline]
    pub const fn direction(self) -> Direction {
        if self.0.is_positive() { Direction::Forward } else { Direction::Backward }
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+}", self.0)
    }
}

impl FromStr for Shift {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let expected = "a distance from +1 to +5 or -1 to -5 (for none, write `stay`)";
        word.parse().ok().and_then(Self::new).ok_or_else(|| NotationError::expected(expected, word))
    }
}

impl<'de> Deserialize<'de> for Shift {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        i8::deserialize(deserializer)?.to_string().parse().map_err(Error::custom)
    }
}
