//! The steps, and how they are written.

use std::fmt;
use std::str::FromStr;

use piecepack_core::Value;
use piecepack_core::notation::{self, NotationError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Roll,
    Stand,
    /// Chance: the secret coin of the next seat.
    Coin(Value),
    /// Chance: what the die shows.
    Die(Value),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::Stand => f.write_str("stand"),
            Self::Coin(value) => write!(f, "coin {value}"),
            Self::Die(value) => write!(f, "die {value}"),
        }
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let forms = ["roll", "stand", "coin VALUE", "die VALUE"];
        notation::parse(text, &forms, |verb, words| match verb {
            "roll" => Ok(Self::Roll),
            "stand" => Ok(Self::Stand),
            "coin" => words.read().map(Self::Coin),
            _ => words.read().map(Self::Die),
        })
    }
}
