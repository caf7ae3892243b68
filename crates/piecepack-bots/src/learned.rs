//! Playing by a model that `piecepack learn` has trained.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use piecepack_core::{Game, Seat, Stream};
use piecepack_learn::math::exp;
use piecepack_learn::{Model, Thinker};

use crate::{Bot, BotError, Chances, Decision};

/// A model, under the name of its file.
#[derive(Clone)]
pub(crate) struct Learned {
    pub(crate) name: String,
    pub(crate) model: Arc<Model>,
}

impl Learned {
    /// The model in a game's own bytes, which are read once. `None` if it has none.
    pub(crate) fn embedded(bytes: &'static [u8]) -> Option<Result<Self, String>> {
        type Read = Result<Learned, String>;
        static READ: Mutex<Vec<(&[u8], Read)>> = Mutex::new(Vec::new());
        bytes.first()?;
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            read.iter().position(|(known, _)| std::ptr::eq(*known, bytes)).unwrap_or_else(|| {
                let model =
                    Model::read(bytes).map_err(|error| format!("cannot be read, since {error}"));
                read.push((
                    bytes,
                    model.map(|model| Self { name: String::new(), model: model.into() }),
                ));
                read.len() - 1
            });
        Some(read[known].1.clone())
    }

    /// Each legal action, with the chance that it is played.
    pub(crate) fn policy<G: Game>(&self, decision: &Decision<'_, G>) -> Vec<(G::Action, f64)> {
        think(|thinker: &mut Thinker<G>| {
            let policy = thinker
                .look(&self.model, decision.view(), decision.seat())
                .policy(&self.model, decision.legal());
            decision
                .legal()
                .iter()
                .zip(policy)
                .map(|(&action, &chance)| (action, exp(chance).into()))
                .collect()
        })
    }

    /// An action that is drawn by its policy. Always taking the likeliest would give a bluff away.
    pub(crate) fn draw<G: Game>(
        &self,
        view: &G::View,
        seat: Seat,
        legal: &[G::Action],
        stream: &mut Stream,
    ) -> Option<G::Action> {
        let draw = |thinker: &mut Thinker<G>| {
            thinker.look(&self.model, view, seat).draw(&self.model, legal, stream)
        };
        legal.get(if legal.len() > 1 { think(draw) } else { 0 }).copied()
    }

    pub(crate) fn chances<G: Game>(&self, view: &G::View, seat: Seat) -> Chances {
        think(|thinker: &mut Thinker<G>| thinker.look(&self.model, view, seat).chances(&self.model))
    }
}

/// Lends this thread's thinker for the game. It keeps the actions spelled out, which takes longer than
/// a decision does, and a bot lasts for only one game.
pub(crate) fn think<G: Game, T>(work: impl FnOnce(&mut Thinker<G>) -> T) -> T {
    thread_local!(static KEPT: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) });
    let mut thinker = KEPT.take().and_then(|kept| kept.downcast().ok()).unwrap_or_default();
    let result = work(&mut thinker);
    KEPT.set(Some(thinker));
    result
}

/// Plays at once, by a model's policy. Under rules that the model does not fit, it leaves the choice
/// to another bot, or fails if it has none.
pub(crate) struct Pupil<G: Game> {
    pub(crate) learned: Learned,
    pub(crate) slips: f64,
    pub(crate) otherwise: Option<Box<dyn Bot<G>>>,
}

impl<G: Game> Bot<G> for Pupil<G> {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        if let Err(misfit) = self.learned.model.check(decision.rules()) {
            let otherwise =
                self.otherwise.as_mut().ok_or_else(|| BotError::CannotRun(format!("it {misfit}")));
            return otherwise?.choose(decision);
        }
        let (mut stream, legal) = (decision.thought(), decision.legal());
        let chosen = match self.slips > 0.0 && stream.happens(self.slips) {
            true => stream.pick_kind_first(legal),
            false => self.learned.draw::<G>(decision.view(), decision.seat(), legal, &mut stream),
        };
        chosen.ok_or_else(|| BotError::Failed("it has no legal action".to_owned()))
    }
}

impl PartialEq for Learned {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Learned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Learned").field(&self.name).finish()
    }
}
