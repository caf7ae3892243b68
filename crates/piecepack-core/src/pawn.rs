//! Pawns.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::notation::NotationError;
use crate::{Finite, Seat, Suit};

/// A seat's pawn, standing on a place of the game's own type. It is written like `2@b3`, and
/// also parses with its [suit](Suit::of) for its seat: `M@b3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pawn<P> {
    /// Whose it is.
    pub seat: Seat,
    /// Where it stands.
    pub place: P,
}

impl<P: fmt::Display> fmt::Display for Pawn<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.seat, self.place)
    }
}

impl<P: FromStr<Err = NotationError>> FromStr for Pawn<P> {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let refuse = || NotationError::expected("a pawn and its place, such as 2@b3", word);
        let (owner, place) = word.split_once('@').ok_or_else(refuse)?;
        let by_suit = owner.parse().map(|suit: Suit| Seat::ALL[suit.index()]);
        Ok(Self { seat: by_suit.or_else(|_| owner.parse())?, place: place.parse()? })
    }
}
