//! A record on disk that grows with its game.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use piecepack_core::Seed;
use piecepack_core::record::{MAX_BYTES, RecordError};
use same_file::Handle;

use crate::{FileError, FileFault, Opened, Table, file};

/// The sole right to write a saved game, which is still as it was found.
#[derive(Debug)]
pub struct Claim {
    /// As the user gave it, for messages.
    path: PathBuf,
    /// With links followed, so that a rewrite replaces the game and not the link.
    target: PathBuf,
    /// Locked for as long as it is open.
    file: File,
}

/// A saved game that follows a [`Table`]. No second one can be had for the same file, in this
/// process or another, until it is dropped. After any error the file still holds a whole game.
#[derive(Debug)]
pub struct SaveFile {
    claim: Claim,
    /// How many steps the file had when it was last written whole.
    base: usize,
    /// The file's length then, and after each step since.
    lengths: Vec<u64>,
}

impl Claim {
    /// Locks and reads a saved game. If it has no seed, chance goes on from `fresh`.
    ///
    /// # Errors
    ///
    /// If the file has a writer already, cannot be written, or is no good record.
    pub fn open(path: &Path, fresh: Seed) -> Result<(Self, Opened), FileError> {
        let claimed = Self::lock(path).and_then(|claim| {
            let opened = file::read(&claim.file, fresh)?;
            Ok((claim, opened))
        });
        claimed.map_err(|fault| FileError::new(path, fault))
    }

    fn lock(path: &Path) -> Result<Self, FileFault> {
        // Opening a pipe could wait for ever, so look first.
        if !fs::metadata(path).map_err(FileFault::Open)?.is_file() {
            return Err(FileFault::NotRegular);
        }
        let target = fs::canonicalize(path).map_err(FileFault::Open)?;
        let file = File::options().read(true).write(true).open(&target).map_err(FileFault::Open)?;
        try_lock(&file)?;
        // Another writer may have replaced the file, and let go of the old one, since it was opened.
        let held = file.try_clone().and_then(Handle::from_file).map_err(FileFault::Open)?;
        if held != Handle::from_path(&target).map_err(FileFault::Open)? {
            return Err(FileFault::Busy);
        }
        Ok(Self { path: path.to_owned(), target, file })
    }

    /// Replaces the file, all at once, with the table's record in marked UTF-8, ready to append to.
    ///
    /// # Errors
    ///
    /// If the new text cannot be written or would not read back. The file is then as it was.
    pub fn resume(mut self, table: &dyn Table) -> Result<SaveFile, FileError> {
        let length = self.replace(table).map_err(|fault| FileError::new(&self.path, fault))?;
        Ok(SaveFile { claim: self, base: table.step(), lengths: vec![length] })
    }

    /// Answers the new file's length.
    fn replace(&mut self, table: &dyn Table) -> Result<u64, FileFault> {
        let folder = self.target.parent().ok_or(FileFault::NotRegular)?;
        let draft = tempfile::Builder::new()
            .prefix(".piecepack-")
            .make_in(folder, create_private)
            .map_err(FileFault::Folder)?;
        // The draft is locked before it takes the name, so that the name is never free.
        try_lock(draft.as_file())?;
        let length = write_whole(draft.as_file(), table)?;
        copy_access(&self.file, draft.as_file()).map_err(FileFault::Write)?;
        self.file = draft.persist(&self.target).map_err(|error| FileFault::Write(error.error))?;
        sync_name(&self.target);
        Ok(length)
    }
}

