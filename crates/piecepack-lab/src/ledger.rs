//! The finished games of a run, entered in their order, whichever thread finishes first.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use crate::checkpoint::Checkpoint;
use crate::rows::Rows;
use crate::tally::Tally;
use crate::{PlaytestError, Report};

/// Games in a row that one thread has finished.
pub(crate) struct Batch {
    pub(crate) games: Range<u64>,
    /// One for each trial.
    pub(crate) tallies: Vec<Tally>,
    pub(crate) rows: String,
    /// What went wrong in the game after the last.
    pub(crate) fault: Option<PlaytestError>,
}

/// How a run ended.
#[derive(Debug)]
pub(crate) struct Ending {
    /// The games that were finished: the first ones, with no gap.
    pub(crate) report: Report,
    /// What cut the run short, unless that was a stop.
    pub(crate) fault: Option<PlaytestError>,
}

impl Ending {
    pub(crate) fn into_report(self) -> Result<Report, PlaytestError> {
        self.fault.map_or(Ok(self.report), Err)
    }
}

/// Holds the first games of a run at every moment, with no gap.
pub(crate) struct Ledger<'a> {
    report: Report,
    /// The index of the report's first game.
    first: u64,
    fault: Option<PlaytestError>,
    /// Batches that came early, by their first game.
    waiting: BTreeMap<u64, Batch>,
    csv: Option<&'a mut (dyn Write + Send)>,
    checkpoint: Option<&'a mut Checkpoint>,
}

impl<'a> Ledger<'a> {
    /// Starts from a report of no games, and adds those of the checkpoint.
    pub(crate) fn open(
        mut report: Report,
        rows: Option<&Rows>,
        mut csv: Option<&'a mut (dyn Write + Send)>,
        mut checkpoint: Option<&'a mut Checkpoint>,
    ) -> Result<Self, PlaytestError> {
        if let Some(checkpoint) = &mut checkpoint {
            report = checkpoint.resume(report, rows.is_some())?;
        }
        if let Some((csv, rows)) = csv.as_mut().zip(rows) {
            let mut write = |text: &str| csv.write_all(text.as_bytes()).map_err(cannot_write);
            write(rows.heading())?;
            checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.read_rows(write))?;
        }
        let first = report.shard.games(report.run.games).start;
        Ok(Self { report, first, fault: None, waiting: BTreeMap::new(), csv, checkpoint })
    }

    /// Leaves the games before this one to others.
    pub(crate) fn start_at(&mut self, first: u64) {
        self.first = first;
    }

    /// The index of the first game that it lacks.
    pub(crate) fn next(&self) -> u64 {
        self.first + self.report.games()
    }

    /// Takes a batch, and enters all that are now due.
    pub(crate) fn add(
        &mut self,
        batch: Batch,
        progress: impl Fn(u64),
    ) -> Result<(), PlaytestError> {
        self.waiting.insert(batch.games.start, batch);
        while let Some(batch) = self.waiting.remove(&self.next()) {
            if let Some(checkpoint) = &mut self.checkpoint {
                checkpoint.add_rows(&batch.rows)?;
            }
            for (trial, tally) in self.report.trials.iter_mut().zip(&batch.tallies) {
                trial.tally.merge(tally);
            }
            progress((batch.games.end - batch.games.start) * batch.tallies.len() as u64);
            if let Some(csv) = &mut self.csv {
                csv.write_all(batch.rows.as_bytes()).map_err(cannot_write)?;
            }
            self.fault = self.fault.take().or(batch.fault);
        }
        Ok(())
    }

    pub(crate) fn save_if_due(&mut self) -> Result<(), PlaytestError> {
        let due = self.checkpoint.as_mut().filter(|checkpoint| checkpoint.is_due());
        due.map_or(Ok(()), |checkpoint| checkpoint.save(&self.report))
    }

    /// Saves and flushes what it has, however the games went.
    pub(crate) fn close(self, played: Result<(), PlaytestError>) -> Ending {
        let flushed = self.csv.map_or(Ok(()), |csv| csv.flush().map_err(cannot_write));
        let saved = match (self.checkpoint, &played) {
            // After a failed write the file may end in half a line, which nothing must follow.
            (None, _) | (_, Err(PlaytestError::Checkpoint(_))) => Ok(()),
            (Some(checkpoint), _) => checkpoint.save(&self.report),
        };
        Ending { report: self.report, fault: flushed.and(played).and(saved).err().or(self.fault) }
    }
}

fn cannot_write(error: std::io::Error) -> PlaytestError {
    PlaytestError::Rows(error.to_string())
}
