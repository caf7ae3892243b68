//! How a playtest is to be run.

use std::fmt;
use std::num::NonZeroUsize;

use piecepack_core::Seed;

/// How many games a playtest has, from which seed, and who watches it.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub(crate) games: u64,
    pub(crate) seed: Seed,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
    pub(crate) stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Plan<'a> {
    /// A plan for `games` games on every core. Game *i*, from 0, has the seed `seed.series()(i)`.
    pub fn new(games: u64, seed: Seed) -> Self {
        Self { games, seed, threads: None, progress: &|_| (), stop: &|| false }
    }

    /// Plays on this many threads, or with `None` on every core. The report does not depend on it.
    #[must_use]
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// Calls `progress` with the number of games just finished, from any thread.
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Starts no more games once `stop` answers `true`. The report is then that of a shorter plan.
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
