//! What a playtest found.

use piecepack_core::{Finite, Game, Seat, Seed};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::playout::Ending;

/// The parts of one win. Any number of seats up to six can share it evenly.
const WHOLE_WIN: u64 = 60;

type Sixtieths = [u64; Seat::COUNT];

/// Only integers, so that the order in which games are added does not matter.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    games: u64,
    steps: u64,
    draws: u64,
    by_entrant: Sixtieths,
    by_seat: Sixtieths,
    by_order: Sixtieths,
}

impl Tally {
    /// Adds a game in which the entrants had moved on by `shift` seats.
    pub(crate) fn add<G: Game>(&mut self, rules: &G, ending: &Ending<G>, shift: usize) {
        let players = rules.players();
        let winners = rules.outcome(&ending.state).map(|end| end.winners()).unwrap_or_default();
        let first = rules.first_seat(&ending.state).map_or(0, Seat::index);
        self.games += 1;
        self.steps += ending.steps;
        self.draws += u64::from(winners.is_empty());
        for seat in winners.iter().map(Seat::index) {
            let share = WHOLE_WIN / winners.len() as u64;
            self.by_entrant[(seat + players - shift) % players] += share;
            self.by_seat[seat] += share;
            self.by_order[(seat + players - first) % players] += share;
        }
    }

    pub(crate) fn merge(self, other: &Self) -> Self {
        let sum = |a: Sixtieths, b: Sixtieths| std::array::from_fn(|index| a[index] + b[index]);
        Self {
            games: self.games + other.games,
            steps: self.steps + other.steps,
            draws: self.draws + other.draws,
            by_entrant: sum(self.by_entrant, other.by_entrant),
            by_seat: sum(self.by_seat, other.by_seat),
            by_order: sum(self.by_order, other.by_order),
        }
    }
}

/// The results of a playtest. A shared win is split among its winners.
///
/// It serializes as `game`, `seed`, `seats`, `games`, `steps`, `draws`, `wins`, `wins_by_seat` and
/// `wins_by_order`, and holds nothing that depends on time or threads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    game: &'static str,
    seed: Seed,
    entrants: Vec<String>,
    tally: Tally,
}

impl Report {
    pub(crate) fn new(game: &'static str, seed: Seed, entrants: Vec<String>, tally: Tally) -> Self {
        Self { game, seed, entrants, tally }
    }

    /// The seed of the series.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The entrants' names, in the order given.
    pub fn entrants(&self) -> &[String] {
        &self.entrants
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.tally.games
    }

    /// How many steps they had in all, chance included.
    pub fn steps(&self) -> u64 {
        self.tally.steps
    }

    /// How many games nobody won.
    pub fn draws(&self) -> u64 {
        self.tally.draws
    }

    /// Each entrant's wins.
    pub fn wins(&self) -> Vec<f64> {
        self.whole(&self.tally.by_entrant)
    }

    /// Each seat's wins.
    pub fn wins_by_seat(&self) -> Vec<f64> {
        self.whole(&self.tally.by_seat)
    }

    /// The wins of the [first seat to play](Game::first_seat), of the seat on its left, and so on.
    pub fn wins_by_order(&self) -> Vec<f64> {
        self.whole(&self.tally.by_order)
    }

    fn whole(&self, wins: &Sixtieths) -> Vec<f64> {
        wins[..self.entrants.len()].iter().map(|&parts| parts as f64 / WHOLE_WIN as f64).collect()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Report", 9)?;
        fields.serialize_field("game", self.game)?;
        // A string, since many JSON readers round a number above 2^53.
        fields.serialize_field("seed", &self.seed.to_string())?;
        fields.serialize_field("seats", &self.entrants)?;
        fields.serialize_field("games", &self.games())?;
        fields.serialize_field("steps", &self.steps())?;
        fields.serialize_field("draws", &self.draws())?;
        fields.serialize_field("wins", &self.wins())?;
        fields.serialize_field("wins_by_seat", &self.wins_by_seat())?;
        fields.serialize_field("wins_by_order", &self.wins_by_order())?;
        fields.end()
    }
}
