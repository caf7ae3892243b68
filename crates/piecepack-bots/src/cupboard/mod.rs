//! How to play Under the Cupboard.

mod auction;
mod layout;
mod outlook;
mod paths;
mod ranking;
mod recall;
mod visit;
mod will;

use piecepack_core::{Game, Seat, Stream, Viewer};
use under_the_cupboard::{Action, Disc, Phase, Rules, State, View};

use crate::{Chances, Guide, Guided, Memory, OwnHabit};
use outlook::Outlook;
use ranking::{Best, Ranked};
use visit::Visit;
use will::Contest;

/// The guide to Under the Cupboard.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct CupboardGuide;

/// How hard to think about one decision.
#[derive(Clone, Copy)]
struct Effort {
    /// How many guesses at the rivals' picks to try.
    guesses: u32,
    /// How many pairs of those guesses credit the rivals with thought.
    shrewd: u32,
    /// How many rolls of a visit to look ahead.
    rolls: u32,
}

impl Effort {
    /// For playouts, where many rough games tell more than a few good ones.
    const GLANCE: Self = Self { guesses: 2, shrewd: 0, rolls: 0 };
    /// As much as fits in a thousand games a second, with room to spare.
    const USUAL: Self = Self { guesses: 8, shrewd: 2, rolls: 2 };
    /// For the choice that a search starts from.
    const DEEP: Self = Self { guesses: 60, shrewd: 20, rolls: 6 };
}

/// How many of the Guest's choices a search compares. Any others are clearly worse.
const GUEST_CHOICES: usize = 3;

impl Guide<Rules> for CupboardGuide {
    const ITERATIONS: u32 = 5000;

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

    fn ponder(&self, rules: &Rules, view: &View, stream: &mut Stream) -> Option<Action> {
        decide(rules, view, &Memory::PERFECT, Effort::DEEP, stream)
    }

    fn shortlist(&self, rules: &Rules, view: &View, actions: &mut Vec<Action>) {
        match view.phase() {
            Phase::Picking { .. } | Phase::Declaring { .. } => {}
            Phase::Bidding(sale) => *actions = auction::worth_searching(view, &sale),
            Phase::Starting { .. } | Phase::Moving { .. } | Phase::LeavingOrStaying { .. } => {
                let mut ranked = Ranked::default();
                if let Some(guest) = view.guest() {
                    Visit::new(rules, view, guest).weigh(view, Effort::USUAL.rolls, &mut ranked);
                }
                *actions = ranked.top(GUEST_CHOICES);
            }
            // One disc, tile, pawn or elephant changes too little for playouts to tell.
            _ => actions.clear(),
        }
    }

    /// A hidden pick is one that its seat would make in a playout.
    fn imagine(&self, rules: &Rules, view: &View, stream: &mut Stream) -> State {
        view.suppose(|seat| pick(rules, view, seat, &Memory::PERFECT, Effort::GLANCE, stream))
    }

    /// A node would fix a rival's secret pick, which the search would then answer as if it were known.
    fn branches(&self, _: &Rules, view: &View) -> bool {
        matches!(view.phase(), Phase::Declaring { .. })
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

    fn round_of(&self, view: &View) -> Option<u32> {
        Some(view.round().into())
    }

    fn own_habits(&self) -> Vec<OwnHabit<Self>> {
        vec![crate::habit::all_in::habit()]
    }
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
        Phase::Picking { .. } => {
            return pick(rules, view, seat, memory, effort, stream).map(Action::Honey);
        }
        Phase::Declaring { most, unspent, .. } => {
            let outlook = Outlook::new(rules, view);
            let contest = Contest::new(&outlook, seat, memory, stream);
            contest.declare(most, unspent, effort.guesses.div_ceil(4), stream, &mut best);
        }
        Phase::FlippingTiles { .. } => layout::flip(view, seat, &mut best),
        Phase::PlacingPawns { .. } => layout::pawn(rules, view, seat, &mut best),
        Phase::PlacingElephants { .. } => layout::elephant(rules, view, &mut best),
        _ => Visit::new(rules, view, seat).weigh(view, effort.rolls, &mut best),
    }
    best.draw(stream)
}

/// The pick of any seat that holds honey. It rests on nothing secret.
fn pick(
    rules: &Rules,
    view: &View,
    seat: Seat,
    memory: &Memory,
    effort: Effort,
    stream: &mut Stream,
) -> Option<Disc> {
    let outlook = Outlook::new(rules, view);
    Contest::new(&outlook, seat, memory, stream).pick(effort.guesses, effort.shrewd, stream)
}
