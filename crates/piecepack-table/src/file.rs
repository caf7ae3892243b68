//! Reading a record from a file, and what can go wrong with one.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use piecepack_core::Seed;
use piecepack_core::record::{MAX_BYTES, RecordError};
use piecepack_core::text::Escaped;

use crate::{Opened, Recorded};

/// Why a record's file could not be read or written. It displays as the file's name and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", Escaped(&path.to_string_lossy()))]
pub struct FileError {
    path: PathBuf,
    fault: FileFault,
}

/// The cause of a [`FileError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileFault {
    /// The file could not be opened.
    #[error("cannot open it: {0}")]
    Open(io::Error),
    /// What it holds is no good record.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// A new game would have replaced it.
    #[error("it exists already, and will not be overwritten")]
    Exists,
    /// It has a writer already.
    #[error("another program is playing this game, and a second writer is refused")]
    Busy,
    /// It is a folder, a pipe or a device.
    #[error("it is not a regular file, so a game cannot be saved in it")]
    NotRegular,
    /// The game could not be written. What the file held before is whole.
    #[error("cannot save the game: {}", Escaped(&.0.to_string()))]
    Write(io::Error),
    /// The new text needs a file of its own beside the old one, which is as it was.
    #[error("cannot save the game, since no new file can be made in its folder: {}", Escaped(&.0.to_string()))]
    Folder(io::Error),
    /// The text to be saved would be refused when read, so it was not saved.
    #[error("cannot save the game, since it would not read back: {0}")]
    Unreadable(RecordError),
    /// The name no longer leads to the file as its writer left it. What it leads to is left alone.
    #[error(
        "cannot save the game, since another program has replaced, changed or removed the file"
    )]
    Replaced,
}

impl FileError {
    pub(crate) fn new(path: &Path, fault: FileFault) -> Self {
        Self { path: path.to_owned(), fault }
    }

    /// What went wrong.
    pub fn fault(&self) -> &FileFault {
        &self.fault
    }
}

/// Reads the record in a file, pipe or device, and leaves it as it is. If it has no seed, chance
/// goes on from `fresh`.
///
/// # Errors
///
/// Names the file, the line and the cause.
pub fn open(path: &Path, fresh: Seed) -> Result<Opened, FileError> {
    Ok(open_record(path)?.resume(fresh))
}

/// Like [`open`], but gives the record no seed.
///
/// # Errors
///
/// Names the file, the line and the cause.
pub fn open_record(path: &Path) -> Result<Recorded, FileError> {
    let opened = File::open(path).map_err(FileFault::Open).and_then(|file| Ok(read(&file)?));
    opened.map_err(|fault| FileError::new(path, fault))
}

pub(crate) fn read(file: &File) -> Result<Recorded, RecordError> {
    let metadata = file.metadata()?;
    if metadata.is_file() && metadata.len() > MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    crate::entry::read_record(file)
}
