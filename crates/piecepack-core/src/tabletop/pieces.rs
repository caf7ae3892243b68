//! Every piece, with its face and its witnesses. This part is the same for every game.
//!
//! Where each slot lies is public, and its face is the secret. So a shuffle moves faces among
//! slots, and two games that a seat cannot tell apart differ only in faces and in others' knowledge.

use super::chance::{Lottery, Pending};
use super::knowledge::{BOTH, Facts, Knowledge, SUIT, alike};
use super::matching;
use super::piece::{FACES, Kind, MOST_PLAYERS, SECRETS, SLOTS, bits};
use super::place::{BAGS, HANDS, PILES, TRAYS};
use super::stacks::Stacks;
use crate::{Compass, Seat, Set, Stream, Viewer};

/// The row of the knowledge that everyone shares. Each seat has the row of its index.
pub(super) const PUBLIC: usize = MOST_PLAYERS;

/// The row that holds a viewer's knowledge. The referee needs none.
#[inline]
pub(super) fn row_of(viewer: Viewer) -> usize {
    viewer.seat().map_or(PUBLIC, |seat| seat.index().min(PUBLIC))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pieces {
    pub(super) stacks: Stacks,
    /// The slots that lie face up.
    pub(super) up: u64,
    pub(super) facing: [Compass; SLOTS],
    pub(super) faces: [u8; SLOTS],
    pub(super) rows: [Knowledge; PUBLIC + 1],
    /// The rows that are in use, as bits.
    pub(super) everyone: u64,
    pub(super) pending: Pending,
}

impl Pieces {
    pub(super) fn new(players: usize) -> Self {
        const IN_ORDER: [u8; SLOTS] = {
            let (mut faces, mut slot) = ([0; SLOTS], 0);
            while slot < SLOTS {
                faces[slot] = if slot < SECRETS { slot % FACES } else { slot % 4 * 6 } as u8;
                slot += 1;
            }
            faces
        };
        let everyone = ((1 << players.min(MOST_PLAYERS)) - 1) | 1 << PUBLIC;
        let row = |row| if everyone >> row & 1 == 1 { Knowledge::FULL } else { Knowledge::BLANK };
        Self {
            stacks: Stacks::IN_BOX,
            up: 0,
            facing: [Compass::North; SLOTS],
            faces: IN_ORDER,
            rows: std::array::from_fn(row),
            everyone,
            pending: Pending::default(),
        }
    }

    #[inline]
    pub(super) fn seats(&self) -> Set<Seat> {
        Set::from_bits(self.everyone & !(1 << PUBLIC))
    }

    /// What a viewer has seen of a slot's present face.
    #[inline]
    pub(super) fn facts(&self, viewer: Viewer, slot: usize) -> Facts {
        match Kind::of(slot) {
            Kind::Pawn => SUIT,
            Kind::Die => [true, self.pending.rolling >> slot & 1 == 0],
            _ if self.pending.unsettled >> slot & 1 == 1 => [false; 2],
            _ if viewer == Viewer::Referee => BOTH,
            _ => self.rows[row_of(viewer)].facts(slot),
        }
    }

    /// The seats that have seen both facts of a slot's present face.
    #[inline]
    pub(super) fn witnesses(&self, slot: usize) -> Set<Seat> {
        if slot >= SECRETS {
            return if self.facts(Viewer::Table, slot) == BOTH { self.seats() } else { Set::EMPTY };
        }
        let seen =
            |row: usize| self.rows[row].seen[0] & self.rows[row].seen[1] & !self.pending.unsettled;
        Set::from_bits(
            (0..MOST_PLAYERS).fold(0, |seats, row| seats | (seen(row) >> slot & 1) << row),
        )
    }

    /// These rows see a slot. If its face is not settled, they will see it as soon as it is.
    #[inline]
    pub(super) fn see(&mut self, rows: u64, slot: usize, facts: Facts) {
        let is_settled = self.pending.unsettled >> slot & 1 == 0;
        let may = if is_settled { alike(self.faces[slot], facts) } else { matching::ANY };
        for row in bits(if slot < SECRETS { rows & self.everyone } else { 0 }) {
            let row = &mut self.rows[row];
            row.may[slot] &= may;
            row.seen[0] |= u64::from(facts[0]) << slot;
            row.seen[1] |= u64::from(facts[1]) << slot;
        }
    }

    /// Lets each row know what it has seen of these slots, whose faces are settled.
    #[inline]
    pub(super) fn recognise(&mut self, slots: u64) {
        for row in bits(self.everyone) {
            let row = &mut self.rows[row];
            for slot in bits(slots & (row.seen[0] | row.seen[1])) {
                row.may[slot] &= alike(self.faces[slot], row.facts(slot));
            }
        }
    }

    /// Shows whatever lies in sight at a place, and has been dealt.
    #[inline]
    pub(super) fn expose(&mut self, place: usize) {
        let (mut in_sight, mut hidden) =
            (0, Kind::Die.bits() | Kind::Pawn.bits() | self.pending.unsettled);
        for slot in self.stacks.downwards(place).take_while(|_| place < BAGS) {
            in_sight |= 1 << slot & !hidden;
            match Kind::of(slot) {
                _ if matches!(place, HANDS..PILES) => {}
                Kind::Tile => break,
                Kind::Coin => hidden |= Kind::Coin.bits(),
                Kind::Die | Kind::Pawn => {}
            }
        }
        let (row, rows, suits, values) = match place {
            HANDS..TRAYS => (place - HANDS, 1 << (place - HANDS), u64::MAX, u64::MAX),
            _ => (PUBLIC, self.everyone, self.up ^ Kind::Coin.bits(), self.up),
        };
        let [had_suit, had_value] = self.rows[row].seen;
        for slot in bits(in_sight & (suits & !had_suit | values & !had_value)) {
            self.see(rows, slot, [suits, values].map(|shown| shown >> slot & 1 == 1));
        }
    }

    /// These rows lose track of these slots, all of one kind.
    #[inline]
    pub(super) fn mix(&mut self, slots: u64, rows: u64) {
        if slots.count_ones() < 2 {
            return;
        }
        bits(rows & self.everyone).for_each(|row| self.rows[row].mix(slots));
        // Who has seen what is public, so it may not depend on what a seat alone has seen.
        let lost = self.rows[PUBLIC].shared_facts(slots).map(|stays| if stays { 0 } else { slots });
        for row in bits(rows & self.everyone) {
            let seen = &mut self.rows[row].seen;
            *seen = [seen[0] & !lost[0], seen[1] & !lost[1]];
        }
    }

    /// The slot that chance deals to next: the first that is due, by place and then from the bottom.
    #[inline]
    pub(super) fn next_due(&self) -> Option<usize> {
        let due = self.pending.lotteries[0].due;
        let place = bits(due).map(|slot| self.stacks.place(slot)).min()?;
        self.stacks.downwards(place).filter(|slot| due >> slot & 1 == 1).last()
    }

    /// The faces that it may get.
    #[inline]
    pub(super) fn pool(&self) -> u64 {
        bits(self.pending.lotteries[0].pool).fold(0, |all, slot| all | 1 << self.faces[slot])
    }

    #[inline]
    pub(super) fn deal(&mut self, slot: usize, face: u8) {
        let mut pool = bits(self.pending.lotteries[0].pool);
        let holder = pool.find(|&holder| self.faces[holder] == face).unwrap_or(slot);
        self.faces.swap(slot, holder);
        let settled = self.pending.dealt(slot);
        self.recognise(settled);
        for slot in bits(settled) {
            self.expose(self.stacks.place(slot));
        }
    }

    /// Only what `viewer` knows, with tiles and coins numbered by where they lie. So it is equal for
    /// two games that the viewer cannot tell apart, however they came about.
    pub(super) fn seen_by(&self, viewer: Viewer) -> Self {
        let (mut next, mut renumbered) = ([0, FACES], [0; SLOTS]);
        let mut view = Self { stacks: Stacks::BARE, rows: [Knowledge::BLANK; PUBLIC + 1], ..*self };
        let known = if viewer == Viewer::Referee { self.everyone } else { 1 << row_of(viewer) };
        let known = known & self.everyone | 1 << PUBLIC;
        for place in self.stacks.occupied() {
            for old in self.stacks.upwards(place) {
                let slot = next
                    .get_mut(old / FACES)
                    .map_or(old, |next| std::mem::replace(next, *next + 1));
                let [suit, value] =
                    if viewer == Viewer::Referee { BOTH } else { self.facts(viewer, old) };
                let face = self.faces[old];
                view.faces[slot] =
                    u8::from(suit) * (face - face % 6) + u8::from(value) * (face % 6);
                (renumbered[old], view.facing[slot]) = (slot, self.facing[old]);
                view.stacks.push(slot, place);
            }
        }
        let moved = |slots| bits(slots).fold(0, |moved, slot| moved | 1 << renumbered[slot]);
        for row in bits(self.everyone) {
            view.rows[row].seen = self.rows[row].seen.map(moved);
            if known >> row & 1 == 1 {
                let may = self.rows[row].tidied().may.into_iter().zip(renumbered);
                may.for_each(|(may, slot)| view.rows[row].may[slot] = may);
            }
        }
        (view.up, view.pending.unsettled) = (moved(self.up), moved(self.pending.unsettled));
        for Lottery { due, pool } in &mut view.pending.lotteries {
            (*due, *pool) = (moved(*due), moved(*pool));
        }
        view
    }

    /// Faces for every slot that fit a row's knowledge, with each such deal as likely as any other.
    pub(super) fn guess(&self, row: &Knowledge, stream: &mut Stream) -> Option<[u8; SLOTS]> {
        let mut faces = self.faces;
        for kind in [Kind::Tile, Kind::Coin] {
            faces[kind.slots()].copy_from_slice(&matching::deal(row.clues(kind), stream)?);
        }
        Some(faces)
    }

    /// With these faces. The seats other than that of `row` know what is public, and what they see.
    pub(super) fn supposing(mut self, faces: [u8; SLOTS], row: usize) -> Self {
        self.faces = faces;
        for other in bits(self.everyone & !(1 << row)) {
            self.rows[other].may = self.rows[PUBLIC].may;
        }
        self.recognise(!self.pending.unsettled);
        self
    }

    /// What `may` says of each slot once a row's sights are added, and nothing else.
    pub(super) fn implied(&self, row: usize, may: [u32; SECRETS]) -> [u32; SECRETS] {
        let is_settled = |slot| self.pending.unsettled >> slot & 1 == 0;
        let facts = |slot| self.rows[row].facts(slot).map(|seen| seen && is_settled(slot));
        let may = std::array::from_fn(|slot| may[slot] & alike(self.faces[slot], facts(slot)));
        Knowledge { may, ..Knowledge::BLANK }.tidied().may
    }
}