impl SaveFile {
    /// Saves the table's game in a new file that only its owner can read, since it holds every secret.
    ///
    /// # Errors
    ///
    /// If there is a file of that name, or the game cannot be written. No file is then made.
    pub fn create(path: &Path, table: &dyn Table) -> Result<Self, FileError> {
        let file = create_private(path).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => FileError::new(path, FileFault::Exists),
            _ => FileError::new(path, FileFault::Write(error)),
        })?;
        // Whoever holds the lock of an empty file finds no game in it and lets go, so this may wait.
        let saved = file.lock().and_then(|()| fs::canonicalize(path)).map_err(FileFault::Write);
        match saved.and_then(|target| Ok((target, write_whole(&file, table)?))) {
            Ok((target, length)) => {
                sync_name(&target);
                let claim = Claim { path: path.to_owned(), target, file };
                Ok(Self { claim, base: table.step(), lengths: vec![length] })
            }
            Err(fault) => {
                let _ = fs::remove_file(path);
                Err(FileError::new(path, fault))
            }
        }
    }

    /// The file's name, as it was given.
    pub fn path(&self) -> &Path {
        &self.claim.path
    }

    /// Appends the table's new steps, or cuts off those that were undone. They then outlive this
    /// process. Call it after every undo, before the next step is played.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. It then ends after the last step that could be.
    pub fn update(&mut self, table: &dyn Table) -> Result<(), FileError> {
        self.follow(table).map_err(|fault| FileError::new(self.path(), fault))
    }

    /// Waits until the steps so far would outlive a power cut.
    ///
    /// # Errors
    ///
    /// If the disk fails.
    pub fn sync(&self) -> Result<(), FileError> {
        let synced = self.claim.file.sync_data();
        synced.map_err(|error| FileError::new(self.path(), FileFault::Write(error)))
    }

    fn follow(&mut self, table: &dyn Table) -> Result<(), FileFault> {
        let Some(appended) = table.step().checked_sub(self.base) else {
            // Older steps may have comments among them, which cutting the file would lose.
            self.lengths = vec![self.claim.replace(table)?];
            self.base = table.step();
            return Ok(());
        };
        if appended + 1 < self.lengths.len() {
            self.cut(self.lengths[appended]).map_err(FileFault::Write)?;
            self.lengths.truncate(appended + 1);
        }
        while let Some(line) = table.step_line(self.base + self.lengths.len() - 1) {
            self.append(&(line + "\n"))?;
        }
        Ok(())
    }

    fn append(&mut self, line: &str) -> Result<(), FileFault> {
        let before = self.lengths[self.lengths.len() - 1];
        let after = before + line.len() as u64;
        if after > MAX_BYTES {
            return Err(FileFault::Unreadable(RecordError::TooLarge));
        }
        if let Err(error) = self.claim.file.write_all(line.as_bytes()) {
            // If this fails too, the stump has no line ending and a reader drops it.
            let _ = self.cut(before);
            return Err(FileFault::Write(error));
        }
        self.lengths.push(after);
        Ok(())
    }

    fn cut(&mut self, length: u64) -> io::Result<()> {
        self.claim.file.set_len(length)?;
        self.claim.file.seek(SeekFrom::Start(length)).map(drop)
    }
}

fn try_lock(file: &File) -> Result<(), FileFault> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => FileFault::Busy,
        TryLockError::Error(error) => FileFault::Write(error),
    })
}

/// Writes the record to an empty file, proves that it reads back, and answers its length.
fn write_whole(mut file: &File, table: &dyn Table) -> Result<u64, FileFault> {
    let mut out = BufWriter::new(file);
    table.write_record(&mut out).and_then(|()| out.flush()).map_err(FileFault::Write)?;
    file.sync_all().and_then(|()| file.rewind()).map_err(FileFault::Write)?;
    file::read(file, table.seed()).map_err(FileFault::Unreadable)?;
    file.seek(SeekFrom::End(0)).map_err(FileFault::Write)
}

/// A new file that nobody else can read.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create_new(true).open(path)
}

fn copy_access(from: &File, to: &File) -> io::Result<()> {
    let metadata = from.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only some users may give a file away, and the game is as good if it stays theirs.
        let _ = fchown(to, None, Some(metadata.gid()));
        let _ = fchown(to, Some(metadata.uid()), None);
    }
    to.set_permissions(metadata.permissions())
}

/// Makes a file's name outlive a power cut, on systems where a folder can be synced.
fn sync_name(target: &Path) {
    if let Some(Ok(folder)) = target.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}
