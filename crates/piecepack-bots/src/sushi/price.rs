//! The price of each action, in whatever phase.

use choosy_sushi::{Action, Phase, Rules, View};
use piecepack_core::Side;

use super::chart::Chart;
use super::guide::SushiGuide;
use super::heuristic::{Care, Heuristic};
use super::knowledge::Knowledge;
use super::needs::Needs;
use super::slide::Pricing;
use super::standing::Standing;
use crate::Memory;
use crate::processor::accelerated;

/// The price of a step that gains nothing: to skip a dish that may be wanted, or to give away a secret.
const NEEDLESS: f32 = 2.0;

/// Calls `offer` with legal actions of the viewer, who is to act, and their prices. Lower is better.
pub(super) fn each_action(
    guide: &SushiGuide,
    rules: &Rules,
    view: &View,
    memory: &Memory,
    care: Care,
    offer: &mut dyn FnMut(Action, f32),
) {
    if view.phase() == Phase::Return {
        offer(Action::Return(Side::Down), 0.0);
        return offer(Action::Return(Side::Up), NEEDLESS);
    }
    let Some(knowledge) = Knowledge::new(guide, view, memory) else { return };
    let mut needs = Needs::new(&knowledge);
    if knowledge.reading.is_some() {
        needs.weigh_reading(&knowledge);
    } else if care != Care::Haste {
        needs.weigh_refusals(&knowledge);
    }
    let chart = &Chart::of(rules, view.belt());
    let heuristic = Heuristic {
        rules,
        chart,
        knowledge: &knowledge,
        needs: &needs,
        memory: memory.strength() as f32,
        care,
    };
    let Some(waiter) = view.belt().waiter(view.seat()) else { return heuristic.start(offer) };
    match view.phase() {
        Phase::Turn => accelerated(
            #[inline(always)]
            || heuristic.turn(waiter, offer),
        ),
        Phase::Slide { most } => accelerated(
            #[inline(always)]
            || {
                Standing::new(&heuristic, waiter).slides(
                    most.number(),
                    Pricing::Full,
                    |slide, _, price| offer(slide, price),
                )
            },
        ),
        Phase::Walk { most } => heuristic.walk(waiter, most.number(), true, offer),
        Phase::Carry { most } => heuristic.walk(waiter, most.number(), false, offer),
        Phase::Push { most, direction } => heuristic.push(most.number(), direction, offer),
        Phase::Look { looked, .. } => heuristic.look(waiter, looked, offer),
        Phase::PickUp => {
            let is_wanted = heuristic.may_want(waiter);
            offer(Action::Pick, if is_wanted { 0.0 } else { NEEDLESS });
            offer(Action::Skip, if is_wanted { NEEDLESS } else { 0.0 });
        }
        _ => {}
    }
}
