//! Bidding by a budget, with no network: the panel's second opinion on the auction.

use piecepack_core::{Game, Set, Stream};
use under_the_cupboard::{Action, Auction, Disc, Rules, View};

use super::auction::{fraction, knockout, spendable, weight};

/// For each round still to come, the extra weight for which it would give all its cash.
const WORTH_A_PURSE: f32 = 20.0;

/// It pays for how much heavier a stack is than the one that it could expect to get later.
pub(super) fn bid(rules: &Rules, view: &View, sale: &Auction, stream: &mut Stream) -> Action {
    let (least, cash) = (sale.least_bid(), spendable(rules, view.cash(sale.seat)));
    let later = view.stacks().filter(|&(stack, _)| stack != sale.stack).map(|(_, discs)| discs);
    let later = later.fold(Set::<Disc>::EMPTY, |all, discs| all | discs);
    let rivals = (view.seats() - sale.buyers).len() - 1;
    let (own, other) = (weight(view.stack(sale.stack)), weight(later) / rivals.max(1) as u16);
    let gain = f32::from(own) - f32::from(other);

    // Each round to come has a claim on the purse, and so have the points that cash scores.
    let options = rules.options();
    let (rounds, purse) = (f32::from(view.later_rounds()), f32::from(cash));
    let kept = purse / (purse + f32::from(options.income) + 1.0);
    let dearness = WORTH_A_PURSE * rounds * kept + purse * f32::from(options.points.cash) / 10.0;
    let mood = 0.7 + 0.6 * fraction(stream);
    let limit = (purse * (mood * gain / dearness.max(1.0)).min(1.0)) as u16;
    if least > limit || gain < 0.0 && rivals > 0 {
        return Action::Pass;
    }
    let most = limit.min(knockout(view, sale));
    let step = if dearness == 0.0 {
        most - least
    } else {
        stream.below(u32::from(most - least) / 2 + 1) as u16
    };
    Action::Bid(least + step)
}
