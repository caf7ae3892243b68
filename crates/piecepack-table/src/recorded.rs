//! A record of a game picked at run time, just as its file has it.

use std::any::Any;
use std::fmt::Debug;

use piecepack_core::record::CutLine;
use piecepack_core::{Record, Seed, Session, SetupError, Viewer};

use crate::entry::{Checked, entry};
use crate::sealed::Sealed;
use crate::sitting::Sitting;
use crate::{Entry, Opened, Present, Ruleset, Table};

/// A [`Record`], whichever game it is of. Unlike a [`Table`], it may have no seed and unknown secrets.
pub trait AnyRecord: Sealed + Any + Debug {
    /// Which game this is.
    fn game(&self) -> &'static dyn Entry;

    /// The game under the record's options.
    fn ruleset(&self) -> Box<dyn Ruleset>;

    /// How many steps it has.
    fn step_count(&self) -> usize;

    /// Whether it has a seed.
    fn has_seed(&self) -> bool;

    /// Keeps only the first `steps` steps.
    fn truncate(&mut self, steps: usize);

    /// The text of [`Record::position`].
    ///
    /// # Errors
    ///
    /// If the game has no positions.
    fn position(&self, viewer: Viewer) -> Result<String, SetupError>;

    /// The game after the last step. If the record has no seed, chance goes on from `fresh`.
    fn into_table(self: Box<Self>, fresh: Seed) -> Box<dyn Table>;
}

/// A record that has been read, and any last line that was dropped.
#[derive(Debug)]
pub struct Recorded {
    /// The record.
    pub record: Box<dyn AnyRecord>,
    /// As [`Opened::cut`].
    pub cut: Option<CutLine>,
}

impl Recorded {
    pub(crate) fn resume(self, fresh: Seed) -> Opened {
        Opened { table: self.record.into_table(fresh), cut: self.cut }
    }
}

impl<G: Present> Sealed for Record<G> {}

impl<G: Present> AnyRecord for Record<G> {
    fn game(&self) -> &'static dyn Entry {
        entry::<G>()
    }

    fn ruleset(&self) -> Box<dyn Ruleset> {
        Box::new(Checked(self.rules().clone()))
    }

    fn step_count(&self) -> usize {
        self.steps().len()
    }

    fn has_seed(&self) -> bool {
        self.seed().is_some()
    }

    fn truncate(&mut self, steps: usize) {
        Self::truncate(self, steps);
    }

    fn position(&self, viewer: Viewer) -> Result<String, SetupError> {
        Ok(Self::position(self, viewer)?.to_string())
    }

    fn into_table(self: Box<Self>, fresh: Seed) -> Box<dyn Table> {
        Box::new(Sitting::new(Session::resume(*self, fresh)))
    }
}
