//! A small neural network that rates each seat. The ratings are log odds of winning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::inputs::{POINT_INPUTS, SEAT_INPUTS, TABLE_INPUTS};
use crate::Chances;
use crate::extremes::most;
use crate::processor::accelerated;

/// How many units the hidden layer has.
pub const UNITS: usize = 32;

/// One number for each hidden unit.
pub type Layer = [f32; UNITS];

/// What is the same for every seat: the rules, and the honey still to be sold.
pub type TableInputs = [f32; TABLE_INPUTS.len()];

/// What one seat has.
#[derive(Debug, Clone, Copy, Default)]
pub struct SeatInputs {
    /// Its points by kind. They count in a straight line, so that a lead of any size is rated well.
    pub points: [f32; POINT_INPUTS.len()],
    /// All else, which goes through the hidden layer.
    pub traits: [f32; SEAT_INPUTS.len()],
}

/// The weights for one moment of one round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Named", try_from = "Named")]
// Wide loads are quicker where they do not straddle two cache lines.
#[repr(C, align(32))]
#[expect(missing_docs, reason = "each field has the weights of the inputs of its name")]
pub struct Network {
    pub table: [Layer; TABLE_INPUTS.len()],
    pub traits: [Layer; SEAT_INPUTS.len()],
    pub output: Layer,
    pub points: [f32; POINT_INPUTS.len()],
}

impl Network {
    /// The hidden layer before any seat's traits are added.
    #[inline(always)]
    pub fn prime(&self, table: &TableInputs) -> Layer {
        add_up(&[0.0; UNITS], self.table.iter().zip(table.iter().copied()))
    }

    /// The hidden layer for one seat. A unit below 0 counts as 0.
    #[inline(always)]
    pub fn hidden(&self, primed: &Layer, seat: &SeatInputs) -> Layer {
        add_up(primed, self.traits.iter().zip(seat.traits.iter().copied()))
    }

    /// The seat's rating, given its hidden layer.
    #[inline(always)]
    pub fn rate(&self, hidden: &Layer, seat: &SeatInputs) -> f32 {
        let points = self.points.iter().zip(&seat.points).map(|(weight, input)| weight * input);
        read_out(hidden, &self.output) + points.sum::<f32>()
    }
}

/// Adds each row, times its amount.
#[inline(always)]
pub(super) fn add_up<'a>(start: &Layer, rows: impl Iterator<Item = (&'a Layer, f32)>) -> Layer {
    // `accelerated` also keeps this loop out of line. Inlined, it would add one unit at a time.
    accelerated(
        #[inline(always)]
        || {
            let mut sums = *start;
            for (row, amount) in rows {
                for (sum, weight) in sums.iter_mut().zip(row) {
                    *sum += weight * amount;
                }
            }
            sums
        },
    )
}

/// The sum of each unit that is above 0, times its weight.
#[inline(always)]
pub(super) fn read_out(units: &Layer, weights: &Layer) -> f32 {
    // Eight running sums, so that the compiler may add eight at a time.
    let mut sums = [0.0; 8];
    for (units, weights) in units.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += most(units[lane], 0.0) * weights[lane];
        }
    }
    sums.into_iter().sum()
}

/// One win, shared among the seats by their ratings.
#[inline(always)]
pub fn chances(ratings: &[f32]) -> Chances {
    shares(ratings)
}

/// Shares that add up to 1, with these log odds. There must be a rating, and at most `N`.
#[inline(always)]
pub(super) fn shares<const N: usize>(ratings: &[f32]) -> [f32; N] {
    let best = ratings.iter().copied().fold(f32::MIN, most);
    let mut odds = [0.0; N];
    odds.iter_mut().zip(ratings).for_each(|(odds, rating)| *odds = decay(best - rating));
    let each = 1.0 / odds[..ratings.len()].iter().sum::<f32>();
    odds.map(|one| one * each)
}

/// About `exp(-x)` for `x` of 0 or more, by operations that round the same on every platform.
#[inline(always)]
fn decay(x: f32) -> f32 {
    let root = 1.0 / (1.0 + x / 4.0 + x * x / 32.0);
    (root * root) * (root * root)
}

/// A network as it is stored: each input's weights under its name.
#[derive(Serialize, Deserialize)]
struct Named {
    points: BTreeMap<String, f32>,
    hidden: BTreeMap<String, Layer>,
    output: Layer,
}

impl From<Network> for Named {
    fn from(network: Network) -> Self {
        let hidden =
            TABLE_INPUTS.iter().zip(network.table).chain(SEAT_INPUTS.iter().zip(network.traits));
        Self {
            points: POINT_INPUTS.map(str::to_owned).into_iter().zip(network.points).collect(),
            hidden: hidden.map(|(&name, weights)| (name.to_owned(), weights)).collect(),
            output: network.output,
        }
    }
}

impl TryFrom<Named> for Network {
    type Error = String;

    fn try_from(named: Named) -> Result<Self, String> {
        Ok(Self {
            points: look_up(POINT_INPUTS, &named.points)?,
            table: look_up(TABLE_INPUTS, &named.hidden)?,
            traits: look_up(SEAT_INPUTS, &named.hidden)?,
            output: named.output,
        })
    }
}

fn look_up<T: Copy + Default, const N: usize>(
    names: [&str; N],
    stored: &BTreeMap<String, T>,
) -> Result<[T; N], String> {
    let mut found = [T::default(); N];
    for (slot, name) in found.iter_mut().zip(names) {
        *slot = *stored.get(name).ok_or_else(|| format!("`{name}` has no weights"))?;
    }
    Ok(found)
}
