//! Choosing the file that a game is saved in, and keeping the game there.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use piecepack_table::{Catalogue, Claim, FileError, FileFault, SaveFile, Table, Tint};

use crate::failure::Failure;
use crate::screen::Screen;

/// Saves the game in the user's data folder, under its name and the first free number.
pub(super) fn in_data_folder(table: &dyn Table) -> Result<SaveFile, Failure> {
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

/// Goes on in the game's own file, unless that must stay as it is: then in the data folder.
pub(super) fn resume(
    path: &Path,
    claim: Option<Claim>,
    table: &dyn Table,
    screen: &mut Screen,
) -> Result<SaveFile, Failure> {
    let why = match claim.map(|claim| claim.resume(table)) {
        None => "it is read-only",
        Some(Ok(save)) => return Ok(save),
        Some(Err(error)) => match error.fault() {
            FileFault::Position => "it is a position",
            FileFault::NotUtf8 => "a comment in it is not UTF-8",
            _ => return Err(error.into()),
        },
    };
    let save = in_data_folder(table)?;
    let (old, new) = (path.display(), save.path().display());
    screen.line(Tint::Plain, &format!("{old} stays as it is, since {why}."))?;
    screen.line(Tint::Plain, &format!("The game is saved in {new}"))?;
    screen.gap()?;
    Ok(save)
}

fn refuse(cause: impl Display) -> Failure {
    Failure::Input(format!("{cause}. Give --save FILE to save it elsewhere"))
}

/// Brings the file up to date. If another program has removed or replaced it, the game takes the
/// name back where that loses nothing. Otherwise this fails, and `save` is then a new file in the
/// data folder, or `None`.
pub(super) fn update(save: &mut Option<SaveFile>, table: &dyn Table) -> Result<(), FileError> {
    let error = match save.as_mut().map(|save| save.update(table)) {
        Some(Err(error)) if matches!(error.fault(), FileFault::Replaced) => error,
        updated => return updated.unwrap_or(Ok(())),
    };
    // The old lock must go first, since a file that was changed in place still has it.
    let path = save.take().map(|lost| lost.path().to_owned());
    *save = path.and_then(|path| take_back(&path, table));
    if save.is_some() {
        return Ok(());
    }
    *save = in_data_folder(table).ok();
    Err(error)
}

/// Saves the game under this name if the name is free, or its file holds only a start of the game.
fn take_back(path: &Path, table: &dyn Table) -> Option<SaveFile> {
    SaveFile::create(path, table).ok().or_else(|| {
        let (claim, found) =
            Claim::open_in(&Catalogue::of(table.game()), path, table.seed()).ok()?;
        table.record().starts_with(&found.table.record()).then(|| claim.resume(table).ok())?
    })
}
