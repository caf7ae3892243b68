//! How to play Choosy Sushi.
//!
//! Everything is priced in turns. The [`chart`] knows how long one dish takes to fetch, a [`tour`]
//! strings the seat's [`needs`] together, and the [`heuristic`] takes the action that leaves
//! the fewest turns, less those that it costs a [`rival`]. The [`outlook`] turns them into chances.
//! The [`weights`] that no rule fixes are fitted by self-play.
//!
//! A search also has a [`reading`] of what the rivals have given away.

mod chart;
mod guide;
mod heuristic;
mod inputs;
mod knowledge;
mod needs;
mod network;
mod outlook;
mod patience;
mod price;
mod prospect;
mod race;
mod reading;
mod repair;
mod rival;
mod slide;
mod standing;
mod tour;
mod turn;
mod weights;

use choosy_sushi::{Action, Phase, Purpose, Rules, State, View};
use piecepack_core::{Game, Stream, Viewer};

use crate::{Chances, Decision, Guide, Guided, Memory, OwnHabit};
pub use guide::SushiGuide;
use heuristic::Care;
use outlook::Outlook;
use reading::Reading;
use weights::Weights;

/// Prices within this many turns of each other are equal but for rounding.
const TIE: f32 = 1e-4;
/// How many actions a search compares. Most of the seventy-odd repairs do nothing for anyone.
const SHORTLIST: usize = 8;
/// An action that is priced this many turns above the best is not worth searching.
const HOPELESS: f32 = 1.0;
/// The same on a belt with no repairs. That is nearly a plain race, whose prices are more exact than
/// the estimate at the end of a playout.
const HOPELESS_IN_A_RACE: f32 = 0.03;
/// A playout lasts one round more for each of these numbers of worlds that its search has tried.
/// A short one has less noise, but the estimate at its end has an error that no number of them cures.
const LONGER_AFTER: [u32; 6] = [0, 0, 12, 48, 200, 200];
/// What blocking is worth to the panel's racer, beside what it is to `greedy`.
const RACERS_SPITE: f32 = 0.4;
/// How far back a search reads the rivals' play. Few games are longer, and one that is would
/// otherwise get slower with every step.
const STEPS_READ: usize = 1000;

/// What the example `fit` needs.
#[doc(hidden)]
pub mod fitting {
    pub use super::network::Network;
    pub use super::outlook::{Outlook, delivery_chance};
    pub use super::reading::Reading;
    pub use super::weights::{PlayWeights, ReadingWeights, Weights};
}

impl Default for SushiGuide {
    fn default() -> Self {
        Self::with_weights(Weights::fitted())
    }
}

