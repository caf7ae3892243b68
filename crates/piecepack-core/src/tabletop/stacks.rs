//! Which slot lies where, and on which other. All of this is public.

use super::piece::SLOTS;
use super::place::BOX;

const NONE: u8 = u8::MAX;

/// For each place, a list of slots that is linked both ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stacks {
    top: [u8; BOX + 1],
    place: [u8; SLOTS],
    below: [u8; SLOTS],
    above: [u8; SLOTS],
}

#[inline]
fn some(link: u8) -> Option<usize> {
    (link != NONE).then_some(link.into())
}

impl Stacks {
    /// No slot lies anywhere yet: each must be [pushed](Self::push).
    pub(super) const BARE: Self = Self {
        top: [NONE; BOX + 1],
        place: [BOX as u8; SLOTS],
        below: [NONE; SLOTS],
        above: [NONE; SLOTS],
    };

    pub(super) const IN_BOX: Self = {
        let (mut stacks, mut slot) = (Self::BARE, 0);
        while slot < SLOTS {
            stacks.push(slot, BOX);
            slot += 1;
        }
        stacks
    };

    #[inline]
    pub(super) fn place(&self, slot: usize) -> usize {
        self.place[slot].into()
    }

    #[inline]
    pub(super) fn downwards(&self, place: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(some(self.top[place]), |&slot| some(self.below[slot]))
    }

    /// Borrows nothing, so the slots may be moved on the way.
    #[inline]
    pub(super) fn upwards(&self, place: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let above = self.above;
        std::iter::successors(self.downwards(place).last(), move |&slot| some(above[slot]))
    }

    #[inline]
    pub(super) fn bits(&self, place: usize) -> u64 {
        self.downwards(place).fold(0, |bits, slot| bits | 1 << slot)
    }

    /// The places that hold anything, in the order of their codes.
    pub(super) fn occupied(&self) -> impl Iterator<Item = usize> {
        (0..=BOX).filter(|&place| self.top[place] != NONE)
    }

    /// Takes a slot off its stack, until it is pushed or slid onto another.
    #[inline]
    pub(super) fn lift(&mut self, slot: usize) {
        let (below, above) = (self.below[slot], self.above[slot]);
        match some(above) {
            Some(above) => self.below[above] = below,
            None => self.top[self.place(slot)] = below,
        }
        if let Some(below) = some(below) {
            self.above[below] = above;
        }
    }

    #[inline]
    pub(super) const fn push(&mut self, slot: usize, place: usize) {
        let below = self.top[place];
        (self.place[slot], self.below[slot], self.above[slot]) = (place as u8, below, NONE);
        self.top[place] = slot as u8;
        if below != NONE {
            self.above[below as usize] = slot as u8;
        }
    }

    pub(super) fn slide_under(&mut self, slot: usize, place: usize) {
        let Some(bottom) = self.downwards(place).last() else { return self.push(slot, place) };
        (self.place[slot], self.below[slot], self.above[slot]) = (place as u8, NONE, bottom as u8);
        self.below[bottom] = slot as u8;
    }

    /// Each of two slots takes the other's place and height.
    pub(super) fn exchange(&mut self, one: usize, other: usize) {
        let places = [self.place(one), self.place(other)];
        let before = places.map(|place| self.upwards(place));
        let swapped = |slot| {
            [(one, other), (other, one)].iter().find(|it| it.0 == slot).map_or(slot, |it| it.1)
        };
        for (place, slots) in places.into_iter().zip(before) {
            self.top[place] = NONE;
            slots.for_each(|slot| self.push(swapped(slot), place));
        }
    }

    /// All that is at each of two places goes to the other.
    pub(super) fn exchange_places(&mut self, one: usize, other: usize) {
        self.top.swap(one, other);
        for place in [one, other] {
            self.upwards(place).for_each(|slot| self.place[slot] = place as u8);
        }
    }
}
