//! The four suits.

use std::fmt;

use serde::{Deserialize, Serialize};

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
