//! The network that foretells who will win, by TD(λ) and stochastic gradient descent.

use choosy_sushi::{Phase, State};
use piecepack_bots::sushi_fitting::{Network, Outlook, Weights};
use piecepack_bots::{Chances, SushiGuide};
use piecepack_core::{Game, Seat, Seed, Viewer};

use super::games;
use crate::on_all_cores;

/// These games' seeds start here, apart from those of the other fittings.
const FIRST_SEED: u64 = 1 << 50;
/// How many games are played before the network learns from them.
const BATCH: usize = 500;
/// How much of a turn's target is the next turn's target. The rest is the next turn's estimate.
const LAMBDA: f32 = 0.8;
/// The size of the first steps. It falls to 0.
const PACE: f32 = 0.02;
/// The first weights are random, up to this far from 0.
const SCATTER: f32 = 0.25;

/// The start of a turn, and the chances that the network should give it.
type Lesson = (Outlook, Chances);

pub(super) fn fit(weights: Weights, games: u64) -> Network {
    let (guide, mut network) = (SushiGuide::with_weights(weights), Network::BLANK);
    let mut rng = Seed::new(FIRST_SEED).dice();
    for weight in network.rows.as_flattened_mut() {
        *weight = SCATTER * (rng.below(2001) as f32 / 1000.0 - 1.0);
    }
    let seeds: Vec<_> = (FIRST_SEED..FIRST_SEED + games).collect();
    for (done, seeds) in (0..).step_by(BATCH).zip(seeds.chunks(BATCH)) {
        let played = on_all_cores(seeds, |&seed| lessons(&guide, &network, seed));
        let mut lessons: Vec<_> = played.iter().flatten().collect();
        let pace = PACE * (1.0 - done as f32 / games as f32);
        while !lessons.is_empty() {
            let lesson = lessons.swap_remove(rng.below(lessons.len() as u32) as usize);
            learn(&mut network, lesson, pace);
        }
    }
    println!("fitted the chances in {games} games");
    network
}

/// The lessons of one game. A turn counts as often as no delivery would have come before it.
fn lessons(guide: &SushiGuide, network: &Network, seed: u64) -> Vec<Lesson> {
    let mut rng = Seed::new(seed).thought(Seat::FIRST, 0);
    let (rules, mut turns) = (games::some_rules(&mut rng), Vec::new());
    let watch = |state: &State, given: &Chances| {
        if rules.view(state, Viewer::Table).phase() == Phase::Turn {
            turns.push((Outlook::new(guide, &rules, state), *given));
        }
    };
    // Each seat's share of the whole game, as it looks from the turn after this one.
    let mut shares = games::play(&rules, seed, |_| guide, watch);
    let mut lessons = Vec::new();
    for (outlook, given) in turns.into_iter().rev() {
        let (open, estimate) = (1.0 - given.iter().sum::<f32>(), outlook.chances(network));
        let target: Chances = std::array::from_fn(|seat| (shares[seat] - given[seat]) / open);
        shares = std::array::from_fn(|seat| {
            given[seat] + open * (LAMBDA * target[seat] + (1.0 - LAMBDA) * estimate[seat])
        });
        if rng.happens(open.into()) {
            lessons.push((outlook, target));
        }
    }
    lessons
}

/// One step down the cross-entropy of the chances.
fn learn(network: &mut Network, (outlook, target): &Lesson, pace: f32) {
    let (chances, won) = (outlook.chances(network), target.iter().sum::<f32>());
    for (seat, inputs) in outlook.inputs().iter().enumerate() {
        let (units, score) = network.think(inputs);
        let step = pace * (target[seat] - won * chances[seat]) / (1.0 + score * score).sqrt();
        let mut steps = network.output;
        for ((own_step, weight), unit) in steps.iter_mut().zip(&mut network.output).zip(units) {
            *own_step *= if unit > 0.0 { step } else { 0.0 };
            *weight += step * unit;
        }
        for (row, input) in network.rows.iter_mut().zip(inputs) {
            row.iter_mut().zip(&steps).for_each(|(weight, step)| *weight += step * input);
        }
    }
}
