//! Naming a bot in text.

use std::fmt;
use std::str::FromStr;

use piecepack_core::text::{self, Quoted};
use piecepack_core::{Game, notation};

use crate::{Bot, Random};

/// A built-in bot with its settings, written `NAME` or `NAME:KEY=VALUE:…`. The default is the
/// usual opponent.
///
/// Records and requests are parsed into this, so no text may parse to a spec that starts a program.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub enum BotSpec {
    /// [`Random`].
    #[default]
    Random,
}

/// Why some text names no bot.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// The name is none of [`BotSpec::NAMES`].
    #[error("unknown bot {}; the nearest is `{nearest}`", Quoted(found))]
    UnknownBot {
        /// The name that was given.
        found: String,
        /// The known name most like it.
        nearest: &'static str,
    },
    /// The bot has no such setting.
    #[error("the bot `{bot}` has no setting {}", Quoted(found))]
    UnknownSetting {
        /// The bot's name.
        bot: &'static str,
        /// The setting that was given.
        found: String,
    },
}

impl BotSpec {
    /// The name of each bot.
    pub const NAMES: &[&str] = &["random"];

    /// A new bot, for one seat of one game.
    pub fn build<G: Game>(&self) -> Box<dyn Bot<G>> {
        match self {
            Self::Random => Box::new(Random),
        }
    }
}

impl FromStr for BotSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let text = notation::tidy(text);
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        match name.to_ascii_lowercase().as_str() {
            "random" => match parts.next() {
                None => Ok(Self::Random),
                Some(found) => {
                    Err(SpecError::UnknownSetting { bot: "random", found: found.to_owned() })
                }
            },
            _ => Err(SpecError::UnknownBot {
                found: name.to_owned(),
                nearest: text::nearest(name, Self::NAMES.iter().copied()).unwrap_or_default(),
            }),
        }
    }
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
        }
    }
}
