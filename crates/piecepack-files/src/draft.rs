//! Replacing a file all at once.

use std::borrow::Borrow;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// How the name of every [`Draft`] starts.
pub const DRAFT_PREFIX: &str = ".piecepack-";

/// The next content of a file, under a hidden name in the same folder. Dropping it removes it.
#[derive(Debug)]
pub struct Draft<F> {
    /// Where to write the content.
    pub file: F,
    name: TempPath,
    target: PathBuf,
}

impl<F: Borrow<File>> Draft<F> {
    /// Makes the draft with `create`. If `target` exists, the draft gets its owner and permissions.
    pub fn of(target: &Path, create: fn(&Path) -> io::Result<F>) -> io::Result<Self> {
        let made = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder_of(target), create);
        let (file, name) = made?.into_parts();
        if let Ok(old) = fs::metadata(target) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only some users may give a file away, and it is as good if it stays theirs.
                let _ = fchown(file.borrow(), None, Some(old.gid()));
                let _ = fchown(file.borrow(), Some(old.uid()), None);
            }
            file.borrow().set_permissions(old.permissions())?;
        }
        Ok(Self { file, name, target: target.to_owned() })
    }

    /// Puts the draft in the target's place. After a power cut, the file is the old or the new, whole.
    pub fn replace(mut self) -> io::Result<F> {
        self.file.borrow().sync_all()?;
        // On Windows `fs::rename` can replace a file that is open, and tempfile's `persist` cannot.
        fs::rename(&self.name, &self.target)?;
        self.name.disable_cleanup(true);
        sync_name(&self.target);
        Ok(self.file)
    }
}

/// Makes a file's name outlive a power cut, on systems where a folder can be synced.
pub fn sync_name(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}
