//! A playtest of a game picked at run time.

use std::fmt::Debug;
use std::io::Write;

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_core::options::{OptionError, Settings};
use piecepack_lab::{Entrant, Plan, PlaytestError, Report, Study, Variation};

use crate::Present;
use crate::sealed::Sealed;

/// A [`Study`], whichever game it is of.
pub trait AnyStudy: Sealed + Debug + Send + Sync {
    /// How many trials there are.
    fn trials(&self) -> usize;

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// As [`Study::run`].
    fn run(
        &self,
        plan: &Plan<'_>,
        csv: Option<&mut (dyn Write + Send)>,
    ) -> Result<Report, PlaytestError>;

    /// The text of one game's record.
    ///
    /// # Errors
    ///
    /// As [`Study::record`].
    fn record(&self, seed: Seed, trial: usize, game: u64) -> Result<String, PlaytestError>;
}

/// A [`Variation`] that no game has checked yet.
#[derive(Debug, Clone, PartialEq)]
pub struct Proposal {
    label: String,
    settings: Settings,
    bots: Vec<BotSpec>,
}

/// Why a study cannot be set up.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// An option is unknown or out of range.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// The bots do not fit the rules.
    #[error(transparent)]
    Playtest(#[from] PlaytestError),
}

impl Proposal {
    /// These options and bots, under a name.
    pub fn new(label: impl Into<String>, settings: Settings, bots: Vec<BotSpec>) -> Self {
        Self { label: label.into(), settings, bots }
    }

    pub(crate) fn check<G: Present>(&self) -> Result<Variation<G>, StudyError> {
        Ok(Variation::new(&self.label, self.settings.build()?, entrants(&self.bots))?)
    }
}

pub(crate) fn entrants<G: Present>(bots: &[BotSpec]) -> Vec<Entrant<G>> {
    bots.iter().cloned().map(Entrant::from).collect()
}

impl<G: Present> Sealed for Study<G> {}

impl<G: Present> AnyStudy for Study<G> {
    fn trials(&self) -> usize {
        Self::trials(self)
    }

    fn run(
        &self,
        plan: &Plan<'_>,
        csv: Option<&mut (dyn Write + Send)>,
    ) -> Result<Report, PlaytestError> {
        Self::run(self, plan, csv)
    }

    fn record(&self, seed: Seed, trial: usize, game: u64) -> Result<String, PlaytestError> {
        Self::record(self, seed, trial, game).map(|record| record.to_string())
    }
}
