//! One part of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use piecepack_core::text::Quoted;

/// Part `I` of `N` of a run's games, written `I/N`, with `I` from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub(crate) number: u32,
    pub(crate) count: u32,
}

/// Why some text is no [`Shard`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 3/8, not {}", Quoted(.0))]
pub struct ShardError(String);

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Part `number` of `count`, unless that is no part.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    /// This part's share of `games`, as indices from 0. The parts follow each other, so that in each
    /// one the bots sit in every arrangement.
    pub fn games(self, games: u64) -> Range<u64> {
        let edge =
            |part: u32| (u128::from(games) * u128::from(part) / u128::from(self.count)) as u64;
        edge(self.number - 1)..edge(self.number)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let read = |(number, count): (&str, &str)| {
            Self::new(number.trim().parse().ok()?, count.trim().parse().ok()?)
        };
        text.split_once('/').and_then(read).ok_or_else(|| ShardError(text.to_owned()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
