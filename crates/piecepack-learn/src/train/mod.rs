//! Learning by self-play, in rounds: play some games, and then take some steps on their lessons.
//!
//! Every sum is taken in an order that the seed decides, so the threads change nothing.

mod adam;
mod gradient;
mod self_play;

use piecepack_core::{Game, Seed, Stream};
use rayon::prelude::*;

use crate::inputs::{Key, Rows, Vocabulary};
use crate::model::{Header, Model};
use crate::network::{BIAS, FIXED, NARROW, Network, Row, VALUE, WIDE};
use adam::Adam;
use gradient::Gradient;
use self_play::{Lesson, Table, lead};

const LESSONS_A_ROUND: usize = 4096;
const LESSONS_A_STEP: usize = 256;
/// The most wide rows, and the most narrow ones. Inputs that turn up after that are ignored.
const MOST_ROWS: [usize; 2] = [12_000, 24_000];
/// Inputs that turn up in so many rounds start with random weights, and later ones with none.
const EARLY_ROUNDS: u64 = 2;
/// The random games that show whether there are secrets, and how large scores are.
const SURVEYED: u64 = 64;

/// A model that is learning one game.
#[derive(Debug)]
pub struct Trainer<G> {
    rules: G,
    seed: Seed,
    model: Model,
    /// A running average of the network.
    magnet: Network,
    adam: (Adam<WIDE>, Adam<NARROW>),
    gradients: Vec<Gradient>,
    stream: Stream,
    usual_lead: f32,
    rounds: u64,
    games_a_round: u64,
}

fn random_row<const N: usize>(size: f32, stream: &mut Stream) -> Row<N> {
    Row(std::array::from_fn(|_| size * (stream.below(1 << 16) as f32 / (1 << 15) as f32 - 1.0)))
}

impl<G: Game> Trainer<G> {
    /// A model that knows nothing, and plays each verb equally often.
    pub fn new(rules: G, seed: Seed) -> Self {
        let mut stream = seed.dice();
        let (has_secrets, usual_lead) = survey(&rules, &mut stream);
        let size = |row| match row {
            BIAS | VALUE.. => 0.0,
            _ => 0.08,
        };
        let wide = (0..FIXED[0]).map(|row| random_row(size(row), &mut stream)).collect();
        let magnet = Network { wide, narrow: vec![random_row(0.15, &mut stream)] };
        let header = Header {
            game: G::NAME.to_owned(),
            options: serde_json::to_value(rules.options()).unwrap_or_default(),
            players: rules.players(),
            has_secrets,
            games: 0,
        };
        let (model, adam) = (Model::new(header, Vocabulary::default(), magnet.clone()), Default::default());
        Self { rules, seed, model, magnet, adam, gradients: Vec::new(), stream, usual_lead, rounds: 0, games_a_round: 8 }
    }

    /// The model so far.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Plays at most `most_games` and learns from them, on the current pool of threads. `progress` is the
    /// share of the whole training that has passed.
    pub fn round(&mut self, most_games: u64, progress: f32) {
        let (first, left) = (self.model.header.games, 1.0 - progress.clamp(0.0, 1.0));
        let table = Table {
            rules: &self.rules,
            model: &self.model,
            magnet: &self.magnet,
            usual_lead: self.usual_lead,
            // Scores point the way at first. A trace of them stays, for a game in which all win alike.
            score_weight: (1.0 * (left - 0.5)).max(0.002),
        };
        let (games, seeds) = (self.games_a_round.min(most_games) as usize, self.seed.series());
        let play = |room: &mut _, game| table.play(seeds(first + game as u64), room);
        let share = games.div_ceil(2 * rayon::current_num_threads());
        let mut played: Vec<_> = (0..games).into_par_iter().with_min_len(share).map_init(Default::default, play).collect();

        let count: usize = played.iter().map(|game| game.lessons.len()).sum();
        self.games_a_round = (games * LESSONS_A_ROUND / count.max(1)).clamp(4, LESSONS_A_ROUND) as u64;
        let squares: f32 = played.iter().flat_map(|game| &game.lessons).map(|it| it.advantage * it.advantage).sum();
        let spread = (squares / count.max(1) as f32).sqrt().max(1e-4);
        played.iter_mut().flat_map(|game| &mut game.lessons).for_each(|it| it.advantage /= spread);
        let mut lessons: Vec<_> = played.iter().flat_map(|game| &game.lessons).collect();
        (1..count).for_each(|last| lessons.swap(last, self.stream.below(last as u32 + 1) as usize));
        let warm = ((self.rounds as f32) / 4.0).min(1.0);
        for step in lessons.chunks(count.div_ceil(count.div_ceil(LESSONS_A_STEP).max(1)).max(1)) {
            self.step(step, 0.001 * warm * (0.02 + left), 0.03 + 0.12 * left);
        }
        self.follow();
        played.iter().for_each(|game| self.grow(&game.unknown));
        (self.model.header.games, self.rounds) = (first + games as u64, self.rounds + 1);
        // Freeing the lessons takes a while.
        played.into_par_iter().for_each(drop);
    }

