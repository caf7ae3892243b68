//! The price of each repair.

use choosy_sushi::{Action, Place, Square};
use piecepack_core::{Finite, Game, Set};

use super::chart::{at, pushed};
use super::heuristic::Heuristic;
use super::standing::Standing;

impl Standing<'_> {
    /// Offers the repairs that could cost less than `bound`, which each offer renews. Answers the
    /// last bound.
    #[inline(always)]
    pub(super) fn repairs(&self, mut bound: f32, mut offer: impl FnMut(Action, f32) -> f32) -> f32 {
        let Heuristic { rules, chart, knowledge, .. } = *self.heuristic;
        let charge = match rules.options().repeat_repair {
            true => knowledge.weights.repair_turns,
            false => knowledge.weights.repair_turns_without_repeats,
        };
        let (mut with_leads, mut leeways) = (Set::EMPTY, [0.0; Place::COUNT]);
        for (square, leeway) in self.leads() {
            with_leads.insert(square.place());
            leeways[square.place().index()] += leeway;
        }
        let own = if with_leads.is_empty() {
            Set::EMPTY
        } else {
            with_leads | Set::of(self.waiter.place())
        };
        for corner in rules.corners() {
            let mut costs = [charge; Place::COUNT];
            for rival in self.rivals() {
                rival.add_repairs(chart, corner, &mut costs);
            }
            // A repair that moves nothing of the seat's own must pay by what it does to the rivals.
            let spiteful = Set::matching(|tile: Place| costs[tile.index()] + self.turns <= bound);
            let tiles = if own.contains(corner) { Set::all() } else { own | spiteful };
            for tile in tiles - Set::of(corner) {
                let carry = |square: Square| square.after_repair(corner, tile);
                let (cost, waiter) = (costs[tile.index()], carry(self.waiter));
                let leeway = leeways[corner.index()] + leeways[tile.index()];
                if cost + self.tour.turns_after(carry, waiter) - leeway > bound {
                    continue;
                }
                let changed;
                let tour = if with_leads.contains(corner) || with_leads.contains(tile) {
                    changed = self.heuristic.tour_after(carry);
                    &changed
                } else {
                    &self.tour
                };
                let way = knowledge.view.belt().away_from(corner, waiter);
                let near = tour.turns_near(waiter);
                let turns = pushed(way, |by| at(&near, by));
                bound = offer(Action::Repair(corner, tile), cost + turns);
            }
        }
        bound
    }
}
