//! The episodes of `piecepack.gymnasium`, as arrays.

use numpy::{PyArray1, PyReadonlyArray1};
use piecepack_bots::Hurry;
use piecepack_core::{Record, Seed, Viewer};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use super::course::{Bots, Course, Episode, Opponent, Scored, Transition};
use super::workers::Workers;
use crate::encoding::observation_size;
use crate::error::{BotError, Error, IllegalAction, OptionError, RecordError, raise};
use crate::game::Game;
use crate::typed::{Typed, typed, with};
use crate::waiting::wait_for;
use crate::{argument, record};

/// The fields of `piecepack.gymnasium._Plan`.
#[derive(FromPyObject)]
pub(crate) struct Plan<'py> {
    game: String,
    options: Bound<'py, PyDict>,
    position: Option<String>,
    seat: Option<Bound<'py, PyAny>>,
    opponents: Vec<Bound<'py, PyAny>>,
    rewards_score: bool,
    step_limit: usize,
    decision_limit: Option<usize>,
}

/// The episodes of an environment, one in each slot.
#[pyclass(module = "piecepack._native")]
pub(crate) struct Episodes(
    Typed<Box<Class<choosy_sushi::Rules>>, Box<Class<under_the_cupboard::Rules>>>,
);

/// All who take a course.
struct Class<G: Scored> {
    course: Course<G>,
    width: usize,
    workers: Workers,
    episodes: Vec<Episode<G>>,
}

impl<G: Scored> Class<G> {
    fn new(plan: Plan<'_>, size: usize, threads: usize) -> PyResult<Box<Self>> {
        let position =
            plan.position.map(|text| starting_point::<G>(plan.options.py(), &text)).transpose()?;
        let rules = match &position {
            Some(position) => position.rules().clone(),
            None => {
                argument::settings(Some(&plan.options))?.build().map_err(raise::<OptionError>)?
            }
        };
        let opponent = |given: Bound<'_, PyAny>| {
            let Ok(spec) = given.cast::<PyString>() else {
                return Ok(Opponent::Function(given.unbind()));
            };
            let bot = argument::bot(&spec.to_cow()?)?;
            bot.check(&rules).map(|()| Opponent::Bot(bot)).map_err(raise::<BotError>)
        };
        let course = Course {
            seat: plan.seat.map(|seat| argument::seat(rules.seats(), &seat)).transpose()?,
            opponents: plan.opponents.into_iter().map(opponent).collect::<PyResult<_>>()?,
            rewards_score: plan.rewards_score,
            step_limit: plan.step_limit,
            decision_limit: plan.decision_limit.unwrap_or(usize::MAX),
            rules,
            position,
        };
        let episodes = (0..size).map(|_| course.unstarted()).collect();
        let width = observation_size(&piecepack_core::Encoding::layout(&course.rules));
        Ok(Box::new(Self { course, width, workers: Workers::new(threads)?, episodes }))
    }

    /// Plays an action in each slot, or with `None` restarts each, and gives the arrays of a step, flat.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<&[i64]>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (Self { course, width, workers, episodes }, hurry) = (self, Hurry::default());
        if let Some(given) = actions.map(<[_]>::len).filter(|&given| given != episodes.len()) {
            return Err(raise::<IllegalAction>(format!(
                "there are {} slots, not {given}",
                episodes.len()
            )));
        }
        let (course, share) = (&*course, workers.share_of(episodes.len()));
        let advance = |at: usize, episode: &mut Episode<G>, bots: &mut Bots<G>| match actions {
            Some(actions) => course.step(episode, actions[at], bots),
            None => course.restart(episode, bots),
        };
        let run = || {
            workers.map(
                episodes.chunks_mut(share).zip((0..).step_by(share)),
                |(episodes, first)| {
                    let mut bots = course.bots(&hurry);
                    let each = (first..)
                        .zip(episodes)
                        .map(|(at, episode)| advance(at, episode, &mut bots));
                    each.collect::<PyResult<Vec<_>>>()
                },
            )
        };
        let is_slow = |it: &Opponent| matches!(it, Opponent::Bot(bot) if bot.budget().is_some());
        let pieces = match course.opponents.iter().any(is_slow) {
            true => wait_for(py, &hurry, run)?,
            false => py.detach(run),
        };
        let results: Vec<_> = pieces.into_iter().collect::<PyResult<_>>()?;
        let results = || results.iter().flatten();

        let (rules, mut observations) = (&course.rules, vec![0.0; episodes.len() * *width]);
        for (episode, row) in episodes.iter().zip(observations.chunks_mut(*width)) {
            rules.observe(&rules.view(&episode.slot.state, episode.seat.into()), row);
        }
        let flags = |flag: fn(&Transition) -> bool| PyArray1::from_iter(py, results().map(flag));
        (
            PyArray1::from_vec(py, observations),
            PyArray1::from_iter(py, results().map(|result| result.reward)),
            flags(|result| result.terminated),
            flags(|result| result.truncated),
            flags(|result| result.illegal),
            PyArray1::from_iter(py, episodes.iter().map(|it| i64::from(it.seat.number()))),
        )
            .into_pyobject(py)
    }

    fn masks(&self) -> Vec<bool> {
        let mut flags = vec![false; self.episodes.len() * G::CHOICES];
        for (episode, row) in self.episodes.iter().zip(flags.chunks_mut(G::CHOICES)) {
            if episode.is_done {
                row.fill(true)
            } else {
                self.course.rules.mask(&episode.slot.state, row)
            }
        }
        flags
    }
}

