//! A playtest of a game picked at run time.

use std::any::Any;
use std::fmt::Debug;
use std::io::Write;
use std::sync::Arc;

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_core::options::{OptionError, Settings};
use piecepack_lab::{Checkpoint, Ending, Entrant, Plan, PlaytestError, Report, Study, Variation};

use crate::sealed::Sealed;
use crate::{AnyRecord, Outsider, Present, outsider};

/// A [`Study`], whichever game it is of.
pub trait AnyStudy: Sealed + Debug + Send + Sync {
    /// How many trials there are.
    fn trial_count(&self) -> usize;

    /// The same trials, played on from where a record ends.
    ///
    /// # Errors
    ///
    /// As [`Study::starting_from`], or if the record is of another game.
    fn starting_from(
        self: Box<Self>,
        record: &dyn AnyRecord,
    ) -> Result<Box<dyn AnyStudy>, PlaytestError>;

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

    /// Plays the games, and reports those that were finished even if a later one fails.
    ///
    /// # Errors
    ///
    /// As [`Study::run_while_able`].
    #[doc(hidden)]
    fn run_while_able(
        &self,
        plan: &Plan<'_>,
        csv: Option<&mut (dyn Write + Send)>,
        checkpoint: Option<&mut Checkpoint>,
    ) -> Result<Ending, PlaytestError>;

    /// The text of one game's record.
    ///
    /// # Errors
    ///
    /// As [`Study::record`].
    fn record(&self, seed: Seed, trial: usize, game: u64) -> Result<String, PlaytestError>;
}

/// A [`Variation`] that no game has checked yet.
#[derive(Debug, Clone)]
pub struct Proposal {
    label: String,
    settings: Settings,
    contenders: Vec<Contender>,
}

/// An [`Entrant`] in any game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Contender {
    /// One of our bots, or a program.
    Bot(BotSpec),
    /// A player of your own.
    Outsider(Arc<dyn Outsider>),
}

impl Contender {
    pub(crate) fn entrant<G: Present>(&self, rules: &G) -> Entrant<G> {
        match self {
            Self::Bot(spec) => Entrant::from(spec.clone()),
            Self::Outsider(outsider) => outsider::entrant(rules, outsider),
        }
    }
}

impl From<BotSpec> for Contender {
    fn from(spec: BotSpec) -> Self {
        Self::Bot(spec)
    }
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
    /// These options and players, under a name.
    pub fn new(
        label: impl Into<String>,
        settings: Settings,
        contenders: impl IntoIterator<Item = impl Into<Contender>>,
    ) -> Self {
        let contenders = contenders.into_iter().map(Into::into).collect();
        Self { label: label.into(), settings, contenders }
    }

    pub(crate) fn check<G: Present>(&self) -> Result<Variation<G>, StudyError> {
        let rules = self.settings.build()?;
        let entrants = self.contenders.iter().map(|it| it.entrant(&rules)).collect();
        Ok(Variation::new(&self.label, rules, entrants)?)
    }
}

impl<G: Present> Sealed for Study<G> {}

impl<G: Present> AnyStudy for Study<G> {
    fn trial_count(&self) -> usize {
        Self::trial_count(self)
    }

    fn starting_from(
        self: Box<Self>,
        record: &dyn AnyRecord,
    ) -> Result<Box<dyn AnyStudy>, PlaytestError> {
        let other = || PlaytestError::Start(format!("it is a game of {}", record.game().name()));
        let record = (record as &dyn Any).downcast_ref().ok_or_else(other)?;
        Ok(Box::new(Self::starting_from(*self, record)?))
    }

    fn run(
        &self,
        plan: &Plan<'_>,
        csv: Option<&mut (dyn Write + Send)>,
    ) -> Result<Report, PlaytestError> {
        csv.map_or_else(|| Self::run(self, plan), |csv| self.run_with_csv(plan, csv))
    }

    fn run_while_able(
        &self,
        plan: &Plan<'_>,
        csv: Option<&mut (dyn Write + Send)>,
        checkpoint: Option<&mut Checkpoint>,
    ) -> Result<Ending, PlaytestError> {
        Self::run_while_able(self, plan, csv, checkpoint)
    }

    fn record(&self, seed: Seed, trial: usize, game: u64) -> Result<String, PlaytestError> {
        Self::record(self, seed, trial, game).map(|record| record.to_string())
    }
}