impl Guide<Rules> for SushiGuide {
    fn choose(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Option<Action> {
        self.cheapest(rules, view, memory, Care::Choice, stream)
    }

    /// It overlooks the repairs, which take the most seeing.
    fn lapse(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Option<Action> {
        self.cheapest(rules, view, memory, Care::Lapse, stream)
    }

    fn rollout(&self, rules: &Rules, view: &View, stream: &mut Stream) -> Option<Action> {
        self.cheapest(rules, view, &Memory::PERFECT, Care::Haste, stream)
    }

    fn shortlist(&self, rules: &Rules, view: &View, actions: &mut Vec<Action>) {
        let ranked = self.ranked(rules, view);
        if !ranked.is_empty() {
            // Advice compares the best with the next best, even where that is hopeless.
            let count = hopefuls(rules, &ranked).clamp(2, SHORTLIST);
            *actions = ranked.iter().map(|&(action, _)| action).take(count).collect();
        }
    }

    fn is_minor(&self, rules: &Rules, view: &View) -> bool {
        // One look is worth too nearly as much as another, and the price knows which is best.
        matches!(view.phase(), Phase::Look { .. })
            || hopefuls(rules, &self.ranked(rules, view)) == 1
    }

    fn briefed(&self, decision: &Decision<'_, Rules>) -> Option<Self> {
        let (rules, weights) = (decision.rules(), self.weights);
        let views = decision.recent_views(STEPS_READ);
        let reading = Reading::new(rules, weights.reading, decision.seat(), views);
        Some(Self { weights, reading })
    }

    fn imagine(&self, rules: &Rules, view: &View, stream: &mut Stream) -> State {
        match &self.reading {
            Some(reading) => view.sample_with_hunches(stream, |seat, dish| reading.fit(seat, dish)),
            None => rules.sample(view, stream),
        }
    }

    fn branches(&self, _rules: &Rules, _view: &View) -> bool {
        // Rolls and secret orders make views too rare for a tree to learn from.
        false
    }

    fn estimate(&self, rules: &Rules, root: &View, state: &State) -> Option<Chances> {
        self.estimate_after(0, rules, root, state)
    }

    fn estimate_after(
        &self,
        worlds: u32,
        rules: &Rules,
        root: &View,
        state: &State,
    ) -> Option<Chances> {
        let rounds = LONGER_AFTER.partition_point(|&least| least <= worlds);
        let table = rules.view(state, Viewer::Table);
        let is_due = table.turns() >= root.turns() + (rounds * rules.players()) as u32;
        (table.phase() == Phase::Turn && is_due)
            .then(|| Outlook::new(self, rules, state).chances(&self.weights.chances))
    }

    fn name_draw(&self, rules: &Rules, state: &State, draws: u64) -> u64 {
        let table = rules.view(state, Viewer::Table);
        // A turn has one roll of whatever kind, and perhaps a second to carry a dish away.
        match table.phase() {
            Phase::Roll { purpose } => {
                2 * u64::from(table.turns()) + u64::from(purpose == Purpose::Carry)
            }
            _ => u64::MAX - draws,
        }
    }
}

impl Guided for Rules {
    type Guide = SushiGuide;

    const ENCODER: crate::Encoder<Self> = crate::Encoder::OWN;

    fn round_of(&self, view: &View) -> Option<u32> {
        Some(view.turns() / view.seats().len() as u32 + 1)
    }

    /// A racer, who looks to its own tray and seldom spends a turn on blocking.
    fn other_style() -> Option<(&'static str, SushiGuide)> {
        let mut weights = Weights::fitted();
        weights.play.hindrance_by_own_tray.iter_mut().for_each(|worth| *worth *= RACERS_SPITE);
        Some(("racer", SushiGuide::with_weights(weights)))
    }

    fn own_habits(&self) -> Vec<OwnHabit<Self>> {
        vec![crate::habit::blocker::habit()]
    }
}

impl SushiGuide {
    /// The guide with other weights than the fitted ones.
    #[doc(hidden)]
    pub fn with_weights(weights: Weights) -> Self {
        Self { weights, reading: None }
    }

    /// The actions that could be worth a search, with their prices, the lowest first.
    fn ranked(&self, rules: &Rules, view: &View) -> Vec<(Action, f32)> {
        let mut priced = Vec::new();
        let mut offer = |action, price| priced.push((action, price));
        price::each_action(self, rules, view, &Memory::PERFECT, Care::Survey, &mut offer);
        priced.sort_by(|a, b| a.1.total_cmp(&b.1));
        priced
    }

    /// The action with the lowest price. Each of those that tie is as likely as another.
    fn cheapest(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        care: Care,
        stream: &mut Stream,
    ) -> Option<Action> {
        let (mut choice, mut best, mut ties) = (None, f32::MAX, 0);
        price::each_action(self, rules, view, memory, care, &mut |action, price| {
            if price < best - TIE {
                (choice, best, ties) = (Some(action), price, 1);
            } else if price <= best + TIE {
                ties += 1;
                if stream.below(ties) == 0 {
                    choice = Some(action);
                }
            }
        });
        choice
    }
}

/// How many of the ranked actions are not [`HOPELESS`].
fn hopefuls(rules: &Rules, ranked: &[(Action, f32)]) -> usize {
    let margin = if rules.corners().is_empty() { HOPELESS_IN_A_RACE } else { HOPELESS };
    ranked.iter().take_while(|(_, price)| *price < ranked[0].1 + margin).count()
}
