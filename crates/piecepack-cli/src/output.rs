//! The files that a command is asked to write.

use std::fmt::Display;
use std::path::PathBuf;

use piecepack_files::{Kind, Output};

use crate::failure::{self, Failure};
use crate::interrupt;

pub(crate) fn open(path: Option<&PathBuf>, kind: Kind<'_>) -> Result<Option<Output>, Failure> {
    Ok(path.map(|path| Output::open(path, kind)).transpose()?)
}

/// Adds the last of the content and finishes. If that goes beside an existing file, it says where.
pub(crate) fn finish(
    mut output: Output,
    rest: impl Display,
    is_whole: bool,
) -> Result<(), Failure> {
    output.add(rest)?;
    if let Some(diverted) = interrupt::unbroken(|| output.finish(is_whole))? {
        failure::warn(diverted);
    }
    Ok(())
}
