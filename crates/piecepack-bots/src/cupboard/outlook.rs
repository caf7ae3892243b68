//! What things are worth in points, and who is likely to win.
//!
//! The weights were fitted to the winners of games among `greedy` bots. Each table is indexed by
//! the number of whole rounds still to come, with three standing for any more.

use piecepack_core::{Finite, Game, Seat, Set};
use under_the_cupboard::{
    Cell, Colour, Disc, Divider, Item, LastGuest, Options, Points, Rules, View,
};

use crate::Chances;

/// The cubes that a visit brings on average, expulsions counted.
const CUBES_A_VISIT: f32 = 6.0;
/// The share of the elephants on the grid that a visit brings.
const ELEPHANTS_CAUGHT: f32 = 0.35;
/// The will of the standard game.
const USUAL_WILL: f32 = 50.0;

const MOST_AHEAD: usize = 3;

/// The share of its score that an item is worth, since it may yet be taken.
const ITEMS_KEPT: [f32; 4] = [1.0, 0.36, 0.24, 0.24];
/// What honey is worth, as a share of its score. An early lead in honey tends to grow.
const HONEY_KEPT: [f32; 4] = [1.0, 1.25, 1.41, 1.53];
/// What honey as strong as the usual will is worth, in visits, for breaking such a will.
const FORCE: [f32; 4] = [0.0, 0.05, 0.12, 0.17];
/// What the lowest disc is worth, in visits, for going first with the most shields.
const INITIATIVE: [f32; 4] = [0.0, 0.58, 0.58, 0.49];
/// What all the cash on the table is worth, as a share of a round's honey.
const CASH: [f32; 4] = [0.0, 0.38, 1.41, 2.26];
/// What it is worth to have more cash than any rival, in the same unit.
const RICHEST: [f32; 4] = [0.0, 0.14, 0.17, 0.076];
/// What that seat gains if it also divides next, since it can then load a stack for itself.
const DIVIDING: [f32; 4] = [0.0, 0.83, 0.15, 0.0];
/// The lead, as a share of the stakes, that multiplies a seat's odds by e.
const DOUBT: [f32; 4] = [0.21, 1.06, 1.32, 1.45];
/// How much the leading rival matters beyond the average one.
const FOCUS: [f32; 4] = [1.0, 0.6, 0.4, 0.3];

/// What a visit adds to the Guest's prospects, in average visits, after the items that it hands out.
const VISIT: [f32; 4] = [1.01, 0.79, 0.74, 0.7];
/// The doubt before a visit, as a share of the stakes.
const DOUBT_BEFORE_VISIT: [f32; 4] = [0.45, 1.04, 1.25, 1.47];

/// The share of a round's visit, honey and items that is taken as the unit of doubt.
const LUCK: f32 = 0.625;
/// Less than a point for the most cash that a seat can have, since cash only breaks ties.
const TIE_BREAK: f32 = 1.0 / 1024.0;

/// The worth in points of what the options put on the table.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    /// A cube of unknown colour.
    pub(super) cube: f32,
    pub(super) elephant: f32,
    /// One unit of face value.
    honey: f32,
    /// What one unit of cash scores.
    pub(super) coin: f32,
    /// How much one unit of face value helps to break the will. A weak will needs no big discs.
    force: f32,
    /// The honey that a round uses up, with a little for the visit that it may win.
    pub(super) round_of_honey: f32,
    /// An average visit before the last round.
    pub(super) visit: f32,
    /// The scale of a round's luck, about one visit under the standard points. It is never 0.
    pub(super) stakes: f32,
}

impl Prices {
    pub(super) fn new(options: &Options) -> Self {
        let points = options.points;
        let colours = Colour::COUNT as f32;
        let cube = f32::from(points.nectar) * (colours - 1.0 + f32::from(points.own_nectar_factor))
            / colours;
        let (elephant, honey) = (f32::from(points.elephant), f32::from(points.honey));
        let visit =
            CUBES_A_VISIT * cube + ELEPHANTS_CAUGHT * f32::from(options.elephants) * elephant;
        // However weak the will, somebody spends a disc.
        let face = f32::from(options.will_power.max(Disc::COUNT as u8 / 2));
        let round_of_honey = face * honey + visit / 4.0;
        let stakes = (visit + round_of_honey / 4.0 + f32::from(points.item)).max(1.0) * LUCK;
        let force = f32::from(options.will_power) / (USUAL_WILL * USUAL_WILL);
        let coin = f32::from(points.cash) / f32::from(Points::CASH_UNIT);
        Self { cube, elephant, honey, coin, force, round_of_honey, visit, stakes }
    }

