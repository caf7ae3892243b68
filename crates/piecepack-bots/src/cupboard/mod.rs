//! How to play Under the Cupboard.

mod auction;
mod layout;
mod outlook;
mod paths;
mod ranking;
mod recall;
mod visit;
mod will;

use piecepack_core::{Game, Stream, Viewer};
use under_the_cupboard::{Action, Phase, Rules, State, View};

use crate::{Chances, Guide, Guided, Memory};
use outlook::Outlook;
use ranking::Best;
use visit::Visit;
use will::Contest;

/// The guide to Under the Cupboard.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct CupboardGuide;

/// How hard to think about one decision.
#[derive(Clone, Copy)]
struct Effort {
    /// How many guesses at the rivals' picks to try. With none, it picks by habit.
    guesses: u32,
    /// How many rolls of a visit to look ahead.
    rolls: u32,
}

impl Effort {
    /// For playouts, where many rough games tell more than a few good ones.
    const GLANCE: Self = Self { guesses: 0, rolls: 0 };
    /// As much as fits in a thousand games a second, with room to spare.
    const USUAL: Self = Self { guesses: 10, rolls: 2 };
}

impl Guide<Rules> for CupboardGuide {
    fn choose(
        &self,
        rules: &Rules,
        view: &View,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Option<Action> {
        decide(rules, view, memory, Effort::USUAL, stream)
    }

    fn rollout(&self, rules: &Rules, view: &View, stream: &mut Stream) -> Option<Action> {
        decide(rules, view, &Memory::PERFECT, Effort::GLANCE, stream)
    }

    fn shortlist(&self, _: &Rules, view: &View, actions: &mut Vec<Action>) {
        match view.phase() {
            Phase::Picking { .. } | Phase::Declaring { .. } => {}
            _ => actions.clear(),
        }
    }

    /// A playout stops when the will breaks, or else when the round ends. So it meets shields or
    /// dice but never both, and counting its draws is enough to pair it with another.
    fn estimate(&self, rules: &Rules, root: &View, state: &State) -> Option<Chances> {
        let view = rules.view(state, Viewer::Table);
        if root.guest().is_none() {
            view.guest().map(|guest| Outlook::new(rules, &view).chances_with_guest(guest))
        } else {
            (view.round() > root.round()).then(|| Outlook::between_rounds(rules, &view).chances())
        }
    }
}

impl Guided for Rules {
    type Guide = CupboardGuide;
}

fn decide(
    rules: &Rules,
    view: &View,
    memory: &Memory,
    effort: Effort,
    stream: &mut Stream,
) -> Option<Action> {
    let seat = view.viewer().seat().filter(|_| view.is_viewers_turn())?;
    let mut best = Best::new();
    match view.phase() {
        Phase::Stacking { disc, .. } => auction::divide(rules, view, seat, disc, &mut best),
        Phase::Bidding(sale) => return Some(auction::bid(rules, view, &sale)),
        Phase::Picking { .. } if effort.guesses == 0 => {
            return will::habit(view, seat, stream).map(Action::Honey);
        }
        Phase::Picking { .. } => {
            Contest::new(rules, view, seat, memory, stream).pick(effort.guesses, stream, &mut best);
        }
        Phase::Declaring { most, unspent, .. } => {
            let contest = Contest::new(rules, view, seat, memory, stream);
            contest.declare(most, unspent, effort.guesses.div_ceil(4), stream, &mut best);
        }
        Phase::FlippingTiles { .. } => layout::flip(view, seat, &mut best),
        Phase::PlacingPawns { .. } => layout::pawn(rules, view, seat, &mut best),
        Phase::PlacingElephants { .. } => layout::elephant(rules, view, &mut best),
        _ => Visit::new(rules, view, seat).weigh(view, effort.rolls, &mut best),
    }
    best.draw(stream)
}
