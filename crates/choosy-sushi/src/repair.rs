//! Repairs: two tiles change places, and the repairer's waiter is pushed away.

use crate::{Belt, Direction, Place, Square};

impl Square {
    /// Where a dish or a waiter on this square ends up when two tiles change places.
    #[inline]
    #[must_use]
    pub const fn after_repair(self, corner: Place, tile: Place) -> Self {
        let place = self.place().0;
        let is_carried = (place == corner.0) | (place == tile.0);
        // Flipping the bits in which the two places differ turns either into the other.
        let to = place ^ (is_carried as u8 * (corner.0 ^ tile.0));
        let pair = if self.is_on_way_back() { Self::TRACK - 1 - to } else { to };
        Self(2 * pair + self.0 % 2)
    }
}

impl Belt {
    /// Makes two tiles change places, with their dishes and the waiters beside them.
    #[inline(always)]
    pub fn repair(&mut self, corner: Place, tile: Place) {
        self.swap_pairs(0, corner.0, tile.0);
        if self.is_double() {
            // The way back meets the tiles in the opposite order.
            self.swap_pairs(1, 19 - corner.0, 19 - tile.0);
        }
    }

    /// The way that leads a waiter on `square` away from the place `corner`.
    #[inline(always)]
    pub fn away_from(&self, corner: Place, square: Square) -> Direction {
        let start = corner.squares()[0];
        let forward = if self.is_double() {
            (square.along() > start.0) != square.is_on_way_back()
        } else {
            // 1 to 20 squares ahead, or as many behind as makes a lap with that.
            let ahead = square.0 as i8 - start.0 as i8;
            (1..=20).contains(&ahead) | (ahead <= -20)
        };
        if forward { Direction::Forward } else { Direction::Backward }
    }

    /// Swaps the `a`th pair of squares along a track with the `b`th.
    #[inline(always)]
    fn swap_pairs(&mut self, track: u8, a: u8, b: u8) {
        // Two pairs of bits change places if each is flipped where they differ:
        //   ..01....11..  ^  ..10....10..  =  ..11....01..
        let bits = &mut self.tracks[usize::from(track)];
        let differ = (*bits >> (2 * a) ^ *bits >> (2 * b)) & 0b11;
        *bits ^= differ << (2 * a) | differ << (2 * b);

        let (a, b) = (a + 20 * track, b + 20 * track);
        self.dishes.as_chunks_mut::<2>().0.swap(a.into(), b.into());
        self.carry_waiters(a, b);
    }

    /// Moves each waiter beside the `a`th pair of squares to the `b`th, and the other way round.
    ///
    /// Random play is nearly all repairs, so the four waiters are moved at once, as the bytes of
    /// one word. A waiter's square is twice its pair, plus 0 or 1.
    #[inline(always)]
    fn carry_waiters(&mut self, a: u8, b: u8) {
        const EACH_BYTE: u32 = 0x0101_0101;
        let squares = u32::from_le_bytes(self.waiters);
        let pairs = squares >> 1 & (0x7f * EACH_BYTE);
        // A byte that equals `pair` becomes 0x7f, and any other gets its top bit set.
        let is_elsewhere = |pair: u8| (pairs ^ (u32::from(pair) * EACH_BYTE)) + 0x7f * EACH_BYTE;
        let is_carried = !(is_elsewhere(a) & is_elsewhere(b)) >> 7 & EACH_BYTE;
        // Flipping the bits in which `a` and `b` differ turns either into the other.
        self.waiters = (squares ^ (is_carried * u32::from(2 * (a ^ b)))).to_le_bytes();
    }
}
