//! A guess at what a rival is after, and so at what would set it back.

use choosy_sushi::{Dish, Place, Square, Variant};
use piecepack_core::{Finite, Seat, Set, Suit, Value};

use super::chart::{Chart, least};
use super::knowledge::{Knowledge, Whereabouts};
use super::needs::{Needs, ORDER};
use super::patience::round;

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

    /// The turns that it gains by a repair, which moves the dishes in `moved`.
    #[inline]
    pub(super) fn gain_from_repair(
        &self,
        chart: &Chart,
        squares: &Whereabouts,
        moved: Set<Dish>,
        corner: Place,
        tile: Place,
    ) -> f32 {
        let waiter = self.waiter.after_repair(corner, tile);
        let dishes = if waiter == self.waiter { moved & self.dishes } else { self.dishes };
        let (mut before, mut after) = (0.0, 0.0);
        for dish in dishes {
            let (weight, square) = (self.weights[dish.index()], squares[dish.index()]);
            before += weight * chart.fetch(self.waiter, 0, square);
            after += weight * chart.fetch(waiter, 0, square.after_repair(corner, tile));
        }
        before - after
    }

    /// The weight of its dishes that lie on the tile of this square.
    pub(super) fn on_tile_of(&self, waiter: Square, squares: &Whereabouts) -> f32 {
        let is_there = |dish: &Dish| squares[dish.index()].place() == waiter.place();
        self.dishes.iter().filter(is_there).map(|dish| self.weights[dish.index()]).sum()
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
    let Knowledge { view, weights, .. } = *knowledge;
    let is_last = view.served(seat).len() == ORDER - 1;
    let near_odds = if is_last { weights.near_odds_of_last_dish } else { weights.near_odds };
    let unseen = dishes - view.looked_at(seat) - view.shown();
    // The last dish of a suit needs no look.
    let unknown = if unseen.single().is_some() { Set::EMPTY } else { unseen };
    let progress = least(round(view) as f32 / weights.hunt_rounds, 1.0);
    let confidence = progress * progress * progress;
    dishes.iter().map(move |dish| {
        if let Some(reading) = knowledge.reading {
            return (dish, reading.fit(seat, dish));
        }
        let nearness = 1.0 / chart.fetch(waiter, 0, knowledge.squares[dish.index()]);
        let seen = if unknown.contains(dish) { 0.0 } else { weights.seen_odds };
        let odds = (1.0 + confidence * seen)
            * (1.0 + confidence * near_odds * nearness * nearness * nearness);
        (dish, odds)
    })
}