/// A record with no seed and no steps that starts where this one ends.
fn starting_point<G: Scored>(py: Python<'_>, text: &str) -> PyResult<Record<G>> {
    let table = record::read(py, text.as_bytes(), Seed::new(0))?;
    if table.game().name() != G::NAME {
        let other = table.game().name();
        return Err(raise::<OptionError>(format!("the position is of {other}, not {}", G::NAME)));
    }
    // Only a record with no steps can leave its secrets to be dealt anew.
    let end = match table.recorded().given_position().filter(|_| table.step() == 0) {
        Some(given) => given,
        None => table.position(Viewer::Referee).map_err(raise::<Error>)?,
    };
    let end: Record<G> = end.parse().map_err(raise::<RecordError>)?;
    end.start_under(end.rules().clone()).map_err(raise::<Error>)
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(plan: Plan<'_>, size: usize, threads: usize) -> PyResult<Self> {
        Ok(Self(typed!(&plan.game, |G| Class::<G>::new(plan, size, threads)?)))
    }

    /// Gives the slots from `start` to before `stop` new series of games, for their next episodes.
    fn seed(&mut self, seed: u64, start: usize, stop: usize) {
        let series = (0..).map(Seed::new(seed).series());
        with!(&mut self.0, |class| {
            let episodes = class.episodes.iter_mut().take(stop).skip(start);
            episodes.zip(series).for_each(|(episode, series)| episode.next = (series, 0))
        });
    }

    /// The index of the seat that `seed` would pick for the first of those episodes.
    fn first_seat(&self, seed: u64) -> usize {
        with!(&self.0, |class| class.course.turn(Seed::new(seed).series()(0), 0))
    }

    /// Starts the next episode in each slot.
    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        with!(&mut self.0, |class| class.step(py, None))
    }

    /// A slot whose episode is over ignores its action, and starts the next.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.as_array().to_vec();
        with!(&mut self.0, |class| class.step(py, Some(&actions)))
    }

    /// Flat. A finished episode allows every action, since none will be played.
    fn masks<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_vec(py, with!(&self.0, |class| class.masks()))
    }

    /// An opponent may refer back to its environment, and the collector must see that.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        with!(&self.0, |class| &class.course.opponents).iter().try_for_each(|opponent| {
            match opponent {
                Opponent::Function(function) => visit.call(function),
                Opponent::Bot(_) => Ok(()),
            }
        })
    }

    fn is_done(&self) -> bool {
        with!(&self.0, |class| class.episodes.iter().all(|episode| episode.is_done))
    }

    /// A copy of the first slot's game.
    fn game(&mut self, py: Python<'_>) -> Option<Game> {
        let table =
            with!(&mut self.0, |class| class.episodes.first_mut()?.slot.table(&class.course.rules));
        Some(Game::at(py, table))
    }
}
