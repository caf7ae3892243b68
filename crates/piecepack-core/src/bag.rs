//! A bag of pieces that are alike but for their kind.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Finite;

/// Up to 255 pieces of each of the `KINDS` values of `T`, such as cubes of five colours.
/// `KINDS` must equal `T::COUNT`, or the bag does not compile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bag<T, const KINDS: usize> {
    counts: [u8; KINDS],
    kind: PhantomData<T>,
}

impl<T: Finite, const KINDS: usize> Bag<T, KINDS> {
    /// The bag with nothing in it.
    pub const EMPTY: Self = Self::with_each(0);

    /// A bag with `count` pieces of each kind.
    pub const fn with_each(count: u8) -> Self {
        const { assert!(KINDS == T::COUNT) };
        Self { counts: [count; KINDS], kind: PhantomData }
    }

    /// A bag with `count(kind)` pieces of each kind.
    #[inline]
    pub fn from_fn(mut count: impl FnMut(T) -> u8) -> Self {
        Self {
            counts: std::array::from_fn(|index| T::from_index(index).map_or(0, &mut count)),
            ..Self::EMPTY
        }
    }

    /// How many pieces of this kind there are.
    #[inline]
    pub fn count(&self, kind: T) -> u8 {
        self.counts[kind.index()]
    }

    /// How many pieces there are in all.
    #[inline]
    pub fn total(&self) -> u32 {
        self.counts.iter().map(|&count| u32::from(count)).sum()
    }

    /// Puts one piece in, unless there are 255 of its kind.
    #[inline]
    pub fn insert(&mut self, kind: T) {
        self.counts[kind.index()] = self.count(kind).saturating_add(1);
    }

    /// Takes one piece out, if there is one of its kind.
    #[inline]
    pub fn remove(&mut self, kind: T) {
        // Every count is rewritten, and not just the one at `kind`. The kind comes from a draw, and
        // a store at an index that is not known yet would hold up the next draw's loads.
        for (index, count) in self.counts.iter_mut().enumerate() {
            *count = count.saturating_sub(u8::from(index == kind.index()));
        }
    }

    /// Moves the pieces of `other` into this bag, as far as they fit.
    #[inline]
    pub fn append(&mut self, other: &mut Self) {
        for (mine, theirs) in self.counts.iter_mut().zip(&mut other.counts) {
            let moved = (*theirs).min(u8::MAX - *mine);
            *mine += moved;
            *theirs -= moved;
        }
    }

    /// Each kind that is in the bag, with its count, in index order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (T, u8)> + use<T, KINDS> {
        let counts = self.counts.into_iter().enumerate().filter(|&(_, count)| count > 0);
        counts.filter_map(|(index, count)| Some((T::from_index(index)?, count)))
    }

    /// The kind of the piece at position `below(total)`, which stays in the bag. An empty bag, or
    /// an answer out of range, gives `None`.
    #[inline]
    pub fn draw(&self, below: impl FnOnce(u32) -> u32) -> Option<T> {
        let total = self.total();
        if total == 0 {
            return None;
        }
        let position = below(total);
        // Lay the pieces in a row, kind by kind. The index of the one at `position` is how many
        // kinds end at or before it. Counting those has no early exit to mispredict.
        let (mut end, mut index) = (0, 0);
        for &count in &self.counts {
            end += u32::from(count);
            index += usize::from(end <= position);
        }
        T::from_index(index)
    }
}

impl<T: Finite, const KINDS: usize> Default for Bag<T, KINDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// A bag serializes as a map from every kind to its count.
impl<T: Finite + serde::Serialize, const KINDS: usize> serde::Serialize for Bag<T, KINDS> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(crate::Set::<T>::all().iter().map(|kind| (kind, self.count(kind))))
    }
}

/// Reads a map from kinds to counts. There is none of a kind that it leaves out.
impl<'de, T: Finite + Deserialize<'de>, const KINDS: usize> Deserialize<'de> for Bag<T, KINDS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Filling(Self::EMPTY))
    }
}

struct Filling<B>(B);

impl<'de, T: Finite + Deserialize<'de>, const KINDS: usize> Visitor<'de>
    for Filling<Bag<T, KINDS>>
{
    type Value = Bag<T, KINDS>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from kinds to counts")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        while let Some((kind, count)) = map.next_entry::<T, u8>()? {
            self.0.counts[kind.index()] = count;
        }
        Ok(self.0)
    }
}
