//! What a view says, as named inputs.

use super::key::{Key, Word};

/// An input, and how much of it there is.
pub(crate) type Input = (Key, f32);

const BUCKETS: usize = 128;

#[derive(Debug, Clone)]
pub(crate) struct Facts {
    pub(crate) inputs: Vec<Input>,
    /// What the view says of each word, such as a cell, in terms that would suit any other word.
    mentions: Vec<Mention>,
    /// One more than the index of the last mention with each hash.
    last: [u16; BUCKETS],
}

#[derive(Debug, Clone, Copy)]
struct Mention {
    word: Word,
    what: Key,
    /// Whether it also matters to the cells around.
    is_chief: bool,
    earlier: u16,
}

fn bucket(word: Word) -> usize {
    (word.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 57) as usize
}

impl Facts {
    pub(crate) fn new() -> Self {
        Self { inputs: Vec::new(), mentions: Vec::new(), last: [0; BUCKETS] }
    }

    pub(crate) fn clear(&mut self) {
        self.inputs.clear();
        self.mentions.clear();
        self.last = [0; BUCKETS];
    }

    #[inline]
    pub(crate) fn add(&mut self, key: Key) {
        self.inputs.push((key, 1.0));
    }

    #[inline]
    pub(crate) fn mention(&mut self, word: Word, what: Key, is_chief: bool) {
        if let Ok(next) = u16::try_from(self.mentions.len() + 1) {
            let earlier = std::mem::replace(&mut self.last[bucket(word)], next);
            self.mentions.push(Mention { word, what, is_chief, earlier });
        }
    }

    #[inline]
    pub(crate) fn mentions(&self, word: Word, only_chief: bool, mut each: impl FnMut(Key)) {
        let mut next = self.last[bucket(word)];
        while let Some(mention) = self.mentions.get(usize::from(next).wrapping_sub(1)) {
            if mention.word == word && (mention.is_chief || !only_chief) {
                each(mention.what);
            }
            next = mention.earlier;
        }
    }
}

/// A number as its size, and as shares of the two knots around it. The knots are 0 to 8, and then four
/// in each doubling, so that near numbers have like inputs.
#[inline]
pub(crate) fn number(key: Key, number: i64, mut each: impl FnMut(Input)) {
    let (size, sign) = (number.unsigned_abs(), u64::from(number < 0));
    let step = 1 << size.checked_ilog2().unwrap_or(0).saturating_sub(2);
    let (low, share) = (size - size % step, (size % step) as f32 / step as f32);
    each((key.with(sign).with(low), 1.0 - share));
    if share > 0.0 {
        each((key.with(sign).with(low + step), share));
    }
    if size > 0 {
        each((key.with(2 + sign), (size.min(400) as f32).sqrt() / 4.0));
    }
}
