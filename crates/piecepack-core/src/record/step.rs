//! One line of a record.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::notation::{self, NotationError};
use crate::{Actor, Names, Narrate};

/// An action and who took it, written like `1 start 12` or `* roll 4`. It serializes as that
/// text, and serves as the plainest [event](crate::Game::Event).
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

impl<A: fmt::Display> Narrate for Step<A> {
    fn narrate(&self, names: &Names) -> String {
        match self.actor {
            Actor::Chance => format!("Chance gave `{}`.", self.action),
            Actor::Seat(seat) => format!("{} played `{}`.", names.subject(seat), self.action),
        }
    }
}

impl<A: fmt::Display> Serialize for Step<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, A: FromStr<Err = NotationError>> Deserialize<'de> for Step<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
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
