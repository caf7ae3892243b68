//! Typed bit sets.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::finite::{Bits, Finite};

/// A set of pieces, places or seats, as one bit each. It iterates in index order.
#[derive(Clone, Copy)]
pub struct Set<T: Finite>(T::Bits);

impl<T: Finite> Set<T> {
    /// The set with no members.
    pub const EMPTY: Self = Self::new(T::Bits::NONE);

    const MASK: u64 = u64::MAX >> (64 - T::COUNT);

    /// Every set starts here, so none can be made of a type whose members would not fit.
    #[inline(always)]
    const fn new(bits: T::Bits) -> Self {
        const { assert!(T::COUNT <= T::Bits::WIDTH, "`Finite::Bits` has fewer than `COUNT` bits") };
        Self(bits)
    }

    /// The set of every value.
    #[inline]
    pub fn all() -> Self {
        Self::from_bits(u64::MAX)
    }

    /// The set of the first `count` values, or of all if there are fewer.
    #[inline]
    pub fn first_n(count: usize) -> Self {
        if count < T::COUNT { Self::from_bits((1 << count) - 1) } else { Self::all() }
    }

    /// The set of one member.
    #[inline]
    pub fn of(member: T) -> Self {
        Self::new(T::Bits::truncate(1 << member.index()))
    }

    /// The set of the values that pass a test. Every value is tried, so there is no early exit for
    /// a processor to mispredict.
    #[inline(always)]
    pub fn matching(test: impl Fn(T) -> bool) -> Self {
        let bit = |index| u64::from(T::from_index(index).is_some_and(&test)) << index;
        Self::from_bits((0..T::COUNT).map(bit).sum())
    }

    /// The set whose member *n* is bit *n*. Bits that stand for no value are dropped.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self::new(T::Bits::truncate(bits & Self::MASK))
    }

    /// Bit *n* is set if the value with index *n* is a member.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0.into()
    }

    /// How many members there are.
    #[inline]
    pub fn len(self) -> usize {
        self.bits().count_ones() as usize
    }

    /// Whether there are no members.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits() == 0
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(self, member: T) -> bool {
        self.bits() >> member.index() & 1 == 1
    }

    /// Adds `member`.
    #[inline]
    pub fn insert(&mut self, member: T) {
        *self = *self | Self::of(member);
    }

    /// Takes `member` out, if it is there.
    #[inline]
    pub fn remove(&mut self, member: T) {
        *self = *self - Self::of(member);
    }

    /// The member with the lowest index.
    #[inline]
    pub fn first(self) -> Option<T> {
        T::from_index(self.bits().trailing_zeros() as usize)
    }

    /// The member with the highest index.
    #[inline]
    pub fn last(self) -> Option<T> {
        T::from_index(self.bits().checked_ilog2()? as usize)
    }

    /// The only member, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<T> {
        if self.bits().is_power_of_two() { self.first() } else { None }
    }

    /// The members, in index order.
    #[inline]
    pub fn iter(self) -> Members<T> {
        Members(self)
    }

    /// The member at position `below(len)` in index order, found without a loop. An empty set, or
    /// an answer out of range, gives `None`.
    #[inline]
    pub fn draw(self, below: impl FnOnce(u32) -> u32) -> Option<T> {
        const ONES: u64 = 0x0101_0101_0101_0101;
        const TOPS: u64 = ONES << 7;
        let bits = self.bits();
        if bits == 0 {
            return None;
        }
        // Byte k of `totals` counts the members in bytes 0 to k:
        //   bytes of `bits`   0110  0000  1011
        //   totals               2     2     5     so position 3 is member 3 - 2 of byte 2
        let bytes = T::COUNT.div_ceil(8);
        let count = |byte: usize| u64::from(BITS_SET[(bits >> (8 * byte)) as usize & 0xff]);
        let (mut totals, mut len) = (0, 0);
        for byte in 0..bytes {
            len += count(byte);
            totals |= len << (8 * byte);
        }
        let position = u64::from(below(len as u32));
        if position >= len {
            return None;
        }
        let passed = (((position * ONES) | TOPS) - totals) & TOPS;
        let shift = if bytes == 1 { 0 } else { (!passed & TOPS | 1 << 63).trailing_zeros() & 56 };
        let before = (totals << 8) >> shift & 0xff;
        let byte = bits >> shift & 0xff;
        let bit = NTH_BIT[byte as usize][(position - before) as usize & 7];
        T::from_index(shift as usize + usize::from(bit))
    }
}

/// How many bits each byte has set. The default x86-64 target has no instruction for that.
static BITS_SET: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// `NTH_BIT[byte][n]` is the place of the byte's set bit number `n`.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut n) = (byte, 0);
        while rest != 0 {
            table[byte][n] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            n += 1;
        }
        byte += 1;
    }
    table
};

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Finite> $name for Set<T> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.bits(), other.bits());
                Self(T::Bits::truncate($bits))
            }
        }
    };
}
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitAnd, bitand, |a, b| a & b);
operator!(Sub, sub, |a, b| a & !b);

impl<T: Finite> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Finite> PartialEq for Set<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl<T: Finite> Eq for Set<T> {}

impl<T: Finite> Hash for Set<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

impl<T: Finite + fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl<T: Finite + Serialize> Serialize for Set<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl<'de, T: Finite + Deserialize<'de>> Deserialize<'de> for Set<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

impl<T: Finite> FromIterator<T> for Set<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
    }
}

impl<T: Finite> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = Members<T>;

    #[inline]
    fn into_iter(self) -> Members<T> {
        self.iter()
    }
}

/// The members of a [`Set`], in index order.
#[derive(Debug, Clone)]
pub struct Members<T: Finite>(Set<T>);

impl<T: Finite> Iterator for Members<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let bits = self.0.bits();
        if bits == 0 {
            return None;
        }
        self.0 = Set(T::Bits::truncate(bits & (bits - 1)));
        T::from_index(bits.trailing_zeros() as usize)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T: Finite> DoubleEndedIterator for Members<T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        let last = self.0.last()?;
        self.0.remove(last);
        Some(last)
    }
}

impl<T: Finite> ExactSizeIterator for Members<T> {}
