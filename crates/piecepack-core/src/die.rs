//! Six-sided dice.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

use crate::Value;
use crate::notation::NotationError;

/// A die, named by what its faces show: [`Value`] for a piecepack's, [`Pips`] for an ordinary one.
pub trait Die: Copy {
    /// The faces, rising. Each is as likely as the others.
    const FACES: [Self; 6];

    /// The face at position `below(6)`, or `None` if that is out of range.
    #[inline]
    fn roll(below: impl FnOnce(u32) -> u32) -> Option<Self> {
        Self::FACES.get(below(6) as usize).copied()
    }
}

impl Die for Value {
    const FACES: [Self; 6] = Self::ALL;
}

impl Die for Pips {
    const FACES: [Self; 6] = Self::ALL;
}

/// A face of an ordinary die. It displays and serializes as its number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "u8")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Pips {
    One,
    Two,
    Three,
    Four,
    Five,
    Six,
}

impl Pips {
    /// Every face, rising.
    pub const ALL: [Self; 6] =
        [Self::One, Self::Two, Self::Three, Self::Four, Self::Five, Self::Six];

    /// How many pips there are: 1 to 6.
    #[inline]
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

crate::finite_enum!(Pips, u8);
crate::deserialize_as_number!(Pips, 1);

impl From<Pips> for u8 {
    fn from(pips: Pips) -> u8 {
        pips.number()
    }
}

impl fmt::Display for Pips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for Pips {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        crate::notation::numbered(word, 1, "a die from 1 to 6")
    }
}

/// A roll of two ordinary dice that look alike. It displays as `2 5`, the lower die first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TwoDice(Pips, Pips);

impl TwoDice {
    /// The 21 different rolls: `1 1`, `1 2` … `1 6`, `2 2` … `6 6`.
    pub const ALL: [Self; 21] = {
        let mut all = [Self(Pips::One, Pips::One); 21];
        let (mut low, mut high, mut n) = (0, 0, 0);
        while n < all.len() {
            all[n] = Self(Pips::ALL[low], Pips::ALL[high]);
            (low, high) = if high == 5 { (low + 1, low + 1) } else { (low, high + 1) };
            n += 1;
        }
        all
    };

    /// Each roll of `ALL`, as often as its weight.
    const WEIGHTED: [Self; 36] = {
        let mut weighted = [Self::ALL[0]; 36];
        let (mut roll, mut n) = (0, 0);
        while n < weighted.len() {
            let weight = Self::ALL[roll].weight() as usize;
            weighted[n] = Self::ALL[roll];
            weighted[n + weight - 1] = Self::ALL[roll];
            n += weight;
            roll += 1;
        }
        weighted
    };

    /// The roll that shows these two faces, in either order.
    #[inline]
    pub fn new(one: Pips, other: Pips) -> Self {
        Self(one.min(other), one.max(other))
    }

    /// The lower die.
    #[inline]
    pub const fn low(self) -> Pips {
        self.0
    }

    /// The higher die.
    #[inline]
    pub const fn high(self) -> Pips {
        self.1
    }

    /// In how many of 36 throws this roll comes up: 1 for a double, or else 2.
    #[inline]
    pub const fn weight(self) -> u32 {
        if self.0 as u8 == self.1 as u8 { 1 } else { 2 }
    }

    /// The roll at position `below(36)` along the weights of [`ALL`](Self::ALL), or `None` if that
    /// is out of range.
    #[inline]
    pub fn roll(below: impl FnOnce(u32) -> u32) -> Option<Self> {
        Self::WEIGHTED.get(below(36) as usize).copied()
    }
}

impl fmt::Display for TwoDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

/// Reads the two dice in either order, such as `5 2`.
impl FromStr for TwoDice {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match crate::notation::tidy(text).split_whitespace().collect::<Vec<_>>()[..] {
            [one, other] => Ok(Self::new(one.parse()?, other.parse()?)),
            _ => Err(NotationError::expected("two dice, such as `2 5`", text)),
        }
    }
}

/// Reads the two dice in either order.
impl<'de> Deserialize<'de> for TwoDice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(one, other)| Self::new(one, other))
    }
}
