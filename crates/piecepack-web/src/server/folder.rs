//! The data folder, where a table is its record `ID.game` and its seating `ID.table`.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};

use piecepack_files::{DRAFT_PREFIX, Draft, Locked};
use piecepack_table::{Catalogue, Claim, FileError, FileFault, SaveFile, Table};

use super::bot_pool::Share;
use super::table_files::TableFiles;
use super::threads::lock;
use super::uptime::Uptime;
use crate::game::{Game, Host};
use crate::refusal::Refusal;
use crate::seating::Seating;
use crate::token::{self, Id};

const LOCK: &str = ".lock";
const MOST_SEATING_BYTES: u64 = 64 << 10;

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// The games whose records it can read.
    games: Catalogue,
    /// Locked for as long as it is open. It holds the uptime, as of the last beat.
    lock: Mutex<Locked>,
    uptime: Mutex<Uptime>,
}

impl Folder {
    /// Makes the folder if need be, keeps other servers out, and clears what a crash left behind.
    pub(crate) fn claim(path: &Path, games: Catalogue) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;
        let held = take_lock(&path.join(LOCK))?;
        // With no note of the earlier runs, all the time until now counts as downtime.
        let noted = serde_json::from_reader(io::BufReader::new(held.file()));
        let mut uptime: Uptime = noted.unwrap_or_default();
        uptime.start_run(SystemTime::now());
        for entry in fs::read_dir(path)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let folder =
            Self { path: path.to_owned(), games, lock: held.into(), uptime: uptime.into() };
        if folder.ids().next().is_none() {
            *lock(&folder.uptime) = Uptime::unbroken();
        }
        folder.save_uptime();
        Ok(folder)
    }

    fn uptime(&self) -> MutexGuard<'_, Uptime> {
        let mut uptime = lock(&self.uptime);
        uptime.beat(SystemTime::now());
        uptime
    }

    /// It is not synced: whatever a crash or a full disk loses of it only gives people more time.
    pub(crate) fn save_uptime(&self) {
        let Ok(bytes) = serde_json::to_vec(&*self.uptime()) else { return };
        let held = lock(&self.lock);
        let mut file = held.file();
        let written = file.rewind().and_then(|()| file.write_all(&bytes));
        let _ = written.and_then(|()| file.set_len(bytes.len() as u64));
    }

    /// A past time, moved later by all the downtime since.
    pub(crate) fn skip_downtime(&self, then: SystemTime) -> SystemTime {
        then + self.uptime().downtime_since(then)
    }

    /// Takes the lock again if the folder has been replaced, as by a restore from a backup.
    fn keep_lock(&self) -> Result<(), Refusal> {
        let (mut held, path) = (lock(&self.lock), self.path.join(LOCK));
        if !held.is_at(&path) {
            let failed = |cause| unsaved(format_args!("{}: {cause}", self.path.display()));
            *held = take_lock(&path).map_err(failed)?;
        }
        Ok(())
    }

    /// The tables that it has.
    pub(crate) fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter_map(|entry| Id::parse(entry.file_name().to_str()?.strip_suffix(".table")?))
    }

    /// A table's seating alone, if it can be read.
    pub(crate) fn seating(&self, id: Id) -> Option<Seating> {
        Seating::read(&read_part(&self.seating_path(id), 0, MOST_SEATING_BYTES).ok()?).ok()
    }

    /// Marks a table as used, though neither file has changed.
    pub(crate) fn touch(&self, id: Id) {
        let file = File::options().write(true).open(self.seating_path(id));
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }

    /// How long the server has run since a table was last changed or touched, if that is known.
    pub(crate) fn untouched_for(&self, id: Id) -> Option<Duration> {
        let changed = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let last = changed(self.seating_path(id)).max(changed(self.record_path(id)))?;
        self.skip_downtime(last).elapsed().ok()
    }

    /// The seating goes first, so a crash leaves no half table.
    pub(crate) fn remove(&self, id: Id) -> Result<(), Refusal> {
        let paths = [self.seating_path(id), self.record_path(id)];
        paths.iter().try_for_each(|path| match fs::remove_file(path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Refusal::fault(
                "the table cannot be removed",
                format_args!("{}: {cause}", path.display()),
            )),
            _ => Ok(()),
        })
    }

    pub(crate) fn has(&self, id: Id) -> bool {
        self.seating_path(id).exists()
    }

    /// Whether the seating's file still has these bytes.
    pub(crate) fn has_seating(&self, id: Id, bytes: &[u8]) -> bool {
        read_part(&self.seating_path(id), 0, MOST_SEATING_BYTES).is_ok_and(|found| found == bytes)
    }

    pub(crate) fn read_record(&self, id: Id, offset: u64, most: u64) -> io::Result<Vec<u8>> {
        read_part(&self.record_path(id), offset, most)
    }

    /// A table exists once its seating does. That is written last, so a crash leaves no half table.
    pub(crate) fn create(
        self: &Arc<Self>,
        share: Share,
        table: Box<dyn Table>,
        seating: Seating,
    ) -> Result<Game, Refusal> {
        Game::create(table, seating, |id, table, seating| {
            self.keep_lock()?;
            let save = SaveFile::create(&self.record_path(id), table).map_err(unsaved)?;
            let stored =
                self.store(id, seating).inspect_err(|_| drop(fs::remove_file(save.path())));
            Ok(self.files(share, id, Ok(save), stored?))
        })
    }

    fn files(
        self: &Arc<Self>,
        share: Share,
        id: Id,
        save: Result<SaveFile, Refusal>,
        seating_bytes: Vec<u8>,
    ) -> Box<dyn Host> {
        let (folder, loaded) = (Arc::clone(self), Instant::now());
        Box::new(TableFiles { folder, share, id, save, seating_bytes, loaded })
    }

    pub(crate) fn load(self: &Arc<Self>, share: Share, id: Id) -> Result<Game, Refusal> {
        self.keep_lock()?;
        let path = self.seating_path(id);
        let damaged = |cause| Refusal::damaged(format_args!("{}: {cause}", path.display()));
        let seating_bytes =
            read_part(&path, 0, MOST_SEATING_BYTES).map_err(|error| damaged(error.to_string()))?;
        let seating = Seating::read(&seating_bytes).map_err(damaged)?;
        let (claim, opened) = self.claim_record(id)?;
        if opened.cut.is_some() {
            tracing::warn!("table {id}: dropped a last line that a crash had cut short");
        }
        let save = claim.resume(opened.table.as_ref()).map_err(record_unsaved);
        Game::load(self.files(share, id, save, seating_bytes), id, opened.table, seating)
    }

    /// Replaces the seating all at once, so that it outlives a power cut, and gives its bytes.
    pub(crate) fn store(&self, id: Id, seating: &Seating) -> Result<Vec<u8>, Refusal> {
        let path = self.seating_path(id);
        let write = || -> io::Result<Vec<u8>> {
            let bytes = serde_json::to_vec_pretty(seating)?;
            let mut draft = Draft::of(&path, Locked::create)?;
            draft.file.change(|mut file| file.write_all(&bytes))?;
            draft.replace()?;
            Ok(bytes)
        };
        write().map_err(|cause| unsaved(format_args!("{}: {cause}", path.display())))
    }

    fn claim_record(&self, id: Id) -> Result<(Claim, piecepack_table::Opened), Refusal> {
        let path = self.record_path(id);
        Claim::open_in(&self.games, &path, token::draw_seed()?).map_err(|error| {
            match error.fault() {
                // The cause could quote a secret, and whoever reads the log may have a seat.
                FileFault::Record(_) => Refusal::damaged(format_args!(
                    "the command `replay {}` tells why",
                    path.display()
                )),
                _ => Refusal::fault("this table's record cannot be opened", error),
            }
        })
    }

    fn record_path(&self, id: Id) -> PathBuf {
        self.path.join(format!("{id}.game"))
    }

    fn seating_path(&self, id: Id) -> PathBuf {
        self.path.join(format!("{id}.table"))
    }
}

fn take_lock(path: &Path) -> io::Result<Locked> {
    if !path.exists() {
        File::create(path)?;
    }
    Locked::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::WouldBlock => io::Error::other("another server is using it"),
        _ => error,
    })
}

fn read_part(path: &Path, offset: u64, most: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(offset))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn record_unsaved(error: FileError) -> Refusal {
    if matches!(error.fault(), FileFault::Replaced) { Refusal::replaced() } else { unsaved(error) }
}

fn unsaved(cause: impl Display) -> Refusal {
    Refusal::fault("the table cannot be saved", cause)
}
