//! The six values.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::notation::NotationError;

/// A value of the piecepack, on a tile, a coin or a die. It displays and serializes as its number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "u8")]
pub enum Value {
    /// A blank, worth 0. Also written `n`.
    Null,
    /// Worth 1. Also written `a`.
    Ace,
    /// Worth 2.
    Two,
    /// Worth 3.
    Three,
    /// Worth 4.
    Four,
    /// Worth 5.
    Five,
}

impl Value {
    /// Every value, rising.
    pub const ALL: [Self; 6] =
        [Self::Null, Self::Ace, Self::Two, Self::Three, Self::Four, Self::Five];

    /// What the value is worth: 0 to 5.
    #[inline]
    pub const fn number(self) -> u8 {
        self as u8
    }
}

crate::finite_enum!(Value, u8);
crate::deserialize_as_number!(Value, 0);

impl From<Value> for u8 {
    fn from(value: Value) -> u8 {
        value.number()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for Value {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        match word {
            "n" | "N" => Ok(Self::Null),
            "a" | "A" => Ok(Self::Ace),
            _ => crate::notation::numbered(word, 0, "a value from 0 to 5"),
        }
    }
}
