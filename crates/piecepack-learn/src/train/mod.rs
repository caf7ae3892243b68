//! Learning by self-play, in rounds: play some games, and then take some steps on their lessons.
//!
//! Every sum is taken in an order that the seed decides, so the threads change nothing.
//!
//! It is proximal policy optimisation, in rounds of about 4,096 choices. A small share of the
//! choices is random, so that it learns to answer bad play. In a game with secrets, the policy is
//! also pulled towards its own running average, since bluffs would otherwise go round in circles.
//! The result is the mean of the late rounds' networks.

mod adam;
mod gradient;
mod schedule;
mod self_play;

use piecepack_core::{Game, Seed, Stream};
use rayon::prelude::*;

use crate::inputs::{Key, Rows, Vocabulary};
use crate::model::{Header, Model};
use crate::network::{BIAS, FIXED, NARROW, Network, Row, VALUE, WIDE};
use adam::Adam;
use gradient::Gradient;
use schedule::Schedule;
use self_play::{Lesson, Played, Table, lead};

const LESSONS_A_ROUND: usize = 4096;
const LESSONS_A_STEP: usize = 256;
/// The most wide rows, and the most narrow ones. Inputs that turn up after that are ignored.
const MOST_ROWS: [usize; 2] = [11_000, 24_000];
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
    /// The mean of the network over the late rounds, which has less noise than any one of them.
    average: Network,
    late_rounds: u64,
    adam: (Adam<WIDE>, Adam<NARROW>),
    gradients: Vec<Gradient>,
    stream: Stream,
    usual_lead: f32,
    rounds: u64,
    games_a_round: u64,
    unfinished: u64,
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
            novelty: 0.0,
        };
        let (model, adam) =
            (Model::new(header, Vocabulary::default(), magnet.clone()), Default::default());
        Self {
            rules,
            seed,
            model,
            magnet,
            average: Network::default(),
            late_rounds: 0,
            adam,
            gradients: Vec::new(),
            stream,
            usual_lead,
            rounds: 0,
            games_a_round: 8,
            unfinished: 0,
        }
    }

    /// How many games it has played.
    pub fn games(&self) -> u64 {
        self.model.header.games
    }

    /// The best model so far.
    pub fn model(&self) -> Model {
        let network = if self.late_rounds > 0 { &self.average } else { &self.model.network };
        let Model { header, vocabulary, .. } = &self.model;
        let mut model = Model::new(header.clone(), vocabulary.clone(), network.clone());
        let (novelty, has_secrets) = model.try_out(&self.rules);
        // So few digits read back as they were written.
        model.header.novelty = (novelty * 1e4).round() / 1e4;
        model.header.has_secrets |= has_secrets;
        model
    }

    /// Whether any seat has had a choice yet.
    pub fn has_chosen(&self) -> bool {
        !self.model.vocabulary.narrow.is_empty()
    }

    /// How many of its games were so long that it broke them off.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// Plays at most `most_games` and learns from them, on the current pool of threads. `progress` is the
    /// share of the whole training that has passed.
    pub fn round(&mut self, most_games: u64, progress: f32) {
        let choices =
            LESSONS_A_ROUND as f32 / (self.games_a_round * self.rules.players() as u64) as f32;
        let (first, schedule) = (
            self.model.header.games,
            Schedule::at(progress, self.rounds, choices, self.model.header.has_secrets),
        );
        let Self { rules, model, magnet, usual_lead, .. } = &*self;
        let table = Table { rules, model, magnet, usual_lead: *usual_lead, schedule };
        let (games, seeds) = (self.games_a_round.min(most_games) as usize, self.seed.series());
        let play = |room: &mut _, game| table.play(seeds(first + game as u64), room);
        let share = games.div_ceil(2 * rayon::current_num_threads());
        let mut played: Vec<_> = (0..games)
            .into_par_iter()
            .with_min_len(share)
            .map_init(Default::default, play)
            .collect();

        self.unfinished += played.iter().filter(|game| game.is_unfinished).count() as u64;
        let count: usize = played.iter().map(|game| game.lessons.len()).sum();
        self.games_a_round =
            (games * LESSONS_A_ROUND / count.max(1)).clamp(4, LESSONS_A_ROUND) as u64;
        let squares: f32 = played
            .iter()
            .flat_map(|game| &game.lessons)
            .map(|it| it.advantage * it.advantage)
            .sum();
        let spread = (squares / count.max(1) as f32).sqrt().max(1e-4);
        played.iter_mut().flat_map(|game| &mut game.lessons).for_each(|it| it.advantage /= spread);
        let mut lessons: Vec<_> = played.iter().flat_map(|game| &game.lessons).collect();
        (1..count).for_each(|last| lessons.swap(last, self.stream.below(last as u32 + 1) as usize));
        for step in lessons.chunks(count.div_ceil(count.div_ceil(LESSONS_A_STEP).max(1)).max(1)) {
            self.step(step, &schedule);
        }
        played.iter().for_each(|game| self.grow(&game.unknown));
        if self.model.header.has_secrets {
            self.grow(&[self.common_views(&played), Vec::new()]);
        }
        follow(&mut self.magnet, &self.model.network, schedule.following);
        if schedule.is_late {
            self.late_rounds += 1;
            follow(&mut self.average, &self.model.network, 1.0 / self.late_rounds as f32);
        }
        (self.model.header.games, self.rounds) = (first + games as u64, self.rounds + 1);
        // Freeing the lessons takes a while.
        played.into_par_iter().for_each(drop);
    }

    fn step(&mut self, lessons: &[&Lesson], schedule: &Schedule) {
        let (network, players) = (&mut self.model.network, self.rules.players());
        let share = lessons.len().div_ceil(rayon::current_num_threads()).max(16);
        self.gradients.resize_with(lessons.len().div_ceil(share), Gradient::default);
        let shares = self.gradients.par_iter_mut().zip(lessons.par_chunks(share));
        shares.for_each(|(gradient, lessons)| gradient.of(network, lessons, players, schedule));
        let (wide, narrow): (Vec<_>, Vec<_>) =
            self.gradients.iter().map(|it| (&it.wide, &it.narrow)).unzip();
        rayon::join(
            || self.adam.0.step(&mut network.wide, &wide, schedule.rate),
            || self.adam.1.step(&mut network.narrow, &narrow, schedule.rate),
        );
    }

    /// The new views that came up twice in a round. With a row of its own for each, a small game of
    /// bluffs is learned exactly. They may take half of the rows.
    fn common_views(&self, played: &[Played]) -> Vec<Key> {
        let mut views: Vec<_> =
            played.iter().flat_map(|game| &game.new_views).map(|it| it.0).collect();
        views.sort_unstable();
        let repeated = views.chunk_by(PartialEq::eq).filter(|alike| alike.len() > 1);
        let room = (MOST_ROWS[0] / 2).saturating_sub(self.model.network.wide.len());
        repeated.map(|alike| Key(alike[0])).take(room).collect()
    }

    /// Gives each new input a row.
    fn grow(&mut self, [wide, narrow]: &[Vec<Key>; 2]) {
        fn grow<const N: usize>(
            keys: &[Key],
            known: &mut Rows,
            rows: &mut Vec<Row<N>>,
            most: usize,
            mut start: impl FnMut() -> Row<N>,
        ) {
            for &key in keys {
                if rows.len() < most && !known.contains_key(&key) {
                    known.insert(key, rows.len() as u32);
                    rows.push(start());
                }
            }
        }
        let Self { model: Model { vocabulary, network, .. }, stream, .. } = self;
        let size = if self.rounds < EARLY_ROUNDS { 0.1 } else { 0.0 };
        grow(wide, &mut vocabulary.wide, &mut network.wide, MOST_ROWS[0], || {
            random_row(size, stream)
        });
        grow(narrow, &mut vocabulary.narrow, &mut network.narrow, MOST_ROWS[1], || {
            random_row(size, stream)
        });
    }
}

