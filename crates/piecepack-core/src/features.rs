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
    rest: &'a mut [f32],
    /// `Some` if only the layout is wanted.
    layout: Option<Vec<Feature>>,
}

/// One part of the [`Features`], with `N` axes. An index outside its shape is ignored.
#[derive(Debug)]
pub struct Block<'a, const N: usize> {
    values: &'a mut [f32],
    shape: [usize; N],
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
    pub(crate) fn new(zeros: &'a mut [f32]) -> Self {
        Self { rest: zeros, layout: None }
    }

    pub(crate) fn layout_of(encode: impl FnOnce(&mut Features<'_>)) -> Vec<Feature> {
        let mut features = Features { rest: &mut [], layout: Some(Vec::new()) };
        encode(&mut features);
        features.layout.unwrap_or_default()
    }

    /// The next part.
    #[inline(always)]
    pub fn block<const N: usize>(&mut self, name: &'static str, shape: [usize; N]) -> Block<'a, N> {
        if let Some(layout) = &mut self.layout {
            Feature::add_to(layout, name, &shape);
        }
        let rest = std::mem::take(&mut self.rest);
        let size = shape.iter().fold(1, |size: usize, &axis| size.saturating_mul(axis));
        let values;
        (values, self.rest) = rest.split_at_mut(size.min(rest.len()));
        Block { values, shape }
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
        spread(members, self.block(name, [T::COUNT]).values);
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
        let mut axes = index.into_iter().zip(self.shape);
        let flat = axes.try_fold(0, |flat: usize, (at, length)| {
            (at < length).then(|| flat.saturating_mul(length).saturating_add(at))
        });
        if let Some(slot) = flat.and_then(|flat| self.values.get_mut(flat)) {
            *slot = if value > 0.0 { value.min(1.0) } else { 0.0 };
        }
    }

    /// Sets one number to 1.
    #[inline(always)]
    pub fn mark(&mut self, index: [usize; N]) {
        self.set(index, 1.0);
    }
}

impl Block<'_, 2> {
    /// Sets a row to 1 for the members, and to 0 for each other `T`.
    #[inline(always)]
    pub fn members<T: Finite>(&mut self, row: usize, members: Set<T>) {
        let width = self.shape[1];
        if let Some(rest) = self.values.get_mut(row.saturating_mul(width)..)
            && let Some(row) = rest.get_mut(..width)
        {
            spread(members, row);
        }
    }
}

/// Copies four bits at a time from a table, which leaves a processor no branch to mispredict.
#[inline(always)]
fn spread<T: Finite>(members: Set<T>, values: &mut [f32]) {
    const NIBBLES: [[f32; 4]; 16] = {
        let (mut table, mut at) = ([[0.0; 4]; 16], 0);
        while at < 64 {
            table[at / 4][at % 4] = ((at / 4) >> (at % 4) & 1) as f32;
            at += 1;
        }
        table
    };
    let Some(values) = values.get_mut(..T::COUNT) else { return };
    for (number, four) in values.chunks_mut(4).enumerate() {
        let nibble = (members.bits() >> (4 * number)) as usize & 15;
        four.copy_from_slice(&NIBBLES[nibble][..four.len()]);
    }
}
