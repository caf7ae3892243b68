//! How a number is spread over the games, in little memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A number keeps this many leading bits, so it is exact below 128 and within 2% above.
const BITS: u32 = 7;

/// How many games had each number, rounded down.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Histogram(BTreeMap<u64, u64>);

/// Bins of one width, side by side.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Bins {
    pub(crate) start: u64,
    pub(crate) width: u64,
    pub(crate) counts: Vec<u64>,
}

/// The gap between the numbers that are kept near this one.
fn grain(number: u64) -> u64 {
    1 << (u64::BITS - number.leading_zeros()).saturating_sub(BITS)
}

impl Histogram {
    pub(crate) fn add(&mut self, number: u64) {
        *self.0.entry(number - number % grain(number)).or_default() += 1;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (&number, &count) in &other.0 {
            let mine = self.0.entry(number).or_default();
            *mine = mine.saturating_add(count);
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.values().fold(0, |total, &count| total.saturating_add(count))
    }

    /// The number that this share of the games does not pass.
    pub(crate) fn quantile(&self, share: f64) -> Option<u64> {
        let mut left = share * self.total() as f64;
        let is_reached = |&(_, &count): &(&u64, &u64)| {
            left -= count as f64;
            left <= 0.0
        };
        self.0.iter().find(is_reached).map(|(&number, _)| number)
    }

    /// At most `most` bins, or one more. The last also takes the top 0.5%, which would stretch them.
    pub(crate) fn bins(&self, most: u64) -> Option<Bins> {
        let (least, top) = (*self.0.keys().next()?, self.quantile(0.995)?);
        let width = ((top - least) / most + 1).next_power_of_two().max(grain(top));
        let start = least - least % width;
        let mut counts = vec![0_u64; ((top - start) / width + 1) as usize];
        for (&number, &count) in &self.0 {
            let bin = &mut counts[((number.min(top) - start) / width) as usize];
            *bin = bin.saturating_add(count);
        }
        Some(Bins { start, width, counts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_close_and_bins_lose_no_game() {
        let mut histogram = Histogram::default();
        (1..=100_000).for_each(|number| histogram.add(number));
        assert!(histogram.0.len() < 800);
        assert_eq!(
            [0.0, 0.001, 0.5].map(|share| histogram.quantile(share)),
            [Some(1), Some(100), Some(49_664)]
        );
        let bins = histogram.bins(30).unwrap();
        assert_eq!((bins.start, bins.width, bins.counts.iter().sum()), (0, 4096, 100_000_u64));
        assert_eq!(Histogram::default().bins(30), None);
    }
}
