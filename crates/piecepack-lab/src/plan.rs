//! How a playtest is to be run.

use std::fmt;
use std::num::NonZeroUsize;

use piecepack_core::Seed;

use crate::Shard;

/// How many games a playtest has, from which seed, and who watches it.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub(crate) games: u64,
    pub(crate) seed: Seed,
    pub(crate) shard: Shard,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) forfeit: bool,
    /// A game is a draw once it has this many steps, unless every seat is `random`.
    pub(crate) most_steps: u64,
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
    pub(crate) stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Plan<'a> {
    /// A plan for `games` games on every core. Game *n*, from 1, has the seed `seed.series()(n - 1)`.
    pub fn new(games: u64, seed: Seed) -> Self {
        Self {
            games,
            seed,
            shard: Shard::WHOLE,
            threads: None,
            forfeit: false,
            most_steps: u64::MAX,
            progress: &|_| (),
            stop: &|| false,
        }
    }

    /// Plays only one part of the games. [`Report::merge`](crate::Report::merge) joins the parts.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Plays on this many threads, or with `None` on every core. The report does not depend on it.
    #[must_use]
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// With `true`, a game in which a bot fails is lost by it and shared by the others, and the run
    /// goes on. A bot that [cannot be run](piecepack_bots::BotError::CannotRun) still ends the run.
    #[must_use]
    pub fn forfeit(self, forfeit: bool) -> Self {
        Self { forfeit, ..self }
    }

    /// Calls `progress` with the number of games just finished, from any thread.
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Ends the run once `stop` answers `true`. It is asked before each game and after each choice of
    /// a bot, so it must be quick. The report then has the first games, with no gap.
    #[must_use]
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop, ..self }
    }
}

impl fmt::Debug for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Plan");
        fields.field("games", &self.games).field("threads", &self.threads).finish_non_exhaustive()
    }
}
