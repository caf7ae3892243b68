//! A guess at what each change does to one measure, from all the games so far.

/// How many games of no effect each change is believed to start with.
const PRIOR_GAMES: f64 = 30.0;
/// Changes do not quite add up, so no rules count as more games than this.
const MOST_GAMES: f64 = 1500.0;
const SWEEPS: usize = 60;

/// One set of rules, and what its games showed.
pub(super) struct Sample<'a> {
    pub(super) features: &'a [f64],
    pub(super) value: f64,
    pub(super) games: u64,
}

/// A sum of effects, one for each feature.
pub(super) struct Model(Vec<f64>);

impl Model {
    /// Ridge regression, by coordinate descent.
    pub(super) fn fit(samples: &[Sample<'_>]) -> Self {
        let weight = |sample: &Sample<'_>| 1.0 / (1.0 / sample.games as f64 + 1.0 / MOST_GAMES);
        let weights: Vec<_> = samples.iter().map(weight).collect();
        let mut errors: Vec<_> = samples.iter().map(|sample| sample.value).collect();
        let mut effects = vec![0.0; samples.first().map_or(0, |sample| sample.features.len())];
        for _ in 0..SWEEPS {
            let total: f64 =
                errors.iter().zip(&weights).map(|(error, weight)| error * weight).sum();
            let mean = total / weights.iter().sum::<f64>();
            errors.iter_mut().for_each(|error| *error -= mean);
            for (feature, effect) in effects.iter_mut().enumerate() {
                let amounts = || samples.iter().map(|sample| sample.features[feature]);
                let (mut pull, mut inertia) = (-PRIOR_GAMES * *effect, PRIOR_GAMES);
                for ((amount, error), weight) in amounts().zip(&errors).zip(&weights) {
                    pull += weight * amount * error;
                    inertia += weight * amount * amount;
                }
                let step = pull / inertia;
                *effect += step;
                errors
                    .iter_mut()
                    .zip(amounts())
                    .for_each(|(error, amount)| *error -= step * amount);
            }
        }
        Self(effects)
    }

    /// How much the measure should rise from the one set of features to the other.
    pub(super) fn rise(&self, from: &[f64], to: &[f64]) -> f64 {
        self.0
            .iter()
            .zip(from.iter().zip(to))
            .map(|(effect, (from, to))| effect * (to - from))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_changes_that_were_only_played_apart_are_guessed_to_add_up() {
        let seen = [([0.0, 0.0], 0.6), ([1.0, 0.0], 0.5), ([0.0, 1.0], 0.4)];
        let sample =
            |index: usize| Sample { features: &seen[index].0, value: seen[index].1, games: 9000 };
        let rise = Model::fit(&[0, 1, 2].map(sample)).rise(&[0.0, 0.0], &[1.0, 1.0]);
        assert!((rise + 0.3).abs() < 0.03, "{rise}");
    }
}
