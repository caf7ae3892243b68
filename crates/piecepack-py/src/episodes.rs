//! Games in which one seat learns and opponents play the rest, for `piecepack.gymnasium`.

use numpy::{PyArray1, PyReadonlyArray1};
use piecepack_bots::{BotSpec, Hurry};
use piecepack_core::{Actor, Finite, Seat, Seed, Viewer};
use piecepack_table::{Ruleset, Table};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::encoding::observation_size;
use crate::error::{BotError, Error, IllegalAction, OptionError, RecordError, raise};
use crate::game::Game;
use crate::reward::rewards;
use crate::waiting::wait_for;
use crate::workers::Workers;
use crate::{argument, record};

/// After this many games running in which the learner has no choice, it is taken to have none in any.
const MOST_EMPTY_GAMES: usize = 1000;
/// No outcome of a game is worth less.
const WORST_LOSS: f64 = -1.0;

/// The fields of `piecepack.gymnasium._Plan`.
#[derive(FromPyObject)]
pub(crate) struct Plan<'py> {
    game: String,
    options: Bound<'py, PyDict>,
    position: Option<String>,
    seat: Option<Bound<'py, PyAny>>,
    /// Specs and functions, from the learner's left. They repeat if there are too few.
    opponents: Vec<Bound<'py, PyAny>>,
    rewards_score: bool,
    step_limit: usize,
    decision_limit: Option<usize>,
}

enum Opponent {
    Bot(BotSpec),
    /// It takes a `Game`, and gives an action in notation.
    Function(Py<PyAny>),
}

/// What all episodes have in common.
struct Course {
    rules: Box<dyn Ruleset>,
    observation_size: usize,
    /// A record with no seed and no steps.
    position: Option<String>,
    seat: Option<Seat>,
    opponents: Vec<Opponent>,
    rewards_score: bool,
    step_limit: usize,
    decision_limit: usize,
}

struct Episode {
    table: Box<dyn Table>,
    seat: Seat,
    /// The seed of this slot's series of games, and how many of them have been started.
    seed: Seed,
    started: u64,
    decisions: usize,
    is_done: bool,
}

#[derive(Default)]
struct Transition {
    reward: f64,
    terminated: bool,
    truncated: bool,
    illegal: bool,
}

/// The episodes of an environment, one in each slot.
#[pyclass(module = "piecepack._native")]
pub(crate) struct Episodes {
    course: Course,
    workers: Workers,
    slots: Vec<Episode>,
}

