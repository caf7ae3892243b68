//! A player in a playtest that is written for no one game.

use std::fmt::Debug;
use std::sync::Arc;

use piecepack_bots::{Bot, BotError, BotSpec, Decision};
use piecepack_core::Feature;
use piecepack_lab::Entrant;

use crate::Present;

/// Gives the action that a bot would take in the decision at hand, from what the seat knows.
pub type Consult<'a> = dyn Fn(&BotSpec) -> Result<String, BotError> + 'a;

/// A player that takes a view in JSON and answers in notation, such as one in another language.
pub trait Outsider: Debug + Send + Sync {
    /// The name that reports give it.
    fn name(&self) -> &str;

    /// One of the question's `legal` actions.
    ///
    /// # Errors
    ///
    /// If it cannot go on.
    fn choose(&self, question: Question, consult: &Consult<'_>) -> Result<String, BotError>;
}

/// All that an [`Outsider`] is told of a decision.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// The seat's view, in JSON.
    pub view: String,
    /// The same as an observation array.
    pub observation: Vec<f32>,
    /// The seat's legal actions.
    pub legal: Vec<String>,
}

struct Seated {
    outsider: Arc<dyn Outsider>,
    observation_size: usize,
}

pub(crate) fn entrant<G: Present>(rules: &G, outsider: &Arc<dyn Outsider>) -> Entrant<G> {
    let observation_size = (G::ENCODER.layout)(rules).iter().map(Feature::size).sum();
    let (name, outsider) = (outsider.name(), Arc::clone(outsider));
    Entrant::new(name, move || {
        Box::new(Seated { outsider: Arc::clone(&outsider), observation_size })
    })
}

impl<G: Present> Bot<G> for Seated {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let view = serde_json::to_string(decision.view());
        let view = view.map_err(|error| BotError::Failed(error.to_string()))?;
        let mut observation = vec![0.0; self.observation_size];
        (G::ENCODER.observe)(decision.rules(), decision.view(), &mut observation);
        let legal = decision.legal().iter().map(ToString::to_string).collect();
        let consult = |bot: &BotSpec| Ok(decision.put_to(bot.build().as_mut())?.to_string());
        decision.read(&self.outsider.choose(Question { view, observation, legal }, &consult)?)
    }
}
