//! How a game ended.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Finite, Seat, Set};

/// The winners and the scores of a finished game. It serializes as `winners` and `scores`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome {
    winners: Set<Seat>,
    players: usize,
    scores: [i32; Seat::COUNT],
}

impl Outcome {
    /// An outcome with a score for each seat, in seat order. No winners means a draw.
    #[inline]
    pub fn new(winners: Set<Seat>, scores: impl IntoIterator<Item = i32>) -> Self {
        let mut outcome = Self { winners, players: 0, scores: [0; Seat::COUNT] };
        for (slot, score) in outcome.scores.iter_mut().zip(scores) {
            *slot = score;
            outcome.players += 1;
        }
        outcome
    }

    /// An outcome in which the highest score wins, and equal ones share the win.
    pub fn highest(scores: impl IntoIterator<Item = i32>) -> Self {
        let drawn = Self::new(Set::EMPTY, scores);
        let best = drawn.scores().iter().max();
        let is_best = |seat: Seat| best.is_some() && drawn.scores().get(seat.index()) == best;
        Self { winners: Set::matching(is_best), ..drawn }
    }

    /// Who won: nobody in a draw, and several seats if they share the win.
    #[inline]
    pub fn winners(&self) -> Set<Seat> {
        self.winners
    }

    /// Each seat's score, in seat order.
    #[inline]
    pub fn scores(&self) -> &[i32] {
        &self.scores[..self.players]
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Outcome");
        fields.field("winners", &self.winners).field("scores", &self.scores()).finish()
    }
}

impl Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Outcome", 2)?;
        fields.serialize_field("winners", &self.winners)?;
        fields.serialize_field("scores", self.scores())?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Data {
            winners: Set<Seat>,
            scores: Vec<i32>,
        }
        let Data { winners, scores } = Data::deserialize(deserializer)?;
        if scores.len() > Seat::COUNT {
            return Err(serde::de::Error::invalid_length(scores.len(), &"a score for each seat"));
        }
        Ok(Self::new(winners, scores))
    }
}
