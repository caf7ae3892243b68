//! Where a job's games are played: on this process's threads, or in parts by an executor.

use std::fmt;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use piecepack_bots::{BotSpec, Guided, Hurry};
use piecepack_core::Seed;
use piecepack_core::text::Quoted;
use serde::{Deserialize, Serialize};

use super::error::{Blame, JobError};
use super::round::Round;
use crate::checkpoint::Checkpoint;
use crate::ledger::{Batch, Ledger};
use crate::rows::Rows;
use crate::tally::Tally;
use crate::{Gauged, PlaytestError, Report, Shard};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// What a front end lends a job. Only `fresh` and a stop bear on the result.
pub struct Runner<'a> {
    /// `None` is one for each core.
    pub threads: Option<NonZeroUsize>,
    pub executor: Option<&'a dyn Executor>,
    /// The seed of a job that has none, and no checkpoint that has one.
    pub fresh: Seed,
    /// Ends the games.
    pub stop: Hurry,
    /// Also ends those that are played again after a stop, to be saved.
    pub overdue: Hurry,
    /// Is told how many games are finished, and of how many, from just before the first.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

/// Has tasks answered elsewhere, by [`Job::run_task`](super::Job::run_task).
pub trait Executor: Sync {
    /// The most tasks that some games are parted into.
    fn parts(&self) -> u32;

    /// The answer to each task in order, or `None` for one that this process must play after all. It
    /// ends early at a stop.
    fn answers(&self, tasks: Vec<String>) -> Box<dyn Iterator<Item = Option<String>> + '_>;
}

#[derive(Serialize, Deserialize)]
struct Task<R> {
    release: String,
    round: R,
    games: Range<u64>,
    has_rows: bool,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    /// Fewer than the task's, after a fault.
    games: Range<u64>,
    tallies: Vec<Tally>,
    rows: String,
    /// Whether a bot is to blame, and the message.
    fault: Option<(bool, String)>,
}

/// What only a playtest has beside its round.
#[derive(Default)]
pub(super) struct Books<'a> {
    pub(super) shard: Option<Shard>,
    pub(super) csv: Option<&'a mut (dyn Write + Send)>,
    pub(super) checkpoint: Option<&'a mut Checkpoint>,
}

/// The first games of a round, with no gap, and what ended them if it was not a stop.
pub(super) type Played = (Report, Option<JobError>);

impl Runner<'_> {
    /// The most threads that a user may ask for.
    pub const MOST_THREADS: usize = 1024;

    /// Plays a round among the job's `seats`. The job has had `done` games of `total`.
    pub(super) fn play<G: Guided + Gauged>(
        &self,
        round: &Round,
        seats: &[BotSpec],
        books: Books<'_>,
        [done, total]: [u64; 2],
    ) -> Result<Played, JobError> {
        let (study, finished) = (round.study::<G>(seats, &self.stop)?, AtomicU64::new(done));
        let advance = |games| (self.progress)(finished.fetch_add(games, Relaxed) + games, total);
        let (stop, shard) = (|| self.stop.is_raised(), books.shard.unwrap_or(Shard::WHOLE));
        let plan = round.plan().shard(shard).threads(self.threads);
        let (plan, end) =
            (plan.on_progress(&advance).stop_when(&stop), shard.games(round.games).end);
        advance(0);

        let mut far_fault = None;
        let play = |rows: Option<&Rows>, ledger: &mut Ledger<'_>| {
            let Some(executor) = self.executor else { return study.play(&plan, end, rows, ledger) };
            let parts = parts(ledger.next()..end, executor.parts());
            let task = |games: &Range<u64>| {
                let (release, games) = (RELEASE.to_owned(), games.clone());
                json(&Task { release, round, games, has_rows: rows.is_some() })
            };
            for (part, answer) in
                parts.iter().zip(executor.answers(parts.iter().map(task).collect()))
            {
                match answer.and_then(|answer| serde_json::from_str(&answer).ok()) {
                    Some(Answer { games, tallies, rows, fault }) => {
                        ledger.add(Batch { games, tallies, rows, fault: None }, advance)?;
                        far_fault = fault;
                    }
                    None => study.play(&plan, part.end, rows, ledger)?,
                }
                ledger.save_if_due()?;
                if ledger.next() < part.end {
                    break;
                }
            }
            Ok(())
        };
        let ending = study.run_by(&plan, books.csv, books.checkpoint, play)?;
        let far_fault = far_fault.map(|(is_bots, message)| {
            JobError::new(if is_bots { Blame::Bot } else { Blame::Run }, message)
        });
        Ok((ending.report, ending.fault.map(JobError::from).or(far_fault)))
    }

    pub(super) fn answer<G: Guided + Gauged>(
        &self,
        task: &str,
        seats: &[BotSpec],
    ) -> Result<String, JobError> {
        let task =
            serde_json::from_str::<Task<Round>>(task).ok().filter(|it| it.release == RELEASE);
        let Task { round, games, has_rows, .. } = task.ok_or_else(|| {
            let cause = format!(
                "a worker has release {} of piecepack, and the job another",
                Quoted(RELEASE)
            );
            JobError::new(Blame::Run, cause)
        })?;
        let (study, stop) = (round.study::<G>(seats, &self.stop)?, || self.stop.is_raised());
        let (plan, mut csv) = (round.plan().threads(self.threads).stop_when(&stop), Vec::new());
        let ending = study.run_by(&plan, has_rows.then_some(&mut csv), None, |rows, ledger| {
            ledger.start_at(games.start);
            study.play(&plan, games.end, rows, ledger)
        })?;
        let (report, fault) = (ending.report, ending.fault.map(JobError::from));
        let csv = String::from_utf8_lossy(&csv);
        Ok(json(&Answer {
            games: games.start..games.start + report.games(),
            tallies: report.trials.into_iter().map(|trial| trial.tally).collect(),
            rows: csv.split_once('\n').map_or("", |(_heading, rows)| rows).to_owned(),
            fault: fault.map(|fault| (fault.blame == Blame::Bot, fault.message)),
        }))
    }
}

/// At most `most` runs of these games, one after another. None is empty.
fn parts(games: Range<u64>, most: u32) -> Vec<Range<u64>> {
    let (first, all) = (games.start, games.end - games.start);
    let count = most.min(all.try_into().unwrap_or(most));
    let part = |number| Shard { number, count }.games(all);
    (1..=count).map(part).map(|part| first + part.start..first + part.end).collect()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has no key but strings and numbers")
}

impl From<PlaytestError> for JobError {
    fn from(error: PlaytestError) -> Self {
        match error {
            PlaytestError::Bot { .. } => Self::new(Blame::Bot, error),
            PlaytestError::Checkpoint(_) => Self::input("checkpoint", error),
            PlaytestError::Rows(_) => {
                Self::new(Blame::File(std::io::ErrorKind::Other), error).at("csv")
            }
            _ => Self::new(Blame::Run, error),
        }
    }
}

impl JobError {
    /// Says which seed led to a fault in play, so that it can be seen again.
    pub(super) fn with_seed(self, seed: Seed) -> Self {
        match self.argument {
            Some(_) => self,
            None => Self { message: format!("the run with seed {seed}: {}", self.message), ..self },
        }
    }
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("threads", &self.threads).finish_non_exhaustive()
    }
}
