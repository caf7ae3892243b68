//! Taking back a choice, by the rule of [`Table::undo`](piecepack_table::Table::undo).

use std::num::NonZeroU32;

use piecepack_core::{Seat, UndoError};
use piecepack_table::Table;

use super::{Game, History};
use crate::log::Logs;
use crate::refusal::Refusal;

impl Game {
    pub(crate) fn can_undo(&self, seat: Seat) -> bool {
        // Every table object asks, and most can be answered without a copy of the game.
        let acted_last = self.table.recorded().last_step_of(seat).map(|index| index + 1)
            == Some(self.table.step());
        (acted_last || self.early(seat).is_some()) && self.without_last_choice(seat).is_ok()
    }

    /// Refuses a request that was made before the last undo, since its step may have come again.
    pub(crate) fn check_undos(&self, undos: Option<u32>) -> Result<(), Refusal> {
        match undos.is_none_or(|undos| undos == self.seating.undos) {
            true => Ok(()),
            false => {
                Err(Refusal::conflict("a choice has been taken back; look at the table again"))
            }
        }
    }

    /// Takes back the last choice of a seat that was shown the game at `step`.
    pub(crate) fn undo(&mut self, seat: Seat, step: usize) -> Result<(), Refusal> {
        let now = self.table.step();
        if step != now {
            return Err(Refusal::conflict(format_args!("the game is at step {now}, not {step}")));
        }
        self.table = self.without_last_choice(seat)?;
        let furthest = self.undone.filter(|&(last, _)| last == seat).map_or(0, |(_, step)| step);
        self.undone = Some((seat, furthest.max(now)));
        (self.history, self.logs) = (History::new(), Logs::default());
        let seat_record = self.seating.seat_mut(seat);
        (seat_record.early, seat_record.rest) = (None, None);
        self.seating.undos = self.seating.undos.saturating_add(1);
        self.store()?;
        self.save()
    }

    /// A pick that waits for its place is not in the record, but is a choice like any other.
    fn without_last_choice(&self, seat: Seat) -> Result<Box<dyn Table>, Refusal> {
        if self.seating.seat(seat).player.0.bot().is_some() {
            return Err(Refusal::conflict(format_args!("a bot is deciding for seat {seat}")));
        }
        let time_left = |clock: NonZeroU32| {
            let used = self.time_since(self.asked[seat.index()]);
            self.seating.opened.is_none() || used.as_secs() < clock.get().into()
        };
        if self.seating.seat(seat).was_late() || !self.seating.clock.is_none_or(time_left) {
            return Err(Refusal::conflict("the time for that decision has run out"));
        }
        let mut table = self.table.copy();
        if self.early(seat).is_none() {
            if let Some(other) = table.seats().iter().find(|&other| self.early(other).is_some()) {
                return Err(Refusal::conflict(UndoError::OtherSeat(other)));
            }
            table.undo(seat).map_err(Refusal::conflict)?;
        }
        Ok(table)
    }
}
