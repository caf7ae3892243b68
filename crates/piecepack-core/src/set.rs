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

    const MASK: u128 = u128::MAX >> (128 - T::COUNT);

    /// Every set starts here, so none can be made of a type whose members would not fit.
    #[inline(always)]
    const fn new(bits: T::Bits) -> Self {
        const { assert!(T::COUNT <= T::Bits::WIDTH, "`Finite::Bits` has fewer than `COUNT` bits") };
        Self(bits)
    }

    #[inline(always)]
    fn from_wide(bits: u128) -> Self {
        Self::new(T::Bits::truncate(bits & Self::MASK))
    }

    #[inline(always)]
    fn wide(self) -> u128 {
        self.0.widen()
    }

    /// Each member's index changed by `by`, which is less than the count of values. Those that
    /// leave the range are dropped.
    #[inline(always)]
    pub(crate) fn renumbered(self, by: i32) -> Self {
        Self::from_wide(if by < 0 { self.wide() >> -by } else { self.wide() << by })
    }

    /// The set of every value.
    #[inline]
    pub fn all() -> Self {
        Self::from_wide(u128::MAX)
    }

    /// The set of the first `count` values, or of all if there are fewer.
    #[inline]
    pub fn first_n(count: usize) -> Self {
        if count < T::COUNT {
            Self::from_wide(T::Bits::bit(count).widen().wrapping_sub(1))
        } else {
            Self::all()
        }
    }

    /// The set of one member.
    #[inline]
    pub fn of(member: T) -> Self {
        Self::new(T::Bits::bit(member.index()))
    }

    /// The set of the values that pass a test. Every value is tried, so there is no early exit for
    /// a processor to mispredict.
    #[inline(always)]
    pub fn matching(test: impl Fn(T) -> bool) -> Self {
        let bit = |index| u64::from(T::from_index(index).is_some_and(&test)) << (index % 64);
        let [low, high]: [u64; 2] =
            [(0..T::COUNT.min(64)).map(bit).sum(), (64..T::COUNT).map(bit).sum()];
        Self::from_wide(u128::from(high) << 64 | u128::from(low))
    }

    /// The set whose member *n* is bit *n*. Bits that stand for no value are dropped.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self::from_wide(bits.into())
    }

    /// Bit *n* is set if the value with index *n* is a member. It does not compile for a type of
    /// more than 64 values.
    #[inline]
    pub fn bits(self) -> u64 {
        const { assert!(T::COUNT <= 64, "a `u64` cannot hold this set") };
        self.wide() as u64
    }

    /// How many members there are.
    #[inline]
    pub fn len(self) -> usize {
        self.wide().count_ones() as usize
    }

    /// Whether there are no members.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.wide() == 0
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(self, member: T) -> bool {
        self.0.has(member.index())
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
        T::from_index(self.0.lowest())
    }

    /// The member with the highest index.
    #[inline]
    pub fn last(self) -> Option<T> {
        T::from_index(self.0.highest()?)
    }

    /// The only member, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<T> {
        if self.wide().is_power_of_two() { self.first() } else { None }
    }

    /// The members, in index order.
    #[inline]
    pub fn iter(self) -> Members<T> {
        Members(self)
    }

    /// The member at position `below(len)` in index order, found without a loop. An empty set, or
    /// an answer out of range, gives `None`.
    #[inline(always)]
    pub fn draw(self, below: impl FnOnce(u32) -> u32) -> Option<T> {
        let (low, high) = (self.wide() as u64, (self.wide() >> 64) as u64);
        if high == 0 {
            return T::from_index(draw_bit(low, T::COUNT.min(64).div_ceil(8), below)?);
        }
        let position = below(self.len() as u32);
        T::from_index(match position.checked_sub(low.count_ones()) {
            Some(position) => 64 + draw_bit(high, 8, |_| position)?,
            None => draw_bit(low, 8, |_| position)?,
        })
    }
}

/// The place of the set bit at position `below(count of set bits)`, in a word whose first `bytes`
/// bytes are in use.
///
/// It finds the byte that holds that bit, and looks the rest up in a table. A loop over the bits
/// would end at a random point, which a processor mispredicts at nearly every draw.
#[inline(always)]
fn draw_bit(bits: u64, bytes: usize, below: impl FnOnce(u32) -> u32) -> Option<usize> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const TOP_BITS: u64 = EACH_BYTE << 7;
    if bits == 0 {
        return None;
    }
    // Byte k of `totals` counts the set bits in bytes 0 to k:
    //   bytes of `bits`   0110  0000  1011
    //   totals               2     2     5     so position 3 is bit 3 - 2 of byte 2
    let (mut totals, mut count) = (0, 0);
    for byte in 0..bytes {
        count += u64::from(BITS_SET[(bits >> (8 * byte)) as usize & 0xff]);
        totals |= count << (8 * byte);
    }
    let position = u64::from(below(count as u32));
    if position >= count {
        return None;
    }
    // One subtraction compares the position with all eight totals: 128 + position - total keeps
    // its top bit just where the total is not above the position. The first other byte is the one.
    let is_passed = (((position * EACH_BYTE) | TOP_BITS) - totals) & TOP_BITS;
    let start =
        if bytes == 1 { 0 } else { (!is_passed & TOP_BITS | 1 << 63).trailing_zeros() & 56 };
    let before = (totals << 8) >> start & 0xff;
    let byte = bits >> start & 0xff;
    Some(start as usize + usize::from(NTH_BIT[byte as usize][(position - before) as usize & 7]))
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
                let ($a, $b) = (self.wide(), other.wide());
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
        self.wide() == other.wide()
    }
}

impl<T: Finite> Eq for Set<T> {}

impl<T: Finite> Hash for Set<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.wide() as u64).hash(state);
        if T::COUNT > 64 {
            ((self.wide() >> 64) as u64).hash(state);
        }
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
        let (lowest, bits) = (self.0.0.lowest(), self.0.wide());
        if bits == 0 {
            return None;
        }
        self.0 = Set(T::Bits::truncate(bits & (bits - 1)));
        T::from_index(lowest)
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
