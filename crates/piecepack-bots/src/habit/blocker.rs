//! Choosy Sushi's own habit: the patient blocker.
//!
//! While a rival could reach the last dish that it needs, the blocker spends its turn on a repair
//! that parts them. It races only in the turns that this leaves.

use choosy_sushi::{Action, Belt, Direction, Dish, Phase, Place, Rules, Square, View};
use piecepack_core::{Seat, Set};

use crate::{Decision, OwnHabit};

/// It blocks if a rival has this chance of reaching its dish with one move.
const ALARM: f64 = 0.05;
/// After this many rounds it only races, so that two blockers finish their game.
const PATIENT_ROUNDS: u32 = 200;

/// What distance counts for beyond a walk's reach: the rival's from its dish, and the blocker's own.
const DISTANCE_WEIGHT: f64 = 0.1;
/// What it costs to leave a waiter on its dish's tile, where no repair can part them.
const SAME_TILE: f64 = 5.0;
/// How far the blocker expects to be pushed after its repair.
const USUAL_PUSH: i8 = 2;

/// How many steps back it looks to guess a rival's dish: about ten rounds.
const RECALLED_STEPS: usize = 80;
/// How much likelier a rival is to want a dish that it has seen, and one for each turn beside it.
const SEEN_ODDS: f64 = 3.0;
const NEAR_ODDS: f64 = 3.0;

pub(crate) fn habit() -> OwnHabit<Rules> {
    let text = "uses repairs to keep a rival from its last dish instead of racing";
    OwnHabit::new("blocker", text, choose)
}

/// A rival with one dish to go: its waiter, and where that dish may be, with the chance of each.
struct Threat {
    waiter: Square,
    dishes: Vec<(Square, f64)>,
}

fn choose(decision: &Decision<'_, Rules>) -> Option<Action> {
    let view = decision.view();
    if view.turns() >= PATIENT_ROUNDS * view.seats().len() as u32 {
        return None;
    }
    match view.phase() {
        Phase::Turn => repair(decision),
        Phase::Push { .. } => push(decision),
        _ => None,
    }
}

/// If a rival is close, the repair that parts it best from its dish.
fn repair(decision: &Decision<'_, Rules>) -> Option<Action> {
    let (view, seat, belt) = (decision.view(), decision.seat(), decision.view().belt());
    let rivals = view.seats() - Set::of(seat);
    let threats: Vec<_> = rivals.iter().filter_map(|rival| Threat::new(decision, rival)).collect();
    let chance = |threat: &Threat| threat.mean(|dish| reach(gap(belt, threat.waiter, dish)));
    if threats.iter().map(chance).sum::<f64>() <= ALARM {
        return None;
    }
    let (waiter, odds) = (belt.waiter(seat)?, view.odds());
    let own_dishes = belt.dishes().filter(|&(_, dish)| odds.wanted(seat, dish) >= 0.5);
    let own_dishes: Vec<_> = own_dishes.map(|(square, _)| square).collect();
    let price = |corner: Place, tile: Place| {
        let moved = |square: Square| square.after_repair(corner, tile);
        let left = |it: &Threat| it.mean(|dish| danger(belt, moved(it.waiter), moved(dish)));
        let away = belt.away_from(corner, moved(waiter)).sign();
        let pushed = belt.step(moved(waiter), USUAL_PUSH * away);
        let own_gap = own_dishes.iter().map(|&dish| gap(belt, pushed, moved(dish))).min();
        threats.iter().map(left).sum::<f64>() - DISTANCE_WEIGHT * own_gap.map_or(0.0, nearness)
    };
    cheapest(decision, |action| match action {
        Action::Repair(corner, tile) => Some(price(corner, tile)),
        _ => None,
    })
}

/// After a rival's repair, the walk that leaves its waiter worst placed.
fn push(decision: &Decision<'_, Rules>) -> Option<Action> {
    let (belt, threat) = (decision.view().belt(), Threat::new(decision, decision.view().seat())?);
    cheapest(decision, |action| {
        let by = if let Action::Walk(by) = action { by.get() } else { 0 };
        Some(threat.mean(|dish| danger(belt, belt.step(threat.waiter, by), dish)))
    })
}

fn cheapest(
    decision: &Decision<'_, Rules>,
    price: impl Fn(Action) -> Option<f64>,
) -> Option<Action> {
    let priced = decision.legal().iter().filter_map(|&action| Some((action, price(action)?)));
    priced.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(action, _)| action)
}

impl Threat {
    /// A rival probably wants a dish that it has seen, and has kept ending its turns near.
    fn new(decision: &Decision<'_, Rules>, rival: Seat) -> Option<Self> {
        let view = decision.view();
        let waiter = view.belt().waiter(rival).filter(|_| view.served(rival).len() == 3)?;
        let is_telling = |then: &View| {
            (then.phase(), then.seat()) == (Phase::Turn, decision.seat())
                && then.served(rival) == view.served(rival)
        };
        let earlier: Vec<_> = decision.recent_views(RECALLED_STEPS).filter(is_telling).collect();
        let (odds, seen) = (view.odds(), view.looked_at(rival) | view.shown());
        let weight = |dish: Dish| {
            let hint = |then: &View| {
                let belt = then.belt();
                let (square, _) = belt.dishes().find(|&(_, other)| other == dish)?;
                Some(1.0 + NEAR_ODDS * nearness(gap(belt, belt.waiter(rival)?, square)))
            };
            let hints: f64 = earlier.iter().filter_map(hint).product();
            odds.wanted(rival, dish) * hints * if seen.contains(dish) { SEEN_ODDS } else { 1.0 }
        };
        let wanted = view.belt().dishes().filter(|&(_, dish)| odds.wanted(rival, dish) > 0.0);
        let mut dishes: Vec<_> = wanted.map(|(square, dish)| (square, weight(dish))).collect();
        let total: f64 = dishes.iter().map(|(_, weight)| weight).sum();
        dishes.iter_mut().for_each(|(_, weight)| *weight /= total);
        Some(Self { waiter, dishes })
    }

    /// The mean of something that depends on where the rival's dish is.
    fn mean(&self, value: impl Fn(Square) -> f64) -> f64 {
        self.dishes.iter().map(|&(dish, chance)| chance * value(dish)).sum()
    }
}

/// How bad it is to leave a rival's waiter here, with its dish there.
fn danger(belt: &Belt, waiter: Square, dish: Square) -> f64 {
    let gap = gap(belt, waiter, dish);
    let stuck = if waiter.place() == dish.place() { SAME_TILE } else { 0.0 };
    reach(gap) + DISTANCE_WEIGHT * nearness(gap / 2) + stuck
}

fn gap(belt: &Belt, from: Square, to: Square) -> u8 {
    belt.distance(from, to, Direction::Forward).min(belt.distance(from, to, Direction::Backward))
}

/// The chance that one roll covers a gap.
fn reach(gap: u8) -> f64 {
    f64::from(6_u8.saturating_sub(gap)) / 6.0
}

/// 1 for no gap, and a half for the length of a usual walk.
fn nearness(gap: u8) -> f64 {
    1.0 / (1.0 + (f64::from(gap) / 3.0).powi(2))
}
