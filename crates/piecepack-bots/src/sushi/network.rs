//! The small neural network that corrects a seat's rough chance of winning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::inputs::{INPUTS, input_names};

/// How many hidden units there are.
const UNITS: usize = 32;
/// The name of the row that sums the hidden units.
const OUTPUT: &str = "output";

/// One number for each hidden unit.
type Row = [f32; UNITS];

/// One hidden layer of rectified units. It is stored as a row for each named input.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Row>", into = "BTreeMap<String, Row>")]
pub struct Network {
    /// What each input adds to the hidden units.
    pub rows: [Row; INPUTS],
    /// What each hidden unit adds to the score.
    pub output: Row,
}

impl Network {
    /// The network that changes no chance.
    pub const BLANK: Self = Self { rows: [[0.0; UNITS]; INPUTS], output: [0.0; UNITS] };

    /// The hidden units, and the score that they add up to.
    pub fn think(&self, inputs: &[f32; INPUTS]) -> (Row, f32) {
        let mut units = [0.0_f32; UNITS];
        for (input, row) in inputs.iter().zip(&self.rows) {
            units.iter_mut().zip(row).for_each(|(unit, weight)| *unit += input * weight);
        }
        let units = units.map(|unit| unit.max(0.0));
        (units, units.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum())
    }

    /// What a seat's odds are multiplied by: exp(2 asinh(score)). It is worked out with a square
    /// root, since only that rounds the same on every platform.
    pub(super) fn factor(&self, inputs: &[f32; INPUTS]) -> f32 {
        let (_, score) = self.think(inputs);
        let root = score + (1.0 + score * score).sqrt();
        root * root
    }
}

impl From<Network> for BTreeMap<String, Row> {
    fn from(network: Network) -> Self {
        input_names().zip(network.rows).chain([(OUTPUT.to_owned(), network.output)]).collect()
    }
}

impl TryFrom<BTreeMap<String, Row>> for Network {
    type Error = String;

    fn try_from(named: BTreeMap<String, Row>) -> Result<Self, String> {
        let row = |name: &str| named.get(name).copied().ok_or(format!("no row for `{name}`"));
        let mut network = Self { output: row(OUTPUT)?, ..Self::BLANK };
        for (name, weights) in input_names().zip(&mut network.rows) {
            *weights = row(&name)?;
        }
        Ok(network)
    }
}
