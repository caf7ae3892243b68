//! The mistakes that a person makes: each is near to what was meant, and none throws a gift away.

use piecepack_core::{Finite, Set, Stream};
use under_the_cupboard::{Action, Disc, Phase, View};

/// A neighbour of the choice that was `meant`, where a choice is a matter of judgement.
pub(super) fn near(meant: Action, view: &View, stream: &mut Stream) -> Action {
    match (meant, view.phase()) {
        // It loses its nerve over a high price, but only to a rival who has bid.
        (Action::Bid(_), Phase::Bidding(sale)) if sale.high.is_some() => {
            let share = f64::from(sale.least_bid()) / f64::from(view.cash(sale.seat).max(1));
            if stream.happens(share / 2.0) { Action::Pass } else { meant }
        }
        (Action::Honey(disc), _) => {
            let hand = view.viewer().seat().map_or(Set::EMPTY, |seat| view.hand(seat));
            let lower = hand & Set::<Disc>::first_n(disc.index());
            let others = lower.last().into_iter().chain((hand - lower - Set::of(disc)).first());
            others
                .collect::<Set<_>>()
                .draw(|count| stream.below(count))
                .map_or(meant, Action::Honey)
        }
        (Action::Shields(count), Phase::Declaring { most, .. }) => {
            Action::Shields((count + stream.below(3) as u8).saturating_sub(1).min(most))
        }
        _ => meant,
    }
}
