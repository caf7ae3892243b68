//! A record of a game picked at run time, and its file.

pub(crate) mod file;
mod of_game;
pub(crate) mod save;

use std::fmt::Debug;
use std::io::{self, Write};

use piecepack_bots::{BotError, BotSpec};
use piecepack_core::record::CutLine;
use piecepack_core::{Seat, Seed, SetupError, Viewer};

use crate::sealed::Sealed;
use crate::{Judgement, Opened, Table};

/// Judges the decision at a step, which must be later than the last. It fails if its bot does.
pub(crate) type Judging<'a> = Box<dyn FnMut(usize) -> Result<Judgement, BotError> + 'a>;

/// A [`Record`](piecepack_core::Record), whichever game it is of. Unlike a [`Table`], it may have no
/// seed and unknown secrets.
pub trait AnyRecord: Sealed + Debug + Sync {
    /// How many seats play.
    fn players(&self) -> usize;

    /// How many steps it has.
    fn step_count(&self) -> usize;

    /// Whether it has a seed.
    fn has_seed(&self) -> bool;

    /// Whether it starts from a position other than the start of its game.
    fn starts_midway(&self) -> bool;

    /// Whether the viewer knows something that its position left unknown, and that was therefore
    /// made up: at the position, or through a step after it.
    fn has_made_up(&self, viewer: Viewer) -> bool;

    /// The index of the last step that `seat` took.
    fn last_step_of(&self, seat: Seat) -> Option<usize>;

    /// The index of the last of the first `steps` steps at which `seat` had more than one choice.
    fn last_choice_of(&self, seat: Seat, steps: usize) -> Option<usize>;

    /// The indices of the steps at which the seat had more than one choice.
    fn decisions(&self, seat: Seat) -> Vec<usize>;

    /// How many steps had been played when the seats that could choose now were first waited for.
    fn waiting_since(&self) -> usize;

    /// Judges [decisions](Self::decisions), by a bot with `seed`.
    fn judge<'a>(&'a self, spec: &'a BotSpec, seed: Seed) -> Judging<'a>;

    /// Its text.
    fn text(&self) -> String;

    /// Writes its text, marked `appended`.
    fn write_appendable(&self, out: &mut dyn Write) -> io::Result<()>;

    /// The line of the step with this index, with no comment and no ending.
    fn step_line(&self, index: usize) -> Option<String>;

    /// The text of a record with no steps that starts where this one ends, if the game has positions.
    fn position(&self, viewer: Viewer) -> Result<String, SetupError>;

    /// The text of a record with just the rules and the position that this one was read with, if it
    /// starts midway. Secrets that were unknown there are still so.
    fn given_position(&self) -> Option<String>;

    /// Keeps only the first `steps` steps.
    fn truncate(&mut self, steps: usize);

    /// A copy with no comments.
    fn without_comments(&self) -> Box<dyn AnyRecord>;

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