impl Course {
    fn new(plan: Plan<'_>) -> PyResult<Self> {
        let py = plan.options.py();
        let (rules, position) = match &plan.position {
            Some(text) => starting_point(py, &plan.game, text)?,
            None => (argument::rules(&plan.game, Some(&plan.options))?, None),
        };
        let opponent = |given: Bound<'_, PyAny>| match given.cast::<PyString>() {
            Ok(spec) => argument::bot_for(rules.as_ref(), &spec.to_cow()?).map(Opponent::Bot),
            Err(_) => Ok(Opponent::Function(given.clone().unbind())),
        };
        let table = rules.start(Seed::new(0));
        Ok(Self {
            seat: plan.seat.map(|seat| argument::seat(table.as_ref(), &seat)).transpose()?,
            opponents: plan.opponents.into_iter().map(opponent).collect::<PyResult<_>>()?,
            rewards_score: plan.rewards_score,
            step_limit: plan.step_limit,
            decision_limit: plan.decision_limit.unwrap_or(usize::MAX),
            observation_size: observation_size(rules.as_ref()),
            rules,
            position,
        })
    }

    /// The index of the learner's seat in a game of a series, unless the seat is fixed.
    fn turn(&self, series: Seed, game: u64) -> usize {
        let players = self.rules.players() as u64;
        ((series.get() % players + game) % players) as usize
    }

    /// Starts the slot's next game in which the learner has a choice, and plays up to that.
    fn restart(&self, episode: &mut Episode, hurry: &Hurry) -> PyResult<()> {
        episode.is_done = true;
        for _ in 0..MOST_EMPTY_GAMES {
            let seed = episode.seed.series()(episode.started);
            let turn = self.turn(episode.seed, episode.started);
            episode.seat = self.seat.unwrap_or(Seat::ALL[turn]);
            episode.started += 1;
            episode.table = match &self.position {
                Some(text) => {
                    piecepack_table::read(text.as_bytes(), seed)
                        .map_err(raise::<RecordError>)?
                        .table
                }
                None => self.rules.start(seed),
            };
            if self.play_to_a_choice(episode, hurry)? {
                (episode.decisions, episode.is_done) = (0, false);
                return Ok(());
            }
        }
        Err(raise::<Error>(
            "the games end, or reach their step limit, before the seat has a choice",
        ))
    }

    /// Answers whether the learner has one, or else the game is over or at its limit.
    fn play_to_a_choice(&self, episode: &mut Episode, hurry: &Hurry) -> PyResult<bool> {
        let (table, players) = (episode.table.as_mut(), self.rules.players());
        loop {
            while table.deal() {}
            let seat = table.to_act().and_then(Actor::seat);
            let Some(seat) = seat.filter(|_| table.step() < self.step_limit) else {
                return Ok(false);
            };
            if let [(forced, _)] = table.weighted_indices()[..] {
                table.play_index(forced as usize).map_err(raise::<Error>)?;
            } else if seat == episode.seat {
                return Ok(true);
            } else {
                let place = Viewer::Seat(episode.seat).place_of(seat, players);
                self.opponents[(place - 1) % self.opponents.len()].play(table, seat, hurry)?;
            }
        }
    }

    fn step(&self, episode: &mut Episode, action: usize, hurry: &Hurry) -> PyResult<Transition> {
        if episode.is_done {
            return self.restart(episode, hurry).map(|()| Transition::default());
        }
        // If an opponent fails, the episode is over.
        episode.is_done = true;
        let before = self.rewards_score.then(|| episode.table.progress(episode.seat));
        if episode.table.play_index(action).is_err() {
            // Playing on could lose the whole score but no more, so quitting must cost all of it.
            let reward = WORST_LOSS - before.unwrap_or_default();
            return Ok(Transition { reward, terminated: true, illegal: true, truncated: false });
        }
        episode.decisions += 1;
        let goes_on = self.play_to_a_choice(episode, hurry)?;
        let (table, seat) = (episode.table.as_ref(), episode.seat);
        let gain = before.map_or(0.0, |before| table.progress(seat) - before);
        let reward = rewards(table).nth(seat.index()).unwrap_or_default() + gain;
        let terminated = table.to_act().is_none();
        episode.is_done = !goes_on || episode.decisions >= self.decision_limit;
        Ok(Transition {
            reward,
            terminated,
            truncated: episode.is_done && !terminated,
            illegal: false,
        })
    }
}

impl Opponent {
    fn play(&self, table: &mut dyn Table, seat: Seat, hurry: &Hurry) -> PyResult<()> {
        match self {
            Self::Bot(bot) => {
                table.play_bot(&bot.clone().hurried_by(hurry)).map(drop).map_err(raise::<BotError>)
            }
            Self::Function(function) => {
                let ask = |py: Python<'_>| {
                    function.call1(py, (Game::at(py, table.copy()),))?.extract::<String>(py)
                };
                let action = Python::attach(ask)?;
                let refuse = |slip| format!("the opponent in seat {seat} gave `{action}`: {slip}");
                table.play(seat, &action).map_err(refuse).map_err(raise::<BotError>)
            }
        }
    }
}

/// The rules of a record, and a record with no seed and no steps that starts where it ends.
fn starting_point(
    py: Python<'_>,
    game: &str,
    text: &str,
) -> PyResult<(Box<dyn Ruleset>, Option<String>)> {
    let mut table = record::read(py, text.as_bytes(), Seed::new(0))?;
    if table.game().name() != game {
        let other = table.game().name();
        return Err(raise::<OptionError>(format!("the position is of {other}, not {game}")));
    }
    // Only a record with no steps can leave its secrets to be dealt anew.
    if table.step() > 0 {
        let end = table.position(Viewer::Referee).map_err(raise::<Error>)?;
        table = record::read(py, end.as_bytes(), Seed::new(0))?;
    }
    Ok((table.rules(), table.given_position()))
}

