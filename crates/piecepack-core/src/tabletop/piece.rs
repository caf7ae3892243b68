//! The 56 pieces of a piecepack, as handles that say nothing of their faces.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::{Coin, Finite, Seat, Suit, Tile, Value};

/// How many pieces there are. Each has a slot: tiles first, and then coins, dice and pawns.
pub(super) const SLOTS: usize = 56;
/// How many slots hold a tile or a coin, and so may hold a secret.
pub(super) const SECRETS: usize = 48;
/// How many tiles there are, and how many coins.
pub(super) const FACES: usize = 24;
/// A piecepack has a pawn and a die for so many.
pub(super) const MOST_PLAYERS: usize = 4;

/// What sort of piece something is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Its face shows its suit and its value, and its back shows neither.
    Tile,
    /// It shows its value when it is up, and its suit when it is down.
    Coin,
    /// It always shows its suit and its value.
    Die,
    /// It always shows its suit.
    Pawn,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Tile, Self::Coin, Self::Die, Self::Pawn];

    #[inline]
    pub(super) const fn slots(self) -> Range<usize> {
        match self {
            Self::Tile => 0..FACES,
            Self::Coin => FACES..SECRETS,
            Self::Die => SECRETS..SECRETS + MOST_PLAYERS,
            Self::Pawn => SECRETS + MOST_PLAYERS..SLOTS,
        }
    }

    #[inline]
    pub(super) const fn of(slot: usize) -> Self {
        match slot {
            ..FACES => Self::Tile,
            FACES..SECRETS => Self::Coin,
            _ if slot < SECRETS + MOST_PLAYERS => Self::Die,
            _ => Self::Pawn,
        }
    }

    /// Its slots, as bits.
    #[inline]
    pub(super) const fn bits(self) -> u64 {
        (1 << self.slots().end) - (1 << self.slots().start)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["tile", "coin", "die", "pawn"][*self as usize])
    }
}

/// One piece of a [`Tabletop`](super::Tabletop), whatever its face. Get it from the tabletop at hand,
/// since each view numbers its tiles and coins afresh.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece(pub(super) u8);

impl Piece {
    /// The die of a seat's suit. A game with few players may use those of all four seats.
    #[inline]
    pub fn die(seat: Seat) -> Self {
        Self::at(Kind::Die.slots().start + seat.index() % MOST_PLAYERS)
    }

    /// The pawn of a seat's suit.
    #[inline]
    pub fn pawn(seat: Seat) -> Self {
        Self::at(Kind::Pawn.slots().start + seat.index() % MOST_PLAYERS)
    }

    /// What sort of piece it is.
    #[inline]
    pub fn kind(self) -> Kind {
        Kind::of(self.slot())
    }

    #[inline]
    pub(super) fn at(slot: usize) -> Self {
        Self(slot as u8)
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        self.0.into()
    }
}

/// A [`Tile`] or a [`Coin`]. Not nameable outside the crate, so the list is closed.
pub trait Named: Finite {
    const KIND: Kind;
}

impl Named for Tile {
    const KIND: Kind = Kind::Tile;
}

impl Named for Coin {
    const KIND: Kind = Kind::Coin;
}

/// A face is the index of a tile, which serves for a coin or a die too.
#[inline]
pub(super) fn suit_and_value(face: u8) -> (Suit, Value) {
    (Suit::ALL[usize::from(face / 6)], Value::ALL[usize::from(face % 6)])
}

#[inline]
pub(super) fn face_of(suit: Suit, value: Value) -> u8 {
    Tile::new(suit, value).index() as u8
}

/// The numbers of the bits that are set, rising.
#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
