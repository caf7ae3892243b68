//! Honey, shields, nectar and magic items.

use std::fmt;
use std::str::FromStr;

use piecepack_core::notation::{self, NotationError};
use piecepack_core::{Bag, Finite, Seat, Set, finite_enum};
use serde::{Deserialize, Serialize, Serializer};

/// Defines a type whose values are the numbers from 1 to `$count`.
macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident, $count:literal, $bits:ty, $number:ident, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u8);

        impl $name {
            /// Every one, rising.
            pub const ALL: [Self; $count] = {
                let (mut all, mut index) = ([Self(0); $count], 0);
                while index < $count {
                    all[index] = Self(index as u8);
                    index += 1;
                }
                all
            };

            #[doc = concat!("The one with this ", stringify!($number), ": 1 to ", $count, ".")]
            #[inline]
            pub fn new($number: u8) -> Option<Self> {
                Self::from_index($number.checked_sub(1)?.into())
            }

            #[doc = concat!("Its ", stringify!($number), ": 1 to ", $count, ".")]
            #[inline]
            pub const fn $number(self) -> u8 {
                self.0 + 1
            }
        }

        piecepack_core::finite_newtype!($name, $bits, $count);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.$number().fmt(f)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        impl FromStr for $name {
            type Err = NotationError;

            fn from_str(word: &str) -> Result<Self, NotationError> {
                notation::numbered(word, 1, $expected)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_u8(self.$number())
            }
        }

        piecepack_core::deserialize_as_number!($name, 1);
    };
}

numbered! {
    /// A honey disc. There is one of each value from 1 to 16.
    Disc, 16, u16, value, "a honey disc from 1 to 16"
}

numbered! {
    /// A stack of honey at the auction. There is one for each player.
    Stack, 5, u8, number, "a stack from 1 to 5"
}

numbered! {
    /// One of Nimskill's shields, worth 1, 2 or 3.
    Shield, 3, u8, value, "a shield from 1 to 3"
}

impl Disc {
    /// The face value of some discs.
    #[inline]
    pub fn total(discs: Set<Self>) -> u16 {
        /// The total of each set of the eight low discs, and of the eight high ones.
        static TOTALS: [[u8; 256]; 2] = {
            let (mut totals, mut bits) = ([[0; 256]; 2], 1_usize);
            while bits < 256 {
                let (lowest, others) = (bits.trailing_zeros() as u8, bits & (bits - 1));
                totals[0][bits] = totals[0][others] + lowest + 1;
                totals[1][bits] = totals[1][others] + lowest + 9;
                bits += 1;
            }
            totals
        };
        let [low, high] = (discs.bits() as u16).to_le_bytes();
        u16::from(TOTALS[0][usize::from(low)] + TOTALS[1][usize::from(high)])
    }
}

/// The colour of a nectar cube, and of a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Red,
    Yellow,
    Brown,
    Blue,
    Green,
}

/// Nectar cubes, counted by colour.
pub type Cubes = Bag<Colour, 5>;

impl Colour {
    /// Every colour, in the order of the seats.
    pub const ALL: [Self; 5] = [Self::Red, Self::Yellow, Self::Brown, Self::Blue, Self::Green];

    /// The colour of a seat from 1 to 5.
    #[inline]
    pub fn of(seat: Seat) -> Option<Self> {
        Self::from_index(seat.index())
    }

    /// The magic item that goes with this colour.
    #[inline]
    pub const fn item(self) -> Item {
        Item::ALL[self as usize]
    }

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        ["red", "yellow", "brown", "blue", "green"][self as usize]
    }
}

finite_enum!(Colour, u8);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Colour {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let colour = Self::ALL.into_iter().find(|colour| colour.name().eq_ignore_ascii_case(word));
        colour.ok_or_else(|| NotationError::expected("red, yellow, brown, blue or green", word))
    }
}

/// A magic item. There is one for each [`Colour`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Item {
    Dragon,
    Onion,
    Head,
    Square,
    Chair,
}

impl Item {
    /// Every item, in the order of the colours.
    pub const ALL: [Self; 5] = [Self::Dragon, Self::Onion, Self::Head, Self::Square, Self::Chair];

    pub(crate) const NAMES: [&'static str; 5] = ["dragon", "onion", "head", "square", "chair"];

    /// The colour of the cubes that win it.
    #[inline]
    pub const fn colour(self) -> Colour {
        Colour::ALL[self as usize]
    }

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

finite_enum!(Item, u8);

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Item {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let item = Self::ALL.into_iter().find(|item| item.name().eq_ignore_ascii_case(word));
        item.ok_or_else(|| NotationError::expected("dragon, onion, head, square or chair", word))
    }
}
