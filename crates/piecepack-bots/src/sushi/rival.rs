//! A guess at what a rival is after, and so at what would set it back.

use choosy_sushi::{Belt, Chain, Dish, Place, Square, Variant};
use piecepack_core::{Finite, Seat, Set, Suit, Value};

use super::chart::{Chart, ORDER, Span, at};
use super::knowledge::Knowledge;
use super::needs::Needs;
use super::patience::round;
use crate::extremes::least;

/// Another seat, as the viewer sees it.
pub(super) struct Rival {
    pub(super) waiter: Square,
    /// For each square, the turns that the rival loses if the dish there gets a turn further away.
    weights: [f32; Square::COUNT],
    /// Its [`delay`](Self::delay) where it stands.
    delay: f32,
}

impl Rival {
    /// One who wants nothing yet.
    pub(super) fn idle(waiter: Square) -> Self {
        Self { waiter, weights: [0.0; _], delay: 0.0 }
    }

    /// Guesses what it wants, if it is in `seat`. `share` scales all its setbacks.
    pub(super) fn guess(
        &mut self,
        chart: &Chart,
        knowledge: &Knowledge<'_>,
        needs: &Needs,
        seat: Seat,
        share: f32,
    ) {
        let (view, served) = (knowledge.view, knowledge.view.served(seat));
        let slot = |dish: Dish| usize::from(knowledge.squares[dish.index()].number());
        let mut suspect = |dishes: Set<Dish>| {
            let mut total = 0.0;
            for (dish, odds) in hunches(chart, knowledge, seat, self.waiter, dishes) {
                total += odds;
                self.weights[slot(dish)] = odds;
            }
            dishes.iter().for_each(|dish| self.weights[slot(dish)] *= share / total);
        };
        if view.variant() == Variant::Easy {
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
        self.delay = self.delay(chart, self.waiter);
    }

    /// The part of its turns to go that depends on the belt, with its waiter on `waiter`.
    #[inline(always)]
    pub(super) fn delay(&self, chart: &Chart, waiter: Square) -> f32 {
        // Eight running sums, so that the compiler may add several at a time. Eight divides a track.
        let mut sums = [0.0; 8];
        for (weights, turns) in
            self.weights.as_chunks::<8>().0.iter().zip(chart.around(waiter).as_chunks::<8>().0)
        {
            for lane in 0..8 {
                sums[lane] += weights[lane] * turns[lane];
            }
        }
        sums.into_iter().sum()
    }

    /// Adds the turns that it loses if a chain slides each distance.
    #[inline(always)]
    pub(super) fn add_slides(&self, chart: &Chart, belt: &Belt, chain: Chain, losses: &mut Span) {
        let mut square = chain.rear;
        for _ in 0..chain.length {
            let (weight, turns) = (self.weight(square), chart.fetch_near(self.waiter, square));
            for (loss, after) in losses.iter_mut().zip(turns) {
                *loss += weight * (after - at(turns, 0));
            }
            square = belt.step(square, chain.direction.sign());
        }
    }

    /// Adds the turns that it gains if `corner` and each other tile change places.
    #[inline(always)]
    pub(super) fn add_repairs(
        &self,
        chart: &Chart,
        corner: Place,
        gains: &mut [f32; Place::COUNT],
    ) {
        let mut own = [0.0; Place::COUNT];
        let turns = chart.around(self.waiter);
        for (track, (weights, turns)) in tracks(&self.weights).zip(tracks(turns)).enumerate() {
            let mut by_pair = [0.0; Place::COUNT];
            for (other, gain) in by_pair.iter_mut().enumerate() {
                *gain = swap(weights, turns, pair(track, corner), other);
            }
            // The second track runs back along the tiles.
            if track == 1 {
                by_pair.reverse();
            }
            own.iter_mut().zip(by_pair).for_each(|(own, gain)| *own += gain);
        }
        // These repairs carry its waiter too.
        let place = self.waiter.place();
        for tile in if place == corner { Set::all() } else { Set::of(place) } {
            let waiter = self.waiter.after_repair(corner, tile);
            own[tile.index()] = self.delay - self.delay(chart, waiter);
            for (track, (weights, turns)) in
                tracks(&self.weights).zip(tracks(chart.around(waiter))).enumerate()
            {
                own[tile.index()] += swap(weights, turns, pair(track, corner), pair(track, tile));
            }
        }
        gains.iter_mut().zip(own).for_each(|(gain, own)| *gain += own);
    }

    /// The weight of its dishes that lie on the tile of this square.
    pub(super) fn on_tile_of(&self, waiter: Square) -> f32 {
        waiter.place().squares().into_iter().map(|square| self.weight(square)).sum()
    }

    fn weight(&self, square: Square) -> f32 {
        self.weights[usize::from(square.number())]
    }
}

/// A number for each square of one track, in the pairs that share a tile.
type Track = [[f32; 2]; Place::COUNT];

#[inline]
fn tracks(by_square: &[f32]) -> impl Iterator<Item = &Track> {
    by_square.as_chunks().0.as_chunks().0.iter()
}

/// Which pair of a track lies on this tile.
#[inline]
fn pair(track: usize, tile: Place) -> usize {
    usize::from(tile.squares()[2 * track].number()) / 2 % Place::COUNT
}

/// What the sum of weights times turns falls by, if two pairs exchange their weights.
#[inline(always)]
fn swap(weights: &Track, turns: &Track, a: usize, b: usize) -> f32 {
    let fall =
        |side: usize| (weights[a][side] - weights[b][side]) * (turns[a][side] - turns[b][side]);
    fall(0) + fall(1)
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

#[cfg(test)]
mod tests {
    use choosy_sushi::strategy::games;
    use choosy_sushi::{Direction, Shift};
    use piecepack_core::strategy::assert_games;
    use piecepack_core::{Game, Viewer};
    use proptest::prop_assert;

    use super::*;
    use crate::sushi::chart::REACH;

    /// A rival's delay, from nothing but where its waiter and the dishes are.
    fn delay(chart: &Chart, belt: &Belt) -> Option<f32> {
        let waiter = belt.waiter(Seat::FIRST)?;
        Some(belt.dishes().map(|(at, dish)| want(dish) * chart.fetch(waiter, 0, at)).sum())
    }

    fn want(dish: Dish) -> f32 {
        dish.index() as f32 / 100.0
    }

    #[test]
    fn gains_and_losses_are_those_of_really_repairing_or_sliding() {
        assert_games(games(200), 48, |record| {
            let (rules, view) =
                (record.rules(), record.rules().view(record.state(), Viewer::Table));
            let (belt, split) = (view.belt(), rules.options().split_chains);
            let Some(waiter) = belt.waiter(Seat::FIRST) else { return Ok(()) };
            let (chart, mut rival) = (&Chart::of(rules, belt), Rival::idle(waiter));
            belt.dishes()
                .for_each(|(at, dish)| rival.weights[usize::from(at.number())] = want(dish));
            rival.delay = rival.delay(chart, waiter);
            let loss = |after: &Belt| delay(chart, after).unwrap() - delay(chart, belt).unwrap();
            for corner in rules.corners() {
                let mut gains = [0.0; Place::COUNT];
                rival.add_repairs(chart, corner, &mut gains);
                for tile in Set::all() - Set::of(corner) {
                    let mut after = *belt;
                    after.repair(corner, tile);
                    prop_assert!((gains[tile.index()] + loss(&after)).abs() < 1e-3);
                }
            }
            for chain in Direction::ALL.into_iter().flat_map(|way| belt.chains(way, split)) {
                let mut losses = Span::default();
                rival.add_slides(chart, belt, chain, &mut losses);
                for distance in 1..=chain.room.min(REACH as u8) {
                    let (by, mut after) = (distance as i8 * chain.direction.sign(), *belt);
                    after.slide(chain.rear, Shift::new(by).unwrap(), split).unwrap();
                    prop_assert!((at(&losses, by) - loss(&after)).abs() < 1e-3);
                }
            }
            Ok(())
        });
    }
}