/// Moves an average this share of the way to a network, and gives it any rows that it lacks.
fn follow(average: &mut Network, network: &Network, share: f32) {
    fn follow<const N: usize>(average: &mut Vec<Row<N>>, rows: &[Row<N>], share: f32) {
        average.par_iter_mut().zip(rows).with_min_len(512).for_each(|(Row(mean), Row(row))| {
            mean.iter_mut().zip(row).for_each(|(mean, weight)| *mean += share * (weight - *mean));
        });
        average.extend(&rows[average.len()..]);
    }
    follow(&mut average.wide, &network.wide, share);
    follow(&mut average.narrow, &network.narrow, share);
}

/// Whether any seat lacks something of a state in some random games, and the usual size of a lead.
fn survey<G: Game>(rules: &G, stream: &mut Stream) -> (bool, f32) {
    let (mut has_secrets, mut squares) = (false, 0.0);
    for _ in 0..SURVEYED {
        let mut state = rules.start();
        for _ in 0..2000 {
            let mut hides = |seat: piecepack_core::Seat| {
                rules.sample(&rules.view(&state, seat.into()), stream) != state
            };
            has_secrets = has_secrets || rules.seats().iter().any(&mut hides);
            let Some(action) = rules.draw(&state, |total| stream.below(total)) else { break };
            rules.play_unchecked(&mut state, action);
        }
        let lead = rules
            .outcome(&state)
            .map_or(0.0, |outcome| lead(&outcome, piecepack_core::Seat::FIRST));
        squares += lead * lead;
    }
    (has_secrets, (squares / SURVEYED as f32).sqrt().max(1.0))
}
