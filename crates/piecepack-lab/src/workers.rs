//! Sharing out the games of a playtest among threads.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::rows::Rows;
use crate::tally::{Counter, Tally};
use crate::{Entrant, Gauged, Plan, PlaytestError, Variation};

/// The tally of each variation.
pub(crate) fn play<G: Gauged>(
    variations: &[Variation<G>],
    plan: &Plan<'_>,
    rows: Option<&Rows<'_>>,
) -> Result<Vec<Tally>, PlaytestError> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(plan.threads.map_or(0, NonZeroUsize::get))
        .build()
        .map_err(|error| PlaytestError::Threads(error.to_string()))?;
    let games = plan.shard.games(plan.games);
    let queue = Queue { next: AtomicU64::new(games.start), end: games.end };
    let shares =
        pool.broadcast(|_| work(variations, plan, &queue, rows).inspect_err(|_| queue.close()));
    // Games are taken in order, so the earliest failure is the same for any number of threads.
    let failures = shares.iter().filter_map(|share| share.as_ref().err());
    if let Some((_, error)) = failures.min_by_key(|(game, _)| game) {
        return Err(error.clone());
    }
    let mut tallies = vec![Tally::default(); variations.len()];
    for share in shares.iter().flatten() {
        tallies.iter_mut().zip(share).for_each(|(all, part)| all.merge(part));
    }
    Ok(tallies)
}

/// The games not yet started. A thread finishes all that it takes, so a stopped run has no gaps.
struct Queue {
    next: AtomicU64,
    end: u64,
}

impl Queue {
    fn take(&self, most: u64) -> Option<Range<u64>> {
        let end = |start: u64| start.saturating_add(most).min(self.end);
        let advance = |start| (start < self.end).then(|| end(start));
        self.next.fetch_update(Relaxed, Relaxed, advance).ok().map(|start| start..end(start))
    }

    fn close(&self) {
        self.next.store(self.end, Relaxed);
    }
}

/// One thread's share of the games, or the index of the game that failed and why. It plays each
/// seed under every variation, so that a stopped run still compares like with like.
fn work<G: Gauged>(
    variations: &[Variation<G>],
    plan: &Plan<'_>,
    queue: &Queue,
    rows: Option<&Rows<'_>>,
) -> Result<Vec<Tally>, (u64, PlaytestError)> {
    let series = plan.seed.series();
    let is_random = |variation: &Variation<G>| variation.entrants.iter().all(Entrant::is_random);
    // A random game takes microseconds, too few to visit the shared queue for each.
    let batch = if variations.iter().all(is_random) { 32 } else { 1 };
    let mut counters: Vec<_> =
        variations.iter().map(|variation| Counter::new(&variation.rules)).collect();
    while let Some(games) = (!(plan.stop)()).then(|| queue.take(batch)).flatten() {
        let mut written = Vec::new();
        for index in games.clone() {
            for (trial, (variation, counter)) in variations.iter().zip(&mut counters).enumerate() {
                if is_random(variation) {
                    counter.notes.play_at_random(&variation.rules, series(index));
                } else {
                    variation
                        .play(&mut counter.notes, index, series(index))
                        .map_err(|error| (index, error))?;
                }
                counter.count(index, variation.entrants.len());
                written.extend(
                    rows.map(|rows| {
                        rows.row(trial, variation, index, series(index), &counter.notes)
                    }),
                );
            }
        }
        rows.map_or(Ok(()), |rows| rows.add(games.clone(), written))
            .map_err(|error| (games.start, error))?;
        (plan.progress)((games.end - games.start) * variations.len() as u64);
    }
    Ok(counters.into_iter().map(Counter::finish).collect())
}
