//! How to play Under the Cupboard.
//!
//! A value [`network`] turns the [`standing`] at a break in play into each seat's chance. The
//! [`auction`] is played by those chances, and the [`contest`] for the mousehole by a [`policy`].
//! The example `fit` makes the [`weights`] of both. The [`layout`] and the [`visit`] follow rules
//! of thumb, with an [`outlook`] from the same networks.
//!
//! The value network rates three points of a round: before the auction, before the sets and before
//! the visit. `greedy` follows each bid and each way to divide to the end of the auction. As the
//! Guest it looks at most two rolls ahead, and in the last round it plays for the win.
//!
//! A playout of `search` stops at the next point that the network rates. A longer search goes on
//! from an auction through the sets, since more playouts cannot remove the network's error.

mod auction;
mod contest;
mod flips;
mod inputs;
mod lapse;
mod layout;
mod network;
mod outlook;
mod paths;
mod policy;
mod prices;
mod ranking;
mod recall;
mod recent;
mod stakes;
mod standing;
mod terms;
mod visit;
mod weights;

use piecepack_core::{Actor, Game, Seat, Stream, Viewer};
use under_the_cupboard::{Action, Phase, Rules, State, View};

use crate::processor::accelerated;
use crate::{Chances, Guide, Guided, Memory, OwnHabit};
use auction::Market;
use contest::Contest;
use ranking::Ranking;
use stakes::Stakes;
use standing::{Moment, Standing};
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
    pub use super::contest::Contest;
    pub use super::inputs::ContestInputs;
    pub use super::network::{Layer, Network, SeatInputs, TableInputs, UNITS, chances};
    pub use super::policy::{Amounts, Inputs, Policy};
    pub use super::stakes::Stakes;
    pub use super::standing::{Moment, Standing};
    pub use super::weights::{Fitted, Weights};
}

/// How many rolls of a visit to look ahead: in a playout, for `greedy`, and before a search.
const HASTY_ROLLS: u32 = 0;
const USUAL_ROLLS: u32 = 2;
const DEEP_ROLLS: u32 = 6;

/// How many of the best choices in the mousehole a search compares.
const MOUSEHOLE_CHOICES: usize = 3;

/// After so many worlds, the playouts of an auction go on through the sets.
const SHORT_WORLDS: u32 = 8;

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

    fn lapse(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Option<Action> {
        let meant = self.decide(rules, view, memory, HASTY_ROLLS, stream)?;
        Some(lapse::near(meant, view, stream))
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
            _ => *actions = self.ranked(rules, view, USUAL_ROLLS).top(MOUSEHOLE_CHOICES),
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
        view.suppose(|seat| match self.contest(rules, view, seat, &Memory::PERFECT, stream) {
            Some(Action::Honey(disc)) => Some(disc),
            _ => None,
        })
    }

    /// A node would fix a rival's secret pick, which the search would then answer as if it were known.
    fn branches(&self, _: &Rules, _: &View) -> bool {
        false
    }

    /// A playout stops at a break in play, where a network takes over. It never goes on from the
    /// shields to the dice, so counting its draws is enough to pair it with another.
    fn estimate(&self, rules: &Rules, root: &View, state: &State) -> Option<Chances> {
        self.estimate_after(0, rules, root, state)
    }

    /// An auction has no luck, so more playouts of it alone would all say the same. Later ones play
    /// the sets too, and so learn what the very discs are worth.
    fn estimate_after(
        &self,
        worlds: u32,
        rules: &Rules,
        root: &View,
        state: &State,
    ) -> Option<Chances> {
        let standing = Standing::reached(rules, root, &rules.view(state, Viewer::Table))?;
        let goes_on = standing.moment == Moment::BeforeSets && worlds >= SHORT_WORLDS;
        (!goes_on).then(|| self.weights(rules).chances(&standing))
    }
}

impl Guided for Rules {
    type Guide = CupboardGuide;

    const ENCODER: crate::Encoder<Self> = crate::Encoder::OWN;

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

    fn weights(&self, rules: &Rules) -> &'static Weights {
        self.weights.unwrap_or_else(|| Weights::fitted(rules.players()))
    }

    /// What `seat` picks or declares.
    fn contest(
        &self,
        rules: &Rules,
        view: &View,
        seat: Seat,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Option<Action> {
        let (weights, hand) = (self.weights(rules), view.hand(seat));
        if hand.len() == 1 && matches!(view.phase(), Phase::Picking { .. }) {
            return hand.first().map(Action::Honey);
        }
        let stakes = Stakes::of(weights, rules, view, seat);
        Contest::new(rules, view, seat, stakes, memory, stream).choose(weights, stream)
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
        let market = || Market::new(self.weights(rules), rules, view, seat);
        match view.phase() {
            Phase::Stacking { disc, .. } => Some(market().divide(disc, stream)),
            Phase::Bidding(sale) => Some(market().bid(&sale, stream)),
            Phase::Picking { .. } | Phase::Declaring { .. } => {
                self.contest(rules, view, seat, memory, stream)
            }
            _ => accelerated(
                #[inline(always)]
                || self.ranked(rules, view, rolls).draw_best(stream),
            ),
        }
    }

    /// The choices of the seat to act in the mousehole.
    #[inline(always)]
    fn ranked(&self, rules: &Rules, view: &View, rolls: u32) -> Ranking {
        let (weights, mut ranking) = (self.weights(rules), Ranking::new());
        let Some(Actor::Seat(seat)) = view.to_act() else { return ranking };
        match view.phase() {
            Phase::FlippingTiles { .. } => layout::flip(view, seat, &mut ranking),
            Phase::PlacingPawns { .. } => layout::pawn(weights, rules, view, seat, &mut ranking),
            Phase::PlacingElephants { .. } => layout::elephant(rules, view, &mut ranking),
            _ => Visit::new(weights, rules, view, seat).weigh(view, rolls, &mut ranking),
        }
        ranking
    }
}
