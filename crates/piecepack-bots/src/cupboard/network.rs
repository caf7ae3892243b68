//! A small neural network that rates each seat. The ratings are log odds of winning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::standing::{POINT_INPUTS, SEAT_INPUTS, TABLE_INPUTS};
use crate::Chances;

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
#[expect(missing_docs, reason = "each field has the weights of the inputs of its name")]
pub struct Network {
    pub points: [f32; POINT_INPUTS.len()],
    pub table: [Layer; TABLE_INPUTS.len()],
    pub traits: [Layer; SEAT_INPUTS.len()],
    pub output: Layer,
}

impl Network {
    /// The hidden layer before any seat's traits are added.
    #[inline]
    pub fn prime(&self, table: &TableInputs) -> Layer {
        add_up([0.0; UNITS], &self.table, table)
    }

    /// The hidden layer for one seat.
    #[inline]
    pub fn hidden(&self, primed: &Layer, seat: &SeatInputs) -> Layer {
        rectified(add_up(*primed, &self.traits, &seat.traits))
    }

    /// The seat's rating, given its hidden layer.
    #[inline]
    pub fn rate(&self, hidden: &Layer, seat: &SeatInputs) -> f32 {
        let points = self.points.iter().zip(&seat.points).map(|(weight, input)| weight * input);
        dot(hidden, &self.output) + points.sum::<f32>()
    }
}

// Inlined or unrolled, the compiler adds one unit at a time.
#[inline(never)]
fn add_up(mut sums: Layer, rows: &[Layer], inputs: &[f32]) -> Layer {
    for (row, &amount) in rows.iter().zip(inputs) {
        add_row(&mut sums, row, amount);
    }
    sums
}

#[inline(always)]
pub(super) fn add_row(sums: &mut Layer, row: &Layer, amount: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * amount;
    }
}

#[inline(always)]
pub(super) fn rectified(sums: Layer) -> Layer {
    std::array::from_fn(|unit| if sums[unit] > 0.0 { sums[unit] } else { 0.0 })
}

#[inline(always)]
pub(super) fn dot(units: &Layer, weights: &Layer) -> f32 {
    // Four running sums, so that the compiler may add four at a time.
    let mut sums = [0.0; 4];
    for (units, weights) in units.chunks_exact(4).zip(weights.chunks_exact(4)) {
        (0..4).for_each(|lane| sums[lane] += units[lane] * weights[lane]);
    }
    sums.into_iter().sum()
}

/// One win, shared among the seats by their ratings.
#[inline]
pub fn chances(ratings: &[f32]) -> Chances {
    shares(ratings)
}

/// Shares that add up to 1, with these log odds. There must be a rating, and at most `N`.
#[inline]
pub(super) fn shares<const N: usize>(ratings: &[f32]) -> [f32; N] {
    let best = ratings.iter().copied().fold(f32::MIN, f32::max);
    let mut odds = [0.0; N];
    odds.iter_mut().zip(ratings).for_each(|(odds, rating)| *odds = decay(best - rating));
    let each = 1.0 / odds[..ratings.len()].iter().sum::<f32>();
    odds.map(|one| one * each)
}

/// About `exp(-x)` for `x` of 0 or more, by operations that round the same on every platform.
#[inline]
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
