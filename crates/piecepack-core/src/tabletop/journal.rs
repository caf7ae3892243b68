//! Watching a step for one viewer. Plain play keeps no journal.

use super::event::{Deed, Glimpse};
use super::knowledge::Knowledge;
use super::piece::{Piece, bits};
use super::pieces::{PUBLIC, row_of};
use super::place::{Coordinates, Place};
use super::table::{Parts, Tabletop};
use crate::Viewer;

/// A time when the viewer may have lost track of some slots.
pub(super) struct Mix {
    pub(super) slots: u64,
    pub(super) by: Mixer,
    /// What it knew just before.
    pub(super) knew: Knowledge,
}

/// What moves the faces in a mix.
#[derive(Clone, Copy)]
pub(super) enum Mixer {
    /// It will deal to these slots.
    Chance(u64),
    /// The owner of a hand, who brings one face to this slot.
    Owner(usize),
}

pub(super) struct Journal {
    viewer: Viewer,
    pub(super) deeds: Vec<Deed>,
    pub(super) mixes: Vec<Mix>,
    /// Whether the step named a piece in its seat's hand.
    pub(super) is_secret: bool,
    /// Whether anyone has learnt anything.
    pub(super) has_shown: bool,
    /// The settled slots of which each row had seen each fact, at the last note.
    seen: [[u64; 2]; PUBLIC + 1],
}

fn seen<G: Parts>(table: &Tabletop<G>) -> [[u64; 2]; PUBLIC + 1] {
    table.pieces.rows.map(|row| row.seen.map(|slots| slots & !table.pieces.pending.unsettled))
}

impl Journal {
    pub(super) fn new<G: Parts>(table: &Tabletop<G>, viewer: Viewer) -> Self {
        let (deeds, mixes) = (Vec::new(), Vec::new());
        Self { viewer, deeds, mixes, is_secret: false, has_shown: false, seen: seen(table) }
    }

    pub(super) fn mixing<G: Parts>(&mut self, table: &Tabletop<G>, slots: u64, by: Mixer) {
        self.mixes.push(Mix { slots, by, knew: table.pieces.rows[row_of(self.viewer)] });
    }

    /// Notes what has just been done to the slots that are `told` of, and what else it uncovered.
    pub(super) fn note<G: Parts>(
        &mut self,
        table: &Tabletop<G>,
        told: u64,
        deed: impl FnOnce(&Tabletop<G>) -> Option<Deed>,
    ) {
        let table = &Tabletop { viewer: self.viewer, ..*table };
        match (self.deeds.last_mut(), deed(table)) {
            (
                Some(Deed::Moved { pieces, from, to, is_under }),
                Some(Deed::Moved { pieces: more, from: source, to: goal, is_under: also }),
            ) if (*from, *to, *is_under) == (source, goal, also) => pieces.extend(more),
            (_, deed) => self.deeds.extend(deed),
        }
        let before = std::mem::replace(&mut self.seen, seen(table));
        let new =
            |row: usize| self.seen[row][0] & !before[row][0] | self.seen[row][1] & !before[row][1];
        self.has_shown |= (0..=PUBLIC).any(|row| new(row) != 0);
        let mut uncovered: Vec<_> = bits(new(row_of(self.viewer)) & !told).collect();
        uncovered.sort_by_key(|&slot| {
            let place = table.pieces.stacks.place(slot);
            (place, table.pieces.stacks.upwards(place).position(|it| it == slot))
        });
        let seen = |piece| Deed::Seen { piece: table.glimpse(piece), at: table.whereabouts(piece) };
        self.deeds.extend(uncovered.into_iter().map(Piece::at).map(seen));
    }
}

impl<G: Parts> Tabletop<G> {
    pub(super) fn glimpse(&self, piece: Piece) -> Glimpse {
        Glimpse { kind: piece.kind(), suit: self.suit(piece), value: self.value(piece) }
    }

    pub(super) fn whereabouts(&self, piece: Piece) -> Place<Coordinates> {
        self.place(piece).on_any_board()
    }
}
