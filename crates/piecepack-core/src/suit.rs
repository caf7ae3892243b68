//! The four suits.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::notation::NotationError;
use crate::{Finite, Seat};

/// A suit of the piecepack. It displays as its letter and serializes as its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suit {
    /// `S`, red.
    Suns,
    /// `M`, black.
    Moons,
    /// `C`, green.
    Crowns,
    /// `A`, a blue fleur-de-lis.
    Arms,
}

impl Suit {
    /// Every suit, in the usual order.
    pub const ALL: [Self; 4] = [Self::Suns, Self::Moons, Self::Crowns, Self::Arms];

    /// The suit of a seat's pawn and die: seats 1 to 4 take the suits in their usual order.
    #[inline]
    pub fn of(seat: Seat) -> Option<Self> {
        Self::from_index(seat.index())
    }

    /// The capital that stands for the suit.
    pub const fn letter(self) -> char {
        ['S', 'M', 'C', 'A'][self as usize]
    }

    /// The suit that a letter stands for, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|suit| suit.letter().eq_ignore_ascii_case(&letter))
    }

    /// The suit's name: `suns`, `moons`, `crowns` or `arms`.
    pub const fn name(self) -> &'static str {
        ["suns", "moons", "crowns", "arms"][self as usize]
    }
}

crate::finite_enum!(Suit, u8);

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Reads a suit's letter or its name.
impl FromStr for Suit {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let named = Self::ALL.into_iter().find(|suit| suit.name().eq_ignore_ascii_case(word));
        let lettered = || word.parse().ok().and_then(Self::from_letter);
        named.or_else(lettered).ok_or_else(|| NotationError::expected("a suit: S, M, C or A", word))
    }
}
