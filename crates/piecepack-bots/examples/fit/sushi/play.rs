//! The rule of thumb's weights, by simultaneous perturbation (SPSA).
//!
//! Each trial scales every weight up or down at random. One seat plays a deal with those weights,
//! and again with the opposite ones, and the weights move towards whichever did better.

use piecepack_bots::SushiGuide;
use piecepack_bots::sushi_fitting::{PlayWeights, Weights};
use piecepack_core::{Game, Seat, Seed};

use super::games;
use super::numbers::{numbers, with_numbers};
use crate::on_all_cores;

/// How many deals a trial plays twice, and how many trials make one step.
const DEALS: u64 = 8;
const TRIALS: u64 = 128;
/// What a trial multiplies or divides a weight by.
const NUDGE: f32 = 1.3;
/// The same for the prices of whole turns, to which play is far more sensitive.
const FINE_NUDGE: f32 = 1.06;
/// How many nudges the first steps take for each whole win gained in the mean deal.
const PACE: f32 = 14.0;
/// The share of a win that each round of a game costs. Without it the seats learn to stall.
const ROUND_COST: f32 = 0.002;

pub(super) fn fit(mut weights: Weights, games: u64) -> PlayWeights {
    let steps = games / (2 * DEALS * TRIALS);
    let mut fine = with_numbers(&weights.play, &vec![NUDGE; numbers(&weights.play).len()]);
    (fine.run_turns, fine.repair_turns, fine.monitor_worth) = (FINE_NUDGE, FINE_NUDGE, FINE_NUDGE);
    fine.repair_turns_without_repeats = FINE_NUDGE;
    let nudges = numbers(&fine);
    for step in 0..steps {
        let seeds: Vec<_> = (step * TRIALS..(step + 1) * TRIALS).collect();
        let slopes = on_all_cores(&seeds, |&seed| trial(&weights, &nudges, seed));
        let pace = PACE * (1.0 - step as f32 / steps as f32) / TRIALS as f32;
        let mut values = numbers(&weights.play);
        for (at, (value, nudge)) in values.iter_mut().zip(&nudges).enumerate() {
            let slope: f32 = slopes.iter().map(|slopes| slopes[at]).sum();
            *value *= 1.0 + (nudge - 1.0) * (pace * slope).clamp(-1.0, 1.0);
        }
        weights.play = with_numbers(&weights.play, &values);
    }
    println!("fitted the rule of thumb in {steps} steps");
    weights.play
}

/// For each weight, what a seat gained in a deal with that weight up rather than down.
fn trial(weights: &Weights, nudges: &[f32], seed: u64) -> Vec<f32> {
    let (mut rng, values) = (Seed::new(seed).thought(Seat::FIRST, 0), numbers(&weights.play));
    let ups: Vec<_> = values.iter().map(|_| rng.below(2) == 0).collect();
    let [nudged, opposite] = [true, false].map(|way| {
        let scale = |at: usize| if ups[at] == way { nudges[at] } else { 1.0 / nudges[at] };
        let values: Vec<_> = (0..values.len()).map(|at| values[at] * scale(at)).collect();
        SushiGuide::with_weights(Weights { play: with_numbers(&weights.play, &values), ..*weights })
    });
    let (usual, rules) = (SushiGuide::with_weights(*weights), games::some_rules(&mut rng));
    let mut gain = 0.0;
    for deal in seed * DEALS..(seed + 1) * DEALS {
        let hero = Seat::ALL[deal as usize % rules.players()];
        let score = |guide| {
            // A round is about three steps for each seat.
            let (guide, mut steps) = (|seat| if seat == hero { guide } else { &usual }, 0.0);
            let shares = games::play(&rules, deal, guide, |_, shares| {
                steps += 1.0 - shares.iter().sum::<f32>();
            });
            shares[hero.index()] - ROUND_COST * steps / (3 * rules.players()) as f32
        };
        gain += (score(&nudged) - score(&opposite)) / DEALS as f32;
    }
    ups.iter().map(|&up| if up { gain } else { -gain }).collect()
}
