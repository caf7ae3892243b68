//! What one viewer has seen, and what it knows from that.

use super::matching::{ANY, Clues, eliminate};
use super::piece::{FACES, Kind, SECRETS, bits};

/// Which of a piece's two facts are meant: [`SUIT`], [`VALUE`] or [`BOTH`].
pub(super) type Facts = [bool; 2];
pub(super) const SUIT: Facts = [true, false];
pub(super) const VALUE: Facts = [false, true];
pub(super) const BOTH: Facts = [true, true];

/// The faces that agree with this one in these facts.
#[inline]
pub(super) fn alike(face: u8, [suit, value]: Facts) -> u32 {
    const NULLS: u32 = 1 | 1 << 6 | 1 << 12 | 1 << 18;
    let of_suit = if suit { 0b11_1111 << (face / 6 * 6) } else { ANY };
    of_suit & if value { NULLS << (face % 6) } else { ANY }
}

/// The knowledge of a seat, or that which everyone shares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Knowledge {
    /// The slots whose suit it has seen, and those whose value. Everyone knows this much of it.
    pub(super) seen: [u64; 2],
    /// The faces that each slot may have. A face that is known to be elsewhere may still be listed.
    pub(super) may: [u32; SECRETS],
}

impl Knowledge {
    pub(super) const BLANK: Self = Self { seen: [0; 2], may: [0; SECRETS] };

    /// That of pieces in their order in the box.
    pub(super) const FULL: Self = {
        let (mut may, mut slot) = ([0; SECRETS], 0);
        while slot < SECRETS {
            may[slot] = 1 << (slot % FACES);
            slot += 1;
        }
        Self { seen: [(1 << SECRETS) - 1; 2], may }
    };

    #[inline]
    pub(super) fn facts(&self, slot: usize) -> Facts {
        self.seen.map(|slots| slots >> slot & 1 == 1)
    }

    pub(super) fn clues(&self, kind: Kind) -> Clues {
        std::array::from_fn(|at| self.may[kind.slots().start + at])
    }

    /// With what follows by elimination, so that equal knowledge is written alike.
    pub(super) fn tidied(mut self) -> Self {
        self.may.chunks_mut(FACES).for_each(eliminate);
        self
    }

    /// Loses track of these slots, all of one kind: each may now be what any of them was.
    #[inline]
    pub(super) fn mix(&mut self, slots: u64) {
        let first = slots.trailing_zeros() as usize;
        if bits(slots).any(|slot| self.may[slot] != self.may[first]) {
            // Or else the pieces outside would no longer rule out what is known to be inside.
            eliminate(&mut self.may[Kind::of(first).slots()]);
            let any = bits(slots).fold(0, |any, slot| any | self.may[slot]);
            bits(slots).for_each(|slot| self.may[slot] = any);
        }
    }

    /// The facts that it has seen of all these mixed slots, and in which they all agree.
    #[inline]
    pub(super) fn shared_facts(&self, slots: u64) -> Facts {
        let may = self.may[slots.trailing_zeros() as usize];
        let agree = |facts| may & !alike(may.trailing_zeros() as u8 % FACES as u8, facts) == 0;
        [
            self.seen[0] & slots == slots && agree(SUIT),
            self.seen[1] & slots == slots && agree(VALUE),
        ]
    }
}
