//! The trait that a game on the tabletop implements, and its actions.

use std::fmt;
use std::str::FromStr;

use super::dealer::Dealer;
use super::table::{Parts, Tabletop};
use crate::notation::{self, NotationError};
use crate::{Outcome, Seat, Suit, Tile, Value};

/// The rules of a game for 1 to 4 on the tabletop. [`tabletop_game!`](crate::tabletop_game) makes a
/// [`Game`](crate::Game) of them.
///
/// A method that changes the table answers `Some(())`, so that it can use `?` on what must be there.
/// If it answers `None`, the game stops with an error.
pub trait TabletopGame: Parts {
    /// Lays out the pieces, which all start in the box.
    fn set_up(&self, table: &mut Dealer<'_, Self>) -> Option<()>;

    /// The seat that chooses next, or `None` if the game is over. The table shows what is public.
    fn turn(&self, table: &Tabletop<Self>) -> Option<Seat>;

    /// Calls `each` with every move that the seat may make: at least one, and none twice. The table
    /// shows what that seat knows. Seeded games depend on the order, so it may never change.
    fn moves(&self, table: &Tabletop<Self>, seat: Seat, each: impl FnMut(Self::Move));

    /// Carries out one of those moves.
    fn apply(&self, table: &mut Dealer<'_, Self>, seat: Seat, chosen: Self::Move) -> Option<()>;

    /// Goes on once chance has carried out all the shuffles, draws and rolls that were asked for,
    /// those of the set-up too. By default it does nothing.
    fn after_chance(&self, _table: &mut Dealer<'_, Self>) -> Option<()> {
        Some(())
    }

    /// The winners and scores. The game is over, so the table shows every piece.
    fn result(&self, table: &Tabletop<Self>) -> Outcome;
}

/// A step of a game on the tabletop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action<M> {
    /// A seat's choice, in the game's own notation.
    Move(M),
    /// `dealt S3` (chance): the next tile or coin of a shuffle or a draw.
    Dealt(Suit, Value),
    /// `rolled 4` (chance).
    Rolled(Value),
    /// What comes next once the rules have answered `None`. It is refused, with that reason.
    Stuck,
}

impl<M: fmt::Display> fmt::Display for Action<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(chosen) => chosen.fmt(f),
            Self::Dealt(suit, value) => write!(f, "dealt {suit}{value}"),
            Self::Rolled(value) => write!(f, "rolled {value}"),
            Self::Stuck => f.write_str("stuck"),
        }
    }
}

impl<M: FromStr<Err = NotationError>> FromStr for Action<M> {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let of_chance =
            notation::parse(text, &["dealt PIECE", "rolled VALUE"], |verb, words| match verb {
                "dealt" => words.read().map(|face: Tile| Self::Dealt(face.suit(), face.value())),
                _ => words.read().map(Self::Rolled),
            });
        match of_chance {
            Err(NotationError::UnknownVerb { .. }) => text.parse().map(Self::Move),
            _ => of_chance,
        }
    }
}

/// Why a step of a game on the tabletop was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("`{0}` is not one of the choices now")]
    NoChoice(String),
    #[error(
        "`set_up`, `apply` or `after_chance` answered `None` in the last step, or `turn` named no player"
    )]
    Broken,
}
