//! A game in numbers, for learning code.

use piecepack_bots::{Arrays, BotError, BotSpec, Decision, Encoder, Random};
use piecepack_core::{Actor, Feature, Seat, Viewer};

use super::of_game::TableOf;
use crate::sealed::Sealed;
use crate::{Present, Slip};

/// The action indices of a game's [`Encoding`](piecepack_core::Encoding).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scheme {
    /// The version of the encoding.
    pub version: u32,
    /// How many indices the seats' actions take, from 0. Chance outcomes follow them.
    pub choices: usize,
    /// The notation of each index.
    pub actions: Vec<String>,
}

/// A [`Table`](crate::Table) in action indices and observation arrays.
pub trait Indexed: Sealed {
    /// What the game's action indices mean.
    fn scheme(&self) -> Scheme;

    /// The parts of an observation array.
    fn layout(&self) -> Vec<Feature>;

    /// The index and the weight of each legal action of whoever is to act, by rising index.
    fn weighted_indices(&self) -> Vec<(u32, u32)>;

    /// Sets the flag at the index of each of the seat's legal actions. No flag may be set before.
    fn mask(&self, seat: Seat, flags: &mut [bool]);

    /// Fills an array of zeros with what the viewer knows.
    fn observe(&self, viewer: Viewer, zeros: &mut [f32]);

    /// The viewer's arrays, if the game has an encoding. If it `decides`, they are those of the
    /// step at which its choice will be played, even while others' secret choices come first.
    fn arrays(&self, viewer: Viewer, decides: bool) -> Option<Arrays>;

    /// The index of the action that a new bot would take, if a seat is to act.
    ///
    /// # Errors
    ///
    /// If the bot gives no legal action.
    fn choose_index(&self, spec: &BotSpec) -> Result<Option<usize>, BotError>;

    /// Plays for whoever is to act, even if that is chance.
    ///
    /// # Errors
    ///
    /// Gives the reason, and changes nothing.
    fn play_index(&mut self, index: usize) -> Result<(), Slip>;

    /// Each step's actor and its action's index, secret ones included.
    fn history(&self) -> Vec<(Actor, usize)>;
}

impl<G: Present> TableOf<G> {
    #[inline]
    fn step_at(&self, index: usize) -> Result<(Actor, G::Action), Slip> {
        match (self.session.to_act(), (G::ENCODER.action_at)(index)) {
            (Some(actor), Some(action)) => Ok((actor, action)),
            (None, _) => Err(Slip::Over),
            (_, None) => Err(Slip::NoIndex(index)),
        }
    }
}

impl<G: Present> Indexed for TableOf<G> {
    fn scheme(&self) -> Scheme {
        let Encoder { version, choices, outcomes, action_at, .. } = G::ENCODER;
        let actions = (0..choices + outcomes).filter_map(action_at);
        Scheme { version, choices, actions: actions.map(|action| action.to_string()).collect() }
    }

    fn layout(&self) -> Vec<Feature> {
        (G::ENCODER.layout)(self.rules())
    }

    fn weighted_indices(&self) -> Vec<(u32, u32)> {
        let mut indices = Vec::with_capacity(128);
        self.rules().actions(
            self.state(),
            #[inline(always)]
            |action, weight| {
                if let Some(index) = (G::ENCODER.action_index)(action) {
                    indices.push((index as u32, weight));
                }
            },
        );
        indices.sort_unstable_by_key(|&(index, _)| index);
        indices
    }

    fn mask(&self, seat: Seat, flags: &mut [bool]) {
        if self.session.to_act() == Some(seat.into()) {
            (G::ENCODER.mask)(self.rules(), self.state(), flags);
        }
    }

    fn observe(&self, viewer: Viewer, zeros: &mut [f32]) {
        (G::ENCODER.observe)(self.rules(), &self.session.view(viewer), zeros);
    }

    fn arrays(&self, viewer: Viewer, decides: bool) -> Option<Arrays> {
        let seat = viewer.seat().filter(|_| decides);
        match seat.and_then(|seat| Some((seat, self.session_ahead(seat)?))) {
            Some((seat, ahead)) => {
                G::ENCODER.arrays(self.rules(), &ahead.view(seat), &ahead.legal(seat))
            }
            None => G::ENCODER.arrays(self.rules(), &self.session.view(viewer), &[]),
        }
    }

    fn choose_index(&self, spec: &BotSpec) -> Result<Option<usize>, BotError> {
        if *spec == BotSpec::RANDOM {
            return Ok(Random::draw(&self.session).and_then(G::ENCODER.action_index));
        }
        let Some(decision) = Decision::next_in(&self.session) else { return Ok(None) };
        decision.put_to(spec.build().as_mut()).map(G::ENCODER.action_index)
    }

    fn play_index(&mut self, index: usize) -> Result<(), Slip> {
        let (actor, action) = self.step_at(index)?;
        let played = match actor {
            Actor::Chance => self.session.deal_as(action),
            Actor::Seat(seat) => self.session.play(seat, action),
        };
        played.map_err(|rule| Slip::Illegal(format!("`{action}`: {rule}")))
    }

    fn history(&self) -> Vec<(Actor, usize)> {
        let steps = self.session.record().steps().iter();
        steps
            .filter_map(|step| Some((step.actor, (G::ENCODER.action_index)(step.action)?)))
            .collect()
    }
}
