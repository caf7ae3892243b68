//! Teaching the value networks who wins, by TD(λ) targets and a cross-entropy loss.

use std::ptr;

use piecepack_bots::Chances;
use piecepack_bots::cupboard_fitting::{Network, UNITS, Weights, chances};
use piecepack_core::Stream;

use super::adam::Adam;
use super::add;
use super::self_play::{Played, Sample};

/// How far a target rests on what happened after the next break, rather than on the networks' view
/// of that break. Less is steadier, and more is less biased.
const LAMBDA: f32 = 0.75;
const EPOCHS: usize = 2;
const BATCH: usize = 64;
const STEP: f32 = 0.003;

/// How surprising the winners of these games are, on average over their breaks.
pub(crate) fn log_loss(weights: &Weights, games: &[Played]) -> f64 {
    let (mut total, mut count) = (0.0, 0.0);
    for game in games {
        for sample in game.samples.iter().rev().take_while(|sample| !sample.is_spoiled) {
            let stated = predict(weights.network(sample.key), sample);
            let each =
                stated.iter().zip(game.wins).map(|(stated, won)| won * stated.max(1e-6).ln());
            total -= f64::from(each.sum::<f32>());
            count += 1.0;
        }
    }
    total / count
}

/// `pace` scales the steps of each network, by its place from the end of the game. At 0 or less, that
/// network stays as it is.
pub(crate) fn learn(
    weights: &mut Weights,
    games: &[Played],
    pace: impl Fn(usize) -> f32,
    rng: &mut Stream,
) {
    for epoch in 0..EPOCHS {
        let before = weights.clone();
        let mut lessons: Vec<_> = games.iter().flat_map(|game| lessons(&before, game)).collect();
        (1..lessons.len()).for_each(|last| lessons.swap(last, rng.below(last as u32 + 1) as usize));
        for (at, (network, old)) in weights.networks_mut().zip(before.networks()).enumerate() {
            let pace = pace(at);
            let own = lessons.iter().filter(|(sample, _)| ptr::eq(before.network(sample.key), old));
            if pace > 0.0 {
                train(network, &own.collect::<Vec<_>>(), STEP * pace / (1 + epoch) as f32);
            }
        }
    }
}

/// Each break of a game that can be learned from, with the chances that it should have been given.
fn lessons<'a>(weights: &Weights, game: &'a Played) -> Vec<(&'a Sample, Chances)> {
    let (mut lessons, mut target) = (Vec::new(), game.wins);
    for sample in game.samples.iter().rev() {
        let stated = predict(weights.network(sample.key), sample);
        if !sample.is_spoiled {
            lessons.push((sample, target));
        }
        let kept = if sample.is_spoiled { 0.0 } else { LAMBDA };
        target = std::array::from_fn(|seat| kept * target[seat] + (1.0 - kept) * stated[seat]);
    }
    lessons
}

fn predict(network: &Network, sample: &Sample) -> Chances {
    let primed = network.prime(&sample.table);
    let rate = |seat| network.rate(&network.hidden(&primed, seat), seat);
    chances(&sample.seats.iter().map(rate).collect::<Vec<_>>())
}

fn train(network: &mut Network, lessons: &[&(&Sample, Chances)], step: f32) {
    let mut adam = Adam::default();
    for batch in lessons.chunks(BATCH) {
        let mut slopes = Network::default();
        batch.iter().for_each(|(sample, target)| add_slopes(network, sample, target, &mut slopes));
        adam.step(&mut parameters(network), &parameters(&mut slopes), step);
    }
}

/// Adds how the loss on one sample changes with each weight.
fn add_slopes(network: &Network, sample: &Sample, target: &Chances, slopes: &mut Network) {
    let (primed, stated) = (network.prime(&sample.table), predict(network, sample));
    let mut of_table = [0.0; UNITS];
    for (at, seat) in sample.seats.iter().enumerate() {
        let (error, hidden) = (stated[at] - target[at], network.hidden(&primed, seat));
        let back: [f32; UNITS] = std::array::from_fn(|unit| {
            if hidden[unit] > 0.0 { error * network.output[unit] } else { 0.0 }
        });
        add(&mut slopes.points, error, &seat.points);
        add(&mut slopes.output, error, &hidden.map(|unit| unit.max(0.0)));
        slopes.traits.iter_mut().zip(seat.traits).for_each(|(row, input)| add(row, input, &back));
        add(&mut of_table, 1.0, &back);
    }
    slopes.table.iter_mut().zip(sample.table).for_each(|(row, input)| add(row, input, &of_table));
}

/// Every weight of a network.
pub(crate) fn parameters(network: &mut Network) -> [&mut [f32]; 4] {
    let Network { points, table, traits, output } = network;
    [points, table.as_flattened_mut(), traits.as_flattened_mut(), output]
}
