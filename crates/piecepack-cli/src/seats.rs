//! Reading `--seats`.

use std::time::Duration;

use piecepack_bots::{BotSpec, SpecError};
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
    fn timeout(&self) -> Duration {
        Duration::from_secs(self.bot_timeout)
    }

    pub(crate) fn bot(&self, text: &str) -> Result<BotSpec, SpecError> {
        Ok(BotSpec::from_command_line(text, self.timeout())?.observing(self.bot_observation))
    }

    /// Reads the list of seats that was given to `flag`.
    pub(crate) fn occupants(&self, flag: &str, seats: &str) -> Result<Vec<Occupant>, Failure> {
        let parsed = list::split_seats(seats).map(|seat| {
            Occupant::from_command_line(seat, self.timeout()).map(|occupant| match occupant {
                Occupant::Bot(bot) => Occupant::Bot(bot.observing(self.bot_observation)),
                person => person,
            })
        });
        parsed.collect::<Result<_, _>>().map_err(|error| Failure::at(flag, error))
    }
}
