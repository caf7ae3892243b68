//! The price of running the belt, and of each slide.

use choosy_sushi::{Action, Shift, Square};
use piecepack_core::Game;

use super::chart::{FACES, REACH, Span, at};
use super::heuristic::Heuristic;
use super::standing::Standing;
use crate::extremes::least;

/// A run is taken to save at most this many turns, so it is not priced against a very good repair.
const MOST_SAVED: f32 = 1.5;

/// How a slide is priced.
#[derive(Clone, Copy)]
pub(super) enum Pricing {
    /// By its first stop alone, and as low as it could be.
    Hopeful,
    Full,
}

impl Standing<'_> {
    /// The price of a run, unless there is none to be had for `bound`.
    #[inline(always)]
    pub(super) fn run(&self, bound: f32) -> Option<f32> {
        let knowledge = self.heuristic.knowledge;
        if knowledge.weights.run_turns + self.turns - MOST_SAVED > bound {
            return None;
        }
        let price = |pricing| {
            let mut by_roll = [f32::MAX; REACH as usize + 1];
            self.slides(REACH as u8, pricing, |_, distance, price| {
                by_roll[usize::from(distance)] = least(by_roll[usize::from(distance)], price);
            });
            let best_so_far = by_roll.into_iter().scan(f32::MAX, |best, price| {
                *best = least(*best, price);
                Some(*best)
            });
            knowledge.weights.run_turns + best_so_far.sum::<f32>() / FACES
        };
        (knowledge.view.belt().has_chain() && price(Pricing::Hopeful) <= bound)
            .then(|| price(Pricing::Full))
    }

    /// Calls `each` with `stay` and every slide of up to `most` squares, its distance and its price.
    #[inline(always)]
    pub(super) fn slides(&self, most: u8, pricing: Pricing, mut each: impl FnMut(Action, u8, f32)) {
        let Heuristic { rules, chart, knowledge, .. } = *self.heuristic;
        let (belt, waiter) = (knowledge.view.belt(), self.waiter);
        let unchanged = self.tour.on_arrival(self.turns, belt.dish(waiter));
        each(Action::Stay, 0, unchanged);
        for &way in rules.options().belt.directions() {
            for chain in belt.chains(way, rules.options().split_chains) {
                let mut setbacks = Span::default();
                for rival in self.rivals() {
                    rival.add_slides(chart, belt, chain, &mut setbacks);
                }
                let is_moved =
                    |square: Square| belt.distance(chain.rear, square, way) < chain.length;
                let moved = self.leads().filter(|&(square, _)| is_moved(square));
                let leeway = moved.map(|(_, leeway)| leeway).reduce(|a, b| a + b);
                for by in
                    (1..=most.min(chain.room) as i8).filter_map(|by| Shift::new(by * way.sign()))
                {
                    let mut turns = unchanged;
                    if let Some(leeway) = leeway {
                        let carry = |square| {
                            if is_moved(square) { belt.step(square, by.get()) } else { square }
                        };
                        let behind = belt.step(waiter, -by.get());
                        let beside = if is_moved(behind) {
                            belt.dish(behind)
                        } else {
                            belt.dish(waiter).filter(|_| !is_moved(waiter))
                        };
                        turns = match pricing {
                            Pricing::Hopeful => {
                                self.tour.on_arrival(self.tour.turns_after(carry, waiter), beside)
                                    - leeway
                            }
                            Pricing::Full => {
                                let tour = self.heuristic.tour_after(carry);
                                tour.on_arrival(tour.turns(waiter), beside)
                            }
                        };
                    }
                    let price = turns - at(&setbacks, by.get());
                    each(Action::Slide(chain.rear, by), by.distance(), price);
                }
            }
        }
    }
}
