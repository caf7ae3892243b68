//! The weights that foretell which dishes a rival wants, by coordinate descent.

use choosy_sushi::{Rules, State};
use piecepack_bots::sushi_fitting::{Reading, ReadingWeights, Weights};
use piecepack_bots::{Chances, SushiGuide};
use piecepack_core::{Game, Seat, Seed, Set, Viewer};

use super::games;
use super::numbers::{numbers, with_numbers};
use crate::on_all_cores;

/// These games' seeds start here, apart from those of the other fittings.
const FIRST_SEED: u64 = 1 << 40;
/// How often each weight is tried a little higher or lower.
const SWEEPS: usize = 15;
/// The bounds of each weight. A real rival may bluff or err, though none in these games does.
const LEAST_WEIGHT: f32 = 0.03;
const MOST_WEIGHT: f32 = 5.0;

/// A game up to some turn.
struct Opening {
    rules: Rules,
    states: Vec<State>,
}

/// Moves one weight at a time while that lowers the error. A stride that gains is doubled, and one
/// that does not is shortened and turned round.
pub(super) fn fit(weights: Weights, games: u64) -> ReadingWeights {
    let guide = SushiGuide::with_weights(weights);
    let seeds: Vec<_> = (FIRST_SEED..FIRST_SEED + games).collect();
    let openings = on_all_cores(&seeds, |&seed| opening(&guide, seed));
    let mean_error = |values: &[f32]| {
        let reading = with_numbers(&weights.reading, values);
        let errors = on_all_cores(&openings, |opening| error(reading, opening));
        errors.iter().flatten().sum::<f64>() / games as f64
    };
    let mut values = numbers(&weights.reading);
    let first = mean_error(&values);
    let (mut strides, mut least) = (vec![0.2; values.len()], first);
    for at in (0..values.len()).cycle().take(SWEEPS * values.len()) {
        let mut tried = values.clone();
        tried[at] = (tried[at] + strides[at]).clamp(LEAST_WEIGHT, MOST_WEIGHT);
        let error = mean_error(&tried);
        strides[at] *= if error < least { 2.0 } else { -0.6 };
        if error < least {
            (values, least) = (tried, error);
        }
    }
    println!("fitted the reading: its squared error fell from {first:.3} to {least:.3}");
    with_numbers(&weights.reading, &values)
}

fn opening(guide: &SushiGuide, seed: u64) -> Opening {
    let mut rng = Seed::new(seed).thought(Seat::FIRST, 0);
    let (rules, turns) = (games::some_rules(&mut rng), 6 + rng.below(50));
    let mut states = Vec::new();
    let watch = |state: &State, _: &Chances| {
        if rules.view(state, Viewer::Table).turns() < turns {
            states.push(*state);
        }
    };
    games::play(&rules, seed, |_| guide, watch);
    Opening { rules, states }
}

/// The squared error of the first seat's guesses at the dishes that the others still want.
fn error(weights: ReadingWeights, Opening { rules, states }: &Opening) -> Option<f64> {
    let views = states.iter().map(|state| rules.view(state, Seat::FIRST.into()));
    let reading = Reading::new(rules, weights, Seat::FIRST, views)?;
    let (truth, mut error) = (rules.view(states.last()?, Viewer::Referee), 0.0);
    let on_belt: Set<_> = truth.belt().dishes().map(|(_, dish)| dish).collect();
    for seat in truth.seats() - Set::of(Seat::FIRST) {
        for coin in truth.needs(seat)? {
            let dishes = (truth.dishes_of(coin.suit()) & on_belt) - truth.refused(seat);
            let total: f32 = dishes.iter().map(|dish| reading.fit(seat, dish)).sum();
            for dish in dishes {
                let wanted = f32::from(truth.coin(dish) == Some(coin));
                let miss = f64::from(reading.fit(seat, dish) / total - wanted);
                error += miss * miss;
            }
        }
    }
    Some(error)
}
