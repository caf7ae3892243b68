//! What to do with a turn: deliver, monitor, move, run the belt or repair it.

use choosy_sushi::{Action, Delivery, Square};
use piecepack_core::Game;

use super::chart::{at, walked};
use super::heuristic::{Care, Heuristic};
use super::patience::gives_way;
use super::standing::Standing;
use crate::extremes::least;

/// With more looks to go than this, nothing beats a `monitor` often enough to be worth pricing.
const MANY_LOOKS: f32 = 4.0;
/// With a memory this weak, picking dishes up finds an order sooner than looking does.
const POOR_MEMORY: f32 = 0.5;

impl Heuristic<'_> {
    #[inline(always)]
    pub(super) fn turn(&self, waiter: Square, offer: &mut dyn FnMut(Action, f32)) {
        let Self { rules, needs, knowledge, memory, care, .. } = *self;
        let (view, weights) = (knowledge.view, knowledge.weights);
        if needs.all().is_empty() && rules.options().delivery == Delivery::Sure {
            return offer(Action::Deliver, 0.0);
        }
        // Looking again at a forgotten dish would not make it stick.
        let fresh = (needs.doubtful - view.known()).len() as f32;
        let trust = ((memory - POOR_MEMORY) / (1.0 - POOR_MEMORY)).max(0.0);
        let looks = needs.looks * trust * fresh / needs.doubtful.len().max(1) as f32;
        if looks > MANY_LOOKS && care != Care::Survey {
            return offer(Action::Monitor, 0.0);
        }
        let standing = Standing::new(self, waiter);
        let mut best = f32::MAX;
        // Answers the price above which an action is no longer worth offering.
        let mut offer = |action, price| {
            offer(action, price);
            best = least(best, price);
            if care == Care::Survey { f32::MAX } else { best }
        };
        if looks > 0.0 {
            let turns = standing.tour.turns_by_looking(&knowledge.squares, waiter);
            offer(
                Action::Monitor,
                1.0 + turns - weights.monitor_worth * looks / (looks + weights.monitor_half),
            );
        }
        let mut bound = if needs.all().is_empty() {
            offer(Action::Deliver, 0.0)
        } else {
            let (belt, near) = (view.belt(), standing.tour.turns_near(waiter));
            let arrive =
                |by| standing.tour.on_arrival(at(&near, by), belt.dish(belt.step(waiter, by)));
            offer(Action::Move, 1.0 + walked(arrive))
        };
        let may_repair = care != Care::Lapse && !view.repaired().contains(knowledge.seat);
        if may_repair && !gives_way(view, knowledge.seat) {
            bound = standing.repairs(bound, &mut offer);
        }
        if let Some(price) = standing.run(bound) {
            offer(Action::Run, price);
        }
    }
}
