//! The third phase of a round: the mousehole is laid out, and the Guest visits it.

use piecepack_core::{Finite, Pawn, Seat, TwoDice};

use crate::board::Board;
use crate::event::Report;
use crate::{Cell, Colour, Fact, Item, Phase, Rules};

pub(crate) const BLUE_TILES: u8 = 18;
pub(crate) const PAWNS: u8 = 3;

/// Laying out.
impl Board {
    pub(crate) fn open_mousehole(&mut self, guest: Seat) {
        self.guest = guest;
        self.phase = Phase::FlippingTiles { seat: guest, left: BLUE_TILES };
    }

    #[inline]
    pub(crate) fn flip_tile(&mut self, seat: Seat, left: u8, cell: Cell, report: &mut impl Report) {
        report(Fact::TileFlipped { seat, cell });
        self.grid.flip(cell);
        self.phase = match left {
            1 => Phase::DrawingNectar { cell: Cell::ALL[0] },
            _ => Phase::FlippingTiles { seat: self.left_of(seat), left: left - 1 },
        };
    }

    #[inline]
    pub(crate) fn draw_nectar(&mut self, cell: Cell, colour: Colour, report: &mut impl Report) {
        report(Fact::NectarDrawn { cell, colour });
        self.bank.remove(colour);
        self.grid.put_cube(cell, colour);
        self.phase = match Cell::from_index(cell.index() + 1) {
            Some(cell) => Phase::DrawingNectar { cell },
            None => Phase::PlacingPawns { seat: self.guest, left: PAWNS },
        };
    }

    #[inline]
    pub(crate) fn place_pawn(
        &mut self,
        seat: Seat,
        left: u8,
        cell: Cell,
        report: &mut impl Report,
    ) {
        report(Fact::PawnPlaced { seat, cell });
        self.grid.put_pawn(Pawn { seat, place: cell });
        let next = self.left_of(seat);
        self.phase = if left > 1 {
            Phase::PlacingPawns { seat, left: left - 1 }
        } else if next != self.guest {
            Phase::PlacingPawns { seat: next, left: PAWNS }
        } else {
            Phase::PlacingElephants { seat: self.left_of(next), left: self.elephants_to_place() }
        };
    }

    pub(crate) fn elephants_to_place(&self) -> u8 {
        self.house.elephants_to_place(self.round, self.won_elephants())
    }

    #[inline]
    pub(crate) fn place_elephant(
        &mut self,
        seat: Seat,
        left: u8,
        cell: Cell,
        report: &mut impl Report,
    ) {
        report(Fact::ElephantPlaced { seat, cell });
        self.grid.put_elephant(cell);
        let next = self.left_of(seat);
        let hopeful = if next == self.guest { self.left_of(next) } else { next };
        self.phase = match left {
            1 => Phase::Starting { seat: self.guest },
            _ => Phase::PlacingElephants { seat: hopeful, left: left - 1 },
        };
    }
}

/// The visit.
impl Board {
    #[inline]
    pub(crate) fn start_visit(&mut self, seat: Seat, cell: Cell, report: &mut impl Report) {
        report(Fact::Started { seat, cell });
        self.grid.lift_pawns(seat);
        let guest = Pawn { seat, place: cell };
        self.grid.put_pawn(guest);
        self.phase = Phase::Rolling { guest };
    }

    #[inline]
    pub(crate) fn roll(
        &mut self,
        rules: &Rules,
        guest: Pawn<Cell>,
        dice: TwoDice,
        report: &mut impl Report,
    ) {
        report(Fact::Rolled { seat: guest.seat, dice });
        if self.grid.reachable(guest.place, dice).is_empty() {
            report(Fact::Expelled { seat: guest.seat, stash: self.stash });
            self.bank.append(&mut self.stash.nectar);
            self.end_round(rules, report);
        } else {
            self.phase = Phase::Moving { guest, dice };
        }
    }

    #[inline]
    pub(crate) fn go(&mut self, guest: Pawn<Cell>, cell: Cell, report: &mut impl Report) {
        let seat = guest.seat;
        report(Fact::Moved { seat, from: guest.place, to: cell });
        self.grid.lift_pawn(guest);
        // A pawn goes home when its cube is taken, so a bare tile holds none.
        if let Some(colour) = self.grid.take_cube(cell) {
            if let Some(hopeful) = self.grid.pawn(cell) {
                self.grid.lift_pawn(Pawn { seat: hopeful, place: cell });
                self.award(hopeful, colour.item(), report);
            }
            report(Fact::CubeStashed { seat, colour });
            self.stash.nectar.insert(colour);
        }
        let guest = Pawn { seat, place: cell };
        self.grid.put_pawn(guest);
        self.phase = if self.grid.take_elephant(cell) {
            report(Fact::ElephantStashed { seat });
            self.stash.elephants += 1;
            Phase::LeavingOrStaying { guest }
        } else {
            Phase::Rolling { guest }
        };
    }

    fn award(&mut self, seat: Seat, item: Item, report: &mut impl Report) {
        let from = self.seat_with(|seat| seat.items.contains(item));
        report(Fact::ItemTaken { seat, item, from });
        if let Some(loser) = from {
            self.of_mut(loser).items.remove(item);
        }
        self.of_mut(seat).items.insert(item);
    }

    #[inline]
    pub(crate) fn stay(&mut self, guest: Pawn<Cell>, report: &mut impl Report) {
        report(Fact::Stayed { seat: guest.seat });
        self.phase = Phase::Rolling { guest };
    }

    pub(crate) fn leave(&mut self, rules: &Rules, seat: Seat, report: &mut impl Report) {
        let mut stash = self.stash;
        report(Fact::Left { seat, stash });
        let winnings = &mut self.of_mut(seat).winnings;
        winnings.nectar.append(&mut stash.nectar);
        winnings.elephants += stash.elephants;
        self.end_round(rules, report);
    }
}
