//! A step as one viewer saw it, and its sentences.

use std::fmt;

use serde::Serialize;

use super::piece::Kind;
use super::place::{Coordinates, Place};
use crate::text::{self, counted};
use crate::{Compass, Finite, Names, Narrate, Seat, Side, Suit, Value};

type Where = Place<Coordinates>;

/// As much of a piece as the viewer knew.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Glimpse {
    pub kind: Kind,
    pub suit: Option<Suit>,
    pub value: Option<Value>,
}

/// One thing that happened on the table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Deed {
    Moved {
        pieces: Vec<Glimpse>,
        from: Where,
        to: Where,
        is_under: bool,
    },
    Exchanged {
        pieces: [Glimpse; 2],
        places: [Where; 2],
    },
    Swapped {
        places: [Where; 2],
    },
    Flipped {
        piece: Glimpse,
        at: Where,
        side: Side,
    },
    Turned {
        piece: Glimpse,
        at: Where,
        facing: Compass,
    },
    Peeked {
        seat: Seat,
        piece: Glimpse,
        at: Where,
    },
    /// It was shown, uncovered or dealt.
    Seen {
        piece: Glimpse,
        at: Where,
    },
    Answered {
        kind: Kind,
        at: Where,
        question: String,
        answer: bool,
    },
    Shuffled {
        kind: Kind,
        count: u32,
    },
    Dealt {
        kind: Kind,
        to: Where,
    },
    Rolled {
        die: Suit,
        value: Value,
    },
    Said {
        seat: Seat,
        words: String,
    },
}

/// A step of a game on the tabletop, as one viewer saw it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Event {
    /// Who chose, unless it was chance.
    pub(super) seat: Option<Seat>,
    /// The seat's choice. Of one that names a piece in its hand, the others get only the verb.
    /// Only the referee gets that of chance.
    pub(super) action: Option<String>,
    pub(super) deeds: Vec<Deed>,
    #[serde(skip)]
    pub(super) is_routine: bool,
}

impl Narrate for Event {
    fn narrate(&self, names: &Names) -> String {
        let played = self.seat.zip(self.action.as_ref());
        let played = played.map(|(seat, it)| format!("{} played `{it}`.", names.subject(seat)));
        let deeds = self.deeds.iter().map(|deed| deed.sentence(names));
        played.into_iter().chain(deeds).collect::<Vec<_>>().join(" ")
    }

    fn is_routine(&self) -> bool {
        self.is_routine
    }
}

impl Deed {
    fn sentence(&self, names: &Names) -> String {
        let place = |place: &Where| match *place {
            Place::Cell(cell) => cell.to_string(),
            Place::Hand(seat) => format!("{} hand", names.possessive(seat)),
            Place::Tray(seat) => format!("{} tray", names.possessive(seat)),
            _ => format!("the {place}"),
        };
        let on = |at: &Where| match at {
            Place::Cell(_) | Place::Tray(_) => format!("on {}", place(at)),
            _ => format!("in {}", place(at)),
        };
        let thing = |piece: &Glimpse| match (piece.kind, piece.suit) {
            (Kind::Pawn, Some(suit)) => {
                format!("{} pawn", names.possessive(Seat::ALL[suit.index()]))
            }
            _ => piece.to_string(),
        };
        let sentence = match self {
            Self::Said { seat, words } => return format!("{} {words}.", names.subject(*seat)),
            Self::Peeked { seat, piece, at } => {
                return format!("{} looked at {} {}.", names.subject(*seat), thing(piece), on(at));
            }
            Self::Moved { pieces, from, to, is_under } => format!(
                "{} went from {} to {}{}",
                text::list(pieces.iter().map(thing), "and"),
                place(from),
                if *is_under { "the bottom of " } else { "" },
                place(to)
            ),
            Self::Exchanged { pieces: [one, other], places: [here, there] } => {
                format!(
                    "{} {} changed places with {} {}",
                    thing(one),
                    on(here),
                    thing(other),
                    on(there)
                )
            }
            Self::Swapped { places: [here, there] } => {
                format!("everything {} changed places with everything {}", on(here), on(there))
            }
            Self::Flipped { piece, at, side } => format!("{piece} was turned {side} {}", on(at)),
            Self::Turned { piece, at, facing } => {
                format!("{} {} was turned to face {facing}", thing(piece), on(at))
            }
            Self::Seen { piece, at } => format!("there was {piece} {}", on(at)),
            Self::Answered { kind, at, question, answer } => {
                format!("a {kind} {} was {}{question}", on(at), if *answer { "" } else { "not " })
            }
            Self::Shuffled { kind, count } => {
                format!(
                    "{} {} shuffled",
                    counted(count, &kind.to_string()),
                    if *count == 1 { "was" } else { "were" }
                )
            }
            Self::Dealt { kind, to } => format!("a {kind} was dealt to {}", place(to)),
            Self::Rolled { die, value } => format!("the die of {} showed {value}", die.name()),
        };
        let mut letters = sentence.chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .chain(['.'])
            .collect()
    }
}

impl fmt::Display for Glimpse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind;
        match (self.suit, self.value) {
            (Some(suit), _) if matches!(kind, Kind::Die | Kind::Pawn) => {
                write!(f, "the {kind} of {}", suit.name())
            }
            (Some(suit), Some(value)) => write!(f, "the {kind} {suit}{value}"),
            (Some(suit), None) => write!(f, "a {kind} of {}", suit.name()),
            (None, Some(value)) => write!(f, "a {kind} worth {value}"),
            (None, None) => write!(f, "a {kind}"),
        }
    }
}
