//! Fits the networks that Under the Cupboard's bots play by, from self-play alone.
//!
//! ```sh
//! cargo run --release -p piecepack-bots --example fit -- [GAMES] [FILE]
//! ```
//!
//! It starts from networks that know only that points are good. In each generation `greedy` plays
//! GAMES games with the latest ones. The value networks then learn who won, and the policies
//! practise those games' contests.

mod adam;
mod policies;
mod self_play;
mod values;

use std::error::Error;
use std::{env, fs, thread};

use piecepack_bots::fitting::Weights;
use piecepack_core::{Seed, Stream};

use adam::Adam;

const GENERATIONS: u64 = 12;
const GAMES: u64 = 16_000;
/// How many generations' games the values learn from. With one, play goes round in circles.
const REMEMBERED: u64 = 3;
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/cupboard/weights.json");

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = env::args().skip(1);
    let count = words.next().map_or(Some(GAMES), |word| word.parse().ok());
    let count = count
        .filter(|count| (1..=1_000_000).contains(count))
        .ok_or("GAMES must be from 1 to 1000000")?;
    let file = words.next().unwrap_or_else(|| FILE.to_owned());
    let mut rng = Seed::new(0).dice();
    let (mut weights, mut adam, mut games) = (untaught(&mut rng), Adam::default(), Vec::new());
    for generation in 0..GENERATIONS {
        if generation >= REMEMBERED {
            games.drain(..count as usize);
        }
        let (first, pace) = (generation * count, 1.0 - generation as f32 / GENERATIONS as f32);
        let fresh = self_play::play(Box::leak(Box::new(weights.clone())), first..first + count);
        let loss = values::log_loss(&weights, &fresh);
        println!("generation {} of {GENERATIONS}: log loss {loss:.4} on new games", generation + 1);
        games.extend(fresh);
        values::learn(&mut weights, &games, pace, &mut rng);
        let newest = games.iter().rev().take(count as usize);
        let starts =
            newest.flat_map(|game| game.contests.iter().map(|&state| (&game.rules, state)));
        let starts: Vec<_> =
            starts.map(|(rules, state)| (rng.below(u32::MAX).into(), rules, state)).collect();
        policies::learn(&mut weights, &mut adam, &starts, pace);
    }
    fs::write(&file, text(weights)?)?;
    println!("wrote {file}");
    Ok(())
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
        .flat_map(values::parameters)
        .chain(policies::parameters([picking, declaring]))
        .flatten()
}

/// JSON with three decimals, and a line for each name.
fn text(mut weights: Weights) -> serde_json::Result<String> {
    parameters(&mut weights).for_each(|weight| *weight = (*weight * 1000.0).round() / 1000.0);
    Ok(serde_json::to_string(&weights)?.replace(",\"", ",\n\"").replace("{\"", "{\n\"") + "\n")
}

/// The result of each job, in order.
fn on_all_cores<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let each = jobs.len().div_ceil(thread::available_parallelism().map_or(1, usize::from)).max(1);
    thread::scope(|scope| {
        let work = &work;
        let workers: Vec<_> = jobs
            .chunks(each)
            .map(|jobs| scope.spawn(move || jobs.iter().map(work).collect::<Vec<_>>()))
            .collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no job panics")).collect()
    })
}

fn add<const N: usize>(sums: &mut [f32; N], times: f32, amounts: &[f32; N]) {
    sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += times * amount);
}
