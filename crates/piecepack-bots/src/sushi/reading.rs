//! What the rivals' play has given away about their orders.

use choosy_sushi::{Dish, Phase, Purpose, Rules, Variant, View};
use piecepack_core::{Finite, Seat, Set, Suit};

use super::chart::{Chart, ORDER};
use super::weights::ReadingWeights;

/// The most that a rival's turns and steps may tell for or against a dish.
const MOST_ODDS: f32 = 200.0;

/// One seat's reading of the others, from the order in which things happened, which no view holds.
#[derive(Debug, Clone, Copy)]
pub struct Reading {
    pub(super) reader: Seat,
    /// For each rival and dish, how well the rival's play fits its wanting the dish: 1 for the
    /// likeliest of a suit.
    fits: [[f32; Dish::COUNT]; Seat::COUNT],
}

/// What one rival has given away so far.
#[derive(Clone, Copy)]
struct Tells {
    weights: ReadingWeights,
    odds: [f32; Dish::COUNT],
    passed: Set<Dish>,
    maybe_passed: Set<Dish>,
}

impl Reading {
    /// Reads a seat's views, in order. `None` if no orders are secret.
    pub fn new(
        rules: &Rules,
        weights: ReadingWeights,
        reader: Seat,
        mut views: impl Iterator<Item = View>,
    ) -> Option<Self> {
        let mut before = views.next().filter(|view| view.variant() != Variant::Easy)?;
        let chart = Chart::of(rules, before.belt());
        let blank = Tells {
            weights,
            odds: [1.0; Dish::COUNT],
            passed: Set::EMPTY,
            maybe_passed: Set::EMPTY,
        };
        let mut tells = [blank; Seat::COUNT];
        for after in views {
            if before.seat() != reader {
                tells[before.seat().index()].note(&chart, &before, &after);
            }
            before = after;
        }
        let mut fits = [[1.0; Dish::COUNT]; Seat::COUNT];
        let on_belt: Set<Dish> = before.belt().dishes().map(|(_, dish)| dish).collect();
        for seat in before.seats() - Set::of(reader) {
            let tells = &tells[seat.index()];
            for suit in Suit::ALL {
                let dishes = (before.dishes_of(suit) & on_belt) - before.refused(seat);
                let most = dishes.iter().map(|dish| tells.odds(dish)).fold(0.0, f32::max);
                dishes
                    .iter()
                    .for_each(|dish| fits[seat.index()][dish.index()] = tells.odds(dish) / most);
            }
        }
        Some(Self { reader, fits })
    }

    /// How well a seat's play fits its wanting a dish: above 0, and at most 1.
    #[inline]
    pub fn fit(&self, seat: Seat, dish: Dish) -> f32 {
        self.fits[seat.index()][dish.index()]
    }
}

impl Tells {
    fn odds(&self, dish: Dish) -> f32 {
        let looks = if self.passed.contains(dish) {
            self.weights.passed_odds
        } else if self.maybe_passed.contains(dish) {
            self.weights.maybe_passed_odds
        } else {
            1.0
        };
        looks * self.odds[dish.index()]
    }

    fn weigh(&mut self, dish: Dish, odds: f32) {
        let old = &mut self.odds[dish.index()];
        *old = (*old * odds).clamp(1.0 / MOST_ODDS, MOST_ODDS);
    }

    /// Notes one step of the rival's turn.
    fn note(&mut self, chart: &Chart, before: &View, after: &View) {
        let seen_in = |view: &View| view.looked_at(before.seat()) | view.refused(before.seat());
        let seen = seen_in(before) | before.shown();
        // Whoever tries a new dish of a suit has not found the one that it wants among the old.
        let tried = (seen_in(after) - seen).first().and_then(|dish| before.suit(dish));
        let passed = tried.map_or(Set::EMPTY, |suit| before.dishes_of(suit) & seen);
        match (before.phase(), after.phase()) {
            (Phase::Look { .. }, _) => self.maybe_passed = self.maybe_passed | passed,
            (Phase::PickUp, Phase::Return) => self.passed = self.passed | passed,
            (Phase::PickUp, Phase::Turn) => {
                let waiter = before.belt().waiter(before.seat());
                let skipped = waiter.and_then(|square| before.belt().dish(square));
                self.passed = self.passed | skipped.into_iter().collect();
            }
            // It hunts on, so none of its looks so far was spare.
            (Phase::Turn, Phase::Roll { purpose: Purpose::Monitor }) => {
                self.passed = self.passed | self.maybe_passed;
            }
            (Phase::Turn, _) => {
                for unseen in Suit::ALL.map(|suit| before.dishes_of(suit) - seen) {
                    let looks = unseen.len().saturating_sub(1) as f32;
                    unseen.iter().for_each(|dish| {
                        self.weigh(dish, 1.0 / (1.0 + self.weights.unhunted * looks))
                    });
                }
                self.note_approach(chart, before, after);
            }
            (Phase::Walk { .. } | Phase::Carry { .. } | Phase::Slide { .. }, _) => {
                self.note_approach(chart, before, after);
            }
            _ => {}
        }
    }

    fn note_approach(&mut self, chart: &Chart, before: &View, after: &View) {
        let mut gains = [0.0; Dish::COUNT];
        for (view, sign) in [(before, 1.0), (after, -1.0)] {
            let Some(waiter) = view.belt().waiter(before.seat()) else { return };
            for (square, dish) in view.belt().dishes() {
                gains[dish.index()] += sign * chart.fetch(waiter, 0, square);
            }
        }
        let (approach, retreat) = if after.served(before.seat()).len() == ORDER - 1 {
            (self.weights.approach_to_last_dish, self.weights.retreat_from_last_dish)
        } else {
            (self.weights.approach, self.weights.retreat)
        };
        for (_, dish) in after.belt().dishes() {
            let gain: f32 = gains[dish.index()];
            let odds = if gain > 0.0 {
                1.0 + approach * gain * gain
            } else {
                1.0 / (1.0 - retreat * gain)
            };
            self.weigh(dish, odds);
        }
    }
}
