//! Opening a record that is only to be read.

use std::path::Path;

use piecepack_core::Seed;
use piecepack_table::{Opened, Table};

use crate::failure::{self, Failure};

pub(crate) fn open(path: &Path) -> Result<Box<dyn Table>, Failure> {
    // No chance is dealt from this table, so any seed will do.
    Ok(with_warning(path, piecepack_table::open(path, Seed::new(0))?))
}

/// The table, once the user has been told of any line that was dropped.
pub(crate) fn with_warning(path: &Path, opened: Opened) -> Box<dyn Table> {
    if let Some(cut) = opened.cut {
        failure::warn(format_args!("{}: {cut}", path.display()));
    }
    opened.table
}
