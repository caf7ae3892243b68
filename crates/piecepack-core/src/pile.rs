//! Pieces that lie on top of each other.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::notation::NotationError;

/// Up to `N` pieces in order, from the bottom up. It is `Copy`, so a state can hold it. It displays
/// as its pieces parted by spaces, and serializes as a list.
///
/// ```
/// use piecepack_core::{Coin, Pile};
///
/// let mut pile: Pile<Coin, 3> = "S3 M0".parse()?;
/// assert_eq!(pile.pop(), "M0".parse().ok());
/// assert!(pile.push("A5".parse()?).is_ok());
/// assert_eq!(pile.to_string(), "S3 A5");
/// # Ok::<(), piecepack_core::notation::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pile<T, const N: usize>([Option<T>; N]);

impl<T: Copy, const N: usize> Pile<T, N> {
    /// The pile with no pieces.
    pub const EMPTY: Self = Self([None; N]);

    /// How many pieces there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The pieces, from the bottom up.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> {
        self.0.iter().flatten().copied()
    }

    /// The top piece.
    #[inline]
    pub fn top(&self) -> Option<T> {
        self.iter().next_back()
    }

    /// Puts a piece on top.
    ///
    /// # Errors
    ///
    /// Gives the piece back if the pile is full.
    #[inline]
    pub fn push(&mut self, piece: T) -> Result<(), T> {
        *self.0.iter_mut().find(|slot| slot.is_none()).ok_or(piece)? = Some(piece);
        Ok(())
    }

    /// Takes the top piece off.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.0.iter_mut().rev().find_map(Option::take)
    }

    fn of(pieces: &[T]) -> Option<Self> {
        (pieces.len() <= N).then(|| Self(std::array::from_fn(|index| pieces.get(index).copied())))
    }
}

impl<T: Copy, const N: usize> Default for Pile<T, N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Copy + fmt::Debug, const N: usize> fmt::Debug for Pile<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Copy + fmt::Display, const N: usize> fmt::Display for Pile<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|piece| piece.to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl<T: Copy + FromStr<Err = NotationError>, const N: usize> FromStr for Pile<T, N> {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let pieces = text.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
        Self::of(&pieces).ok_or_else(|| NotationError::expected("a pile of fewer pieces", text))
    }
}

impl<T: Copy + Serialize, const N: usize> Serialize for Pile<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, T: Copy + Deserialize<'de>, const N: usize> Deserialize<'de> for Pile<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pieces = Vec::deserialize(deserializer)?;
        let too_many = || format!("a pile of {} pieces has room for {N}", pieces.len());
        Self::of(&pieces).ok_or_else(|| serde::de::Error::custom(too_many()))
    }
}
