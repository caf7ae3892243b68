//! A record on disk that grows with its game.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

use piecepack_core::Seed;
use piecepack_core::lines::{Lines, UNREADABLE};
use piecepack_core::record::{MAX_BYTES, Reader, RecordError};
use piecepack_files::{Draft, Locked, sync_name};

use crate::{Catalogue, FileError, FileFault, Opened, Table};

/// The sole right to write a saved game, which is still as it was found.
#[derive(Debug)]
pub struct Claim {
    /// As the user gave it, for messages.
    path: PathBuf,
    /// The same name, whatever the working folder is by now.
    absolute: PathBuf,
    locked: Locked,
}

/// A saved game that follows a [`Table`]. No second one can be had for the same file, in this
/// process or another, until it is dropped. After any error the file still holds a whole game.
#[derive(Debug)]
pub struct SaveFile {
    claim: Claim,
    /// The table's edition that the file holds, and how many of its steps.
    edition: u64,
    steps: usize,
}

impl Claim {
    /// Locks and reads a saved game of one of the [`GAMES`](crate::GAMES). If it has no seed, chance
    /// goes on from `fresh`.
    ///
    /// # Errors
    ///
    /// If the file has a writer already, cannot be written, or is no good record.
    pub fn open(path: &Path, fresh: Seed) -> Result<(Self, Opened), FileError> {
        Self::open_in(&Catalogue::built_in(), path, fresh)
    }

    /// Like [`open`](Self::open), for any game of a catalogue.
    ///
    /// # Errors
    ///
    /// As `open`.
    pub fn open_in(
        games: &Catalogue,
        path: &Path,
        fresh: Seed,
    ) -> Result<(Self, Opened), FileError> {
        let claimed = Self::lock(path).and_then(|claim| {
            let opened = games.read_file(claim.locked.file())?.resume(fresh);
            Ok((claim, opened))
        });
        claimed.map_err(|fault| FileError::new(path, fault))
    }

    fn lock(path: &Path) -> Result<Self, FileFault> {
        // Opening a pipe could wait for ever, so look first.
        if !fs::metadata(path).map_err(FileFault::Open)?.is_file() {
            return Err(FileFault::NotRegular);
        }
        Self::new(path, Locked::open).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => FileFault::Busy,
            _ => FileFault::Open(error),
        })
    }

    fn new(path: &Path, open: fn(&Path) -> io::Result<Locked>) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), absolute: path::absolute(path)?, locked: open(path)? })
    }

    /// Makes the file the table's record in marked UTF-8, ready to append to. Unless it is just that
    /// already, it is replaced all at once.
    ///
    /// # Errors
    ///
    /// If the new text cannot be written or would not read back, if the file is a position and not a
    /// saved game, or if a comment is not UTF-8. The file is then as it was.
    pub fn resume(mut self, table: &dyn Table) -> Result<SaveFile, FileError> {
        let resumed = if self.holds(table) {
            self.check()
        } else {
            self.check_nothing_is_lost(table).and_then(|()| self.replace(table))
        };
        resumed.map_err(|fault| FileError::new(&self.path, fault))?;
        Ok(SaveFile::new(self, table))
    }

    /// Fails unless the name still leads to this file, as this writer left it.
    fn check(&self) -> Result<(), FileFault> {
        let is_current = self.locked.is_untouched() && self.locked.is_at(&self.absolute);
        if is_current { Ok(()) } else { Err(FileFault::Replaced) }
    }

    /// Whether the file is the table's record, byte for byte.
    fn holds(&self, table: &dyn Table) -> bool {
        let mut rest = BufReader::new(self.locked.file());
        rest.rewind().is_ok()
            && table.recorded().write_appendable(&mut Compare(&mut rest)).is_ok()
            && rest.bytes().next().is_none()
    }

    /// Fails if a rewrite would lose something that a person typed.
    fn check_nothing_is_lost(&self, table: &dyn Table) -> Result<(), FileFault> {
        let mut file = self.locked.file();
        file.rewind().map_err(FileFault::Open)?;
        let record = table.recorded();
        let is_typed = record.starts_midway() && !Reader::new(file)?.is_appended();
        if is_typed || record.has_made_up(piecepack_core::Viewer::Referee) {
            return Err(FileFault::Position);
        }
        file.rewind().map_err(FileFault::Open)?;
        let mut lines = Lines::new(file);
        while let Ok(Some(line)) = lines.next(usize::MAX) {
            if line.text.split_once('#').is_some_and(|(_, comment)| comment.contains(UNREADABLE)) {
                return Err(FileFault::NotUtf8);
            }
        }
        Ok(())
    }

    fn replace(&mut self, table: &dyn Table) -> Result<(), FileFault> {
        self.check()?;
        // Links are followed, so that the game is replaced and not a link to it.
        let target = fs::canonicalize(&self.absolute).map_err(FileFault::Write)?;
        // The draft is locked before it takes the name, so that the name is never free.
        let mut draft = Draft::of(&target, Locked::create).map_err(FileFault::Folder)?;
        draft.file.change(|file| write_whole(file, table))?;
        self.check()?;
        self.locked = draft.replace().map_err(FileFault::Write)?;
        Ok(())
    }

    fn append(&mut self, line: &str) -> Result<(), FileFault> {
        let end = self.locked.length();
        if end + line.len() as u64 > MAX_BYTES {
            return Err(FileFault::Unreadable(RecordError::TooLarge));
        }
        self.locked.change(|mut file| {
            let written =
                file.seek(SeekFrom::Start(end)).and_then(|_| file.write_all(line.as_bytes()));
            // If cutting fails too, the stump has no line ending and a reader drops it.
            written.inspect_err(|_| drop(file.set_len(end))).map_err(FileFault::Write)
        })
    }
}

