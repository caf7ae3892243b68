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
            // The parts of a split chain often move the same leads, and then share their tours.
            let mut tours = (0u64, [const { None }; REACH as usize + 1]);
            for chain in belt.chains(way, rules.options().split_chains).filter(|it| it.room > 0) {
                let mut setbacks = Span::default();
                for rival in self.rivals() {
                    rival.add_slides(chart, belt, chain, &mut setbacks);
                }
                let is_moved =
                    |square: Square| belt.distance(chain.rear, square, way) < chain.length;
                let (mut moved, mut leeway) = (0u64, 0.0);
                for (square, share) in self.leads().filter(|&(square, _)| is_moved(square)) {
                    moved |= 1 << square.number();
                    leeway += share;
                }
                let mut guesses = Span::default();
                match pricing {
                    _ if moved == 0 => {}
                    Pricing::Hopeful => guesses = self.tour.turns_after_slides(is_moved, waiter),
                    Pricing::Full if moved != tours.0 => tours = (moved, [const { None }; _]),
                    Pricing::Full => {}
                }
                for by in
                    (1..=most.min(chain.room) as i8).filter_map(|by| Shift::new(by * way.sign()))
                {
                    let behind = belt.step(waiter, -by.get());
                    let beside = || match is_moved(behind) {
                        true => belt.dish(behind),
                        false => belt.dish(waiter).filter(|_| !is_moved(waiter)),
                    };
                    let turns = match pricing {
                        _ if moved == 0 => unchanged,
                        Pricing::Hopeful => {
                            self.tour.on_arrival(at(&guesses, by.get()), beside()) - leeway
                        }
                        Pricing::Full => {
                            let carry = |square| match is_moved(square) {
                                true => belt.step(square, by.get()),
                                false => square,
                            };
                            let (tour, turns) = tours.1[usize::from(by.distance())]
                                .get_or_insert_with(|| {
                                    let tour = self.heuristic.tour_after(carry);
                                    let turns = tour.turns(waiter);
                                    (tour, turns)
                                });
                            tour.on_arrival(*turns, beside())
                        }
                    };
                    let price = turns - at(&setbacks, by.get());
                    each(Action::Slide(chain.rear, by), by.distance(), price);
                }
            }
        }
    }
}
