//! A guess at what a rival is after, and so at what would set it back.

use choosy_sushi::{Dish, Square, Variant};
use piecepack_core::{Finite, Seat, Set, Suit, Value};

use super::chart::{Chart, least};
use super::knowledge::{Knowledge, Whereabouts};
use super::needs::{Needs, ORDER};
use super::patience::round;

/// How much likelier a rival is to want a dish that it has seen: it stops looking once it finds.
const SEEN_ODDS: f32 = 10.0;
/// How much likelier it is to want a dish that its waiter stands beside.
const NEAR_ODDS: f32 = 45.0;
/// By this round a rival has had time to find most of its order. Before, its looks say less.
const HUNT_ROUNDS: f32 = 9.0;
/// How much each further dish that a rival needs softens a setback, as it can take that one first.
const ALTERNATIVES: f32 = 1.7;

/// Another seat, as the viewer sees it.
pub(super) struct Rival {
    pub(super) waiter: Square,
    /// The dishes that it may want.
    pub(super) dishes: Set<Dish>,
    /// For each, the turns that the rival loses if the dish gets a turn further away.
    weights: [f32; Dish::COUNT],
}

impl Rival {
    /// `share` scales all its setbacks. `None` if its waiter is not yet placed.
    pub(super) fn new(
        chart: &Chart,
        knowledge: &Knowledge<'_>,
        needs: &Needs,
        seat: Seat,
        share: f32,
    ) -> Option<Self> {
        let (view, waiter) = (knowledge.view, knowledge.view.belt().waiter(seat)?);
        let mut rival = Self { waiter, dishes: Set::EMPTY, weights: [0.0; Dish::COUNT] };
        let served = view.served(seat);
        let is_easy = view.variant() == Variant::Easy;
        let others = if is_easy { 0.0 } else { (ORDER - 1).saturating_sub(served.len()) as f32 };
        let share = share / (1.0 + ALTERNATIVES * others);
        let mut suspect = |dishes: Set<Dish>| {
            let mut total = 0.0;
            for (dish, odds) in hunches(chart, knowledge, seat, waiter, dishes) {
                total += odds;
                rival.weights[dish.index()] = odds;
            }
            dishes.iter().for_each(|dish| rival.weights[dish.index()] *= share / total);
            rival.dishes = rival.dishes | dishes;
        };
        if is_easy {
            let next = Value::from_index(served.len() + 1).filter(|_| served.len() < ORDER);
            suspect(
                next.zip(view.own_suit(seat))
                    .map_or(Set::EMPTY, |(value, suit)| knowledge.could_be(suit, value)),
            );
        } else {
            let ruled_out = view.refused(seat) | (needs.leads - needs.doubtful);
            for suit in
                Suit::ALL.into_iter().filter(|&suit| (view.dishes_of(suit) & served).is_empty())
            {
                suspect(knowledge.on_belt(suit) - ruled_out);
            }
        }
        Some(rival)
    }

    /// The part of its turns to go that depends on these dishes, with its waiter on `waiter`.
    #[inline]
    pub(super) fn delay(
        &self,
        chart: &Chart,
        dishes: Set<Dish>,
        waiter: Square,
        squares: &Whereabouts,
    ) -> f32 {
        let delay =
            |dish: Dish| self.weights[dish.index()] * chart.fetch(waiter, 0, squares[dish.index()]);
        (dishes & self.dishes).iter().map(delay).sum()
    }
}

/// For the dishes of one suit that a seat may want, the odds that its play gives each.
fn hunches(
    chart: &Chart,
    knowledge: &Knowledge<'_>,
    seat: Seat,
    waiter: Square,
    dishes: Set<Dish>,
) -> impl Iterator<Item = (Dish, f32)> {
    let view = knowledge.view;
    let unseen = dishes - view.looked_at(seat) - view.shown();
    // The last dish of a suit needs no look.
    let unknown = if unseen.single().is_some() { Set::EMPTY } else { unseen };
    let progress = least(round(view) as f32 / HUNT_ROUNDS, 1.0);
    let confidence = progress * progress * progress;
    dishes.iter().map(move |dish| {
        if let Some(reading) = knowledge.reading {
            return (dish, reading.fit(seat, dish));
        }
        let nearness = 1.0 / chart.fetch(waiter, 0, knowledge.squares[dish.index()]);
        let seen = if unknown.contains(dish) { 0.0 } else { SEEN_ODDS };
        let odds = (1.0 + confidence * seen)
            * (1.0 + confidence * NEAR_ODDS * nearness * nearness * nearness);
        (dish, odds)
    })
}
