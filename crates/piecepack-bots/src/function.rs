//! A function in a seat, written for no one game, such as one in Python.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::{Bot, BotError, BotSpec, Decision, Guided};

/// All that a [function](BotSpec::function) is told of a decision.
pub struct Question<'a> {
    /// The game's name.
    pub game: &'static str,
    /// Writes the seat's view in JSON, which a trained model seldom wants.
    pub view: Box<dyn Fn() -> serde_json::Result<String> + Send + Sync>,
    /// The same as an observation array.
    pub observation: Vec<f32>,
    /// The indices of the seat's legal actions.
    pub legal: Vec<usize>,
    /// Gives the action that a bot would take, from what the seat knows.
    pub consult: &'a dyn Fn(&BotSpec) -> Result<String, BotError>,
}

type Answer = dyn Fn(Question<'_>) -> Result<String, BotError> + Send + Sync + RefUnwindSafe;

/// Two are equal if their names are.
#[derive(Clone)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) answer: Arc<Answer>,
}

impl<G: Guided> Bot<G> for Function {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let view = decision.view().clone();
        let arrays = G::ENCODER.arrays(decision.rules(), &view, &[]);
        decision.read(&(self.answer)(Question {
            game: G::NAME,
            view: Box::new(move || serde_json::to_string(&view)),
            observation: arrays.map(|arrays| arrays.observation).unwrap_or_default(),
            legal: decision.legal().iter().copied().filter_map(G::ENCODER.action_index).collect(),
            consult: &|bot| Ok(decision.put_to(bot.build().as_mut())?.to_string()),
        })?)
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl fmt::Debug for Question<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Question").field("legal", &self.legal).finish_non_exhaustive()
    }
}