    fn step(&mut self, lessons: &[&Lesson], rate: f32, variety: f32) {
        let (network, players) = (&mut self.model.network, self.rules.players());
        let share = lessons.len().div_ceil(rayon::current_num_threads()).max(16);
        self.gradients.resize_with(lessons.len().div_ceil(share), Gradient::default);
        let shares = self.gradients.par_iter_mut().zip(lessons.par_chunks(share));
        shares.for_each(|(gradient, lessons)| gradient.of(network, lessons, players, variety));
        let (wide, narrow): (Vec<_>, Vec<_>) = self.gradients.iter().map(|it| (&it.wide, &it.narrow)).unzip();
        rayon::join(
            || self.adam.0.step(&mut network.wide, &wide, rate),
            || self.adam.1.step(&mut network.narrow, &narrow, rate),
        );
    }

    /// Moves the magnet a little towards the network.
    fn follow(&mut self) {
        fn follow<const N: usize>(magnet: &mut [Row<N>], rows: &[Row<N>]) {
            magnet.par_iter_mut().zip(rows).with_min_len(256).for_each(|(Row(mean), Row(row))| {
                mean.iter_mut().zip(row).for_each(|(mean, weight)| *mean += 0.1 * (weight - *mean));
            });
        }
        follow(&mut self.magnet.wide, &self.model.network.wide);
        follow(&mut self.magnet.narrow, &self.model.network.narrow);
    }

    /// Gives each new input a row.
    fn grow(&mut self, [wide, narrow]: &[Vec<Key>; 2]) {
        fn grow<const N: usize>(
            keys: &[Key],
            known: &mut Rows,
            [rows, magnet]: [&mut Vec<Row<N>>; 2],
            most: usize,
            mut start: impl FnMut() -> Row<N>,
        ) {
            for &key in keys {
                if rows.len() < most && !known.contains_key(&key) {
                    known.insert(key, rows.len() as u32);
                    rows.push(start());
                    magnet.extend(rows.last());
                }
            }
        }
        let Self { model: Model { vocabulary, network, .. }, magnet, stream, .. } = self;
        let size = if self.rounds < EARLY_ROUNDS { 0.05 } else { 0.0 };
        grow(wide, &mut vocabulary.wide, [&mut network.wide, &mut magnet.wide], MOST_ROWS[0], || random_row(size, stream));
        let rows = [&mut network.narrow, &mut magnet.narrow];
        grow(narrow, &mut vocabulary.narrow, rows, MOST_ROWS[1], || random_row(2.0 * size, stream));
    }
}

/// Whether any seat lacks something of a state in some random games, and the usual size of a lead.
fn survey<G: Game>(rules: &G, stream: &mut Stream) -> (bool, f32) {
    let (mut has_secrets, mut squares) = (false, 0.0);
    for _ in 0..SURVEYED {
        let mut state = rules.start();
        for _ in 0..2000 {
            let mut hides = |seat: piecepack_core::Seat| rules.sample(&rules.view(&state, seat.into()), stream) != state;
            has_secrets = has_secrets || rules.seats().iter().any(&mut hides);
            let Some(action) = rules.draw(&state, |total| stream.below(total)) else { break };
            rules.play_unchecked(&mut state, action);
        }
        let lead = rules.outcome(&state).map_or(0.0, |outcome| lead(&outcome, piecepack_core::Seat::FIRST));
        squares += lead * lead;
    }
    (has_secrets, (squares / SURVEYED as f32).sqrt().max(1.0))
}
