//! Sharing out the games of a playtest among threads.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use piecepack_bots::BotError;
use piecepack_core::text::Quoted;
use piecepack_core::{Finite, Game, Seat};

use crate::report::Tally;
use crate::{Entrant, Plan, Report, playout};

/// Why a playtest has no report.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaytestError {
    /// There is not one entrant for each seat.
    #[error("the rules have {players} players, but there are {entrants} entrants")]
    Entrants {
        /// How many seats the rules have.
        players: usize,
        /// How many entrants there are.
        entrants: usize,
    },
    /// The threads could not be started, for this reason.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// A bot gave no legal action.
    #[error("game {game}, {} in seat {seat}: {cause}", Quoted(name))]
    #[non_exhaustive]
    Bot {
        /// The game's number, from 0.
        game: u64,
        /// Where the bot sat.
        seat: Seat,
        /// The entrant's name.
        name: String,
        /// What went wrong.
        cause: BotError,
    },
}

/// Plays the games of `plan`. The entrants sit in their order in game 0, and move on one seat with
/// each game. Each game is the one that a session with its seed and those seats would play.
///
/// # Errors
///
/// Unless there is one entrant for each seat, the threads start and every bot plays legally.
pub fn playtest<G: Game>(
    rules: &G,
    entrants: &[Entrant<G>],
    plan: &Plan<'_>,
) -> Result<Report, PlaytestError> {
    if entrants.len() != rules.players() {
        return Err(PlaytestError::Entrants { players: rules.players(), entrants: entrants.len() });
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(plan.threads.map_or(0, NonZeroUsize::get))
        .build()
        .map_err(|error| PlaytestError::Threads(error.to_string()))?;
    let queue = Queue { next: AtomicU64::new(0), games: plan.games };
    let shares = pool.broadcast(|_| work(rules, entrants, plan, &queue));
    // Games are taken in order, so the earliest failure is the same for any number of threads.
    let failures = shares.iter().filter_map(|share| share.as_ref().err());
    if let Some((_, error)) = failures.min_by_key(|(game, _)| game) {
        return Err(error.clone());
    }
    let tally = shares.iter().flatten().fold(Tally::default(), Tally::merge);
    let names = entrants.iter().map(|entrant| entrant.name().to_owned()).collect();
    Ok(Report::new(G::NAME, plan.seed, names, tally))
}

/// The games not yet started. A thread finishes all that it takes, so a stopped run has no gaps.
struct Queue {
    next: AtomicU64,
    games: u64,
}

impl Queue {
    fn take(&self, most: u64) -> Option<Range<u64>> {
        let end = |start: u64| start.saturating_add(most).min(self.games);
        let advance = |start| (start < self.games).then(|| end(start));
        self.next.fetch_update(Relaxed, Relaxed, advance).ok().map(|start| start..end(start))
    }

    fn close(&self) {
        self.next.store(self.games, Relaxed);
    }
}

/// One thread's share of the games, or the number of the game that failed and why.
fn work<G: Game>(
    rules: &G,
    entrants: &[Entrant<G>],
    plan: &Plan<'_>,
    queue: &Queue,
) -> Result<Tally, (u64, PlaytestError)> {
    let (players, series) = (entrants.len(), plan.seed.series());
    let all_random = entrants.iter().all(Entrant::is_random);
    // A random game takes microseconds, too few to visit the shared queue for each.
    let batch = if all_random { 16 } else { 1 };
    let mut tally = Tally::default();
    while let Some(games) = (!(plan.stop)()).then(|| queue.take(batch)).flatten() {
        for game in games.clone() {
            let shift = (game % players as u64) as usize;
            let entrant = |seat: Seat| &entrants[(seat.index() + players - shift) % players];
            let ending = if all_random {
                playout::at_random(rules, series(game))
            } else {
                let mut bots: Vec<_> = rules.seats().iter().map(|s| entrant(s).bot()).collect();
                playout::among(rules, series(game), &mut bots).map_err(|(seat, cause)| {
                    queue.close();
                    let name = entrant(seat).name().to_owned();
                    (game, PlaytestError::Bot { game, seat, name, cause })
                })?
            };
            tally.add(rules, &ending, shift);
        }
        (plan.progress)(games.end - games.start);
    }
    Ok(tally)
}
