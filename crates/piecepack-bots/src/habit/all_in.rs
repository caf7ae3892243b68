//! Under the Cupboard's own habit: the divider takes all the honey.

use piecepack_core::{Finite, Set};
use under_the_cupboard::{Action, Phase, Rules, Stack};

use crate::{Decision, OwnHabit};

pub(crate) fn habit() -> OwnHabit<Rules> {
    let text = "takes all the honey as divider (one stack, and a bid of all its cash, when no \
                rival has more)";
    OwnHabit::new("all-in", text, choose)
}

fn choose(decision: &Decision<'_, Rules>) -> Option<Action> {
    let (view, seat) = (decision.view(), decision.seat());
    let cash = view.cash(seat);
    let has_richer = (view.seats() - Set::of(seat)).iter().any(|rival| view.cash(rival) > cash);
    let stack = Stack::from_index(0).filter(|_| view.divider() == Some(seat) && !has_richer)?;
    let action = match view.phase() {
        Phase::Stacking { disc, .. } => Action::Stack(disc, stack),
        Phase::Bidding(sale) if sale.stack == stack => Action::Bid(cash),
        _ => return None,
    };
    decision.check(action).is_ok().then_some(action)
}
