//! How to play Choosy Sushi.
//!
//! Everything is priced in turns. The [`chart`] knows how long one dish takes to fetch, a [`tour`]
//! strings the seat's [`needs`] together, and the [`heuristic`] takes the action that leaves
//! the fewest turns, less those that it costs a [`rival`]. The [`race`] turns them into chances.
//! The weights that no rule fixes were fitted by self-play.
//!
//! A search also has a [`reading`] of what the rivals have given away.

mod chart;
mod heuristic;
mod knowledge;
mod needs;
mod patience;
mod price;
mod race;
mod reading;
mod rival;
mod tour;
mod turn;

use choosy_sushi::{Action, Phase, Purpose, Rules, State, View};
use piecepack_core::{Game, Stream, Viewer};

use crate::{Chances, Decision, Guide, Guided, Memory, OwnHabit};
use heuristic::Care;
use reading::Reading;

/// Prices within this many turns of each other are equal but for rounding.
const TIE: f32 = 1e-4;
/// How many actions a search compares. Most of the seventy-odd repairs do nothing for anyone.
const SHORTLIST: usize = 8;
/// An action that is priced this many turns above the best is not worth searching.
const HOPELESS: f32 = 1.0;
/// How many rounds a playout lasts: enough to see a block answered. More adds mostly noise.
const HORIZON: u32 = 2;

/// The guide to Choosy Sushi.
#[derive(Debug, Clone, Copy, Default)]
pub struct SushiGuide {
    reading: Option<Reading>,
}

impl Guide<Rules> for SushiGuide {
    const ITERATIONS: u32 = 2000;

    fn choose(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Option<Action> {
        self.cheapest(rules, view, memory, Care::Choice, stream)
    }

    fn rollout(&self, rules: &Rules, view: &View, stream: &mut Stream) -> Option<Action> {
        self.cheapest(rules, view, &Memory::PERFECT, Care::Haste, stream)
    }

    fn shortlist(&self, rules: &Rules, view: &View, actions: &mut Vec<Action>) {
        let mut priced = Vec::new();
        price::each_action(
            rules,
            view,
            &Memory::PERFECT,
            self.reading.as_ref(),
            Care::Survey,
            &mut |action, price| {
                priced.push((action, price));
            },
        );
        priced.sort_by(|a, b| a.1.total_cmp(&b.1));
        let Some(&(_, best)) = priced.first() else { return };
        let hopeful = priced.iter().take_while(|(_, price)| *price < best + HOPELESS);
        *actions = hopeful.map(|&(action, _)| action).take(SHORTLIST).collect();
    }

    fn briefed(&self, decision: &Decision<'_, Rules>) -> Option<Self> {
        Some(Self { reading: Reading::new(decision.rules(), decision.seat(), decision.views()) })
    }

    fn imagine(&self, rules: &Rules, view: &View, stream: &mut Stream) -> State {
        match &self.reading {
            Some(reading) => view.sample_with_hunches(stream, |seat, dish| reading.fit(seat, dish)),
            None => rules.sample(view, stream),
        }
    }

    fn estimate(&self, rules: &Rules, root: &View, state: &State) -> Option<Chances> {
        let table = rules.view(state, Viewer::Table);
        let is_due = table.turns() >= root.turns() + HORIZON * rules.players() as u32;
        (table.phase() == Phase::Turn && is_due)
            .then(|| race::chances(rules, root, state, table.seat(), self.reading.as_ref()))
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

    fn round_of(&self, view: &View) -> Option<u32> {
        Some(view.turns() / view.seats().len() as u32 + 1)
    }

    fn own_habits(&self) -> Vec<OwnHabit<Self>> {
        vec![crate::habit::blocker::habit()]
    }
}

impl SushiGuide {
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
        price::each_action(
            rules,
            view,
            memory,
            self.reading.as_ref(),
            care,
            &mut |action, price| {
                if price < best - TIE {
                    (choice, best, ties) = (Some(action), price, 1);
                } else if price <= best + TIE {
                    ties += 1;
                    if stream.below(ties) == 0 {
                        choice = Some(action);
                    }
                }
            },
        );
        choice
    }
}
