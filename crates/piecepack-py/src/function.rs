//! A Python function as a seat. The game runs on a thread of ours, and the function on the caller's.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use numpy::PyArray1;
use piecepack_bots::BotSpec;
use piecepack_table::{Consult, Outsider, Question};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::error::{BotError, Error, raise};
use crate::waiting::think;

type Choice = Result<String, piecepack_bots::BotError>;

/// The game's side of a function, which takes a view in JSON, an observation, the legal actions and
/// an [`Adviser`].
#[derive(Debug)]
pub(crate) struct Caller {
    pub(crate) name: String,
    pub(crate) function: Arc<Py<PyAny>>,
    pub(crate) calls: Sender<Call>,
}

/// A question for a function.
pub(crate) struct Call {
    function: Arc<Py<PyAny>>,
    question: Question,
    replies: Sender<Reply>,
}

enum Reply {
    /// The function would first like to know this bot's choice.
    Consult(BotSpec, Sender<Choice>),
    Answer(Result<String, String>),
}

const INTERRUPTED: &str = "it was interrupted";

impl Outsider for Caller {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&self, question: Question, consult: &Consult<'_>) -> Choice {
        let (replies, inbox) = mpsc::channel();
        let _ = self.calls.send(Call { function: Arc::clone(&self.function), question, replies });
        for reply in inbox {
            match reply {
                Reply::Consult(bot, choice) => _ = choice.send(consult(&bot)),
                Reply::Answer(answer) => return answer.map_err(piecepack_bots::BotError::Failed),
            }
        }
        Err(piecepack_bots::BotError::Failed(INTERRUPTED.to_owned()))
    }
}

impl Call {
    /// Calls the function. An exception of its own fails the game and is put in `cause`, while
    /// Ctrl-C and the like are passed on.
    pub(crate) fn make(self, py: Python<'_>, cause: &mut Option<PyErr>) -> PyResult<()> {
        let Question { view, observation, legal, .. } = self.question;
        let (observation, adviser) =
            (PyArray1::from_vec(py, observation), Adviser(self.replies.clone()));
        let answer = self.function.call1(py, (view, observation, legal, adviser));
        let (answer, ending) = match answer.and_then(|answer| answer.extract(py)) {
            Ok(answer) => (Ok(answer), Ok(())),
            Err(error) if error.is_instance_of::<PyException>(py) => {
                (Err(format!("it raised {}", cause.insert(error))), Ok(()))
            }
            Err(error) => (Err(INTERRUPTED.to_owned()), Err(error)),
        };
        // Python may keep the adviser, so the game would wait for ever if it were sent nothing.
        let _ = self.replies.send(Reply::Answer(answer));
        ending
    }
}

/// Gives a bot's choice in one decision. It holds nothing of the game, and can only ask.
#[pyclass(frozen, module = "piecepack._native")]
struct Adviser(Sender<Reply>);

#[pymethods]
impl Adviser {
    fn __call__(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        let choice = think(py, bot, |bot, _| {
            let (sender, choice) = mpsc::channel();
            let _ = self.0.send(Reply::Consult(bot.clone(), sender));
            choice.recv()
        })?;
        choice.map_err(|_| raise::<Error>("this decision is over"))?.map_err(raise::<BotError>)
    }
}
