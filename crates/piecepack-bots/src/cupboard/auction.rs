//! Dividing the honey, and bidding for it.

use piecepack_core::{Finite, Game, Seat, Set};
use under_the_cupboard::{Action, Auction, Disc, FirstBidder, Rules, Stack, View};

use super::outlook::{Prices, rounds_ahead};
use super::ranking::Ranking;

/// What a disc weighs beyond its face value, since any disc buys a place in a set.
const DISC_WEIGHT: f32 = 3.0;
/// How far a rich divider loads the first stack for each share of its cash that nobody can match,
/// by the rounds to come. In the last round any lead is enough to take everything.
const GREED: [f32; 4] = [1e6, 15.0, 2.0, 0.0];

/// What a whole purse may yet buy, in rounds of honey, by the rounds to come.
const THRIFT: [f32; 4] = [0.0, 0.3, 0.7, 0.32];
/// How much each further point of gain dampens the price, by the rounds to come.
const SATIETY: [f32; 4] = [1.0, 0.0, 0.0, 0.3];
/// How surely the later stacks go in order of wealth, by the rounds to come.
const PECKING_ORDER: [f32; 4] = [1.0, 1.0, 0.77, 0.0];
/// A bid goes this share of the way to the bidder's limit, so that a sale takes few turns.
const STRIDE: f32 = 0.25;
/// The least raise is the starting cash divided by this.
const RAISES: u16 = 25;

/// Each disc goes on the lightest stack, unless the divider can outbid everyone for a heavy one.
pub(super) fn divide(
    rules: &Rules,
    view: &View,
    seat: Seat,
    disc: Disc,
    ranking: &mut impl Ranking,
) {
    let to_beat = most_cash(view, rules.seats() - Set::of(seat));
    // Whoever bids first needs only as much cash as the richest rival.
    let spare = (view.cash(seat) + u16::from(opens(rules, view, seat))).saturating_sub(to_beat);
    let prices = Prices::new(rules.options());
    let greed = match rounds_ahead(view) {
        _ if prices.coin * f32::from(to_beat) > prices.round_of_honey => 0.0,
        _ if view.round() == 1 && spare > 0 => GREED[0],
        ahead => GREED[ahead],
    };
    let tilt = greed * f32::from(spare) / f32::from(view.cash(seat).max(1));
    for (stack, discs) in view.stacks().filter(|&(stack, _)| view.open_stacks().contains(stack)) {
        let discs = discs | Set::of(disc);
        let weight = f32::from(Disc::total(discs)) + DISC_WEIGHT * discs.len() as f32;
        let share = if stack.index() == 0 { 1.0 + tilt } else { 1.0 };
        ranking.offer(Action::Stack(disc, stack), -weight / share);
    }
}

pub(super) fn bid(rules: &Rules, view: &View, sale: &Auction) -> Action {
    let least = sale.least_bid();
    let Some(limit) = limit(rules, view, sale).filter(|&limit| limit >= least) else {
        return Action::Pass;
    };
    let is_cornering = opens(rules, view, sale.seat)
        && view.stacks().all(|(stack, discs)| stack == sale.stack || discs.is_empty());
    let is_cash_spare = rounds_ahead(view) == 0 && rules.options().points.cash == 0;
    let stride = if is_cash_spare || is_cornering { 1.0 } else { STRIDE };
    let raise = (stride * f32::from(limit - least)) as u16;
    let least_raise = if sale.high.is_some() { rules.options().cash / RAISES } else { 0 };
    let amount = least + raise.max(least_raise.saturating_sub(1));
    Action::Bid(amount.min(limit).min(knockout(view, sale)))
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
    most_cash(view, sale.bidders - Set::of(sale.seat)).max(sale.least_bid())
}

/// The most to pay, or `None` if waiting is better than having this stack for nothing.
fn limit(rules: &Rules, view: &View, sale: &Auction) -> Option<u16> {
    let (prices, ahead) = (Prices::new(rules.options()), rounds_ahead(view));
    let (hand, cash) = (view.hand(sale.seat), view.cash(sale.seat));
    let contests = ahead + usize::from(view.resting() != Some(sale.seat));
    let worth = |discs| prices.hand(hand | discs, contests) - prices.hand(hand, contests);
    let mut later = [0.0; Stack::COUNT];
    for (stack, discs) in view.stacks().filter(|&(stack, _)| stack != sale.stack) {
        later[stack.index()] = worth(discs);
    }
    later.sort_unstable_by(|a, b| b.total_cmp(a));

    // If this seat passes, one rival is taken out of the later sales, unless none is left to bid.
    let others = sale.bidders - Set::of(sale.seat);
    let buyer = sale.high.map(|high| high.seat).or(others.iter().min_by_key(|&one| view.cash(one)));
    let rivals = view.seats() - sale.buyers - Set::of(sale.seat) - buyer.into_iter().collect();
    let richer = rivals.iter().filter(|&rival| view.cash(rival) >= cash).count();
    let mean = later[..=rivals.len()].iter().sum::<f32>() / (rivals.len() + 1) as f32;
    let fallback = PECKING_ORDER[ahead] * later[richer] + (1.0 - PECKING_ORDER[ahead]) * mean;

    let gain = worth(view.stack(sale.stack)) - fallback;
    if gain <= 0.0 {
        return (gain == 0.0).then_some(0);
    }
    // Cash is worth only what it can outbid, so a poor seat spends more of what it has.
    let purse = cash.max(cash.midpoint(most_cash(view, view.seats() - Set::of(sale.seat))));
    // Income makes today's cash a smaller part of all that the seat will have to spend.
    let to_come = rules.options().income * u16::from(view.later_rounds());
    let thrift = THRIFT[ahead] * (f32::from(purse + 1) / f32::from(purse + to_come + 1));
    let share = gain / (SATIETY[ahead] * gain + thrift * prices.round_of_honey);
    let limit = f32::from(purse) * share;
    // Cash that scores is never paid for less than it would bring.
    let limit = match ahead {
        0 => limit.min(gain / prices.coin),
        _ => limit / (1.0 + limit * prices.coin / gain),
    };
    Some((limit as u16).min(cash))
}

/// Whether `seat` divides and then bids first.
fn opens(rules: &Rules, view: &View, seat: Seat) -> bool {
    rules.options().first_bidder == FirstBidder::Divider && view.divider() == Some(seat)
}

fn most_cash(view: &View, seats: Set<Seat>) -> u16 {
    seats.iter().map(|seat| view.cash(seat)).max().unwrap_or(0)
}
