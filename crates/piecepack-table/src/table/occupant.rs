//! Who sits in a seat.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use piecepack_bots::{BotSpec, SpecError};
use piecepack_core::{notation, text};

/// A person or a bot, written `human` or as the bot's spec. `FromStr` never gives one that starts a
/// program, so it may read a record or a request.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Occupant {
    /// A person.
    Human,
    /// A bot.
    Bot(BotSpec),
}

const HUMAN: &str = "human";

impl Occupant {
    /// One human in seat 1, and the default bot in each other seat.
    pub fn usual(players: usize) -> Vec<Self> {
        let bots = std::iter::repeat(Self::Bot(BotSpec::default()));
        std::iter::once(Self::Human).chain(bots).take(players).collect()
    }

    /// Reads a seat that the user of this machine typed, as [`BotSpec::from_command_line`] does.
    ///
    /// # Errors
    ///
    /// Names the nearest good spec.
    pub fn from_command_line(text: &str, timeout: Duration) -> Result<Self, SpecError> {
        read(text, |text| BotSpec::from_command_line(text, timeout))
    }

    /// The bot, unless this is a person.
    pub fn bot(&self) -> Option<&BotSpec> {
        match self {
            Self::Human => None,
            Self::Bot(spec) => Some(spec),
        }
    }
}

impl FromStr for Occupant {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        read(text, str::parse)
    }
}

fn read(
    text: &str,
    bot: impl FnOnce(&str) -> Result<BotSpec, SpecError>,
) -> Result<Occupant, SpecError> {
    if notation::tidy(text).trim().eq_ignore_ascii_case(HUMAN) {
        return Ok(Occupant::Human);
    }
    bot(text).map(Occupant::Bot).map_err(|error| match error {
        // Only a bot can follow a habit.
        SpecError::UnknownBot { found, nearest } if !text.contains('+') => {
            let nearest = text::nearest(&found, [nearest, HUMAN]).unwrap_or(nearest);
            SpecError::UnknownBot { found, nearest }
        }
        other => other,
    })
}

impl fmt::Display for Occupant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str(HUMAN),
            Self::Bot(spec) => spec.fmt(f),
        }
    }
}
