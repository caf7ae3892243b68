//! Each seat's prospects in points, for the choices of the mousehole.

use piecepack_core::{Finite, Game, Seat, Set};
use under_the_cupboard::{Item, Rules, View};

use super::prices::Prices;
use super::standing::{Moment, Standing};
use super::weights::Weights;
use crate::extremes::most;

/// How much the leading rival matters beyond the average one, before the last round.
const FOCUS: f32 = 0.5;
/// Less than a point for the most cash that a seat can have, since cash breaks ties.
const TIE_BREAK: f32 = 1.0 / 1024.0;

/// The prospects as one seat sees them, if this round's visit brings nothing.
pub(super) struct Outlook<'a> {
    rules: &'a Rules,
    view: &'a View,
    seat: Seat,
    pub(super) prices: Prices,
    prospects: [f32; Seat::COUNT],
    /// How far the seat is ahead of its rivals.
    pub(super) lead: f32,
    /// The lead that multiplies a seat's odds by e. There is none in the last round.
    pub(super) doubt: Option<f32>,
    items_kept: f32,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(
        weights: &'static Weights,
        rules: &'a Rules,
        view: &'a View,
        guest: Seat,
        seat: Seat,
    ) -> Self {
        let (prospects, doubt, items_kept) = if view.later_rounds() == 0 {
            let mut prospects = [0.0; Seat::COUNT];
            for seat in view.seats() {
                let missed = if seat == guest { rules.options().points.hopeful } else { 0 };
                prospects[seat.index()] = (view.score(seat).total() - i32::from(missed)) as f32
                    + TIE_BREAK * f32::from(view.cash(seat));
            }
            (prospects, None, 1.0)
        } else {
            let next =
                Standing::new(rules, view, Moment::BeforeVisit).with_guest(guest).after_visit();
            let network = weights.network(next.key());
            let doubt = 1.0 / network.per_point(&next);
            (weights.ratings(&next).map(|rating| rating * doubt), Some(doubt), network.items_kept())
        };
        let prices = Prices::new(rules.options());
        let outlook = Self { rules, view, seat, prices, prospects, lead: 0.0, doubt, items_kept };
        Self { lead: outlook.lead_with(&prospects), ..outlook }
    }

    #[inline]
    fn lead_with(&self, prospects: &[f32; Seat::COUNT]) -> f32 {
        let rivals =
            (self.view.seats() - Set::of(self.seat)).iter().map(|one| prospects[one.index()]);
        let (best, sum) =
            rivals.fold((f32::MIN, 0.0), |(best, sum), one| (most(best, one), sum + one));
        let mean = sum / (self.rules.players() - 1) as f32;
        let focus = if self.doubt.is_some() { FOCUS } else { 1.0 };
        prospects[self.seat.index()] - (focus * best + (1.0 - focus) * mean)
    }

    /// What the lead would gain if `taker` took this item.
    #[inline(always)]
    pub(super) fn item_swing(&self, taker: Seat, item: Item) -> f32 {
        let mut after = self.prospects;
        after[taker.index()] += self.item_worth(taker, item);
        if let Some(loser) = self.view.item_owner(item) {
            after[loser.index()] -= self.item_worth(loser, item);
        }
        self.lead_with(&after) - self.lead
    }

    /// What `item` adds to the rest of a seat's items.
    #[inline(always)]
    fn item_worth(&self, seat: Seat, item: Item) -> f32 {
        let (held, item) = (self.view.items(seat), Set::of(item));
        let bonus = self.rules.bonus(held | item) - self.rules.bonus(held - item);
        self.items_kept * f32::from(self.rules.options().points.item + bonus)
    }
}
