//! Actions and their notation.

use std::fmt;
use std::str::FromStr;

use piecepack_core::notation::{self, NotationError};
use piecepack_core::{Coin, Side, Tile, Value};

use crate::{Place, Shift, Square};

/// A choice or a chance outcome. `Display` and `FromStr` are the notation of records and prompts,
/// and it serializes as that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
// One aligned word is stored into a list faster than three bytes.
#[repr(align(4))]
pub enum Action {
    /// `order S3` (chance): a tile is drawn for an order.
    Order(Tile),
    /// `dish M0` (chance): a coin goes on the next square, suit side up.
    Dish(Coin),
    /// `roll 4` (chance).
    Roll(Value),
    /// `start 12`: place the waiter.
    Start(Square),
    /// `move`: roll, walk, and perhaps pick up a dish.
    Move,
    /// `monitor`: roll, and look at that many dishes.
    Monitor,
    /// `run`: roll, slide a chain, and perhaps pick up a dish.
    Run,
    /// `deliver`: roll, and win on the value of the tray's dish of the seat's own suit.
    Deliver,
    /// `repair 6 15`: a corner tile, named first, changes places with another tile.
    Repair(Place, Place),
    /// `stay`: walk or slide no squares.
    Stay,
    /// `walk +3`.
    Walk(Shift),
    /// `look 12`: see the value of the dish on a square.
    Look(Square),
    /// `slide 21 +3`: move the chain whose rear dish is on a square.
    Slide(Square, Shift),
    /// `pick`: take the dish beside the waiter.
    Pick,
    /// `skip`: leave the dish beside the waiter.
    Skip,
    /// `return up` or `return down`: put a refused dish back.
    Return(Side),
}

impl Action {
    #[inline]
    pub(crate) fn verb_number(self) -> usize {
        match self {
            Self::Order(..) => 0,
            Self::Dish(..) => 1,
            Self::Roll(..) => 2,
            Self::Start(..) => 3,
            Self::Move => 4,
            Self::Monitor => 5,
            Self::Run => 6,
            Self::Deliver => 7,
            Self::Repair(..) => 8,
            Self::Stay => 9,
            Self::Walk(..) => 10,
            Self::Look(..) => 11,
            Self::Slide(..) => 12,
            Self::Pick => 13,
            Self::Skip => 14,
            Self::Return(..) => 15,
        }
    }

    /// How far a `walk` goes, and 0 for anything else, such as `stay`.
    #[inline]
    pub(crate) fn walked(self) -> i8 {
        if let Self::Walk(by) = self { by.get() } else { 0 }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Order(tile) => write!(f, "order {tile}"),
            Self::Dish(coin) => write!(f, "dish {coin}"),
            Self::Roll(value) => write!(f, "roll {value}"),
            Self::Start(square) => write!(f, "start {square}"),
            Self::Move => f.write_str("move"),
            Self::Monitor => f.write_str("monitor"),
            Self::Run => f.write_str("run"),
            Self::Deliver => f.write_str("deliver"),
            Self::Repair(corner, tile) => write!(f, "repair {corner} {tile}"),
            Self::Stay => f.write_str("stay"),
            Self::Walk(by) => write!(f, "walk {by}"),
            Self::Look(square) => write!(f, "look {square}"),
            Self::Slide(rear, by) => write!(f, "slide {rear} {by}"),
            Self::Pick => f.write_str("pick"),
            Self::Skip => f.write_str("skip"),
            Self::Return(side) => write!(f, "return {side}"),
        }
    }
}

const FORMS: &[&str] = &[
    "roll VALUE",
    "repair CORNER TILE",
    "walk DISTANCE",
    "stay",
    "move",
    "monitor",
    "run",
    "deliver",
    "look SQUARE",
    "slide SQUARE DISTANCE",
    "pick",
    "skip",
    "return up|down",
    "start SQUARE",
    "order TILE",
    "dish COIN",
];

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        notation::parse(text, FORMS, |verb, words| {
            Ok(match verb {
                "roll" => Self::Roll(words.read()?),
                "repair" => Self::Repair(words.read()?, words.read()?),
                "walk" => Self::Walk(words.read()?),
                "stay" => Self::Stay,
                "move" => Self::Move,
                "monitor" => Self::Monitor,
                "run" => Self::Run,
                "deliver" => Self::Deliver,
                "look" => Self::Look(words.read()?),
                "slide" => Self::Slide(words.read()?, words.read()?),
                "pick" => Self::Pick,
                "skip" => Self::Skip,
                "return" => Self::Return(words.read()?),
                "start" => Self::Start(words.read()?),
                "order" => Self::Order(words.read()?),
                _ => Self::Dish(words.read()?),
            })
        })
    }
}

piecepack_core::serde_as_text!(Action);
