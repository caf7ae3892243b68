//! A file that has one writer and any number of readers.
//!
//! On Unix the writer holds an advisory lock. A lock on Windows would keep readers out too, so
//! there the writer opens the file with a share mode that refuses only other writers.

use std::borrow::Borrow;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

/// An open file that no other [`Locked`] can have. One that tries gets [`io::ErrorKind::WouldBlock`].
#[derive(Debug)]
pub struct Locked {
    handle: Handle,
    /// How the file looked after the last change made through this handle.
    stamp: Stamp,
}

#[derive(Debug, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Locked {
    /// Opens a file that exists.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::open_with(path, &options(), |file| Ok(file.try_lock()?))
    }

    /// Opens the file or makes it, and does without the lock on a disk that has none, as a cluster's
    /// shared one may not.
    pub fn open_on_any_disk(path: &Path) -> io::Result<Self> {
        Self::open_with(path, options().create(true), |file| match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
        })
    }

    fn open_with(
        path: &Path,
        options: &OpenOptions,
        lock: fn(&File) -> io::Result<()>,
    ) -> io::Result<Self> {
        let file = open_to_write(path, options)?;
        if cfg!(not(windows)) {
            lock(&file)?;
        }
        let locked = Self::new(file)?;
        // Another writer may have replaced the file, and let go of the old one, since it was opened.
        if locked.is_at(path) { Ok(locked) } else { Err(io::ErrorKind::WouldBlock.into()) }
    }

    /// Makes a new file that only its owner can read.
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut options = options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.create_new(true).open(path)?;
        // Whoever locks an empty file finds no game in it and lets go, so this wait is short.
        let locked = if cfg!(windows) { Ok(()) } else { file.lock() };
        locked.and_then(|()| Self::new(file)).inspect_err(|_| drop(fs::remove_file(path)))
    }

    fn new(file: File) -> io::Result<Self> {
        Ok(Self { stamp: Stamp::of(&file)?, handle: Handle::from_file(file)? })
    }

    /// The file, to read. Write through [`change`](Self::change).
    pub fn file(&self) -> &File {
        self.handle.as_file()
    }

    /// Its length after the last change made through this handle.
    pub fn length(&self) -> u64 {
        self.stamp.length
    }

    /// Changes the file, and notes how it then looks.
    pub fn change<T>(&mut self, write: impl FnOnce(&File) -> T) -> T {
        let written = write(self.file());
        // With no new stamp the file counts as changed by others, which is the safe side.
        if let Ok(stamp) = Stamp::of(self.file()) {
            self.stamp = stamp;
        }
        written
    }

    /// Whether nobody else has written in the file. Programs such as `cp` ignore the lock.
    pub fn is_untouched(&self) -> bool {
        Stamp::of(self.file()).is_ok_and(|stamp| stamp == self.stamp)
    }

    /// The same by its length alone, since a network's disk may set the time late.
    pub fn has_kept_its_length(&self) -> bool {
        Stamp::of(self.file()).is_ok_and(|stamp| stamp.length == self.stamp.length)
    }

    /// Whether `path` leads to this file.
    pub fn is_at(&self, path: &Path) -> bool {
        // Opening a pipe could wait for ever, so look first.
        path.is_file() && Handle::from_path(path).is_ok_and(|named| named == self.handle)
    }
}

impl Borrow<File> for Locked {
    fn borrow(&self) -> &File {
        self.file()
    }
}

impl Stamp {
    fn of(file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        // Windows may update the time late, and lets no other writer in anyway.
        let modified = metadata.modified().ok().filter(|_| cfg!(not(windows)));
        Ok(Self { length: metadata.len(), modified })
    }
}

/// Refuses a read-only file even to an administrator, whom the system would let write it.
pub(crate) fn open_to_write(path: &Path, options: &OpenOptions) -> io::Result<File> {
    const WINDOWS_SHARING_VIOLATION: i32 = 32;
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    options.open(path).map_err(|error| match error.raw_os_error() {
        Some(WINDOWS_SHARING_VIOLATION) if cfg!(windows) => {
            io::Error::new(io::ErrorKind::WouldBlock, error)
        }
        _ => error,
    })
}

fn options() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    #[cfg(windows)]
    {
        const SHARE_READ: u32 = 1;
        const SHARE_DELETE: u32 = 4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ | SHARE_DELETE);
    }
    options
}
