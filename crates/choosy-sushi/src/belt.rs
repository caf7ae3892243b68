//! The belt: where the dishes and the waiters are.

use piecepack_core::{Pawn, Seat, Set};

use crate::square::squares;
use crate::{Direction, Dish, Square, Variant};

/// Where the dishes and the waiters are, which everyone can see. It is a small copy, so a player
/// can try a repair or a slide on it and look at the result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Belt {
    /// A bit for each square that holds a dish: squares 0 to 39, then 40 to 79.
    pub(crate) tracks: [u64; 2],
    /// The dish on each square, and `BARE` on the others, so that equal belts have equal bytes.
    pub(crate) dishes: [Dish; Square::COUNT],
    /// The number of each waiter's square, or `AWAY`.
    pub(crate) waiters: [u8; 4],
    /// How many squares the loop has.
    len: u8,
}

const BARE: Dish = Dish(0);
const AWAY: u8 = u8::MAX;

impl Belt {
    pub(crate) fn new(variant: Variant) -> Self {
        let len = if variant == Variant::Hard { 2 * Square::TRACK } else { Square::TRACK };
        Self { tracks: [0; 2], dishes: [BARE; Square::COUNT], waiters: [AWAY; 4], len }
    }

    /// How many squares the loop has: 40, or 80 in `hard`.
    #[inline]
    pub const fn square_count(&self) -> u8 {
        self.len
    }

    /// Whether both tracks carry dishes, as in `hard`.
    #[inline]
    pub const fn is_double(&self) -> bool {
        self.len > Square::TRACK
    }

    /// Whether this belt has the square.
    #[inline]
    pub const fn has(&self, square: Square) -> bool {
        square.0 < self.len
    }

    /// The dish on a square.
    #[inline]
    pub fn dish(&self, square: Square) -> Option<Dish> {
        let (track, bit) = track_and_bit(square);
        (self.tracks[track] & bit != 0).then_some(self.dishes[square.index()])
    }

    /// Each dish with its square, by rising square.
    #[inline]
    pub fn dishes(&self) -> impl Iterator<Item = (Square, Dish)> {
        squares(self.tracks).map(|square| (square, self.dishes[square.index()]))
    }

    /// Where a seat's waiter stands, once it has been placed.
    #[inline]
    pub fn waiter(&self, seat: Seat) -> Option<Square> {
        Square::new(*self.waiters.get(seat.index())?)
    }

    /// The waiters that have been placed, in seat order.
    pub fn waiters(&self) -> impl Iterator<Item = Pawn<Square>> {
        Set::all().iter().filter_map(|seat| Some(Pawn { seat, place: self.waiter(seat)? }))
    }

    /// The square that is `by` squares on from `square`, round the loop; back, if negative.
    #[inline]
    pub fn step(&self, square: Square, by: i8) -> Square {
        if self.has(square) && by.unsigned_abs() < self.len {
            return self.nudge(square, by);
        }
        Square((i16::from(square.0) + i16::from(by)).rem_euclid(self.len.into()) as u8)
    }

    /// How many squares it is from one square to another, going one way round the loop.
    #[inline]
    pub fn distance(&self, from: Square, to: Square, direction: Direction) -> u8 {
        let far = (i16::from(to.0) - i16::from(from.0)) * i16::from(direction.sign());
        let lap = i16::from(self.len);
        if far.abs() < lap {
            // As it is for any two squares of this belt. That needs no division.
            return (far + lap * i16::from(far < 0)) as u8;
        }
        far.rem_euclid(lap) as u8
    }

    /// Like `step` with no division, for a square of this belt and less than a lap.
    #[inline]
    pub(crate) fn nudge(&self, square: Square, by: i8) -> Square {
        // Of the sum and the sum a lap either way, the one in range is the least as a byte.
        let sum = square.0.wrapping_add_signed(by);
        Square(sum.min(sum.wrapping_add(self.len)).min(sum.wrapping_sub(self.len)))
    }

    #[inline]
    pub(crate) fn dish_count(&self) -> u8 {
        self.tracks.iter().map(|track| track.count_ones() as u8).sum()
    }

    #[inline]
    pub(crate) fn put(&mut self, square: Square, dish: Dish) {
        let (track, bit) = track_and_bit(square);
        self.tracks[track] |= bit;
        self.dishes[square.index()] = dish;
    }

    /// Takes the dish off a square that holds one.
    #[inline]
    pub(crate) fn take(&mut self, square: Square) -> Dish {
        let (track, bit) = track_and_bit(square);
        self.tracks[track] &= !bit;
        std::mem::replace(&mut self.dishes[square.index()], BARE)
    }

    #[inline]
    pub(crate) fn place_waiter(&mut self, seat: Seat, square: Square) {
        // Storing one byte would stall the next repair, which loads all four as a word.
        let change = u32::from(self.placed_waiter(seat).0 ^ square.0) << (8 * seat.index());
        self.waiters = (u32::from_le_bytes(self.waiters) ^ change).to_le_bytes();
    }

    /// Where a waiter stands that is known to have been placed.
    #[inline]
    pub(crate) fn placed_waiter(&self, seat: Seat) -> Square {
        Square((u32::from_le_bytes(self.waiters) >> (8 * seat.index())) as u8)
    }

    #[inline]
    pub(crate) fn walk(&mut self, seat: Seat, by: i8) {
        self.place_waiter(seat, self.nudge(self.placed_waiter(seat), by));
    }
}

#[inline]
fn track_and_bit(square: Square) -> (usize, u64) {
    let back = square.is_on_way_back();
    (back.into(), 1 << (square.0 - u8::from(back) * Square::TRACK))
}
