//! Seeded chance. Saved games depend on every number that this file makes, so test vectors pin it.

use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Seat;
use crate::notation::{self, NotationError};

/// The number that decides every roll of a game and every random choice of its bots. Whoever knows it can
/// foresee the dice, so `Debug` hides it. It serializes as a string of its digits, which JavaScript
/// cannot round.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seed(u64);

/// What a stream is for. The numbers are part of the key, and never change.
#[derive(Clone, Copy)]
enum Purpose {
    Dice = 0,
    Picks = 1,
    Thought = 2,
    Series = 3,
    Sampling = 4,
    Secrets = 5,
}

impl Seed {
    /// The seed with this number.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The seed's number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The stream of the game's chance: chance step *n* uses word *n*.
    pub fn dice(self) -> Stream {
        self.stream(Purpose::Dice, 0, 0)
    }

    /// The stream for a seat that picks at random: its step *n* uses word *n*.
    pub fn picks(self, seat: Seat) -> Stream {
        self.stream(Purpose::Picks, seat.number(), 0)
    }

    /// A stream for all that a seat's bot needs to think about the game's step number `step`.
    pub fn thought(self, seat: Seat, step: u64) -> Stream {
        self.stream(Purpose::Thought, seat.number(), step)
    }

    /// The seeds of a series of games, by number. No two numbers give the same seed, and series
    /// from nearby seeds lie far apart.
    pub fn series(self) -> impl Fn(u64) -> Self + Copy + Send + Sync {
        let first = self.stream(Purpose::Series, 0, 0).words.next_u64();
        move |game| Self(first.wrapping_add(game))
    }

    pub(crate) fn sampling(self, seat: Seat) -> Stream {
        self.stream(Purpose::Sampling, seat.number(), 0)
    }

    /// The stream that deals what a record's position leaves unknown.
    pub(crate) fn secrets(self) -> Stream {
        self.stream(Purpose::Secrets, 0, 0)
    }

    /// The key is four little-endian numbers of 64 bits: seed, purpose, seat, step.
    fn stream(self, purpose: Purpose, seat: u8, step: u64) -> Stream {
        let mut key = [0; 32];
        for (bytes, part) in
            key.chunks_exact_mut(8).zip([self.0, purpose as u64, seat.into(), step])
        {
            bytes.copy_from_slice(&part.to_le_bytes());
        }
        Stream { words: ChaCha8Rng::from_seed(key) }
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let expected = "a whole number from 0 to 18446744073709551615";
        notation::tidy(word)
            .trim()
            .parse()
            .map(Self)
            .map_err(|_| NotationError::expected(expected, word))
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::serial::word(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// An endless row of random 32-bit words, from ChaCha8. Get one from a [`Seed`].
#[derive(Clone)]
pub struct Stream {
    words: ChaCha8Rng,
}

impl Stream {
    /// A number from 0 to `count - 1` (or 0, if `count` is 0), from exactly one word.
    ///
    /// No word is ever rejected, so that a game can be resumed by counting its draws. The chance
    /// of each number is therefore off by less than 2⁻³².
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.words.next_u32()) * u64::from(count)) >> 32) as u32
    }

    /// Answers `true` with this chance, to within 2⁻²⁰, from exactly one word.
    #[inline]
    pub fn happens(&mut self, chance: f64) -> bool {
        const STEPS: u32 = 1 << 20;
        f64::from(self.below(STEPS)) < chance * f64::from(STEPS)
    }

    /// One of `items`, all equally likely, from exactly one word. `None` if there is none.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    /// One of `actions`: first a run of one enum variant, and then one of that run, so that a kind
    /// with many actions does not crowd out the rest.
    pub fn pick_kind_first<A: Copy>(&mut self, actions: &[A]) -> Option<A> {
        let kinds: Vec<_> = actions.chunk_by(|a, b| discriminant(a) == discriminant(b)).collect();
        self.pick(&kinds).and_then(|kind| self.pick(kind))
    }

    /// Moves to word number `word`, counting from 0. This costs as much as dozens of draws.
    pub fn seek(&mut self, word: u64) {
        self.words.set_word_pos(word.into());
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Stream(..)")
    }
}
