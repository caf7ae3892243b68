//! Reading `--seats`.

use std::time::Duration;

use piecepack_table::Occupant;

use crate::args::{Options, Programs};
use crate::failure::Failure;
use crate::list;

impl Options {
    /// Who sits where, if `--seats` says.
    pub(crate) fn occupants(&self) -> Result<Option<Vec<Occupant>>, Failure> {
        self.seats
            .as_ref()
            .map(|lists| self.programs.occupants("--seats", &lists.join(",")))
            .transpose()
    }
}

impl Programs {
    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_secs(self.bot_timeout)
    }

    /// Reads the list of seats that was given to `flag`.
    pub(crate) fn occupants(&self, flag: &str, seats: &str) -> Result<Vec<Occupant>, Failure> {
        let parsed =
            list::split_seats(seats).map(|seat| Occupant::from_command_line(seat, self.timeout()));
        parsed.collect::<Result<_, _>>().map_err(|error| Failure::at(flag, error))
    }
}
