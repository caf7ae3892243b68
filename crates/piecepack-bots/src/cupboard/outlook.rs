//! Each seat's prospects in points, for the choices of the mousehole.

use piecepack_core::{Finite, Game, Seat, Set};
use under_the_cupboard::{Cell, Colour, Item, Options, Rules, View};

use super::prices::Prices;
use super::standing::{Moment, Standing};
use super::weights::Weights;

/// How much the leading rival matters beyond the average one, before the last round.
const FOCUS: f32 = 0.5;
/// Less than a point for the most cash that a seat can have, since cash breaks ties.
const TIE_BREAK: f32 = 1.0 / 1024.0;

/// Each seat's prospects, if this round's visit brings nothing.
pub(super) struct Outlook<'a> {
    options: &'a Options,
    view: &'a View,
    pub(super) prices: Prices,
    prospects: [f32; Seat::COUNT],
    /// The lead that multiplies a seat's odds by e. There is none in the last round.
    pub(super) doubt: Option<f32>,
    items_kept: f32,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(weights: &Weights, rules: &'a Rules, view: &'a View, guest: Seat) -> Self {
        let standing = Standing::new(rules, view, Moment::BeforeVisit).with_guest(guest);
        let (options, prices) = (rules.options(), standing.prices);
        if standing.later == 0 {
            let prospects = Seat::ALL.map(|seat| {
                let missed = if seat == guest { options.points.hopeful } else { 0 };
                (view.score(seat).total() - i32::from(missed)) as f32
                    + TIE_BREAK * f32::from(view.cash(seat))
            });
            return Self { options, view, prices, prospects, doubt: None, items_kept: 1.0 };
        }
        let next = standing.after_visit();
        let network = weights.network(next.key());
        let doubt = 1.0 / network.per_point(&next);
        let prospects = weights.judge(&next).ratings(&next).map(|rating| rating * doubt);
        Self {
            options,
            view,
            prices,
            prospects,
            doubt: Some(doubt),
            items_kept: network.items_kept(),
        }
    }

    /// How far `seat` is ahead of its rivals.
    pub(super) fn lead(&self, seat: Seat) -> f32 {
        self.lead_with(&self.prospects, seat)
    }

    fn lead_with(&self, prospects: &[f32; Seat::COUNT], seat: Seat) -> f32 {
        let rivals = (self.view.seats() - Set::of(seat)).iter().map(|one| prospects[one.index()]);
        let (most, sum) =
            rivals.fold((f32::MIN, 0.0), |(most, sum), one| (most.max(one), sum + one));
        let mean = sum / (self.options.players - 1) as f32;
        let focus = if self.doubt.is_some() { FOCUS } else { 1.0 };
        prospects[seat.index()] - (focus * most + (1.0 - focus) * mean)
    }

    /// What `seat`'s lead would gain if the Guest landed on a pawn of `taker` on this cell.
    pub(super) fn item_swing(&self, seat: Seat, taker: Seat, cell: Cell) -> f32 {
        let Some(item) = self.view.grid().cube(cell).map(Colour::item) else { return 0.0 };
        let mut after = self.prospects;
        after[taker.index()] += self.item_worth(taker, item);
        if let Some(loser) = self.view.item_owner(item) {
            after[loser.index()] -= self.item_worth(loser, item);
        }
        self.lead_with(&after, seat) - self.lead(seat)
    }

    /// What `item` adds to the rest of a seat's items.
    fn item_worth(&self, seat: Seat, item: Item) -> f32 {
        let held = self.view.items(seat) | Set::of(item);
        let combos = self.options.combos.iter();
        let made = combos.filter(|combo| combo.items.contains(&item) && combo.is_met_by(held));
        let bonus: u16 = made.map(|combo| combo.bonus).sum();
        self.items_kept * f32::from(self.options.points.item + bonus)
    }
}
