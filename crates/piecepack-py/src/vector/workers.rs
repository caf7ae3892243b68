//! The threads among which a batch shares its slots.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Fewer slots than this are not worth waking a thread for.
const FEWEST_SLOTS: usize = 32;
/// How long the caller waits for the others before it sleeps, since waking takes as long as a small piece.
const STAY_AWAKE: Duration = Duration::from_micros(200);

/// The caller's own thread, and a pool of the others with the id of the process that made it.
pub(super) struct Workers(Option<(rayon::ThreadPool, u32)>);

impl Workers {
    pub(super) fn new(threads: usize) -> PyResult<Self> {
        if threads == 1 {
            return Ok(Self(None));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self(Some((pool, std::process::id()))))
    }

    /// A forked process has none of its parent's threads.
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        self.0.as_ref().filter(|(_, owner)| *owner == std::process::id()).map(|(pool, _)| pool)
    }

    /// How many of `slots` make one piece of work.
    pub(super) fn share_of(&self, slots: usize) -> usize {
        let threads = 1 + self.pool().map_or(0, rayon::ThreadPool::current_num_threads);
        slots.div_ceil(threads).max(FEWEST_SLOTS)
    }

    /// The result of each piece, in order.
    pub(super) fn map<P: Send, R: Send>(
        &self,
        pieces: impl Iterator<Item = P>,
        work: impl Fn(P) -> R + Sync + Send,
    ) -> Vec<R> {
        let Some(pool) = self.pool() else { return pieces.map(work).collect() };
        let mut jobs: Vec<_> = pieces.map(|piece| (Some(piece), None)).collect();
        let run = |(piece, result): &mut (Option<P>, Option<R>)| *result = piece.take().map(&work);
        let left = AtomicUsize::new(jobs.len().saturating_sub(1));
        if let Some((own, others)) = jobs.split_first_mut() {
            pool.in_place_scope(|scope| {
                for job in others {
                    scope.spawn(|_| {
                        run(job);
                        left.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                run(own);
                let start = Instant::now();
                while left.load(Ordering::Relaxed) > 0 && start.elapsed() < STAY_AWAKE {
                    std::thread::yield_now();
                }
            });
        }
        jobs.into_iter().filter_map(|(_, result)| result).collect()
    }
}
