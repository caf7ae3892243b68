//! Why a job was refused or cut short.

use std::fmt::Display;
use std::io;

use piecepack_core::options::OptionError;
use piecepack_files::OutputError;

/// What went wrong in a job. A front end puts its own spelling of `argument` before the message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct JobError {
    pub blame: Blame,
    /// The argument at fault, such as `vary`.
    pub argument: Option<&'static str>,
    pub message: String,
}

/// The kinds of [`JobError`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Blame {
    /// The game refuses its options.
    Options(OptionError),
    /// Another argument is bad.
    Input,
    /// The position is no good record.
    Record,
    /// A bot does not fit the game, or has failed in one.
    Bot,
    /// An output cannot be written.
    File(io::ErrorKind),
    /// The games cannot go on, for any other reason.
    Run,
    /// A request to stop.
    Stop,
}

impl JobError {
    pub(super) fn new(blame: Blame, message: impl Display) -> Self {
        Self { blame, argument: None, message: message.to_string() }
    }

    #[doc(hidden)]
    pub fn input(argument: &'static str, message: impl Display) -> Self {
        Self::new(Blame::Input, message).at(argument)
    }

    pub(super) fn at(self, argument: &'static str) -> Self {
        Self { argument: Some(argument), ..self }
    }
}

impl From<OptionError> for JobError {
    fn from(error: OptionError) -> Self {
        Self::new(Blame::Options(error.clone()), error)
    }
}

impl From<OutputError> for JobError {
    fn from(error: OutputError) -> Self {
        Self::new(Blame::File(error.cause.kind()), error)
    }
}
