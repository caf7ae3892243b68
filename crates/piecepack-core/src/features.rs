//! A view as a row of numbers, for learning code.

use crate::{Finite, Set};

/// One named part of an observation array. The parts follow each other, each in row-major order.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Feature {
    /// What it holds.
    pub name: &'static str,
    /// The length of each axis.
    pub shape: Vec<usize>,
}

/// An observation array that [`Encoding::encode`](crate::Encoding::encode) fills, part by part.
///
/// The same calls also give the array's layout, so the two cannot disagree. Every number starts as 0.
#[derive(Debug)]
pub struct Features<'a> {
    rest: Numbers<'a>,
    /// `Some` if only the layout is wanted.
    layout: Option<Vec<Feature>>,
}

/// One part of the [`Features`], with `N` axes. An index outside its shape is ignored.
#[derive(Debug)]
pub struct Block<'a, const N: usize> {
    values: Numbers<'a>,
    shape: [usize; N],
}

/// Numbers from 0 to 1. As bytes they are rounded, and 255 stands for 1.
#[derive(Debug)]
pub(crate) enum Numbers<'a> {
    Floats(&'a mut [f32]),
    Bytes(&'a mut [u8]),
}

impl Feature {
    #[cold]
    fn add_to(layout: &mut Vec<Self>, name: &'static str, shape: &[usize]) {
        layout.push(Self { name, shape: shape.to_vec() });
    }

    /// How many numbers it takes.
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }
}

impl<'a> Features<'a> {
    #[inline(always)]
    pub(crate) fn new(zeros: Numbers<'a>) -> Self {
        Self { rest: zeros, layout: None }
    }

    pub(crate) fn layout_of(encode: impl FnOnce(&mut Features<'_>)) -> Vec<Feature> {
        let mut features = Features { rest: Numbers::Floats(&mut []), layout: Some(Vec::new()) };
        encode(&mut features);
        features.layout.unwrap_or_default()
    }

    /// The next part.
    #[inline(always)]
    pub fn block<const N: usize>(&mut self, name: &'static str, shape: [usize; N]) -> Block<'a, N> {
        if let Some(layout) = &mut self.layout {
            Feature::add_to(layout, name, &shape);
        }
        let size = shape.iter().fold(1, |size: usize, &axis| size.saturating_mul(axis));
        Block { values: self.rest.take(size), shape }
    }

    /// A part of `count` numbers, with 1 at these indices.
    #[inline(always)]
    pub fn marks(
        &mut self,
        name: &'static str,
        count: usize,
        indices: impl IntoIterator<Item = usize>,
    ) {
        let mut block = self.block(name, [count]);
        indices.into_iter().for_each(|index| block.mark([index]));
    }

    /// A part with a number for each `T`, which is 1 for the members.
    #[inline(always)]
    pub fn members<T: Finite>(&mut self, name: &'static str, members: Set<T>) {
        self.block(name, [T::COUNT]).values.spread(0, members);
    }

    /// A part of one number.
    #[inline(always)]
    pub fn number(&mut self, name: &'static str, value: f32) {
        self.block(name, [1]).set([0], value);
    }
}

impl<const N: usize> Block<'_, N> {
    /// Sets one number, which is kept from 0 to 1.
    #[inline(always)]
    pub fn set(&mut self, index: [usize; N], value: f32) {
        if let Some(flat) = self.flat(index) {
            // In two steps it needs no branch, and unlike `clamp` it turns NaN into 0.
            let value = if value > 0.0 { value } else { 0.0 };
            self.values.set(flat, if value < 1.0 { value } else { 1.0 });
        }
    }

    /// Sets one number to 1.
    #[inline(always)]
    pub fn mark(&mut self, index: [usize; N]) {
        self.set(index, 1.0);
    }

    #[inline(always)]
    fn flat(&self, index: [usize; N]) -> Option<usize> {
        index.into_iter().zip(self.shape).try_fold(0, |flat: usize, (at, length)| {
            (at < length).then(|| flat.wrapping_mul(length).wrapping_add(at))
        })
    }
}

impl Block<'_, 2> {
    /// Sets a row to 1 for the members, and to 0 for each other `T`.
    #[inline(always)]
    pub fn members<T: Finite>(&mut self, row: usize, members: Set<T>) {
        let [rows, width] = self.shape;
        if row < rows && T::COUNT <= width {
            self.values.spread(row.saturating_mul(width), members);
        }
    }
}

impl<'a> Numbers<'a> {
    /// Splits off the first `count`, or all if there are fewer.
    #[inline(always)]
    fn take(&mut self, count: usize) -> Self {
        #[inline(always)]
        fn first<'a, T>(all: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            all.split_off_mut(..count.min(all.len())).unwrap_or_default()
        }
        match self {
            Self::Floats(all) => Self::Floats(first(all, count)),
            Self::Bytes(all) => Self::Bytes(first(all, count)),
        }
    }

    #[inline(always)]
    fn set(&mut self, at: usize, value: f32) {
        /// Adding this leaves the nearest whole number in the low bits, quicker than a cast would.
        const ROUNDER: f32 = (1 << 23) as f32;
        match self {
            Self::Floats(all) if at < all.len() => all[at] = value,
            Self::Bytes(all) if at < all.len() => {
                all[at] = (value * 255.0 + ROUNDER).to_bits() as u8;
            }
            _ => {}
        }
    }

    /// From `start` on, writes 1 for each member and 0 for each other `T`.
    #[inline(always)]
    fn spread<T: Finite>(&mut self, start: usize, members: Set<T>) {
        match self {
            Self::Floats(all) => {
                spread(members, all, start, &const { bit_rows::<_, 4, 16>(0.0, 1.0) })
            }
            Self::Bytes(all) => {
                spread(members, all, start, &const { bit_rows::<_, 8, 256>(0, 255) })
            }
        }
    }
}

/// Copies several bits at a time from a table, which leaves a processor no branch to mispredict.
#[inline(always)]
fn spread<T: Finite, N: Copy, const BITS: usize, const ROWS: usize>(
    members: Set<T>,
    all: &mut [N],
    start: usize,
    table: &[[N; BITS]; ROWS],
) {
    let Some(values) = all.get_mut(start..).and_then(|rest| rest.get_mut(..T::COUNT)) else {
        return;
    };
    for (number, some) in values.chunks_mut(BITS).enumerate() {
        let row = (members.bits() >> (BITS * number)) as usize % ROWS;
        some.copy_from_slice(&table[row][..some.len()]);
    }
}

/// The bits of each number below `ROWS`, lowest first.
const fn bit_rows<N: Copy, const BITS: usize, const ROWS: usize>(
    zero: N,
    one: N,
) -> [[N; BITS]; ROWS] {
    let (mut table, mut at) = ([[zero; BITS]; ROWS], 0);
    while at < BITS * ROWS {
        if (at / BITS) >> (at % BITS) & 1 == 1 {
            table[at / BITS][at % BITS] = one;
        }
        at += 1;
    }
    table
}
