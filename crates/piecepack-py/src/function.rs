//! A job's seats, of which some may be Python functions. A game runs on a thread of ours, and a
//! function on the caller's.

use std::panic::AssertUnwindSafe;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use numpy::PyArray1;
use piecepack_bots::{BotSpec, Question};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::encoding::Vocabulary;
use crate::error::{BotError, Error, raise};
use crate::waiting::{Caller, soon, think};

type Choice = Result<String, piecepack_bots::BotError>;

/// A `piecepack._seat.NativeSeat`.
#[derive(FromPyObject)]
pub(crate) enum Seat {
    Bot(String),
    /// A name, and a function of an [`Adviser`], an observation, a mask and the legal actions.
    Function(String, Py<PyAny>),
}

/// The exception that a function raised last.
pub(crate) type Cause = Arc<Mutex<Option<PyErr>>>;

enum Reply {
    /// The function would first like to know this bot's choice.
    Consult(BotSpec, Sender<Choice>),
    Answer(Result<String, String>),
}

pub(crate) fn bots(seats: Vec<Seat>, caller: &Caller, cause: &Cause) -> PyResult<Vec<BotSpec>> {
    let bot = |seat| match seat {
        Seat::Bot(spec) => crate::argument::bot(&spec),
        Seat::Function(name, function) => {
            let shared = AssertUnwindSafe((Arc::new(function), caller.clone(), cause.clone()));
            Ok(BotSpec::function(name, move |question| ask(question, &shared)))
        }
    };
    seats.into_iter().map(bot).collect()
}

/// An exception of the function's own fails the game, while Ctrl-C and the like stop the job.
fn ask(
    question: Question<'_>,
    (function, caller, cause): &(Arc<Py<PyAny>>, Caller, Cause),
) -> Choice {
    let Question { game, view, observation, legal, consult } = question;
    let ((replies, inbox), function, cause) = (mpsc::channel(), function.clone(), cause.clone());
    let line = Arc::new(replies.clone());
    let call = move |py: Python<'_>| {
        let Vocabulary { words, scheme, .. } = Vocabulary::of(py, game);
        let mut mask = vec![false; scheme.choices];
        legal.iter().for_each(|&index| mask[index] = true);
        let arguments = (
            Adviser { line: Arc::downgrade(&line), view },
            PyArray1::from_slice(py, &observation),
            PyArray1::from_slice(py, &mask),
            PyList::new(py, legal.iter().map(|&index| &words[index]))?,
        );
        match function.call1(py, arguments).and_then(|it| it.extract(py)) {
            Ok(answer) => Ok(Reply::Answer(Ok(answer))),
            Err(error) if error.is_instance_of::<PyException>(py) => {
                let answer = Reply::Answer(Err(format!("it raised {error}")));
                let _ = cause.lock().map(|mut cause| cause.replace(error));
                Ok(answer)
            }
            Err(error) => Err(error),
        }
    };
    caller.start(call, replies);
    while let Some(reply) = soon(&inbox).or_else(|| inbox.recv().ok()) {
        match reply {
            Reply::Consult(bot, choice) => _ = choice.send(consult(&bot)),
            Reply::Answer(answer) => return answer.map_err(piecepack_bots::BotError::Failed),
        }
    }
    Err(piecepack_bots::BotError::Failed("it was interrupted".to_owned()))
}

/// Gives the view and a bot's choice in one decision. It holds nothing else of the game.
#[pyclass(frozen, module = "piecepack._native")]
struct Adviser {
    /// Weak, since Python may keep it, and the game would then wait for ever.
    line: std::sync::Weak<Sender<Reply>>,
    view: Box<dyn Fn() -> serde_json::Result<String> + Send + Sync>,
}

#[pymethods]
impl Adviser {
    fn view<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        crate::argument::from_json(py, &(self.view)().map_err(raise::<Error>)?)
    }

    fn choose(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        let choice = think(py, bot, |bot, _| {
            let (sender, choice) = mpsc::channel();
            self.line.upgrade()?.send(Reply::Consult(bot.clone(), sender)).ok()?;
            choice.recv().ok()
        })?;
        choice.ok_or_else(|| raise::<Error>("this decision is over"))?.map_err(raise::<BotError>)
    }
}
