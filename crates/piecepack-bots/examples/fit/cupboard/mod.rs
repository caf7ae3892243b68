//! Fits Under the Cupboard's networks: a set for each number of players.
//!
//! The first ones know only that points are good. In each generation `greedy` plays with the latest.
//! The value networks then learn who won, and the policies practise those games' contests.

mod adam;
mod policies;
mod self_play;
mod values;

use std::collections::BTreeMap;
use std::ops::Range;

use piecepack_bots::cupboard_fitting::{Fitted, Weights};
use piecepack_core::{Seed, Stream};

use adam::Adam;

pub(crate) const GAMES: u64 = 960_000;
pub(crate) const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/cupboard/weights.json");

const GENERATIONS: u64 = 48;
/// By this generation every network has settled. Until then three to five players learn together.
/// After it each number of players learns alone, from half as many games.
const SETTLED: u64 = 40;
/// The share of the way there after which the policies are fixed, and the values start to be.
const SETTLING: f32 = 0.55;
/// How many generations' games the values learn from. With one, play goes round in circles.
const REMEMBERED: u64 = 3;

/// The weights as JSON, after about so many games.
pub(crate) fn fit(games: u64) -> serde_json::Result<String> {
    let count = games.div_ceil(2 * GENERATIONS);
    let settled = crate::on_all_cores(&[&[2][..], &[3, 3, 4, 5]], |players| {
        let mut rng = Seed::new(0).dice();
        teach(untaught(&mut rng), players, 0..SETTLED, count, &mut rng)
    });
    let sets = crate::on_all_cores(&[2, 5, 3, 4], |&players| {
        let (start, mut rng) = (settled[usize::from(players > 2)].clone(), Seed::new(1).dice());
        (players, teach(start, &[players], SETTLED..GENERATIONS, count.div_ceil(2), &mut rng))
    });
    serde_json::to_string(&Fitted { by_players: BTreeMap::from_iter(sets) })
}

/// The networks after these generations, to three decimals.
fn teach(
    mut weights: Weights,
    players: &[usize],
    generations: Range<u64>,
    count: u64,
    rng: &mut Stream,
) -> Weights {
    let (mut adam, mut games) = (Adam::default(), Vec::new());
    for generation in generations {
        if games.len() as u64 == REMEMBERED * count {
            games.drain(..count as usize);
        }
        let (first, latest) = (generation * count, Box::leak(Box::new(weights.clone())));
        let fresh = self_play::play(latest, players, first..first + count);
        let loss = values::log_loss(&weights, &fresh);
        println!(
            "players {players:?}, generation {} of {GENERATIONS}: log loss {loss:.4}",
            generation + 1
        );
        games.extend(fresh);
        let networks = weights.networks().count();
        values::learn(&mut weights, &games, |at| pace(generation, at, networks), rng);
        let pace = pace(generation, 0, networks);
        if generation < SETTLED && pace > 0.0 {
            // Practising a game's contests takes far longer than playing it, so half must do.
            let newest = &games[games.len() - count.div_ceil(2) as usize..];
            policies::learn(&mut weights, &mut adam, newest, pace, rng);
        }
    }
    parameters(&mut weights).for_each(|weight| *weight = (*weight * 1000.0).round() / 1000.0);
    weights
}

/// How fast a value network learns, if it is `at` places from the end of the game.
///
/// They settle from the end backwards, so that each at last learns from play that no longer changes.
/// The positions that reach it still change after that, so finally all take a few small steps.
fn pace(generation: u64, at: usize, networks: usize) -> f32 {
    if generation >= SETTLED {
        return 0.3 * (GENERATIONS - generation) as f32 / (GENERATIONS - SETTLED) as f32;
    }
    let each = (1.0 - SETTLING) / (networks - 1) as f32;
    1.0 - generation as f32 / SETTLED as f32 / (SETTLING + each * at as f32)
}

/// Networks that count points and play at random. Their hidden layers have no say yet.
fn untaught(rng: &mut Stream) -> Weights {
    let mut weights = Weights::default();
    parameters(&mut weights).for_each(|weight| *weight = rng.below(601) as f32 / 1000.0 - 0.3);
    for network in weights.networks_mut() {
        network.points.fill(1.0);
        network.output.fill(0.0);
    }
    weights.picking.output.fill(0.0);
    weights.declaring.output.fill(0.0);
    weights
}

fn parameters(weights: &mut Weights) -> impl Iterator<Item = &mut f32> {
    let Weights { before_auction, before_sets, before_visit, picking, declaring } = weights;
    let networks = [before_auction, before_sets, before_visit].into_iter().flatten();
    networks
        .flat_map(|network| values::parameters(network))
        .chain(policies::parameters([picking, declaring]))
        .flatten()
}

#[inline(never)] // As `Policy::add` is, and for its reason.
fn add<const N: usize>(sums: &mut [f32; N], times: f32, amounts: &[f32; N]) {
    for (sum, amount) in sums.iter_mut().zip(amounts) {
        *sum += times * amount;
    }
}
