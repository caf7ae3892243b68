//! Sharing out the games of a playtest among threads.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::RwLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use crate::arrangement::arrangement;
use crate::ledger::{Batch, Ledger};
use crate::playout::Halt;
use crate::rows::Rows;
use crate::tally::Counter;
use crate::{Gauged, Plan, PlaytestError, Variation};

/// A quick game takes microseconds, too few to hand in alone, so batches grow to take this long.
const BATCH_TIME: Range<Duration> = Duration::from_millis(2)..Duration::from_millis(8);
/// How many batches may wait for the ledger before the threads must.
const BACKLOG: usize = 64;
/// How often the ledger is looked after while no batch comes.
const TICK: Duration = Duration::from_millis(50);

/// Plays the games that the ledger lacks before `end`, and enters them on this thread.
pub(crate) fn play<G: Gauged>(
    variations: &[Variation<G>],
    plan: &Plan<'_>,
    end: u64,
    rows: Option<&Rows>,
    ledger: &mut Ledger<'_>,
) -> Result<(), PlaytestError> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(plan.threads.map_or(0, NonZeroUsize::get))
        .build()
        .map_err(|error| PlaytestError::Threads(error.to_string()))?;
    let queue = Queue { next: AtomicU64::new(ledger.next()), end: AtomicU64::new(end) };
    let work = &Work { variations, plan, rows, queue, machine: RwLock::new(()) };
    let (sender, batches) = mpsc::sync_channel(BACKLOG);
    pool.in_place_scope(move |scope| {
        scope.spawn_broadcast(move |_, _| work.play_batches(&sender));
        loop {
            let entered = match batches.recv_timeout(TICK) {
                Ok(batch) => ledger.add(batch, plan.progress),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            entered.and_then(|()| ledger.save_if_due()).inspect_err(|_| work.queue.end_at(0))?;
        }
    })
}

/// The games not yet started, by index.
struct Queue {
    next: AtomicU64,
    end: AtomicU64,
}

impl Queue {
    fn take(&self, most: u64) -> Option<Range<u64>> {
        let last = self.end.load(Relaxed);
        let end = |start: u64| start.saturating_add(most).min(last);
        let advance = |start| (start < last).then(|| end(start));
        self.next.fetch_update(Relaxed, Relaxed, advance).ok().map(|start| start..end(start))
    }

    /// Gives up this game and all later ones, even those that have started.
    fn end_at(&self, index: u64) {
        self.end.fetch_min(index, Relaxed);
    }
}

/// What the threads share.
struct Work<'a, G: Gauged> {
    variations: &'a [Variation<G>],
    plan: &'a Plan<'a>,
    rows: Option<&'a Rows>,
    queue: Queue,
    /// Each thread shares it while it plays, and one that must play alone takes it whole.
    machine: RwLock<()>,
}

impl<G: Gauged> Work<'_, G> {
    fn play_batches(&self, ledger: &SyncSender<Batch>) {
        let mut counters: Vec<_> = self
            .variations
            .iter()
            .map(|variation| Counter::new(&variation.rules, variation.kinds.len()))
            .collect();
        counters.iter_mut().for_each(|counter| counter.notes.most_steps = self.plan.most_steps);
        let mut size = 1;
        while let Some(games) = self.queue.take(size) {
            let started = Instant::now();
            let batch = self.play_batch(games, &mut counters);
            size = match started.elapsed() {
                time if time < BATCH_TIME.start => size.saturating_mul(2),
                time if time > BATCH_TIME.end => size.div_ceil(2),
                _ => size,
            };
            if ledger.send(batch).is_err() {
                return;
            }
        }
    }

    /// Plays each seed under every variation before it counts any, so that a run which is cut
    /// short still compares like with like.
    fn play_batch(&self, games: Range<u64>, counters: &mut [Counter<G>]) -> Batch {
        let (series, mut share) = (self.plan.seed.series(), Some(self.machine.read()));
        let (mut finished, mut rows, mut fault) = (games.start..games.start, Vec::new(), None);
        for index in games {
            let (seed, is_unwanted) = (series(index), || self.is_unwanted(index));
            let mut trials = self.variations.iter().zip(&mut *counters);
            let played = trials.try_for_each(|(variation, counter)| {
                let (notes, may_forfeit) = (&mut counter.notes, self.plan.forfeit);
                let mut play = || variation.play(notes, index, seed, may_forfeit, &is_unwanted);
                match play() {
                    // The other games may have used up the machine's file handles or processes.
                    Err(Halt::Fault(error)) if error.is_of_host() => {
                        share = None;
                        let played = (self.machine.write(), play()).1;
                        share = Some(self.machine.read());
                        played
                    }
                    played => played,
                }
            });
            if let Err(halt) = played {
                // Earlier games go on, so the first fault is the same for any number of threads.
                self.queue.end_at(index);
                fault = if let Halt::Fault(error) = halt { Some(error) } else { None };
                break;
            }
            for (trial, counter) in counters.iter_mut().enumerate() {
                let variation = &self.variations[trial];
                let (names, notes) = (&variation.names, &counter.notes);
                let name = |seat| variation.entrant(index, seat).name();
                rows.extend(self.rows.map(|rows| rows.row(trial, index, Some(seed), name, notes)));
                counter.count(index, &arrangement(index, names.len()), names);
            }
            finished.end += 1;
        }
        let tallies = counters.iter_mut().map(Counter::take).collect();
        Batch { games: finished, tallies, rows: Rows::text(&rows), fault }
    }

    fn is_unwanted(&self, index: u64) -> bool {
        if (self.plan.stop)() {
            self.queue.end_at(0);
        }
        index >= self.queue.end.load(Relaxed)
    }
}
