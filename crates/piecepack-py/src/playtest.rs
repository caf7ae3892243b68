//! Laying out the trials of a playtest, and playing one part of it.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;

use piecepack_bots::Hurry;
use piecepack_core::Seed;
use piecepack_core::options::Settings;
use piecepack_core::text::Quoted;
use piecepack_lab::{Plan, PlaytestError, Shard};
use piecepack_table::{AnyStudy, Contender, Grid, Proposal};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::argument;
use crate::error::{BotError, OptionError, raise};
use crate::function::{Call, Caller};
use crate::report::Report;
use crate::waiting::serve;

/// A label, every option in JSON, and who sits in each seat.
pub(crate) type Trial<S> = (String, String, Vec<S>);

/// A bot's spec, or the name and the function of a [`Caller`].
#[derive(FromPyObject)]
enum Player {
    Bot(String),
    Function(String, Py<PyAny>),
}

/// A `piecepack._job.Job`.
#[derive(FromPyObject)]
pub(crate) struct Job {
    game: String,
    #[pyo3(attribute("native_trials"))]
    trials: Vec<Trial<Player>>,
    games: u64,
    seed: u64,
    most_steps: Option<u64>,
    is_ladder: bool,
}

/// The seed that was given, or else a new one.
#[pyfunction]
pub(crate) fn read_seed(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    argument::seed(py, seed).map(Seed::get)
}

/// A trial for each combination of the values in `vary`. Equal seats have equal numbers.
#[pyfunction]
pub(crate) fn lay_out(
    game: &str,
    options: &Bound<'_, PyDict>,
    seats: Vec<usize>,
    vary: Vec<(String, Vec<String>)>,
) -> PyResult<Vec<Trial<usize>>> {
    let game = argument::game(game)?;
    let mut grid = Grid::new(game, argument::seated_settings(game, options, seats.len())?);
    for (key, values) in &vary {
        let refuse = |cause| raise::<OptionError>(format!("`vary` {}: {cause}", Quoted(key)));
        grid.vary(key, values).map_err(refuse)?;
    }
    let trial = |(label, settings, seats)| {
        Ok((label, game.rules(&settings).map_err(raise::<OptionError>)?.to_json(), seats))
    };
    grid.seated(&seats).map_err(raise::<OptionError>)?.into_iter().map(trial).collect()
}

/// Plays a part of a job, which is given by its number and the count of parts.
///
/// `watch` is often told how many more games are finished, and may raise to end the part. `write`
/// is given the CSV, a piece at a time.
#[pyfunction]
pub(crate) fn play_part(
    job: Job,
    part: (u32, u32),
    threads: Option<NonZeroUsize>,
    watch: &Bound<'_, PyAny>,
    write: Option<Py<PyAny>>,
) -> PyResult<Report> {
    let (py, hurry, finished) = (watch.py(), Hurry::default(), AtomicU64::new(0));
    let shard = Shard::new(part.0, part.1).ok_or_else(|| raise::<OptionError>("no such part"))?;
    let (stop, count) = (|| hurry.is_raised(), |games| _ = finished.fetch_add(games, Relaxed));
    let plan = Plan::new(job.games, Seed::new(job.seed)).shard(shard).threads(threads);
    let plan = plan.most_steps(job.most_steps.unwrap_or(u64::MAX));
    let plan = plan.stop_when(&stop).on_progress(&count);
    let play = |calls| {
        let mut csv = write.map(Writer);
        job.study(&hurry, &calls)?.run(&plan, csv.as_mut().map(|csv| csv as _)).map_err(blame)
    };
    let tell = || watch.call1((finished.swap(0, Relaxed),)).map(drop);
    let mut cause = None;
    let report = serve(py, &hurry, play, |call: Option<Call>| {
        tell()?;
        call.map_or(Ok(()), |call| call.make(py, &mut cause))
    })?;
    let report = report.inspect_err(|error| error.set_cause(py, cause))?;
    tell().map(|()| Report(report))
}

impl Job {
    fn study(self, hurry: &Hurry, calls: &Sender<Call>) -> PyResult<Box<dyn AnyStudy>> {
        let (game, mut proposals) = (argument::game(&self.game)?, Vec::new());
        for (label, options, players) in self.trials {
            let settings: Settings =
                serde_json::from_str(&options).map_err(raise::<OptionError>)?;
            let rules = game.rules(&settings).map_err(raise::<OptionError>)?;
            let seat = |player| match player {
                Player::Bot(spec) => {
                    Ok(argument::bot_for(&*rules, &spec)?.hurried_by(hurry).into())
                }
                Player::Function(name, function) => {
                    let caller =
                        Caller { name, function: Arc::new(function), calls: calls.clone() };
                    Ok(Contender::Outsider(Arc::new(caller)))
                }
            };
            let contenders = players.into_iter().map(seat).collect::<PyResult<Vec<_>>>()?;
            if self.is_ladder {
                return rules.ladder(&contenders).map_err(raise::<OptionError>);
            }
            proposals.push(Proposal::new(label, settings, contenders));
        }
        game.study(&proposals).map_err(raise::<OptionError>)
    }
}

pub(crate) fn blame(error: PlaytestError) -> PyErr {
    match error {
        PlaytestError::Bot { .. } => raise::<BotError>(error),
        PlaytestError::Rows(_) => raise::<PyOSError>(error),
        _ => raise::<PyRuntimeError>(error),
    }
}

/// The `write` method of a buffered binary file.
struct Writer(Py<PyAny>);

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Python::attach(|py| self.0.call1(py, (PyBytes::new(py, bytes),)))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
