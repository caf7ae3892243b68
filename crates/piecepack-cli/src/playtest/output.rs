//! Files that a playtest writes.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use crate::failure::Failure;
use crate::interrupt;

/// A file that takes the place of an older one only once it is whole.
pub(super) struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    /// Where it is being written, unless it is a device, a pipe or where our own output goes.
    draft: Option<TempPath>,
}

impl Output {
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        let open = || {
            let old = fs::metadata(path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file() || is_our_own_stream(path)) {
                return Ok((path.to_owned(), File::options().append(true).open(path)?, None));
            }
            let target = resolve(path);
            let create = |draft: &Path| File::create_new(draft);
            let folder = target.parent().unwrap_or(Path::new("."));
            let (file, draft) = tempfile::Builder::new()
                .prefix(".piecepack-")
                .make_in(folder, create)?
                .into_parts();
            old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
            interrupt::remove_if_forced(&draft);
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

/// Whether standard output or error has been sent to this file, which must then not be replaced.
fn is_our_own_stream(path: &Path) -> bool {
    let streams = [Handle::stdout(), Handle::stderr()];
    Handle::from_path(path).is_ok_and(|file| streams.iter().flatten().any(|stream| *stream == file))
}

/// The file that a path leads to, through any symbolic link, whether it exists yet or not.
fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || {
        Some(fs::canonicalize(path::absolute(path).ok()?.parent()?).ok()?.join(path.file_name()?))
    };
    fs::canonicalize(path).ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::in_file(path, format_args!("cannot write it: {error}"))
}
