//! What can go wrong with a record's file.

use std::io;
use std::path::{Path, PathBuf};

use piecepack_core::record::RecordError;
use piecepack_core::text::Escaped;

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
    /// A comment has bytes that are not UTF-8, which a rewrite would lose. The file is as it was.
    #[error("cannot save the game in it, since a comment is not UTF-8")]
    NotUtf8,
    /// It is a position and not a saved game, and saving would change what it says. It is as it was.
    #[error("cannot save the game in it, since it is a position")]
    Position,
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
