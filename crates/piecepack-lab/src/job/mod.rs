//! `playtest`, `tune`, `exploits`, `learn` and `report`, from their arguments to their files.
//!
//! The command and the Python package both fill in a [`Job`], run it, and print what comes back.

mod error;
mod exploits;
mod grid;
mod keep;
mod learn;
mod plan;
mod playtest;
mod report;
mod round;
mod runner;
mod tune;

use piecepack_bots::{BotSpec, Guided};

use crate::Gauged;
pub use error::{Blame, JobError};
pub use plan::{Finished, Found, Goal, Job, Playtest};
pub use runner::{Executor, Runner};

impl Job {
    /// Checks everything and opens every file, then plays, and then writes the files. `title` is the
    /// game's name in print.
    ///
    /// # Errors
    ///
    /// If there is no result at all. Whatever goes wrong once there is one is in [`Finished::errors`].
    pub fn run<G: Guided + Gauged>(
        &self,
        title: &str,
        runner: &Runner<'_>,
    ) -> Result<Finished, JobError> {
        let mut finished = match &self.goal {
            Goal::Playtest(goal) => playtest::run::<G>(self, goal, title, runner),
            Goal::Tune { tries, wishes, out } => {
                tune::run::<G>(self, (tries, wishes), out.as_ref(), title, runner)
            }
            Goal::Report { records, left_out, csv } => {
                report::run::<G>(self, (records, left_out.clone()), csv.as_ref(), title)
            }
            Goal::Exploits => exploits::run::<G>(self, title, runner),
            Goal::Learn { out, time, tell } => learn::run::<G>(self, (out, *time), *tell, runner),
        }?;
        finished.warnings.extend(self.caveat::<G>());
        Ok(finished)
    }

    /// Answers one of the tasks that an [`Executor`] was given, for a job with these seats.
    ///
    /// # Errors
    ///
    /// If the task is of another release, or its games cannot be started.
    pub fn run_task<G: Guided + Gauged>(
        task: &str,
        seats: &[BotSpec],
        runner: &Runner<'_>,
    ) -> Result<String, JobError> {
        runner.answer::<G>(task, seats)
    }
}