    /// An average visit in this round.
    fn visit_now(&self, view: &View) -> f32 {
        let elephants = view.elephants_to_place();
        CUBES_A_VISIT * self.cube + ELEPHANTS_CAUGHT * f32::from(elephants) * self.elephant
    }

    /// A hand, with `ahead` contests of the will still to come.
    pub(super) fn hand(&self, hand: Set<Disc>, ahead: usize) -> f32 {
        let Some(lowest) = hand.first() else { return 0.0 };
        let ahead = ahead.min(MOST_AHEAD);
        let lowness = 1.0 - lowest.index() as f32 / Disc::COUNT as f32;
        let face = f32::from(Disc::total(hand));
        self.honey * HONEY_KEPT[ahead] * face
            + self.visit
                * (FORCE[ahead] * self.force * face + INITIATIVE[ahead] * lowness * lowness)
    }
}

/// The points of one cube to `seat`.
pub(super) fn cube_points(options: &Options, seat: Seat, colour: Colour) -> f32 {
    let is_own = Colour::of(seat) == Some(colour);
    f32::from(options.points.nectar * if is_own { options.points.own_nectar_factor } else { 1 })
}

/// The seat with more cash than any other, if there is one.
fn richest(view: &View) -> Option<Seat> {
    let most = view.seats().iter().map(|seat| view.cash(seat)).max()?;
    (view.seats() & Set::matching(|seat| view.cash(seat) == most)).single()
}

/// How many whole rounds follow this one, as an index of the tables.
pub(super) fn rounds_ahead(view: &View) -> usize {
    usize::from(view.later_rounds()).min(MOST_AHEAD)
}

/// Each seat's prospects, in points, leaving out any visit of this round.
pub(super) struct Outlook<'a> {
    pub(super) options: &'a Options,
    pub(super) view: &'a View,
    pub(super) prices: Prices,
    pub(super) ahead: usize,
    prospects: [f32; Seat::COUNT],
}

impl<'a> Outlook<'a> {
    pub(super) fn new(rules: &'a Rules, view: &'a View) -> Self {
        Self::looking(
            rules,
            view,
            rounds_ahead(view),
            view.guest().filter(|_| rules.options().divider == Divider::Guest),
        )
    }

    /// The outlook at the very start of a round after the first.
    pub(super) fn between_rounds(rules: &'a Rules, view: &'a View) -> Self {
        Self::looking(rules, view, (rounds_ahead(view) + 1).min(MOST_AHEAD), view.divider())
    }

    fn looking(rules: &'a Rules, view: &'a View, ahead: usize, divider: Option<Seat>) -> Self {
        let (options, prices) = (rules.options(), Prices::new(rules.options()));
        let all_cash: u16 = view.seats().iter().map(|seat| view.cash(seat)).sum();
        let to_come = options.income * (ahead * options.players) as u16;
        let coin = TIE_BREAK
            + prices.coin
            + CASH[ahead] * prices.round_of_honey / f32::from(all_cash + to_come + 1);
        let richest = richest(view);
        let mut prospects = [0.0; Seat::COUNT];
        for seat in view.seats() {
            let score = view.score(seat);
            let power = RICHEST[ahead] + if divider == Some(seat) { DIVIDING[ahead] } else { 0.0 };
            let power = if richest == Some(seat) { power } else { 0.0 };
            prospects[seat.index()] =
                (score.nectar + score.own_nectar + score.elephants + score.hopeful) as f32
                    + ITEMS_KEPT[ahead] * (score.items + score.combos) as f32
                    + prices.hand(view.hand(seat), ahead)
                    + coin * f32::from(view.cash(seat))
                    + power * prices.round_of_honey;
        }
        Self { options, view, prices, ahead, prospects }
    }