impl Episodes {
    /// Does `work` in each slot, and gives the arrays of a step, flat.
    fn each<'py>(
        &mut self,
        py: Python<'py>,
        work: impl Fn(&Course, usize, &mut Episode, &Hurry) -> PyResult<Transition> + Sync,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let Self { course, workers, slots } = self;
        let (course, hurry, share) = (&*course, Hurry::default(), workers.share_of(slots.len()));
        let run = || {
            workers.map(slots.chunks_mut(share).zip((0..).step_by(share)), |(slots, first)| {
                let each = (first..).zip(slots).map(|(at, slot)| work(course, at, slot, &hurry));
                each.collect::<PyResult<Vec<_>>>()
            })
        };
        let is_slow = |it: &Opponent| matches!(it, Opponent::Bot(bot) if bot.budget().is_some());
        let pieces = match course.opponents.iter().any(is_slow) {
            true => wait_for(py, &hurry, run)?,
            false => py.detach(run),
        };
        let results: Vec<_> = pieces.into_iter().collect::<PyResult<_>>()?;
        let results = || results.iter().flatten();

        let width = course.observation_size;
        let mut observations = vec![0.0; slots.len() * width];
        for (slot, row) in slots.iter().zip(observations.chunks_mut(width)) {
            slot.table.observe(slot.seat.into(), row);
        }
        let flags = |flag: fn(&Transition) -> bool| PyArray1::from_iter(py, results().map(flag));
        (
            PyArray1::from_vec(py, observations),
            PyArray1::from_iter(py, results().map(|result| result.reward)),
            flags(|result| result.terminated),
            flags(|result| result.truncated),
            flags(|result| result.illegal),
            PyArray1::from_iter(py, slots.iter().map(|slot| i64::from(slot.seat.number()))),
        )
            .into_pyobject(py)
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(plan: Plan<'_>, size: usize, threads: usize) -> PyResult<Self> {
        let (course, seed) = (Course::new(plan)?, Seed::new(0));
        let unstarted = |_| {
            let table = course.rules.start(seed);
            Episode { table, seat: Seat::FIRST, seed, started: 0, decisions: 0, is_done: true }
        };
        Ok(Self {
            slots: (0..size).map(unstarted).collect(),
            workers: Workers::new(threads)?,
            course,
        })
    }

    /// Gives the slots from `start` to before `stop` new series of games, for their next episodes.
    fn seed(&mut self, seed: u64, start: usize, stop: usize) {
        for (number, episode) in (0..).zip(self.slots.iter_mut().take(stop).skip(start)) {
            (episode.seed, episode.started) = (Seed::new(seed).series()(number), 0);
        }
    }

    /// The index of the seat that `seed` would pick for the first of those episodes.
    fn first_seat(&self, seed: u64) -> usize {
        self.course.turn(Seed::new(seed).series()(0), 0)
    }

    /// Starts the next episode in each slot.
    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.each(py, |course, _, episode, hurry| {
            course.restart(episode, hurry).map(|()| Transition::default())
        })
    }

    /// A slot whose episode is over ignores its action, and starts the next.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.as_array().to_vec();
        if actions.len() != self.slots.len() {
            let (wanted, given) = (self.slots.len(), actions.len());
            return Err(raise::<IllegalAction>(format!("there are {wanted} slots, not {given}")));
        }
        self.each(py, |course, at, episode, hurry| {
            course.step(episode, actions[at] as usize, hurry)
        })
    }

    /// Flat. A finished episode allows every action, since none will be played.
    fn masks<'py>(&self, py: Python<'py>, choices: usize) -> Bound<'py, PyArray1<bool>> {
        let mut flags = vec![false; self.slots.len() * choices];
        for (slot, row) in self.slots.iter().zip(flags.chunks_mut(choices.max(1))) {
            if slot.is_done { row.fill(true) } else { slot.table.mask(slot.seat, row) }
        }
        PyArray1::from_vec(py, flags)
    }

    /// An opponent may refer back to its environment, and the collector must see that.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.course.opponents.iter().try_for_each(|opponent| match opponent {
            Opponent::Function(function) => visit.call(function),
            Opponent::Bot(_) => Ok(()),
        })
    }

    fn is_done(&self) -> bool {
        self.slots.iter().all(|slot| slot.is_done)
    }

    /// A copy of the first slot's game.
    fn game(&self, py: Python<'_>) -> Option<Game> {
        self.slots.first().map(|slot| Game::at(py, slot.table.copy()))
    }
}
