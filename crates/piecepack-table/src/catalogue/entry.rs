//! A game picked at run time.

use std::fmt::Debug;
use std::io::Read;

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_core::options::{OptionError, OptionSpec, Settings};
use piecepack_core::record::{CutLine, Reader, RecordError};
use piecepack_lab::{Finished, Job, JobError, Runner};

use crate::Table;
use crate::record::Recorded;
use crate::sealed::Sealed;

/// One game of a [`Catalogue`](crate::Catalogue).
pub trait Entry: Reads + Debug + Send + Sync {
    /// The name in records and commands, such as `choosy-sushi`.
    fn name(&self) -> &'static str;

    /// The name in print.
    fn title(&self) -> &'static str;

    /// The game's options.
    fn options(&self) -> &'static [OptionSpec];

    /// Each preset's name, a number of players that it is for, and its options as `KEY=VALUE`.
    #[doc(hidden)]
    fn presets(&self) -> Vec<(&'static str, usize, &'static [&'static str])>;

    /// The game under these options.
    ///
    /// # Errors
    ///
    /// Names the option that is unknown or out of range.
    fn rules(&self, settings: &Settings) -> Result<Box<dyn Ruleset>, OptionError>;

    /// Runs a job on this game, as [`Job::run`].
    #[doc(hidden)]
    fn run(&self, job: &Job, runner: &Runner<'_>) -> Result<Finished, JobError>;

    /// Answers a task of such a job, as [`Job::run_task`].
    #[doc(hidden)]
    fn run_task(
        &self,
        task: &str,
        seats: &[BotSpec],
        runner: &Runner<'_>,
    ) -> Result<String, JobError>;
}

/// What only a [`Catalogue`](crate::Catalogue) asks of its games. No other crate can name it.
pub trait Reads {
    /// Reads the rest of a record of this game.
    fn open(&self, reader: Reader<&mut dyn Read>) -> Result<Recorded, RecordError>;
}

/// A game under options that have been checked.
pub trait Ruleset: Sealed + Debug + Send + Sync {
    /// How many seats play.
    fn players(&self) -> usize;

    /// The options, as a commented rules file.
    fn rules_file(&self) -> String;

    /// A self-contained web page to print and play.
    #[doc(hidden)]
    fn kit(&self) -> String;

    /// The options, as JSON.
    #[doc(hidden)]
    fn to_json(&self) -> String;

    /// A new game, before its first step.
    fn start(&self, seed: Seed) -> Box<dyn Table>;
}

/// A record that has been read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The game, after the record's last step.
    pub table: Box<dyn Table>,
    /// A last line that was dropped, which the user should be warned of.
    pub cut: Option<CutLine>,
}
