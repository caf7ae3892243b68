//! The files that a command is asked to write.

use std::fmt::Display;

use piecepack_files::Output;

use crate::failure::{self, Failure};

/// Writes the whole content. If that goes beside an existing file, it says where.
pub(crate) fn finish(output: Output, content: impl Display) -> Result<(), Failure> {
    output.finish(content, true)?.into_iter().for_each(failure::warn);
    Ok(())
}
