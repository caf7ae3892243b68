//! What flipping shields may do. Flips are taken as independent, which is close for so few.

use piecepack_core::Finite;
use under_the_cupboard::{Rules, Shield};

const MOST_SHIELDS: usize = Rules::MOST_SHIELDS as usize;
const HIGHEST: usize = Shield::ALL[Shield::COUNT - 1].value() as usize;

/// By the number flipped, the chance of each sum.
#[derive(Debug, Clone, Copy)]
pub(super) struct Flips([[f32; HIGHEST * MOST_SHIELDS + 1]; MOST_SHIELDS + 1]);

impl Flips {
    /// With so many shields of each value face down.
    pub(super) fn new(shields: [u8; Shield::COUNT]) -> Self {
        let total = f32::from(shields.iter().sum::<u8>().max(1));
        let each = shields.map(|count| f32::from(count) / total);
        let mut sums = [[0.0; HIGHEST * MOST_SHIELDS + 1]; MOST_SHIELDS + 1];
        sums[0][0] = 1.0;
        for count in 1..=MOST_SHIELDS {
            for before in count - 1..=HIGHEST * (count - 1) {
                for (value, chance) in (1..).zip(each) {
                    sums[count][before + value] += sums[count - 1][before] * chance;
                }
            }
        }
        Self(sums)
    }

    /// Each sum of so many shields, with its chance.
    pub(super) fn sums(&self, count: u8) -> impl Iterator<Item = (i32, f32)> {
        let count = usize::from(count);
        (count..=HIGHEST * count).map(move |sum| (sum as i32, self.0[count][sum]))
    }

    /// For a seat that flips `count` shields only if they can break the will: the chance that the
    /// will is left standing, and about how much is then taken off it.
    pub(super) fn falling_short(&self, count: u8, will: i32) -> (f32, i32) {
        if will > HIGHEST as i32 * i32::from(count) {
            return (1.0, 0);
        }
        let short = self.sums(count).take_while(|&(sum, _)| sum < will);
        let (chance, moment) =
            short.fold((0.0, 0.0), |all, (sum, one)| (all.0 + one, all.1 + one * sum as f32));
        (chance, (moment / f32::max(chance, f32::EPSILON) + 0.5) as i32)
    }
}
