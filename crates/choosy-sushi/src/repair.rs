//! Repairs: two tiles change places, and the repairer's waiter is pushed away.

use crate::{Belt, Direction, Place, Square};

impl Belt {
    /// Makes two tiles change places, with their dishes and the waiters beside them.
    #[inline]
    pub fn repair(&mut self, corner: Place, tile: Place) {
        self.swap_pairs(0, corner.0, tile.0);
        if self.is_double() {
            // The way back meets the tiles in the opposite order.
            self.swap_pairs(1, 19 - corner.0, 19 - tile.0);
        }
    }

    /// The way that leads a waiter on `square` away from the place `corner`.
    #[inline]
    pub fn away_from(&self, corner: Place, square: Square) -> Direction {
        let start = corner.squares()[0];
        let forward = if self.is_double() {
            (square.along() > start.0) != square.is_on_way_back()
        } else {
            (1..=20).contains(&self.nudge(square, -(start.0 as i8)).0)
        };
        if forward { Direction::Forward } else { Direction::Backward }
    }

    /// Swaps the `a`th pair of squares along a track with the `b`th.
    #[inline]
    fn swap_pairs(&mut self, track: u8, a: u8, b: u8) {
        // Flipping both pairs where they differ swaps them:  ..01....11..  ^  ..10....10..
        let bits = &mut self.tracks[usize::from(track)];
        let differ = (*bits >> (2 * a) ^ *bits >> (2 * b)) & 0b11;
        *bits ^= differ << (2 * a) | differ << (2 * b);

        let (a, b) = (a + 20 * track, b + 20 * track);
        self.dishes.as_chunks_mut::<2>().0.swap(a.into(), b.into());
        for waiter in &mut self.waiters {
            let rides = *waiter / 2 == a || *waiter / 2 == b;
            *waiter ^= if rides { 2 * (a ^ b) } else { 0 };
        }
    }
}
