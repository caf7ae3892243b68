//! Asking a model about a decision.

use piecepack_core::{Finite, Game, Seat, Stream};

use crate::inputs::Reader;
use crate::math::{exp, normalise};
use crate::model::Model;
use crate::network::Thought;

/// Each seat's chance of winning, in seat order.
pub type Chances = [f32; Seat::COUNT];

/// With no secrets there is nothing to gain by being hard to predict, so it plays nearly its best.
const SHARPENING: f32 = 8.0;

/// Room to think in, which is worth keeping from one decision to the next.
#[derive(Debug, Clone)]
pub struct Thinker<G: Game> {
    pub(crate) reader: Reader<G>,
    pub(crate) thought: Thought,
    seat: Seat,
}

impl<G: Game> Default for Thinker<G> {
    fn default() -> Self {
        Self { reader: Reader::new(), thought: Thought::default(), seat: Seat::FIRST }
    }
}

impl<G: Game> Thinker<G> {
    /// Takes in the view of a seat that has a choice to make. The other methods answer about it.
    pub fn look(&mut self, model: &Model, view: &G::View, seat: Seat) -> &mut Self {
        self.seat = seat;
        self.reader.read_view(&model.vocabulary, view, seat, model.header.players);
        model.network.look(&self.reader.inputs.view, &mut self.thought);
        self
    }

    /// Each seat's chance of winning, for all that the viewer knows.
    pub fn chances(&self, model: &Model) -> Chances {
        let (players, mut chances) = (model.header.players, [0.0; Seat::COUNT]);
        for (place, value) in
            model.network.values(&self.thought, players).into_iter().enumerate().take(players)
        {
            chances[(self.seat.index() + place) % players] =
                (value + 1.0 / players.max(2) as f32).clamp(0.0, 1.0);
        }
        chances
    }

    /// The logarithm of each legal action's chance in self-play, which tells a search what is worth a look.
    pub fn promise(&mut self, model: &Model, legal: &[G::Action]) -> &[f32] {
        self.reader.read_actions(&model.vocabulary, legal);
        model.network.rate(&self.reader.inputs, &mut self.thought);
        &self.thought.policy
    }

    /// The logarithm of the chance that the model plays each of the viewer's legal actions.
    pub fn policy(&mut self, model: &Model, legal: &[G::Action]) -> &[f32] {
        self.promise(model, legal);
        if !model.has_secrets() {
            self.thought.policy.iter_mut().for_each(|chance| *chance *= SHARPENING);
            normalise(&mut self.thought.policy);
        }
        &self.thought.policy
    }

    /// The index of an action that is drawn by that policy. There must be an action.
    pub fn draw(&mut self, model: &Model, legal: &[G::Action], stream: &mut Stream) -> usize {
        draw(self.policy(model, legal), stream)
    }
}

/// An index, by these logarithms of chances.
pub(crate) fn draw(policy: &[f32], stream: &mut Stream) -> usize {
    let mut left = (stream.below(1 << 24) as f32 + 0.5) / (1 << 24) as f32;
    let drawn = policy.iter().position(|&chance| {
        left -= exp(chance);
        left < 0.0
    });
    // Rounding may leave a little over.
    drawn
        .or_else(|| (0..policy.len()).max_by(|&a, &b| policy[a].total_cmp(&policy[b])))
        .unwrap_or(0)
}
