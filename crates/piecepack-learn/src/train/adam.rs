//! Moving the rows that were pushed, by the method Adam.

use rayon::prelude::*;

use super::gradient::{BLOCK, Pushes};
use crate::math::{add, widest};
use crate::network::Row;

/// Keeps a row that is seldom used from leaping at each use. It is in the units of a sum of pushes.
const DAMPING: f32 = 0.02;

/// For each row, the recent mean of its gradient, and that of the square.
#[derive(Debug, Default)]
pub(super) struct Adam<const N: usize>(Vec<[Row<N>; 2]>);

impl<const N: usize> Adam<N> {
    pub(super) fn step(&mut self, rows: &mut [Row<N>], pushes: &[&Pushes<N>], rate: f32) {
        self.0.resize(rows.len(), Default::default());
        let blocks = rows.par_chunks_mut(BLOCK).zip(self.0.par_chunks_mut(BLOCK)).enumerate();
        blocks.for_each(|(block, (rows, means))| {
            if pushes.iter().any(|own| !own.blocks[block].is_empty()) {
                widest(
                    #[inline(always)]
                    || step_block(rows, means, block, pushes, rate),
                );
            }
        });
    }
}

#[inline(always)]
fn step_block<const N: usize>(
    rows: &mut [Row<N>],
    means: &mut [[Row<N>; 2]],
    block: usize,
    pushes: &[&Pushes<N>],
    rate: f32,
) {
    let (mut sums, mut is_pushed) = ([Row::<N>::default(); BLOCK], [false; BLOCK]);
    for own in pushes {
        for push in &own.blocks[block] {
            let row = push.row as usize % BLOCK;
            // The copy tells the compiler that the two do not overlap.
            let mut sum = sums[row].0;
            add(&mut sum, &own.vectors[push.vector as usize].0, push.amount);
            (sums[row].0, is_pushed[row]) = (sum, true);
        }
    }
    for (at, (row, [mean, square])) in rows.iter_mut().zip(means).enumerate() {
        if is_pushed[at] {
            let (mut weights, mut means, mut squares) = (row.0, mean.0, square.0);
            for (unit, &sum) in sums[at].0.iter().enumerate() {
                // The specks keep a dead unit's numbers from sinking to where they are slow.
                means[unit] = 0.9 * means[unit] + 0.1 * sum + 1e-20;
                squares[unit] = 0.99 * squares[unit] + 0.01 * sum * sum + 1e-20;
                weights[unit] += rate * means[unit] / (squares[unit].sqrt() + DAMPING);
            }
            (row.0, mean.0, square.0) = (weights, means, squares);
        }
    }
}
