//! Files that a playtest writes.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use tempfile::TempPath;

use crate::failure::Failure;

/// A file that takes the place of an older one only once it is whole.
pub(super) struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    /// Where it is being written, unless it is a device or a pipe.
    draft: Option<TempPath>,
}

impl Output {
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        let open = || {
            if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
                return Ok((path.to_owned(), File::options().write(true).open(path)?, None));
            }
            let target = resolve(path);
            let create = |draft: &Path| File::create_new(draft);
            let folder = target.parent().unwrap_or(Path::new("."));
            let (file, draft) = tempfile::Builder::new()
                .prefix(".piecepack-")
                .make_in(folder, create)?
                .into_parts();
            Ok((target, file, Some(draft)))
        };
        let (path, file, draft) = open().map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path, file: BufWriter::new(file), draft })
    }

    pub(super) fn writer(&mut self) -> &mut (dyn Write + Send) {
        &mut self.file
    }

    /// Writes the whole content, and finishes.
    pub(super) fn fill(mut self, content: impl Display) -> Result<(), Failure> {
        write!(self.file, "{content}").map_err(|error| cannot_write(&self.path, &error))?;
        self.finish()
    }

    pub(super) fn finish(mut self) -> Result<(), Failure> {
        let placed = self.file.flush().and_then(|()| match self.draft {
            Some(draft) => {
                self.file.get_ref().sync_all().and_then(|()| Ok(draft.persist(&self.path)?))
            }
            None => Ok(()),
        });
        placed.map_err(|error| cannot_write(&self.path, &error))
    }
}

/// Refuses one file given for two purposes.
pub(super) fn check_distinct<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<(), Failure> {
    let mut seen = Vec::new();
    for path in paths {
        if seen.contains(&resolve(path)) {
            return Err(Failure::in_file(path, "this file is named twice, for different things"));
        }
        seen.push(resolve(path));
    }
    Ok(())
}

/// The file that a path leads to, through any symbolic link.
fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::in_file(path, format_args!("cannot write it: {error}"))
}
