//! What a playtest found.

use piecepack_core::Seed;
use serde::{Deserialize, Serialize};

use crate::saved::Saved;
use crate::{Plan, Shard, Trial};

/// What a study sets side by side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Single,
    Comparison,
    Ladder,
}

/// The measure that trials are ranked by.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rank {
    pub(crate) name: String,
    pub(crate) is_highest_first: bool,
}

/// What all the parts of one run have in common, their trials aside.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    /// Bots may play otherwise in another release, so parts must come from one.
    pub(crate) release: String,
    pub(crate) game: String,
    /// What the game calls the first seat in the order of play.
    pub(crate) first_seat: String,
    pub(crate) kind: Kind,
    /// A string, since many JSON readers round a number above 2^53.
    #[serde(with = "digits")]
    pub(crate) seed: Seed,
    /// How many games were asked for in each trial, over all parts.
    pub(crate) games: u64,
    /// Whether a bot that fails forfeits its game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) forfeit: bool,
}

mod digits {
    use piecepack_core::Seed;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(seed: &Seed, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Seed, D::Error> {
        String::deserialize(source)?.parse().map_err(de::Error::custom)
    }
}

impl Run {
    pub(crate) fn new(game: &str, first_seat: &str, kind: Kind, plan: &Plan<'_>) -> Self {
        let (release, seed) = (env!("CARGO_PKG_VERSION").to_owned(), plan.seed);
        Self {
            release,
            game: game.to_owned(),
            first_seat: first_seat.to_owned(),
            kind,
            seed,
            games: plan.games,
            forfeit: plan.forfeit,
        }
    }
}

/// The results of a playtest, which hold nothing that depends on time or threads.
///
/// It serializes as the JSON that [`Part::read`](crate::Part::read) reads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub(crate) run: Run,
    pub(crate) shard: Shard,
    /// Never empty.
    pub(crate) trials: Vec<Trial>,
    /// The ranking that was asked for. It is a form of the report, and no part of the run.
    pub(crate) rank: Option<Rank>,
    /// What there is to add, if its games were read and not played. Its trials then differ in size.
    pub(crate) saved: Option<Saved>,
}

impl Report {
    pub(crate) fn new(run: Run, shard: Shard, trials: Vec<Trial>) -> Self {
        Self { run, shard, trials, rank: None, saved: None }
    }

    /// The game's name.
    pub fn game(&self) -> &str {
        &self.run.game
    }

    /// The seed of the series.
    pub fn seed(&self) -> Seed {
        self.run.seed
    }

    /// Which part of its run this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// How many games each trial has had.
    pub fn games(&self) -> u64 {
        self.first().games()
    }

    /// How many games each trial was to have in this part. A run that was stopped has had fewer.
    pub fn games_planned(&self) -> u64 {
        let games = self.shard.games(self.run.games);
        games.end - games.start
    }

    /// The first trial, which in a plain playtest is the only one.
    pub fn first(&self) -> &Trial {
        &self.trials[0]
    }

    /// The trials, in the order given.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The trials, from the one whose order of play is fairest. Any with only draws come last.
    pub fn by_fairness(&self) -> Vec<&Trial> {
        let unfairness = |trial: &Trial| trial.unfairness(1).map_or(f64::INFINITY, |gap| gap.value);
        let mut trials: Vec<_> = self.trials.iter().collect();
        trials.sort_by(|a, b| unfairness(a).total_cmp(&unfairness(b)));
        trials
    }
}
