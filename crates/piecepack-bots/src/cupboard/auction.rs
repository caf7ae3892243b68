//! Dividing the honey, and bidding for it.
//!
//! Each choice is followed to the end of the auction, where the networks give the seat's chance.

use std::cmp::Reverse;

use piecepack_core::{Finite, Game, Seat, Set, Stream};
use under_the_cupboard::{Action, Auction, Disc, FirstBidder, Options, Rules, Stack, Stacks, View};

use super::network::chances;
use super::standing::{Moment, Standing};
use super::weights::Weights;

/// What a disc weighs beyond its face value, since any disc buys a place in a set.
const DISC_WEIGHT: u16 = 3;
/// For each round still to come, the extra weight for which a seat would give all its cash. If
/// early stacks were thought dear, a seat would not mind the few coins that lose it the last auction.
const WORTH_A_PURSE: f32 = 400.0;
/// Stacks whose weights are this near are rated alike, and so are chances that differ by this share.
const ALIKE_WEIGHTS: u16 = 2;
const ALIKE_CHANCES: f32 = 0.02;
/// A raise adds up to half of the bid, and this share of the purse. So it does not hang on one coin.
const PURSE_A_RAISE: f32 = 0.04;

type Piles = [Set<Disc>; Stack::COUNT];

/// A way to divide.
#[derive(Clone, Copy)]
struct Plan {
    /// How many stacks get honey, if the rules let the others stay empty.
    stacks: usize,
    /// How many times as heavy as the others the first is to be.
    tilt: u16,
}

/// One seat's thoughts on an auction.
pub(super) struct Market<'a> {
    weights: &'static Weights,
    view: &'a View,
    seat: Seat,
    rules: &'a Rules,
    piles: Piles,
    /// The seats that play, the richest first, and of equals the one that bids first.
    by_wealth: [Seat; Seat::COUNT],
}

impl<'a> Market<'a> {
    pub(super) fn new(
        weights: &'static Weights,
        rules: &'a Rules,
        view: &'a View,
        seat: Seat,
    ) -> Self {
        Self {
            weights,
            view,
            seat,
            rules,
            piles: Stack::ALL.map(|stack| view.stack(stack)),
            by_wealth: by_wealth(rules, view),
        }
    }

    /// The best of a few plans. A divider who is richer than some rivals can leave them no stack,
    /// and one who can outbid everyone can make a heavy one.
    pub(super) fn divide(&self, disc: Disc, stream: &mut Stream) -> Action {
        let players = self.rules.players();
        let richer = self.by_wealth.iter().take_while(|&&seat| seat != self.seat).count();
        let plans = [(players, 1), (richer + 1, 1), (players, 2)]
            .map(|(stacks, tilt)| Plan { stacks, tilt });
        let plans = &plans[..if richer == 0 { 3 } else { 2 }];
        let stack = |plan| self.stack_for(&self.piles, disc, plan);
        let usual = stack(plans[0]);
        if plans[1..].iter().all(|&plan| stack(plan) == usual) {
            return Action::Stack(disc, usual);
        }
        let standing = self.standing();
        let chance = |plan| {
            let mut piles = self.piles;
            for disc in self.view.discard().iter().rev() {
                piles[self.stack_for(&piles, disc, plan).index()].insert(disc);
            }
            self.chance_after(standing, piles, self.view.seats())
        };
        let chances = plans.iter().map(|&plan| chance(plan)).enumerate();
        let stack = match chances.min_by(|a, b| b.1.total_cmp(&a.1)) {
            Some((best @ 1.., _)) => stack(plans[best]),
            _ => {
                let load = |stack: Stack| weight(self.piles[stack.index()]);
                let alike = Set::matching(|stack| load(stack) <= load(usual) + ALIKE_WEIGHTS);
                (alike & self.view.open_stacks()).draw(|count| stream.below(count)).unwrap_or(usual)
            }
        };
        Action::Stack(disc, stack)
    }

    fn stack_for(&self, piles: &Piles, disc: Disc, plan: Plan) -> Stack {
        let options = self.rules.options();
        let load = |stack: &Stack| {
            let (pile, is_first) = (piles[stack.index()], stack.index() == 0);
            let size = if options.stacks == Stacks::Even { pile.len() } else { 0 };
            let weight = weight(pile | Set::of(disc)) * if is_first { 1 } else { plan.tilt };
            (size, stack.index() >= plan.stacks, weight)
        };
        Stack::ALL.into_iter().take(options.players).min_by_key(load).unwrap_or(Stack::ALL[0])
    }

