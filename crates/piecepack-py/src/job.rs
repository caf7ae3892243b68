//! Running one of the lab's jobs, or one of its tasks.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use piecepack_bots::{BotSpec, Hurry};
use piecepack_core::Seed;
use piecepack_lab::{Blame, Executor, Goal, Job, JobError, Playtest, Runner};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument;
use crate::error::{BotError, OptionError, RecordError, raise};
use crate::function::{self, Cause, Seat};
use crate::waiting::{Caller, serve};

type Values = Vec<(String, Vec<String>)>;

/// A `piecepack._job.Job`.
#[derive(FromPyObject)]
pub(crate) struct Arguments<'py> {
    game: String,
    options: Bound<'py, PyDict>,
    games: Option<u64>,
    seed: Option<Bound<'py, PyAny>>,
    html: Option<PathBuf>,
    goal: Option<Aim>,
}

/// A `piecepack._job.Playtest` or `Tune`.
#[derive(FromPyObject)]
enum Aim {
    Tune {
        tries: Values,
        wishes: Vec<String>,
        out: Option<PathBuf>,
    },
    Playtest {
        is_ladder: bool,
        vary: Values,
        rank: Option<String>,
        position: Option<String>,
        forfeit: bool,
        checkpoint: Option<PathBuf>,
        csv: Option<PathBuf>,
    },
}

/// A `piecepack._executor.Tasks`.
struct Tasks {
    tasks: Arc<Py<PyAny>>,
    parts: u32,
    caller: Caller,
}

impl Executor for Tasks {
    fn parts(&self) -> u32 {
        self.parts
    }

    fn answers(&self, texts: Vec<String>) -> Box<dyn Iterator<Item = Option<String>> + '_> {
        let (tasks, count) = (self.tasks.clone(), texts.len());
        let sent = self.caller.call(move |py| tasks.call_method1(py, "send", (texts,)).map(drop));
        Box::new((0..count).map_while(move |number| {
            let tasks = sent.map(|()| self.tasks.clone())?;
            self.caller.call(move |py| tasks.call_method1(py, "answer", (number,))?.extract(py))
        }))
    }
}

/// Gives the result as JSON if there is one, the warnings, and the exceptions to raise, of which the
/// first matters most. `watch` is often told how many games are finished, and of how many.
#[pyfunction]
pub(crate) fn run_job<'py>(
    job: Arguments<'py>,
    seats: Vec<Seat>,
    threads: Option<NonZeroUsize>,
    tasks: Option<(Py<PyAny>, u32)>,
    watch: &Bound<'py, PyAny>,
) -> PyResult<(Option<String>, Vec<String>, Vec<PyErr>)> {
    let Arguments { game, options, games, seed, html, goal } = job;
    let (py, game, settings) =
        (watch.py(), argument::game(&game)?, argument::settings(Some(&options))?);
    let fresh = argument::seed(py, seed.as_ref())?;
    let goal = match goal {
        None => Goal::Exploits,
        Some(Aim::Tune { tries, wishes, out }) => Goal::Tune { tries, wishes, out },
        Some(Aim::Playtest { is_ladder, vary, rank, position, forfeit, checkpoint, csv }) => {
            let (shard, save) = (None, Vec::new());
            Goal::Playtest(Playtest {
                is_ladder,
                vary,
                rank,
                position,
                shard,
                forfeit,
                checkpoint,
                csv,
                save,
            })
        }
    };
    let (seed, inputs) = (seed.map(|_| fresh), Vec::new());
    let run = move |seats, runner: Runner<'_>, caller| {
        let tasks = tasks.map(|(tasks, parts)| Tasks { tasks: Arc::new(tasks), parts, caller });
        let executor = tasks.as_ref().map(|tasks| tasks as _);
        game.run(
            &Job { settings, seats, games, seed, html, inputs, goal },
            &Runner { executor, fresh, ..runner },
        )
    };
    let (finished, stop, cause) = with_runner(seats, threads, watch, run)?;
    let (json, warnings, errors) = match finished {
        Ok(finished) => (Some(finished.json), finished.warnings, finished.errors),
        Err(error) => (None, Vec::new(), vec![error]),
    };
    // The exception that stopped it stands for the stop.
    let errors = errors.into_iter().filter(|error| stop.is_none() || error.blame != Blame::Stop);
    let errors: Vec<_> = errors.map(|error| exception(py, error, cause.as_ref())).collect();
    Ok((json, warnings, stop.into_iter().chain(errors).collect()))
}

/// What a report calls the bot with this spec, if it is one.
#[pyfunction]
pub(crate) fn name_of(spec: &str) -> Option<String> {
    argument::bot(spec).ok().map(|bot| bot.to_string())
}

/// Gives the answer to an executor's task, and the last exception of any of its functions.
#[pyfunction]
pub(crate) fn run_task(
    game: &str,
    seats: Vec<Seat>,
    task: &str,
    watch: &Bound<'_, PyAny>,
) -> PyResult<(String, Option<PyErr>)> {
    let game = argument::game(game)?;
    let run = |seats: Vec<_>, runner: Runner<'_>, _caller| game.run_task(task, &seats, &runner);
    let (answer, stop, cause) = with_runner(seats, NonZeroUsize::new(1), watch, run)?;
    stop.map_or(Ok(()), Err)?;
    Ok((answer.map_err(|error| exception(watch.py(), error, None))?, cause))
}

/// Gives what `run` does, any exception that stopped it, and the last that a function raised.
fn with_runner<T: Send>(
    seats: Vec<Seat>,
    threads: Option<NonZeroUsize>,
    watch: &Bound<'_, PyAny>,
    run: impl FnOnce(Vec<BotSpec>, Runner<'_>, Caller) -> T + Send,
) -> PyResult<(T, Option<PyErr>, Option<PyErr>)> {
    let (hurry, cause, extent) = (Hurry::default(), Cause::default(), <[AtomicU64; 2]>::default());
    let progress = |done, total| {
        extent[0].store(done, Relaxed);
        extent[1].store(total, Relaxed);
    };
    // Functions take turns on one thread anyway.
    let has_function = seats.iter().any(|seat| matches!(seat, Seat::Function(..)));
    let threads = if has_function { NonZeroUsize::new(1) } else { threads };
    let work = |caller: Caller| {
        let (stop, overdue, fresh) = (hurry.clone(), hurry.clone(), Seed::new(0));
        let runner = Runner { threads, executor: None, fresh, stop, overdue, progress: &progress };
        function::bots(seats, &caller, &cause).map(|bots| run(bots, runner, caller.clone()))
    };
    let tell = || watch.call1((extent[0].load(Relaxed), extent[1].load(Relaxed))).map(drop);
    let (result, stop) = serve(watch.py(), &hurry, work, tell)?;
    Ok((result?, stop, cause.lock().ok().and_then(|mut cause| cause.take())))
}

fn exception(py: Python<'_>, error: JobError, cause: Option<&PyErr>) -> PyErr {
    let message = match error.argument {
        Some("try") => format!("`try_`: {}", error.message),
        Some(argument) => format!("`{argument}`: {}", error.message),
        None => error.message,
    };
    match error.blame {
        Blame::Options(_) | Blame::Input => raise::<OptionError>(message),
        Blame::Record => raise::<RecordError>(message),
        Blame::File(kind) => io::Error::new(kind, message).into(),
        Blame::Run => raise::<PyRuntimeError>(message),
        Blame::Stop => raise::<PyKeyboardInterrupt>(message),
        Blame::Bot => {
            let error = raise::<BotError>(message);
            error.set_cause(py, cause.map(|cause| cause.clone_ref(py)));
            error
        }
    }
}
