//! One part of a playtest, and joining the parts.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use numpy::PyArray1;
use piecepack_bots::Hurry;
use piecepack_lab::{Part, Plan, PlaytestError, Report, Shard};
use piecepack_table::{Contender, Outsider, Proposal, Question};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument;
use crate::error::{BotError, Error, OptionError, raise};
use crate::waiting::serve;

/// A bot's spec, or a name and a function of a view in JSON, an observation and the legal actions.
#[derive(FromPyObject)]
pub(crate) enum Player {
    Bot(String),
    Function(String, Py<PyAny>),
}

/// A question for the function that is this entry of the seats.
struct Call {
    entry: usize,
    question: Question,
    answer: Sender<Result<String, String>>,
}

#[derive(Debug)]
struct Caller {
    name: String,
    entry: usize,
    calls: Sender<Call>,
}

impl Outsider for Caller {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&self, question: Question) -> Result<String, piecepack_bots::BotError> {
        let (answer, answered) = mpsc::channel();
        let _ = self.calls.send(Call { entry: self.entry, question, answer });
        let answer = answered.recv().unwrap_or_else(|_| Err("it was interrupted".to_owned()));
        answer.map_err(piecepack_bots::BotError::Failed)
    }
}

/// Plays one part of a playtest, and gives its report in JSON. `part` is its number, the count of
/// parts, and a function that raises once the part is no longer wanted.
#[pyfunction]
pub(crate) fn play_part(
    game: &str,
    options: &Bound<'_, PyDict>,
    seats: Vec<Player>,
    games: u64,
    seed: &Bound<'_, PyAny>,
    part: (u32, u32, Py<PyAny>),
    threads: Option<NonZeroUsize>,
) -> PyResult<String> {
    let (py, hurry) = (options.py(), Hurry::default());
    let (game, mut settings) = (argument::game(game)?, argument::settings(Some(options))?);
    game.seat(&mut settings, seats.len()).map_err(raise::<OptionError>)?;
    let seed = argument::seed(py, Some(seed))?;
    let shard = Shard::new(part.0, part.1).ok_or_else(|| raise::<OptionError>("no such part"))?;

    let play = |calls: Sender<Call>| {
        let contenders = seats.iter().enumerate().map(|(entry, player)| match player {
            Player::Bot(spec) => Ok(argument::bot(spec)?.hurried_by(&hurry).into()),
            Player::Function(name, _) => {
                let caller = Caller { name: name.clone(), entry, calls: calls.clone() };
                Ok(Contender::Outsider(Arc::new(caller)))
            }
        });
        let proposal = Proposal::new("", settings, contenders.collect::<PyResult<Vec<_>>>()?);
        let study = game.study(&[proposal]).map_err(raise::<OptionError>)?;
        let stop = || hurry.is_raised();
        let plan = Plan::new(games, seed).shard(shard).threads(threads).stop_when(&stop);
        study.run(&plan, None).map_err(|error| match error {
            PlaytestError::Bot { .. } => raise::<BotError>(error),
            _ => raise::<PyRuntimeError>(error),
        })
    };
    let mut cause = None;
    let report = serve(py, &hurry, play, |call| {
        part.2.call0(py)?;
        let Some(call) = call else { return Ok(()) };
        let Player::Function(_, function) = &seats[call.entry] else { return Ok(()) };
        let Question { view, observation, legal, .. } = call.question;
        let answer = function.call1(py, (view, PyArray1::from_vec(py, observation), legal));
        let answer = match answer.and_then(|answer| answer.extract(py)) {
            Err(error) if !error.is_instance_of::<PyException>(py) => return Err(error),
            Err(error) => Err(format!("it raised {}", cause.insert(error))),
            Ok(answer) => Ok(answer),
        };
        let _ = call.answer.send(answer);
        Ok(())
    })?;
    to_json(&report.inspect_err(|error| error.set_cause(py, cause))?)
}

/// Joins the reports of all the parts of a playtest.
#[pyfunction]
pub(crate) fn merge_parts(py: Python<'_>, parts: Vec<String>) -> PyResult<String> {
    let parts =
        parts.iter().zip(1..).map(|(json, n)| Part::read(format!("part {n}"), json.as_bytes()));
    to_json(&py.detach(|| Report::merge(parts)).map_err(raise::<Error>)?)
}

fn to_json(report: &Report) -> PyResult<String> {
    serde_json::to_string(report).map_err(raise::<Error>)
}