impl SaveFile {
    /// Saves the table's game in a new file that only its owner can read, since it holds every secret.
    ///
    /// # Errors
    ///
    /// If there is a file of that name, or the game cannot be written. No file is then made.
    pub fn create(path: &Path, table: &dyn Table) -> Result<Self, FileError> {
        let mut claim = Claim::new(path, Locked::create).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => FileError::new(path, FileFault::Exists),
            _ => FileError::new(path, FileFault::Write(error)),
        })?;
        if let Err(fault) = claim.locked.change(|file| write_whole(file, table)) {
            let _ = fs::remove_file(path);
            return Err(FileError::new(path, fault));
        }
        sync_name(&claim.absolute);
        Ok(Self::new(claim, table))
    }

    fn new(claim: Claim, table: &dyn Table) -> Self {
        Self { claim, edition: table.edition(), steps: table.step() }
    }

    /// The file's name, as it was given.
    pub fn path(&self) -> &Path {
        &self.claim.path
    }

    /// Whether the name still leads to this file, as this writer left it.
    #[doc(hidden)]
    pub fn is_current(&self) -> bool {
        self.claim.check().is_ok()
    }

    /// Makes the file the table's record, which then outlives this process. New steps are appended.
    /// After an undo, or for another table, the file is replaced all at once.
    ///
    /// # Errors
    ///
    /// If the file cannot be written; it then ends after the last step that could be. If another
    /// program has replaced, changed or removed it, the fault is [`FileFault::Replaced`].
    pub fn update(&mut self, table: &dyn Table) -> Result<(), FileError> {
        self.follow(table).map_err(|fault| FileError::new(self.path(), fault))
    }

    /// Waits until the steps so far would outlive a power cut.
    ///
    /// # Errors
    ///
    /// If the disk fails, or another program has replaced, changed or removed the file.
    pub fn sync(&self) -> Result<(), FileError> {
        let synced = self.claim.locked.file().sync_data().map_err(FileFault::Write);
        synced.and(self.claim.check()).map_err(|fault| FileError::new(self.path(), fault))
    }

    fn follow(&mut self, table: &dyn Table) -> Result<(), FileFault> {
        if self.edition != table.edition() {
            self.claim.replace(table)?;
            (self.edition, self.steps) = (table.edition(), table.step());
        }
        if !self.claim.locked.is_untouched() {
            return Err(FileFault::Replaced);
        }
        while let Some(line) = table.recorded().step_line(self.steps) {
            self.claim.append(&(line + "\n"))?;
            self.steps += 1;
        }
        // The name is checked last, since the file may lose it while the steps are written.
        self.claim.check()
    }
}

/// Takes only the bytes that its reader has next.
struct Compare<R>(R);

impl<R: Read> Write for Compare<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut buffer = [0; 64];
        let next = &mut buffer[..bytes.len().min(64)];
        self.0.read_exact(next)?;
        if bytes.starts_with(next) {
            Ok(next.len())
        } else {
            Err(io::ErrorKind::InvalidData.into())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes the record to an empty file, and proves that it reads back.
fn write_whole(mut file: &File, table: &dyn Table) -> Result<(), FileFault> {
    let mut out = BufWriter::new(file);
    table
        .recorded()
        .write_appendable(&mut out)
        .and_then(|()| out.flush())
        .map_err(FileFault::Write)?;
    file.sync_all().and_then(|()| file.rewind()).map_err(FileFault::Write)?;
    Catalogue::of(table.game()).read_file(file).map(drop).map_err(FileFault::Unreadable)
}
