//! The trait that every bot implements.

use piecepack_core::Game;
use piecepack_core::text::{Escaped, Quoted};

use crate::Decision;

/// A player of game `G`.
///
/// A bot whose answer depends on the [`Decision`] alone plays the same whether or not its game was
/// saved and resumed.
pub trait Bot<G: Game>: Send + Sync {
    /// One of [`decision.legal()`](Decision::legal).
    ///
    /// # Errors
    ///
    /// If the bot cannot go on.
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError>;

    /// Tells a new bot the number of its game in a series.
    #[doc(hidden)]
    fn begin(&mut self, _game: u64) {}
}

/// Why a bot gave no legal action.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// The bot gave up, for this reason.
    #[error("{}", Escaped(.0))]
    Failed(String),
    /// The bot could not be run, for this reason, which is no fault in its play.
    #[error("{}", Escaped(.0))]
    CannotRun(String),
    /// The bot's answer is no legal action.
    #[error("it answered {}: {}", Quoted(answer), Escaped(reason))]
    #[non_exhaustive]
    Refused {
        /// What it answered.
        answer: String,
        /// What is wrong with that.
        reason: String,
    },
}
