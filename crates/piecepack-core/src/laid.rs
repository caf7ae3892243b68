//! A coin as it lies on the table.

use std::fmt;
use std::str::FromStr;

use crate::notation::NotationError;
use crate::{Coin, Compass, Side};

/// A coin with one side up, and its mark pointing one way. It is written like `S3/down/N`. The side
/// and the direction may be left out, for a coin that shows its suit and faces north.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LaidCoin {
    /// Which coin it is.
    pub coin: Coin,
    /// Up shows its value, and down its suit.
    pub side: Side,
    /// Where its mark points.
    pub facing: Compass,
}

crate::serde_as_text!(LaidCoin);

impl fmt::Display for LaidCoin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.coin, self.side, self.facing)
    }
}

impl FromStr for LaidCoin {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let mut parts = word.splitn(3, '/');
        Ok(Self {
            coin: parts.next().unwrap_or_default().parse()?,
            side: parts.next().map_or(Ok(Side::Down), str::parse)?,
            facing: parts.next().map_or(Ok(Compass::North), str::parse)?,
        })
    }
}
