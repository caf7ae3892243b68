//! How to play Choosy Sushi.
//!
//! Everything is priced in turns. The [`chart`] knows how long one dish takes to fetch, a [`tour`]
//! strings the seat's [`needs`] together, and the rule of [`thumb`] takes the action that leaves
//! the fewest turns, less those that it costs a [`rival`]. The [`race`] turns them into chances.

mod chart;
mod knowledge;
mod needs;
mod patience;
mod race;
mod rival;
mod thumb;
mod tour;
mod turn;

use choosy_sushi::{Action, Phase, Purpose, Rules, State, View};
use piecepack_core::{Game, Stream, Viewer};

use crate::{Chances, Guide, Guided, Memory};
use thumb::Care;

/// Prices within this many turns of each other are equal but for rounding.
const TIE: f32 = 1e-4;
/// How many actions a search compares.
const SHORTLIST: f32 = 8.0;
/// An action that is priced this many turns above the best is not worth searching.
const HOPELESS: f32 = 1.0;
/// How many rounds a playout lasts.
const HORIZON: f32 = 2.0;

/// The guide to Choosy Sushi.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct SushiGuide;

impl Guide<Rules> for SushiGuide {
    const ITERATIONS: u32 = 600;

    fn choose(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Option<Action> {
        cheapest(rules, view, memory, Care::Choice, stream)
    }

    fn rollout(&self, rules: &Rules, view: &View, stream: &mut Stream) -> Option<Action> {
        cheapest(rules, view, &Memory::PERFECT, Care::Haste, stream)
    }

    fn shortlist(&self, rules: &Rules, view: &View, actions: &mut Vec<Action>) {
        let mut priced = Vec::new();
        thumb::price(rules, view, &Memory::PERFECT, Care::Survey, &mut |action, price| {
            priced.push((action, price));
        });
        priced.sort_by(|a, b| a.1.total_cmp(&b.1));
        let Some(&(_, best)) = priced.first() else { return };
        let hopeful = priced.iter().take_while(|(_, price)| *price < best + HOPELESS);
        *actions = hopeful.map(|&(action, _)| action).take(SHORTLIST as usize).collect();
    }

    fn estimate(&self, rules: &Rules, root: &View, state: &State) -> Option<Chances> {
        let table = rules.view(state, Viewer::Table);
        let is_due = table.turns() >= root.turns() + (HORIZON * rules.players() as f32) as u32;
        (table.phase() == Phase::Turn && is_due)
            .then(|| race::chances(rules, root, state, table.seat()))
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
}

/// The action with the lowest price. Each of those that tie is as likely as another.
fn cheapest(
    rules: &Rules,
    view: &View,
    memory: &Memory,
    care: Care,
    stream: &mut Stream,
) -> Option<Action> {
    let (mut choice, mut best, mut ties) = (None, f32::MAX, 0);
    thumb::price(rules, view, memory, care, &mut |action, price| {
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
