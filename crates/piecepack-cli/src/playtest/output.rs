//! Files that a playtest writes.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{self, Path, PathBuf};

use same_file::Handle;

use crate::failure::Failure;
use crate::interrupt;

/// A file that takes the place of an older one only once it is whole. Until then it has no name,
/// so that not even a kill leaves a draft behind.
pub(crate) struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    /// False for a device, a pipe or where our own output goes, which are written directly.
    is_draft: bool,
}

impl Output {
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        let open = || {
            if fs::metadata(path).is_ok_and(|old| !old.is_file() || is_our_own_stream(path)) {
                return Ok((path.to_owned(), File::options().append(true).open(path)?, false));
            }
            let target = resolve(path);
            let draft = tempfile::tempfile_in(folder_of(&target))?;
            Ok((target, draft, true))
        };
        let (path, file, is_draft) = open().map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path, file: BufWriter::new(file), is_draft })
    }

    pub(crate) fn writer(&mut self) -> &mut (dyn Write + Send) {
        &mut self.file
    }

    /// Writes the whole content, and finishes.
    pub(crate) fn fill(mut self, content: impl Display) -> Result<(), Failure> {
        write!(self.file, "{content}").map_err(|error| cannot_write(&self.path, &error))?;
        self.finish()
    }

    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        let placed = self.file.flush().and_then(|()| match self.is_draft {
            true => place(self.file.get_ref(), &self.path),
            false => Ok(()),
        });
        placed.map_err(|error| cannot_write(&self.path, &error))
    }
}

/// Gives a draft a hidden name for a moment, and moves it over the file at `path`.
fn place(mut draft: &File, path: &Path) -> io::Result<()> {
    let (mut names, folder) = (tempfile::Builder::new(), folder_of(path));
    names.prefix(".piecepack-");
    draft.sync_all()?;
    interrupt::unbroken(|| {
        let named = match names.make_in(folder, |name| link(draft, name)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => {
                let mut copy = names.make_in(folder, |name| File::create_new(name))?;
                draft.rewind()?;
                io::copy(&mut draft, copy.as_file_mut())?;
                copy.as_file().sync_all()?;
                copy.into_temp_path()
            }
        };
        fs::metadata(path).map_or(Ok(()), |old| fs::set_permissions(&named, old.permissions()))?;
        Ok(named.persist(path)?)
    })
}

/// Names a file that has no name, which spares copying it. Only Linux can, and not on every disk.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use nix::fcntl::{AT_FDCWD, AtFlags};
    let open = PathBuf::from(format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file)));
    Ok(nix::unistd::linkat(AT_FDCWD, &*open, AT_FDCWD, name, AtFlags::AT_SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// Refuses one file given for two purposes.
pub(crate) fn check_distinct<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<(), Failure> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        // No system links a file that has lost its name.
        let mut draft = tempfile::NamedTempFile::new_in(&folder).unwrap().into_file();
        draft.write_all(b"whole").unwrap();
        place(&draft, &folder.path().join("out")).unwrap();
        assert_eq!(fs::read(folder.path().join("out")).unwrap(), b"whole");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
