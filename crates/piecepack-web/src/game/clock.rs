//! How long a decision has been open, and when its time runs out.

use std::time::{Duration, SystemTime};

use piecepack_core::{Finite, Seat};

use super::Game;
use crate::refusal::Refusal;
use crate::seating::Opened;

/// In a page with no server there are no clocks, and time stands still.
pub(crate) fn now() -> SystemTime {
    if cfg!(target_family = "wasm") { SystemTime::UNIX_EPOCH } else { SystemTime::now() }
}

impl Game {
    /// How long the present decision has been open.
    pub(crate) fn waited(&self) -> Duration {
        self.time_since(self.opened)
    }

    pub(super) fn time_since(&self, opened: Opened) -> Duration {
        now().duration_since(self.host.skip_downtime(opened.at())).unwrap_or_default()
    }

    /// When a bot takes the present decision, if it is a person's and a clock is running.
    pub(crate) fn deadline(&self) -> Option<SystemTime> {
        let is_timed = self.seating.opened == Some(self.opened) && self.waits_for_a_person();
        self.seating.deadline(|then| self.host.skip_downtime(then)).filter(|_| is_timed)
    }

    /// Starts the time of those who have yet to come.
    pub(crate) fn start_clock(&mut self) -> Result<(), Refusal> {
        if self.seating.clock.is_none() && !self.awaits_someone() {
            return Err(Refusal::conflict("this table has no clock, and everyone has come"));
        }
        self.table.seats().iter().for_each(|seat| self.stop_awaiting(seat));
        self.store()
    }

    /// The wait for the last person to come is no part of anyone's time.
    pub(super) fn stop_awaiting(&mut self, seat: Seat) {
        if std::mem::take(&mut self.seating.seat_mut(seat).awaited) {
            self.opened = Opened::now(self.opened.step);
            self.asked = [self.opened; Seat::COUNT];
        }
    }

    fn awaits_someone(&self) -> bool {
        self.seating.seats.iter().any(|seat| seat.awaited)
    }

    fn waits_for_a_person(&self) -> bool {
        self.waiting_for().iter().any(|seat| self.bot(seat).is_none())
    }

    /// Starts the time anew if the last steps opened a decision. Steps that make up for an undo do
    /// not, or a seat could keep the table waiting for ever.
    pub(super) fn follow_decision(&mut self) {
        let (step, waited_for) = (self.table.recorded().waiting_since(), self.table.waiting_for());
        let redoing = self.undone.filter(|&(seat, end)| step <= end && waited_for.contains(seat));
        if let Some((seat, _)) = redoing {
            self.opened = self.asked[seat.index()];
            self.opened.step = step;
        } else if step != self.opened.step {
            (self.opened, self.undone) = (Opened::now(step), None);
            waited_for.iter().for_each(|seat| self.asked[seat.index()] = self.opened);
        }
    }

    /// Notes in the seating which decision the clock is timing, and answers whether that changed.
    /// While bots play, the last note stays, so that its alarm would wake a table that has left memory.
    pub(super) fn wind_clock(&mut self) -> bool {
        let is_paused = !self.paused_for().is_empty();
        if std::mem::replace(&mut self.was_paused, is_paused) && !is_paused {
            // A pause is no part of anyone's time.
            self.opened = Opened::now(self.opened.step);
            self.waiting_for().iter().for_each(|seat| self.asked[seat.index()] = self.opened);
        }
        let is_running = self.seating.clock.is_some()
            && !is_paused
            && !self.awaits_someone()
            && self.table.to_act().is_some();
        let timed = is_running.then(|| {
            self.seating.opened.filter(|_| !self.waits_for_a_person()).unwrap_or(self.opened)
        });
        std::mem::replace(&mut self.seating.opened, timed) != timed
    }
}
