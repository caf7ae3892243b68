//! Actions, and their notation.

use std::fmt;
use std::str::FromStr;

use piecepack_core::notation::{self, NotationError, Words};
use piecepack_core::{Pips, Seat, TwoDice};

use crate::{Cell, Colour, Disc, Shield, Stack};

/// A seat's choice or a chance outcome. `Display` and `FromStr` are the notation of records.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(align(4))]
pub enum Action {
    /// `divider SEAT` (chance): who divides the honey in round 1.
    Divider(Seat),
    /// `stack DISC K`: the divider puts the highest discarded disc on a stack.
    Stack(Disc, Stack),
    /// `bid N`: offers this much cash for the stack on sale.
    Bid(u16),
    /// `pass`: gives up the stack on sale.
    Pass,
    /// `honey DISC`: picks a disc in secret.
    Honey(Disc),
    /// `shields K`: declares how many shields to flip.
    Shields(u8),
    /// `shield V` (chance): the shield that turns up.
    Shield(Shield),
    /// `flip CELL`: turns a red tile blue.
    Flip(Cell),
    /// `nectar COLOUR` (chance): the cube drawn for the next cell.
    Nectar(Colour),
    /// `pawn CELL`: places a pawn.
    Pawn(Cell),
    /// `elephant CELL`: a Hopeful places an elephant.
    Elephant(Cell),
    /// `start CELL`: the Guest keeps this pawn and removes its other two.
    Start(Cell),
    /// `roll A B` (chance): the Guest's dice, the lower first.
    Roll(TwoDice),
    /// `go CELL`: the Guest lands here.
    Go(Cell),
    /// `leave`: the Guest keeps its stash and ends the round.
    Leave,
    /// `stay`: the Guest rolls again.
    Stay,
}

const FORMS: &[&str] = &[
    "divider SEAT",
    "stack DISC K",
    "bid N",
    "pass",
    "honey DISC",
    "shields K",
    "shield V",
    "flip CELL",
    "nectar COLOUR",
    "pawn CELL",
    "elephant CELL",
    "start CELL",
    "roll A B",
    "go CELL",
    "leave",
    "stay",
];

impl Action {
    #[inline]
    pub(crate) fn verb_number(self) -> usize {
        match self {
            Self::Divider(..) => 0,
            Self::Stack(..) => 1,
            Self::Bid(..) => 2,
            Self::Pass => 3,
            Self::Honey(..) => 4,
            Self::Shields(..) => 5,
            Self::Shield(..) => 6,
            Self::Flip(..) => 7,
            Self::Nectar(..) => 8,
            Self::Pawn(..) => 9,
            Self::Elephant(..) => 10,
            Self::Start(..) => 11,
            Self::Roll(..) => 12,
            Self::Go(..) => 13,
            Self::Leave => 14,
            Self::Stay => 15,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Divider(seat) => write!(f, "divider {seat}"),
            Self::Stack(disc, stack) => write!(f, "stack {disc} {stack}"),
            Self::Bid(amount) => write!(f, "bid {amount}"),
            Self::Pass => f.write_str("pass"),
            Self::Honey(disc) => write!(f, "honey {disc}"),
            Self::Shields(count) => write!(f, "shields {count}"),
            Self::Shield(shield) => write!(f, "shield {shield}"),
            Self::Flip(cell) => write!(f, "flip {cell}"),
            Self::Nectar(colour) => write!(f, "nectar {colour}"),
            Self::Pawn(cell) => write!(f, "pawn {cell}"),
            Self::Elephant(cell) => write!(f, "elephant {cell}"),
            Self::Start(cell) => write!(f, "start {cell}"),
            Self::Roll(dice) => write!(f, "roll {dice}"),
            Self::Go(cell) => write!(f, "go {cell}"),
            Self::Leave => f.write_str("leave"),
            Self::Stay => f.write_str("stay"),
        }
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        notation::parse(text, FORMS, |verb, words| {
            Ok(match verb {
                "divider" => Self::Divider(words.read()?),
                "stack" => Self::Stack(words.read()?, words.read()?),
                "bid" => Self::Bid(number(words, "a whole amount, from 0 up to the seat's cash")?),
                "pass" => Self::Pass,
                "honey" => Self::Honey(words.read()?),
                "shields" => Self::Shields(number(words, "a number of shields from 0 to 4")?),
                "shield" => Self::Shield(words.read()?),
                "flip" => Self::Flip(words.read()?),
                "nectar" => Self::Nectar(words.read()?),
                "pawn" => Self::Pawn(words.read()?),
                "elephant" => Self::Elephant(words.read()?),
                "start" => Self::Start(words.read()?),
                "roll" => Self::Roll(dice(words)?),
                "go" => Self::Go(words.read()?),
                "leave" => Self::Leave,
                // `parse` passes on only the verbs of `FORMS`.
                _ => Self::Stay,
            })
        })
    }
}

fn number<T: FromStr>(words: &mut Words<'_>, expected: &'static str) -> Result<T, NotationError> {
    let word = words.word()?;
    word.parse().map_err(|_| NotationError::expected(expected, word))
}

fn dice(words: &mut Words<'_>) -> Result<TwoDice, NotationError> {
    let (low, high): (Pips, Pips) = (words.read()?, words.read()?);
    if low > high {
        return Err(NotationError::expected("the lower die first", &format!("{low} {high}")));
    }
    Ok(TwoDice::new(low, high))
}

piecepack_core::serde_as_text!(Action);
