//! Names for inputs, as hashes. Stored bots depend on every bit of this.

use std::fmt::{self, Display, Write};

/// A name made of several parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Key(pub(crate) u64);

impl Key {
    #[inline(always)]
    pub(crate) const fn of(name: &str) -> Self {
        Self(0).named(name)
    }

    #[inline(always)]
    pub(crate) const fn with(self, part: u64) -> Self {
        let mixed =
            (self.0 ^ part).wrapping_add(0x632b_e59b_d9b4_e019).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ mixed >> 29)
    }

    #[inline(always)]
    pub(crate) const fn and(self, other: Self) -> Self {
        self.with(other.0.rotate_left(21))
    }

    #[inline(always)]
    pub(crate) const fn named(self, name: &str) -> Self {
        let (mut word, mut at) = (Word(0), 0);
        while at < name.len() {
            word.push(name.as_bytes()[at]);
            at += 1;
        }
        self.with(word.0)
    }
}

/// A word of an action or a view. Up to seven bytes are kept as they are, the last one lowest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Word(pub(crate) u64);

impl Word {
    #[inline(always)]
    const fn push(&mut self, byte: u8) {
        self.0 = if self.0 >> 56 == 0 {
            self.0 << 8 | byte as u64
        } else {
            Key(self.0).with(byte as u64).0 | 1 << 63
        };
    }

    #[inline]
    pub(crate) fn of(text: &(impl Display + ?Sized)) -> Self {
        let mut word = Self(0);
        let _ = write!(word, "{text}");
        word
    }

    #[inline]
    pub(crate) fn number(number: i64) -> Self {
        match number {
            0..=9 => Self(u64::from(b'0') + number as u64),
            10..=99 => Self(
                (u64::from(b'0') + number as u64 / 10) << 8
                    | (u64::from(b'0') + number as u64 % 10),
            ),
            _ => Self::of(&number),
        }
    }

    /// As `Cell` spells it, with the column and the row from 0.
    #[inline]
    pub(crate) fn cell(column: u8, row: u8) -> Self {
        let row = Self::number(i64::from(row) + 1).0;
        Self(
            u64::from(b'a'.wrapping_add(column)) << (64 - row.leading_zeros()).next_multiple_of(8)
                | row,
        )
    }
}

impl Write for Word {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| self.push(byte));
        Ok(())
    }
}
