//! The rule of thumb for the steps within a turn: the price of each, in turns still to go.

use choosy_sushi::{Action, Direction, Dish, Rules, Shift, Square};
use piecepack_core::{Finite, Game, Seat, Set};

use super::chart::{Chart, REACH};
use super::knowledge::Knowledge;
use super::needs::Needs;
use super::rival::Rival;
use super::tour::Tour;

/// How much a look prefers a dish that is likelier than the others of its suit.
const LOOK_LIKELY: f32 = 2.0;
/// How much a look prefers a suit with many leads. Those with few can be settled by picking.
const LOOK_BROAD: f32 = 2.0;
/// How much a look prefers a near dish, which could be taken soonest.
const LOOK_NEAR: f32 = 0.3;

/// How much trouble the rule of thumb takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// It prices every action that could be worth a search.
    Survey,
    /// It prices only what could be best.
    Choice,
    /// Like `Choice`, but it reads nothing into refusals.
    Haste,
}

/// One seat's thoughts on one decision.
pub(super) struct Heuristic<'a> {
    pub(super) rules: &'a Rules,
    pub(super) chart: &'a Chart,
    pub(super) knowledge: Knowledge<'a>,
    pub(super) needs: Needs,
    pub(super) memory: f32,
    pub(super) care: Care,
}

impl<'a> Heuristic<'a> {
    pub(super) fn tour(&self) -> Tour<'a> {
        Tour::new(self.chart, &self.needs, &self.knowledge.squares)
    }

    pub(super) fn rival(&self, seat: Seat, share: f32) -> Option<Rival> {
        Rival::new(self.chart, &self.knowledge, &self.needs, seat, share)
    }

    pub(super) fn start(&self, offer: &mut dyn FnMut(Action, f32)) {
        let tour = self.tour();
        self.rules.choices(self.knowledge.view, |action| {
            if let Action::Start(square) = action {
                offer(action, tour.turns_by_looking(&self.needs, &self.knowledge.squares, square));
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
        for by in -most..=most {
            let square = belt.step(waiter, by);
            let dish = belt.dish(square).filter(|_| may_pick);
            offer(walk(by), tour.turns_on_arrival(&self.needs, square, dish));
        }
    }

    pub(super) fn push(&self, most: u8, way: Direction, offer: &mut dyn FnMut(Action, f32)) {
        let view = self.knowledge.view;
        let Some(rival) = self.rival(view.seat(), 1.0) else { return };
        for by in (0..=REACH.min(most as i8)).map(|distance| distance * way.sign()) {
            let waiter = view.belt().step(rival.waiter, by);
            offer(
                walk(by),
                -rival.delay(self.chart, rival.dishes, waiter, &self.knowledge.squares),
            );
        }
    }

    pub(super) fn look(
        &self,
        waiter: Square,
        looked: Set<Dish>,
        offer: &mut dyn FnMut(Action, f32),
    ) {
        let view = self.knowledge.view;
        let useful = self.needs.doubtful - looked;
        for need in self.needs.all() {
            let even = 1.0 / need.count as f32;
            for dish in need.leads & useful {
                let square = self.knowledge.squares[dish.index()];
                let price = LOOK_NEAR * self.chart.fetch(waiter, 0, square) + LOOK_BROAD * even
                    - LOOK_LIKELY * (self.needs.chance(dish) - even);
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

    /// Any other dish is skipped, since refusing it would tell the rivals something for nothing.
    pub(super) fn pick_up(&self, waiter: Square) -> Action {
        let next = self.needs.next().iter();
        let worth_it = next.fold(self.needs.doubtful, |all, need| all | need.leads);
        let dish = self.knowledge.view.belt().dish(waiter);
        if dish.is_some_and(|dish| worth_it.contains(dish)) { Action::Pick } else { Action::Skip }
    }
}

fn walk(by: i8) -> Action {
    Shift::new(by).map_or(Action::Stay, Action::Walk)
}
