//! The price of running the belt, and of each slide.

use choosy_sushi::{Action, Belt, Chain, Direction, Shift, Square};
use piecepack_core::Game;

use super::chart::{FACES, REACH, Span, at};
use super::heuristic::Heuristic;
use super::standing::Standing;
use crate::extremes::least;

/// A run is taken to save at most this many turns, so it is not priced against a very good repair.
const MOST_SAVED: f32 = 1.5;
const ROLLS: usize = REACH as usize + 1;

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
        if !knowledge.view.belt().has_chain() || self.mean_of_run(Pricing::Hopeful) > bound {
            return None;
        }
        Some(self.mean_of_run(Pricing::Full))
    }

    #[inline(always)]
    fn mean_of_run(&self, pricing: Pricing) -> f32 {
        let mut by_roll = [f32::MAX; ROLLS];
        self.slides(REACH as u8, pricing, |_, distance, price| {
            by_roll[usize::from(distance)] = least(by_roll[usize::from(distance)], price);
        });
        let best_so_far = by_roll.into_iter().scan(f32::MAX, |best, price| {
            *best = least(*best, price);
            Some(*best)
        });
        self.heuristic.knowledge.weights.run_turns + best_so_far.sum::<f32>() / FACES
    }

    /// Calls `each` with `stay` and every slide of up to `most` squares, its distance and its price.
    #[inline(always)]
    pub(super) fn slides(&self, most: u8, pricing: Pricing, mut each: impl FnMut(Action, u8, f32)) {
        let Heuristic { rules, chart, knowledge, .. } = *self.heuristic;
        let (belt, waiter) = (knowledge.view.belt(), self.waiter);
        let unchanged = self.tour.on_arrival(self.turns, belt.dish(waiter));
        each(Action::Stay, 0, unchanged);
        let leads = self.leads().fold(0, |leads, (square, _)| leads | bit(square));
        for &way in rules.options().belt.directions() {
            // The parts of a split chain often move the same leads, which alone decide the turns.
            let (mut moved, mut turns) = (0, [unchanged; ROLLS]);
            for chain in belt.chains(way, rules.options().split_chains) {
                let (most, squares) = (most.min(chain.room), squares_of(belt, chain));
                if (squares & leads) != moved {
                    moved = squares & leads;
                    turns = [unchanged; ROLLS];
                    if moved != 0 {
                        self.turns_if_moved(moved, way, pricing, &mut turns[..=most.into()]);
                    }
                }
                let mut setbacks = Span::default();
                for rival in self.rivals() {
                    rival.add_slides(chart, belt, chain, &mut setbacks);
                }
                for by in (1..=most as i8).filter_map(|by| Shift::new(by * way.sign())) {
                    let price = turns[usize::from(by.distance())] - at(&setbacks, by.get());
                    each(Action::Slide(chain.rear, by), by.distance(), price);
                }
            }
        }
    }

    /// Fills in the turns left once the leads on these squares have slid each distance from 1 up.
    #[inline(always)]
    fn turns_if_moved(&self, moved: u128, way: Direction, pricing: Pricing, turns: &mut [f32]) {
        let (belt, waiter) = (self.heuristic.knowledge.view.belt(), self.waiter);
        let is_moved = |square| moved & bit(square) != 0;
        let (mut guesses, mut leeway) = (Span::default(), 0.0);
        if let Pricing::Hopeful = pricing {
            guesses = self.tour.turns_after_slides(is_moved, waiter);
            leeway = self.leads().filter(|lead| is_moved(lead.0)).map(|lead| lead.1).sum();
        }
        for (distance, turns) in turns.iter_mut().enumerate().skip(1) {
            let by = distance as i8 * way.sign();
            let behind = belt.step(waiter, -by);
            let beside = match is_moved(behind) {
                true => belt.dish(behind),
                false => belt.dish(waiter).filter(|_| !is_moved(waiter)),
            };
            *turns = match pricing {
                Pricing::Hopeful => self.tour.on_arrival(at(&guesses, by), beside) - leeway,
                Pricing::Full => {
                    let carry =
                        |square| if is_moved(square) { belt.step(square, by) } else { square };
                    let tour = self.heuristic.tour_after(carry);
                    tour.on_arrival(tour.turns(waiter), beside)
                }
            };
        }
    }
}

#[inline(always)]
fn bit(square: Square) -> u128 {
    1 << square.number()
}

/// A [`bit`] for each of a chain's squares. Those past the belt's last square are set again from 0.
#[inline(always)]
fn squares_of(belt: &Belt, chain: Chain) -> u128 {
    let lowest = match chain.direction {
        Direction::Forward => chain.rear,
        Direction::Backward => belt.step(chain.rear, 1 - chain.length as i8),
    };
    let row = ((1u128 << chain.length) - 1) << lowest.number();
    row | row >> belt.square_count()
}