    /// The boldest of a few bids at which buying the stack beats letting it go.
    pub(super) fn bid(&self, sale: &Auction, stream: &mut Stream) -> Action {
        let (least, cash) = (sale.least_bid(), self.view.cash(self.seat));
        if least > spendable(self.rules, cash) {
            return Action::Pass;
        }
        let (standing, rivals) = (self.standing(), sale.bidders - Set::of(self.seat));
        // Equal purses go by the order of bidding, since a seat's number must not matter.
        let rivals = self.by_wealth.into_iter().filter(|&one| rivals.contains(one));
        let buyer =
            sale.high.map(|high| high.seat).or(rivals.min_by_key(|&one| self.view.cash(one)));
        let passing = self.chance_after_sale(standing, sale, buyer, least.saturating_sub(1));
        let passing = passing * (1.0 + ALIKE_CHANCES * (2.0 * fraction(stream) - 1.0));
        let is_worth =
            |price| self.chance_after_sale(standing, sale, Some(self.seat), price) >= passing;
        let is_last_chance = self.piles.iter().filter(|pile| !pile.is_empty()).count() == 1;
        if !(is_last_chance && least == 0 || is_worth(least)) {
            return Action::Pass;
        }
        // Large raises keep a sale short. Between equal purses the first to bid it all wins.
        let widest = f32::from(least) / 2.0 + PURSE_A_RAISE * f32::from(cash) + 1.0;
        let (raise, knockout) =
            (least + (fraction(stream) * widest) as u16, knockout(self.view, sale));
        let is_spare = standing.later == 0 && self.rules.options().points.cash == 0;
        let is_urgent = is_spare || 2 * raise > knockout || (knockout == cash && is_last_chance);
        let bolder = is_urgent.then_some(knockout).into_iter().chain([raise.min(knockout)]);
        let bolder = bolder
            .map(|bid| bid.min(spendable(self.rules, cash)))
            .find(|&bid| bid > least && is_worth(bid));
        Action::Bid(bolder.unwrap_or(least))
    }

    fn standing(&self) -> Standing {
        Standing::new(self.rules, self.view, Moment::BeforeSets)
    }

    fn chance_after_sale(
        &self,
        mut standing: Standing,
        sale: &Auction,
        buyer: Option<Seat>,
        price: u16,
    ) -> f32 {
        let mut piles = self.piles;
        let discs = std::mem::take(&mut piles[sale.stack.index()]);
        if let Some(buyer) = buyer {
            sell(&mut standing, buyer, discs, price);
        }
        self.chance_after(
            standing,
            piles,
            self.view.seats() - sale.buyers - buyer.into_iter().collect(),
        )
    }

    /// The chance once the heaviest pile has gone to the richest of `buyers`, and so on down. Each
    /// pays a share of the next one's cash, by how much better its pile is than the next.
    fn chance_after(&self, mut standing: Standing, piles: Piles, buyers: Set<Seat>) -> f32 {
        let mut piles = piles.map(|pile| (weight(pile), pile));
        piles.sort_unstable_by_key(|&(weight, _)| Reverse(weight));
        let prices = standing.prices;
        let mut buyers = self.by_wealth[..standing.terms.players]
            .iter()
            .filter(|&&seat| buyers.contains(seat))
            .peekable();
        for (place, &(weight, pile)) in piles.iter().enumerate() {
            let Some(&buyer) = buyers.next() else { break };
            let gap = f32::from(weight - piles.get(place + 1).map_or(0, |next| next.0));
            let purse = f32::from(buyers.peek().map_or(0, |&&next| self.view.cash(next)));
            let dearness = WORTH_A_PURSE * f32::from(standing.later)
                + purse * prices.coin / prices.honey.max(1.0);
            sell(&mut standing, buyer, pile, (purse * gap / dearness.max(gap).max(1.0)) as u16);
        }
        chances(&self.weights.ratings(&standing)[..standing.terms.players])[self.seat.index()]
    }
}

#[inline(always)]
fn by_wealth(rules: &Rules, view: &View) -> [Seat; Seat::COUNT] {
    let (players, divider) = (rules.players(), view.divider().unwrap_or(Seat::FIRST));
    let opener = match rules.options().first_bidder {
        FirstBidder::Divider => divider,
        _ => divider.left(players),
    };
    let mut order = [opener; Seat::COUNT];
    (1..players).for_each(|place| order[place] = order[place - 1].left(players));
    order[..players].sort_by_key(|&seat| Reverse(view.cash(seat)));
    order
}

fn sell(standing: &mut Standing, buyer: Seat, discs: Set<Disc>, price: u16) {
    let means = &mut standing.means[buyer.index()];
    means.set_hand(means.hand | discs);
    means.cash -= price;
}

/// From 0 up to 1.
fn fraction(stream: &mut Stream) -> f32 {
    stream.below(1024) as f32 / 1024.0
}

/// How much of its cash a seat may spend: none if honey can bring no points, since cash breaks ties.
fn spendable(rules: &Rules, cash: u16) -> u16 {
    let Options { points, combos, .. } = rules.options();
    let scores = [points.nectar, points.elephant, points.item, points.honey, points.hopeful];
    if scores == [0; 5] && combos.iter().all(|combo| combo.bonus == 0) { 0 } else { cash }
}

fn weight(discs: Set<Disc>) -> u16 {
    Disc::total(discs) + DISC_WEIGHT * discs.len() as u16
}

/// The answers that differ in kind: to pass, the least bid, a firm one, and one that ends the sale.
pub(super) fn worth_searching(view: &View, sale: &Auction) -> Vec<Action> {
    let (least, most) = (sale.least_bid(), knockout(view, sale).min(view.cash(sale.seat)));
    let firm = least + most.saturating_sub(least) / 4;
    let bids = [least, firm, most].into_iter().filter(|bid| view.bids().contains(bid));
    std::iter::once(Action::Pass).chain(bids.map(Action::Bid)).collect()
}

/// The lowest bid that nobody can top.
fn knockout(view: &View, sale: &Auction) -> u16 {
    let rivals = (sale.bidders - Set::of(sale.seat)).iter().map(|seat| view.cash(seat));
    rivals.fold(sale.least_bid(), u16::max)
}
