//! Who acts, and who looks on.

use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::notation::{self, NotationError};
use crate::{Finite, Set, serial};

/// A place at the table. It displays, parses and serializes as its number, from 1. The default is
/// seat 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "u8")]
pub struct Seat(u8);

impl Seat {
    /// Every seat that a game can have.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// Seat 1.
    pub const FIRST: Self = Self(0);

    /// The seat with this number, from 1.
    #[inline]
    pub fn new(number: u8) -> Option<Self> {
        Self::from_index(usize::from(number.checked_sub(1)?))
    }

    /// The seat's number, from 1.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// The seat's place in an array, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat on the left at a table of `players`: the next one, and seat 1 after the last.
    #[inline]
    #[must_use]
    pub fn left(self, players: usize) -> Self {
        if self.index() + 1 < players.min(Self::COUNT) { Self(self.0 + 1) } else { Self::FIRST }
    }

    /// The first of `seats` going round from this seat's left. This seat itself comes last.
    #[inline]
    pub fn next_in(self, seats: Set<Self>) -> Option<Self> {
        let later = seats - Set::first_n(self.index() + 1);
        if later.is_empty() { seats } else { later }.first()
    }
}

crate::finite_newtype!(Seat, u8, Self::ALL.len());
crate::deserialize_as_number!(Seat, 1);

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat.number()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Seat({self})")
    }
}

impl FromStr for Seat {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        notation::numbered(word, 1, "a seat number, counting from 1")
    }
}

/// Who takes a step. In a record it is `*` or a seat's number; it serializes as `"chance"` or that
/// number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Actor {
    /// A die, a shuffle or a draw from a bag.
    Chance,
    /// A player.
    Seat(Seat),
}

impl Actor {
    /// The seat, unless this is chance.
    #[inline]
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Chance => None,
            Self::Seat(seat) => Some(seat),
        }
    }
}

impl From<Seat> for Actor {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chance => f.write_str("*"),
            Self::Seat(seat) => seat.fmt(f),
        }
    }
}

impl FromStr for Actor {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        // Chat programs turn a leading asterisk into a bullet, or escape it.
        if matches!(word, "*" | "•" | "\\*") {
            return Ok(Self::Chance);
        }
        notation::numbered(word, 1, "who acts: a seat number, or * for chance").map(Self::Seat)
    }
}

impl Serialize for Actor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Chance => serializer.serialize_str("chance"),
            Self::Seat(seat) => serialize_among_words(*seat, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Actor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match &*serial::word(deserializer)? {
            "chance" => Ok(Self::Chance),
            seat => notation::numbered(seat, 1, "a seat's number or `chance`").map(Self::Seat),
        }
        .map_err(Error::custom)
    }
}

/// Whose knowledge a view or an event holds. It serializes as a seat's number, `"table"` or
/// `"referee"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Viewer {
    /// A player, who knows what is public and its own secrets.
    Seat(Seat),
    /// A spectator, who knows only what is public.
    Table,
    /// Someone who holds the record, and so knows every secret. Never show this to a player
    /// before the game is over.
    Referee,
}

impl Viewer {
    /// The seat, if this is a player.
    #[inline]
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Table | Self::Referee => None,
        }
    }

    /// Whether this viewer knows the secrets of `seat`.
    #[inline]
    pub fn is_privy_to(self, seat: Seat) -> bool {
        self == Self::Seat(seat) || self == Self::Referee
    }

    /// How many places to this viewer's left `seat` sits, at a table of `players`. A viewer with no
    /// seat counts from seat 1.
    #[inline]
    pub fn place_of(self, seat: Seat, players: usize) -> usize {
        let (own, other) = (self.seat().map_or(0, Seat::index), seat.index());
        let lap = std::hint::select_unpredictable(own <= other, 0, players);
        other.saturating_add(lap).saturating_sub(own)
    }
}

impl From<Seat> for Viewer {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

impl Serialize for Viewer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Seat(seat) => serialize_among_words(*seat, serializer),
            Self::Table => serializer.serialize_str("table"),
            Self::Referee => serializer.serialize_str("referee"),
        }
    }
}

impl<'de> Deserialize<'de> for Viewer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match &*serial::word(deserializer)? {
            "table" => Ok(Self::Table),
            "referee" => Ok(Self::Referee),
            seat => {
                notation::numbered(seat, 1, "a seat's number, `table` or `referee`").map(Self::Seat)
            }
        }
        .map_err(Error::custom)
    }
}

/// A binary format cannot tell a number from a word, so there a seat is a word too.
fn serialize_among_words<S: Serializer>(seat: Seat, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        seat.serialize(serializer)
    } else {
        serializer.collect_str(&seat)
    }
}