    /// How far `seat` is ahead of its rivals.
    pub(super) fn lead(&self, seat: Seat) -> f32 {
        self.lead_with(&self.prospects, seat, FOCUS[self.ahead])
    }

    fn lead_with(&self, prospects: &[f32; Seat::COUNT], seat: Seat, focus: f32) -> f32 {
        let rivals = (self.view.seats() - Set::of(seat)).iter().map(|one| prospects[one.index()]);
        let (most, sum) =
            rivals.fold((f32::MIN, 0.0), |(most, sum), one| (most.max(one), sum + one));
        let mean = sum / (self.options.players - 1) as f32;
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
        self.lead_with(&after, seat, FOCUS[self.ahead]) - self.lead(seat)
    }

    /// What `item` adds to the rest of a seat's items.
    fn item_worth(&self, seat: Seat, item: Item) -> f32 {
        let held = self.view.items(seat) | Set::of(item);
        let combos = self.options.combos.iter();
        let made = combos.filter(|combo| combo.items.contains(&item) && combo.is_met_by(held));
        let bonus: u16 = made.map(|combo| combo.bonus).sum();
        ITEMS_KEPT[self.ahead] * f32::from(self.options.points.item + bonus)
    }

    /// What this round's visit is worth to its Guest, less what it would get as a Hopeful.
    pub(super) fn visit(&self) -> f32 {
        let rests = self.options.last_guest == LastGuest::Rests && self.ahead > 0;
        let missed = if rests {
            VISIT[self.ahead - 1] * self.prices.visit / self.options.players as f32
        } else {
            0.0
        };
        VISIT[self.ahead] * self.prices.visit_now(self.view)
            - f32::from(self.options.points.hopeful)
            - missed
    }

    /// What each seat would gain, as the Guest, by dividing the next round's honey.
    pub(super) fn dividing(&self) -> [f32; Seat::COUNT] {
        let (richest, gain) =
            (richest(self.view), DIVIDING[self.ahead] * self.prices.round_of_honey);
        let richest = richest.filter(|_| self.options.divider == Divider::Guest);
        Seat::ALL.map(|seat| if richest == Some(seat) { gain } else { 0.0 })
    }

    /// The lead that multiplies a seat's odds by e.
    pub(super) fn doubt(&self) -> f32 {
        DOUBT[self.ahead] * self.prices.stakes
    }

    /// The chances, if nobody gains by a visit in this round.
    pub(super) fn chances(&self) -> Chances {
        self.shares(self.view.seats(), self.doubt())
    }

    /// How much each rival of `seat` is to be feared. The shares add up to 1.
    pub(super) fn threats(&self, seat: Seat) -> Chances {
        self.shares(self.view.seats() - Set::of(seat), self.doubt() + self.prices.stakes)
    }

    /// The chances, when `guest` has just broken the will.
    pub(super) fn chances_with_guest(mut self, guest: Seat) -> Chances {
        self.prospects[guest.index()] += self.visit();
        let doubt = DOUBT_BEFORE_VISIT[self.ahead] * self.prices.stakes;
        let wins = self.shares(self.view.seats(), doubt)[guest.index()];
        // The visit's luck does little to the order of the Hopefuls.
        let hopefuls = self.shares(self.view.seats() - Set::of(guest), self.doubt());
        let mut chances = hopefuls.map(|share| share * (1.0 - wins));
        chances[guest.index()] = wins;
        chances
    }

    /// One win, shared among `seats` by their prospects.
    fn shares(&self, seats: Set<Seat>, doubt: f32) -> Chances {
        let most = seats.iter().map(|seat| self.prospects[seat.index()]).fold(f32::MIN, f32::max);
        let mut odds = [0.0; Seat::COUNT];
        for seat in seats {
            odds[seat.index()] = decay((most - self.prospects[seat.index()]) / doubt);
        }
        let total: f32 = odds.iter().sum();
        odds.map(|one| one / total)
    }
}

/// About `exp(-x)` for `x` of 0 or more, by operations that round the same on every platform.
fn decay(x: f32) -> f32 {
    let root = 1.0 / (1.0 + x / 4.0 + x * x / 32.0);
    (root * root) * (root * root)
}
