//! One line of a record.

use std::fmt;
use std::str::FromStr;

use crate::Actor;
use crate::notation::{self, NotationError};

/// An action and who took it, written like `1 start 12` or `* roll 4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step<A> {
    /// Who acted.
    pub actor: Actor,
    /// What was chosen or drawn.
    pub action: A,
}

impl<A: fmt::Display> fmt::Display for Step<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.actor, self.action)
    }
}

impl<A: FromStr<Err = NotationError>> FromStr for Step<A> {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = notation::tidy(text);
        let text = text.trim();
        let (actor, action) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Ok(Self { actor: actor.parse()?, action: action.parse()? })
    }
}

/// Why a step was refused. `E` is the game's own [`Illegal`](crate::Game::Illegal).
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError<E> {
    /// No step follows the last.
    #[error("the game is over")]
    Over,
    /// Someone else is to act.
    #[error("{} is to act, not {}", name(*to_act), name(*actor))]
    OutOfTurn {
        /// Who tried to act.
        actor: Actor,
        /// Whose step it is.
        to_act: Actor,
    },
    /// The action breaks a rule.
    #[error(transparent)]
    Illegal(E),
}

pub(super) fn name(actor: Actor) -> String {
    actor.seat().map_or_else(|| "chance (`*`)".to_owned(), |seat| format!("seat {seat}"))
}
