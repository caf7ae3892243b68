//! Telling a game in sentences.

use crate::{Seat, Viewer};

/// An event that can be put into words.
pub trait Narrate {
    /// One or more whole sentences, in the past tense, so that they suit "you" and a name alike.
    fn narrate(&self, names: &Names) -> String;

    /// Whether this is one of a long run of set-up steps that the board shows better than a log.
    fn is_routine(&self) -> bool {
        false
    }
}

/// What to call each seat: "you" for the viewer's own, and otherwise its name or "seat 2".
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Names {
    you: Option<Seat>,
    names: Vec<String>,
}

impl Names {
    /// Seats by their numbers, as told to `viewer`.
    pub fn new(viewer: Viewer) -> Self {
        Self::with_names(viewer, Vec::new())
    }

    /// Seats by these names, in seat order. A seat with an empty name, or none, goes by its number.
    pub fn with_names(viewer: Viewer, names: Vec<String>) -> Self {
        Self { you: viewer.seat(), names }
    }

    /// To start a sentence: "You", "Seat 2".
    pub fn subject(&self, seat: Seat) -> String {
        self.call(seat, "You", "Seat")
    }

    /// Within a sentence: "you", "seat 2".
    pub fn object(&self, seat: Seat) -> String {
        self.call(seat, "you", "seat")
    }

    /// Within a sentence: "your", "seat 2's".
    pub fn possessive(&self, seat: Seat) -> String {
        if self.you == Some(seat) { "your".to_owned() } else { self.object(seat) + "'s" }
    }

    fn call(&self, seat: Seat, you: &str, noun: &str) -> String {
        match self.names.get(seat.index()) {
            _ if self.you == Some(seat) => you.to_owned(),
            Some(name) if !name.is_empty() => name.clone(),
            _ => format!("{noun} {seat}"),
        }
    }
}
