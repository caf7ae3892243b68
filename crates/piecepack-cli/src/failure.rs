//! How a command ends when it does not succeed.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use piecepack_core::text::Escaped;
use piecepack_files::OutputError;
use piecepack_table::{FileError, Tint, UnknownGame};

use crate::{interrupt, palette};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// Bad usage, or a request for help or the version.
    #[error(transparent)]
    Usage(clap::Error),
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Game(#[from] UnknownGame),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Unwritten(#[from] OutputError),
    /// Only standard output may fail with a bare `io::Error`.
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    /// A request to stop cut the work short. The text says how far it got.
    #[error("{0}")]
    Interrupted(String),
}

impl Failure {
    /// Bad input, under the name of where it came from.
    pub(crate) fn at(source: impl Display, cause: impl Display) -> Self {
        Self::Input(format!("{source}: {cause}"))
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::at(path.display(), cause)
    }

    /// The first of several failures. The others are told now, so that none goes unseen.
    pub(crate) fn first_of(failures: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let mut failures = failures.into_iter().filter(|failure| !failure.is_closed_pipe());
        let first = failures.next();
        failures.for_each(|failure| _ = failure.report());
        first.map_or(Ok(()), Err)
    }

    /// Whether the reader of our output has just had all that it wanted.
    fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Tells the user, and answers the exit status.
    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Usage(help) if !help.use_stderr() => help
                .print()
                .map_or_else(|error| Self::Output(error).report(), |()| ExitCode::SUCCESS),
            Self::Usage(error) => {
                // Clap quotes the user's words as they are.
                for line in error.render().to_string().lines() {
                    let _ = writeln!(io::stderr(), "{}", Escaped(line));
                }
                ExitCode::from(2)
            }
            _ if self.is_closed_pipe() => ExitCode::SUCCESS,
            Self::Interrupted(_) => {
                note(Tint::Yellow, "interrupted", &self);
                ExitCode::from(interrupt::STATUS)
            }
            _ => {
                note(Tint::Red, "error", &self);
                ExitCode::FAILURE
            }
        }
    }
}

pub(crate) fn warn(message: impl Display) {
    note(Tint::Yellow, "warning", message);
}

fn note(tint: Tint, label: &str, message: impl Display) {
    let (style, message) = (palette::style(tint).bold(), message.to_string());
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", Escaped(&message));
}
