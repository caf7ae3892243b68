//! The data folder, where a table is its record `ID.game` and its seating `ID.table`.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use piecepack_table::{Claim, FileFault, SaveFile, Table};
use serde::Deserialize;

use crate::refusal::Refusal;
use crate::seating::{FORMAT, Seating};
use crate::token::{self, Id};

/// How a file's name starts until it is whole. [`SaveFile`] names its drafts so too.
const DRAFT: &str = ".piecepack-";
const MOST_SEATING_BYTES: u64 = 64 << 10;

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// Locked for as long as it is open.
    _lock: File,
}

impl Folder {
    /// Makes the folder if need be, keeps other servers out, and clears what a crash left behind.
    pub(crate) fn claim(path: &Path) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;
        let lock = File::options().create(true).append(true).open(path.join(".lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another server is using it"),
            TryLockError::Error(error) => error,
        })?;
        for entry in fs::read_dir(path)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(DRAFT) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub(crate) fn count(&self) -> usize {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter(|entry| entry.path().extension().is_some_and(|end| end == "table")).count()
    }

    pub(crate) fn has(&self, id: Id) -> bool {
        self.seating_path(id).exists()
    }

    pub(crate) fn is_whole(&self, id: Id) -> bool {
        self.has(id) && self.record_path(id).exists()
    }

    /// The seating comes last, so a table that a crash cut short does not exist.
    pub(crate) fn create(
        &self,
        id: Id,
        table: &dyn Table,
        seating: &Seating,
    ) -> Result<SaveFile, Refusal> {
        let save = SaveFile::create(&self.record_path(id), table).map_err(unsaved)?;
        self.store(id, seating).inspect_err(|_| drop(fs::remove_file(save.path())))?;
        Ok(save)
    }

    pub(crate) fn load(&self, id: Id) -> Result<(Box<dyn Table>, SaveFile, Seating), Refusal> {
        let path = self.seating_path(id);
        let damaged = |cause| damaged(format_args!("{}: {cause}", path.display()));
        let seating = read_seating(&path).map_err(damaged)?;
        let (claim, opened) = self.claim_record(id)?;
        if seating.seats.len() != opened.table.seats().len() {
            return Err(damaged("it has other seats than the record".to_owned()));
        }
        if opened.cut.is_some() {
            tracing::warn!("table {id}: dropped a last line that a crash had cut short");
        }
        let save = claim.resume(opened.table.as_ref()).map_err(unsaved)?;
        Ok((opened.table, save, seating))
    }

    /// Replaces the seating all at once, so that it outlives a power cut.
    pub(crate) fn store(&self, id: Id, seating: &Seating) -> Result<(), Refusal> {
        let path = self.seating_path(id);
        let write = || -> io::Result<()> {
            let mut draft = tempfile::Builder::new().prefix(DRAFT).tempfile_in(&self.path)?;
            draft.write_all(&serde_json::to_vec_pretty(seating)?)?;
            draft.as_file().sync_all()?;
            draft.persist(&path)?;
            // Not every system can sync a folder.
            let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
            Ok(())
        };
        write().map_err(|cause| unsaved(format_args!("{}: {cause}", path.display())))
    }

    fn claim_record(&self, id: Id) -> Result<(Claim, piecepack_table::Opened), Refusal> {
        let path = self.record_path(id);
        Claim::open(&path, token::draw_seed()?).map_err(|error| match error.fault() {
            // The cause could quote a secret, and whoever reads the log may have a seat.
            FileFault::Record(_) => {
                damaged(format_args!("`piecepack replay {}` tells why", path.display()))
            }
            _ => Refusal::fault("this table's record cannot be opened", error),
        })
    }

    fn record_path(&self, id: Id) -> PathBuf {
        self.path.join(format!("{id}.game"))
    }

    fn seating_path(&self, id: Id) -> PathBuf {
        self.path.join(format!("{id}.table"))
    }
}

fn read_seating(path: &Path) -> Result<Seating, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MOST_SEATING_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| error.to_string())?;
    // Only the place is told, since the text there could be a secret pick.
    let misread = |error: serde_json::Error| format!("line {} cannot be read", error.line());
    match serde_json::from_slice(&bytes).map_err(misread)? {
        Version { format: ..=FORMAT } => serde_json::from_slice(&bytes).map_err(misread),
        Version { format } => Err(format!("it has format {format}, which needs a newer release")),
    }
}

pub(crate) fn damaged(cause: impl Display) -> Refusal {
    Refusal::fault("this table's files are damaged", cause)
}

pub(crate) fn unsaved(cause: impl Display) -> Refusal {
    Refusal::fault("the table cannot be saved", cause)
}
