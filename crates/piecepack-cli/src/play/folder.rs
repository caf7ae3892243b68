//! Saving a game in the user's data folder.

use std::fmt::Display;
use std::fs;

use piecepack_table::{FileFault, SaveFile, Table};

use crate::failure::Failure;

/// Saves the game under its name and the first free number.
pub(super) fn save(table: &dyn Table) -> Result<SaveFile, Failure> {
    let folder = crate::data::folder();
    let folder = folder.ok_or_else(|| refuse("there is no home folder to save the game in"))?;
    fs::create_dir_all(&folder).map_err(|error| {
        refuse(format_args!("{}: cannot make this folder: {error}", folder.display()))
    })?;
    let mut number = 1u64;
    loop {
        let path = folder.join(format!("{}-{number}.game", table.game().name()));
        match SaveFile::create(&path, table) {
            Err(error) if matches!(error.fault(), FileFault::Exists) => number += 1,
            saved => return saved.map_err(refuse),
        }
    }
}

fn refuse(cause: impl Display) -> Failure {
    Failure::Input(format!("{cause}. Give --save FILE to save it elsewhere"))
}
