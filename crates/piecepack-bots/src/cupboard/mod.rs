//! How to play Under the Cupboard.
//!
//! A value [`network`] turns the [`standing`] at a break in play into each seat's chance. The
//! [`auction`] is played by those chances, and the [`contest`] for the mousehole by a [`policy`].
//! The example `fit` makes the [`weights`] of both. The [`layout`] and the [`visit`] follow rules
//! of thumb, with an [`outlook`] from the same networks.

mod auction;
mod contest;
mod flips;
mod layout;
mod network;
mod outlook;
mod paths;
mod policy;
mod prices;
mod ranking;
mod recall;
mod stakes;
mod standing;
mod visit;
mod weights;

use piecepack_core::{Actor, Game, Stream, Viewer};
use under_the_cupboard::{Action, Phase, Rules, State, View};

use crate::{Chances, Guide, Guided, Memory, OwnHabit};
use auction::Market;
use contest::Contest;
use ranking::{Best, Ranked, Ranking};
use standing::Standing;
use visit::Visit;
use weights::Weights;

/// The guide to Under the Cupboard.
#[derive(Debug, Clone, Copy, Default)]
pub struct CupboardGuide {
    /// Other weights than the fitted ones.
    weights: Option<&'static Weights>,
}

/// What the example `fit` needs.
#[doc(hidden)]
pub mod fitting {
    pub use super::contest::{Contest, ContestInputs};
    pub use super::network::{Layer, Network, SeatInputs, TableInputs, UNITS, chances};
    pub use super::policy::{Inputs, Policy};
    pub use super::standing::{Moment, Standing};
    pub use super::weights::Weights;
}

/// How many rolls of a visit to look ahead: in a playout, for `greedy`, and before a search.
const HASTY_ROLLS: u32 = 0;
const USUAL_ROLLS: u32 = 2;
const DEEP_ROLLS: u32 = 6;

/// How many of the best choices in the mousehole a search compares.
const MOUSEHOLE_CHOICES: usize = 3;

impl Guide<Rules> for CupboardGuide {
    fn choose(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Option<Action> {
        self.decide(rules, view, memory, USUAL_ROLLS, stream)
    }

    fn rollout(&self, rules: &Rules, view: &View, stream: &mut Stream) -> Option<Action> {
        self.decide(rules, view, &Memory::PERFECT, HASTY_ROLLS, stream)
    }

    fn ponder(&self, rules: &Rules, view: &View, stream: &mut Stream) -> Option<Action> {
        self.decide(rules, view, &Memory::PERFECT, DEEP_ROLLS, stream)
    }

    fn shortlist(&self, rules: &Rules, view: &View, actions: &mut Vec<Action>) {
        match view.phase() {
            Phase::Stacking { .. }
            | Phase::Picking { .. }
            | Phase::Declaring { .. }
            | Phase::LeavingOrStaying { .. } => {}
            Phase::Bidding(sale) => *actions = auction::worth_searching(view, &sale),
            _ => {
                let mut ranked = Ranked::default();
                self.rank_cells(rules, view, USUAL_ROLLS, &mut ranked);
                *actions = ranked.top(MOUSEHOLE_CHOICES);
            }
        }
    }

    /// One tile, pawn or elephant changes a chance far less than the dice of a visit do.
    fn is_minor(&self, _: &Rules, view: &View) -> bool {
        matches!(
            view.phase(),
            Phase::FlippingTiles { .. }
                | Phase::PlacingPawns { .. }
                | Phase::PlacingElephants { .. }
        )
    }

    /// A hidden pick is one that its seat would make in a playout.
    fn imagine(&self, rules: &Rules, view: &View, stream: &mut Stream) -> State {
        let weights = self.weights();
        view.suppose(|seat| {
            match Contest::new(weights, rules, view, seat, &Memory::PERFECT, stream)
                .choose(weights, stream)
            {
                Some(Action::Honey(disc)) => Some(disc),
                _ => None,
            }
        })
    }

    /// A node would fix a rival's secret pick, which the search would then answer as if it were known.
    fn branches(&self, _: &Rules, view: &View) -> bool {
        matches!(view.phase(), Phase::Declaring { .. })
    }

    /// A playout stops at the next break in play, where a network takes over. So it meets shields
    /// or dice but never both, and counting its draws is enough to pair it with another.
    fn estimate(&self, rules: &Rules, root: &View, state: &State) -> Option<Chances> {
        let view = rules.view(state, Viewer::Table);
        Standing::reached(rules, root, &view).map(|standing| self.weights().chances(&standing))
    }
}

impl Guided for Rules {
    type Guide = CupboardGuide;

    fn round_of(&self, view: &View) -> Option<u32> {
        Some(view.round().into())
    }

    fn own_habits(&self) -> Vec<OwnHabit<Self>> {
        vec![crate::habit::all_in::habit()]
    }
}

impl CupboardGuide {
    #[doc(hidden)]
    pub fn with_weights(weights: &'static Weights) -> Self {
        Self { weights: Some(weights) }
    }

    fn weights(&self) -> &'static Weights {
        self.weights.unwrap_or_else(Weights::fitted)
    }

    fn decide(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        rolls: u32,
        stream: &mut Stream,
    ) -> Option<Action> {
        let seat = view.viewer().seat().filter(|_| view.is_viewers_turn())?;
        let (weights, market) = (self.weights(), || Market::new(self.weights(), rules, view, seat));
        match view.phase() {
            Phase::Stacking { disc, .. } => Some(market().divide(disc)),
            Phase::Bidding(sale) => Some(market().bid(&sale)),
            Phase::Picking { .. } if view.hand(seat).len() == 1 => {
                view.hand(seat).first().map(Action::Honey)
            }
            Phase::Picking { .. } | Phase::Declaring { .. } => {
                Contest::new(weights, rules, view, seat, memory, stream).choose(weights, stream)
            }
            _ => {
                let mut best = Best::new();
                self.rank_cells(rules, view, rolls, &mut best);
                best.draw(stream)
            }
        }
    }

    /// Ranks the choices of the seat to act in the mousehole.
    fn rank_cells(&self, rules: &Rules, view: &View, rolls: u32, ranking: &mut impl Ranking) {
        let Some(Actor::Seat(seat)) = view.to_act() else { return };
        match view.phase() {
            Phase::FlippingTiles { .. } => layout::flip(view, seat, ranking),
            Phase::PlacingPawns { .. } => layout::pawn(self.weights(), rules, view, seat, ranking),
            Phase::PlacingElephants { .. } => layout::elephant(rules, view, ranking),
            _ => Visit::new(self.weights(), rules, view, seat).weigh(view, rolls, ranking),
        }
    }
}
