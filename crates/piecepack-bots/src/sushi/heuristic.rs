//! The rule of thumb for the steps within a turn: the price of each, in turns still to go.

use choosy_sushi::{Action, Direction, Dish, Rules, Shift, Square};
use piecepack_core::{Finite, Game, Set};

use super::chart::{Chart, REACH, at};
use super::knowledge::Knowledge;
use super::needs::Needs;
use super::rival::Rival;
use super::tour::Tour;

/// How much trouble the rule of thumb takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// It prices every action that could be worth a search.
    Survey,
    /// It prices only what could be best.
    Choice,
    /// Like `Choice`, but it reads nothing into refusals.
    Haste,
    /// Like `Choice`, but it thinks of no repair.
    Lapse,
}

/// One seat's thoughts on one decision.
pub(super) struct Heuristic<'a> {
    pub(super) rules: &'a Rules,
    pub(super) chart: &'a Chart,
    pub(super) knowledge: &'a Knowledge<'a>,
    pub(super) needs: &'a Needs,
    pub(super) memory: f32,
    pub(super) care: Care,
}

impl<'a> Heuristic<'a> {
    pub(super) fn tour(&self) -> Tour<'a> {
        Tour::new(self.chart, self.knowledge.weights, self.needs, &self.knowledge.squares)
    }

    /// The tour once the dishes have been carried to other squares.
    pub(super) fn tour_after(&self, carry: impl Fn(Square) -> Square) -> Tour<'a> {
        let mut squares = self.knowledge.squares;
        self.needs
            .leads
            .iter()
            .for_each(|lead| squares[lead.index()] = carry(squares[lead.index()]));
        Tour::new(self.chart, self.knowledge.weights, self.needs, &squares)
    }

    pub(super) fn start(&self, offer: &mut dyn FnMut(Action, f32)) {
        let tour = self.tour();
        self.rules.choices(self.knowledge.view, |action| {
            if let Action::Start(square) = action {
                offer(action, tour.turns_by_looking(&self.knowledge.squares, square));
            }
        });
    }

    pub(super) fn walk(
        &self,
        waiter: Square,
        most: u8,
        may_pick: bool,
        offer: &mut dyn FnMut(Action, f32),
    ) {
        if self.needs.all().is_empty() {
            return offer(Action::Stay, 0.0);
        }
        let (tour, belt, most) = (self.tour(), self.knowledge.view.belt(), most as i8);
        let near = tour.turns_near(waiter);
        for by in -most..=most {
            let square = belt.step(waiter, by);
            let dish = belt.dish(square).filter(|_| may_pick);
            offer(walk(by), tour.on_arrival(at(&near, by), dish));
        }
    }

    pub(super) fn push(&self, most: u8, way: Direction, offer: &mut dyn FnMut(Action, f32)) {
        let Knowledge { view, weights, .. } = *self.knowledge;
        let Some(waiter) = view.belt().waiter(view.seat()) else { return };
        let mut rival = Rival::idle(waiter);
        rival.guess(self.chart, self.knowledge, self.needs, view.seat(), 1.0);
        for by in (0..=REACH.min(most as i8)).map(|distance| distance * way.sign()) {
            let waiter = view.belt().step(waiter, by);
            let safety = weights.rival_on_same_tile * rival.on_tile_of(waiter);
            offer(walk(by), safety - rival.delay(self.chart, waiter));
        }
    }

    pub(super) fn look(
        &self,
        waiter: Square,
        looked: Set<Dish>,
        offer: &mut dyn FnMut(Action, f32),
    ) {
        let Knowledge { view, weights, .. } = *self.knowledge;
        let useful = self.needs.doubtful - looked;
        for need in self.needs.all() {
            let even = 1.0 / need.count as f32;
            for dish in need.leads & useful {
                let square = self.knowledge.squares[dish.index()];
                let price = weights.look_at_near * self.chart.fetch(waiter, 0, square)
                    + weights.look_at_broad * even
                    - weights.look_at_likely * (self.needs.chance(dish) - even);
                offer(Action::Look(square), price);
            }
            // In `easy` the doubtful needs all have the same leads.
            if self.needs.in_order && need.count > 1 {
                break;
            }
        }
        if useful.is_empty() {
            // A spare look goes to a new dish, which hides the one that ended the hunt.
            for (square, dish) in view.belt().dishes().filter(|&(_, dish)| !looked.contains(dish)) {
                let is_stale = self.knowledge.recalled.contains(dish);
                offer(Action::Look(square), f32::from(is_stale));
            }
        }
    }

    /// Whether to pick up the dish on a square. Refusing one that is known to be of no use would
    /// tell the rivals something for nothing.
    pub(super) fn may_want(&self, waiter: Square) -> bool {
        let next = self.needs.next().iter();
        let worth_it = next.fold(self.needs.doubtful, |all, need| all | need.leads);
        let dish = self.knowledge.view.belt().dish(waiter);
        dish.is_some_and(|dish| worth_it.contains(dish))
    }
}

fn walk(by: i8) -> Action {
    Shift::new(by).map_or(Action::Stay, Action::Walk)
}
