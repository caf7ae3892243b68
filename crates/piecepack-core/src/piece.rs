//! Tiles, coins and dice: the pieces that have a suit and a value.

use std::fmt;
use std::str::FromStr;

use crate::notation::NotationError;
use crate::{Finite, Set, Suit, Value};

macro_rules! piece {
    ($(#[$doc:meta])* $name:ident, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u8);

        impl $name {
            /// The one with this suit and value.
            #[inline]
            pub const fn new(suit: Suit, value: Value) -> Self {
                Self(suit as u8 * 6 + value as u8)
            }

            /// Its suit.
            #[inline]
            pub const fn suit(self) -> Suit {
                Suit::ALL[self.0 as usize / 6]
            }

            /// Its value.
            #[inline]
            pub const fn value(self) -> Value {
                Value::ALL[self.0 as usize % 6]
            }

            /// The six of one suit.
            #[inline]
            pub fn of_suit(suit: Suit) -> Set<Self> {
                Set::from_bits(0b11_1111 << (6 * suit.index()))
            }

            /// The four of one value.
            #[inline]
            pub fn of_value(value: Value) -> Set<Self> {
                Suit::ALL.into_iter().map(|suit| Self::new(suit, value)).collect()
            }
        }

        crate::finite_newtype!($name, u32, 24);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}{}", self.suit(), self.value())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl FromStr for $name {
            type Err = NotationError;

            fn from_str(word: &str) -> Result<Self, NotationError> {
                let mut letters = word.chars();
                match (letters.next().and_then(Suit::from_letter), letters.as_str().parse()) {
                    (Some(suit), Ok(value)) => Ok(Self::new(suit, value)),
                    _ => Err(NotationError::expected($expected, word)),
                }
            }
        }

        crate::serde_as_text!($name);
    };
}

piece! {
    /// One of the 24 tiles, written like `S3`. Its face shows both suit and value; its back is a
    /// grid of four squares.
    Tile, "a tile such as S3 (a suit S, M, C or A, and a value from 0 to 5)"
}

piece! {
    /// One of the 24 coins, written like `M0`. One side shows its suit and the other its value.
    Coin, "a coin such as M0 (a suit S, M, C or A, and a value from 0 to 5)"
}

piece! {
    /// One of the four dice with a face up, written like `C4`.
    SuitedDie, "a die such as C4 (a suit S, M, C or A, and a value from 0 to 5)"
}

impl Tile {
    /// The coin of the same suit and value.
    #[inline]
    pub const fn coin(self) -> Coin {
        Coin(self.0)
    }
}

impl Coin {
    /// The tile of the same suit and value.
    #[inline]
    pub const fn tile(self) -> Tile {
        Tile(self.0)
    }
}
