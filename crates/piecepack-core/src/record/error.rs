//! Why a record was refused.

use std::io;

use super::{FORMAT, MAX_BYTES, MAX_LINE_BYTES};
use crate::options::OptionError;
use crate::text::Quoted;

/// Why a record could not be read. It displays as the line, the cause and what would have been
/// legal; the caller adds the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The record passes [`MAX_BYTES`].
    #[error("the record is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The line with this number passes [`MAX_LINE_BYTES`].
    #[error("line {0}: a step line is longer than the limit of {limit} KiB", limit = MAX_LINE_BYTES >> 10)]
    LineTooLong(usize),
    /// The header never ends, though it should at the line with this number.
    #[error(
        "line {0}: expected a line `---`; a record is a TOML header, that line, then its steps"
    )]
    NoSeparator(usize),
    /// The record has this format, from a later release.
    #[error(
        "the record has format {0}, which needs a newer release; this one reads up to format {FORMAT}"
    )]
    NewerFormat(i64),
    /// The header or its options are wrong.
    #[error(transparent)]
    Header(#[from] OptionError),
    /// A step is misspelled or illegal.
    #[error("line {line}: {}: {cause}{}", Quoted(text), legal.as_ref().map_or(String::new(), |legal| format!("; {legal}")))]
    #[non_exhaustive]
    Step {
        /// The line's number, from 1.
        line: usize,
        /// The step as it was written.
        text: String,
        /// What is wrong with it.
        cause: String,
        /// Who could have done what, unless the game was over.
        legal: Option<String>,
    },
}
