//! A step as one viewer saw it.

use piecepack_core::{Names, Narrate, Seat, Value};
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// The value is there only for the coin's owner.
    Drew(Seat, Option<Value>),
    Dared(Seat),
    Rolled(Seat, Value),
    Stood(Seat),
}

impl Narrate for Event {
    fn narrate(&self, names: &Names) -> String {
        let (seat, deed) = match *self {
            Self::Drew(seat, Some(value)) => (seat, format!("drew a coin worth {value}")),
            Self::Drew(seat, None) => (seat, "drew a coin".to_owned()),
            Self::Dared(seat) => (seat, "took the die".to_owned()),
            Self::Rolled(seat, value) => (seat, format!("rolled {value}")),
            Self::Stood(seat) => (seat, "stood".to_owned()),
        };
        format!("{} {deed}.", names.subject(seat))
    }
}
