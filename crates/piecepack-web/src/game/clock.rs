//! How long a decision has been open, and when its time runs out.

use std::time::{Duration, SystemTime};

use super::Game;
use crate::refusal::Refusal;
use crate::seating::Opened;

impl Game {
    /// How long the present decision has been open.
    pub(crate) fn waited(&self) -> Duration {
        self.opened.at().elapsed().unwrap_or_default()
    }

    /// When a bot takes the present decision, if it is a person's and a clock is running.
    pub(crate) fn deadline(&self) -> Option<SystemTime> {
        self.seating.deadline().filter(|_| self.seating.opened == Some(self.opened))
    }

    /// Starts the clock without those who have yet to come.
    pub(crate) fn start_clock(&mut self) -> Result<(), Refusal> {
        if self.seating.clock.is_none() {
            return Err(Refusal::conflict("this table has no clock"));
        }
        self.seating.seats.iter_mut().for_each(|seat| seat.awaited = false);
        self.store()
    }

    /// Starts the time anew if the last steps opened a decision. Steps that make up for an undo do
    /// not, or a seat could keep the table waiting for ever.
    pub(super) fn follow_decision(&mut self) {
        let step = self.table.waiting_since();
        let is_redone = self.undone.is_some_and(|(seat, furthest)| {
            step <= furthest && self.table.to_act() == Some(seat.into())
        });
        if is_redone {
            self.opened.step = step;
        } else if step != self.opened.step {
            (self.opened, self.undone) = (Opened::now(step), None);
        }
    }

    /// Notes in the seating which decision the clock is timing, and answers whether that changed.
    pub(super) fn wind_clock(&mut self) -> bool {
        let is_timed = self.seating.clock.is_some()
            && !self.seating.seats.iter().any(|seat| seat.awaited)
            && self.waiting_for().iter().any(|seat| self.bot(seat).is_none());
        if is_timed && self.seating.opened.is_none() && self.undone.is_none() {
            self.opened = Opened::now(self.opened.step);
        }
        let timed = is_timed.then_some(self.opened);
        std::mem::replace(&mut self.seating.opened, timed) != timed
    }
}
