//! A file that the user names for a result.

use std::fmt;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use same_file::Handle;

use crate::draft::{Draft, folder_of};
use crate::{Kind, lock};

/// A result on its way to a file. Open it before the work, so that a refusal wastes none.
///
/// Until it is [finished](Self::finish) its content has no name, so that neither a drop nor a kill
/// leaves anything behind. A device or a pipe is written directly.
#[derive(Debug)]
pub struct Output {
    /// As the user gave it, for messages.
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe.
    target: Option<Target>,
}

#[derive(Debug)]
struct Target {
    path: PathBuf,
    /// How the file looked when it was found fit to replace, if there was one.
    found: Option<Look>,
}

type Look = (u64, Option<SystemTime>, fs::Permissions);

/// Why an output was refused or could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot write it: {cause}", path.display())]
pub struct OutputError {
    path: PathBuf,
    /// The system's error, or a refusal of ours.
    pub cause: io::Error,
}

/// An output that went beside the file that was named. It displays as a note for the user.
#[derive(Debug)]
#[must_use]
pub struct Diverted {
    named: PathBuf,
    written: PathBuf,
    is_whole: bool,
}

impl Output {
    /// Refuses a file that is read-only or not of this kind, and a folder that takes no new file.
    pub fn open(path: &Path, kind: Kind<'_>) -> Result<Self, OutputError> {
        let open = || {
            let found = match fs::metadata(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                Ok(found) if found.is_file() => {
                    if let Some(stream) = redirected(path) {
                        return Ok((stream?, None));
                    }
                    kind.check(File::open(path)?)?;
                    lock::open_to_write(path, File::options().write(true))?;
                    Some(look(found))
                }
                _ => return Ok((File::options().append(true).open(path)?, None)),
            };
            let target = Target { path: resolve(path), found };
            Ok((tempfile::tempfile_in(folder_of(&target.path))?, Some(target)))
        };
        let (file, target) = open().map_err(|cause| OutputError { path: path.into(), cause })?;
        Ok(Self { path: path.into(), file: BufWriter::new(file), target })
    }

    /// Adds the rest of the content, and gives it its name. It goes beside an existing file instead if
    /// the run was cut short, or if that file has changed since the output was opened.
    pub fn finish(
        mut self,
        rest: impl fmt::Display,
        is_whole: bool,
    ) -> Result<Option<Diverted>, OutputError> {
        let added = write!(self.file, "{rest}").and_then(|()| self.file.flush());
        let placed = added.and_then(|()| match &self.target {
            Some(target) => between_outputs(|| target.place(self.file.get_ref(), is_whole)),
            None => Ok(None),
        });
        match placed {
            Ok(beside) => {
                Ok(beside.map(|written| Diverted { named: self.path, written, is_whole }))
            }
            Err(cause) => Err(OutputError { path: self.path, cause }),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Target {
    /// Answers the name that the content got, if that is not the target's.
    fn place(&self, mut content: &File, is_whole: bool) -> io::Result<Option<PathBuf>> {
        let now = fs::symlink_metadata(&self.path).ok().map(look);
        let is_free = now.is_none() || (is_whole && now == self.found);
        let word = if is_whole { "new" } else { "stopped" };
        let beside = (!is_free).then(|| free_name(&self.path, word));
        let mut draft =
            Draft::of(beside.as_ref().unwrap_or(&self.path), |it| File::create_new(it))?;
        content.rewind()?;
        io::copy(&mut content, &mut draft.file)?;
        draft.replace().map(|_| beside)
    }
}

impl fmt::Display for Diverted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = if self.is_whole { "it changed during the run" } else { "the run was cut short" };
        let (named, written) = (self.named.display(), self.written.display());
        write!(f, "{named} is left as it was, since {why}. The result is in {written}")
    }
}

/// Does `work` while no output is taking its name. A process that exits in it leaves no draft behind.
pub fn between_outputs<T>(work: impl FnOnce() -> T) -> T {
    static PLACING: Mutex<()> = Mutex::new(());
    let _held = PLACING.lock();
    work()
}

/// Refuses one file given for two purposes, with [`ErrorKind::InvalidInput`].
pub fn check_distinct<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), OutputError> {
    let mut seen = Vec::new();
    for path in paths {
        if seen.contains(&resolve(path)) {
            let cause = "this file is named twice, for different things";
            let cause = io::Error::new(ErrorKind::InvalidInput, cause);
            return Err(OutputError { path: path.clone(), cause });
        }
        seen.push(resolve(path));
    }
    Ok(())
}

fn look(file: Metadata) -> Look {
    (file.len(), file.modified().ok(), file.permissions())
}

/// The first of `a.WORD.csv`, `a.WORD-2.csv` and so on that no file has.
fn free_name(path: &Path, word: &str) -> PathBuf {
    let ending = path.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    let (mut name, mut number) = (path.with_extension(format!("{word}{ending}")), 1u64);
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = path.with_extension(format!("{word}-{number}{ending}"));
    }
    name
}

/// The stream that a shell has sent to this file, if any. Standard output and error are shared and
/// not opened again, or what is printed later would overwrite the output.
fn redirected(path: &Path) -> Option<io::Result<File>> {
    let file = Handle::from_path(path).ok()?;
    let ours = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|it| *it == file);
    let is_numbered = path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd");
    ours.map(|stream| stream.as_file().try_clone())
        .or_else(|| is_numbered.then(|| File::options().append(true).open(path)))
}

/// The file that a path leads to, through any symbolic link, whether it exists yet or not.
fn resolve(path: &Path) -> PathBuf {
    let absent = || match fs::read_link(path) {
        Ok(link) => Some(resolve(&folder_of(path).join(link))),
        Err(_) => {
            let folder = fs::canonicalize(folder_of(&path::absolute(path).ok()?)).ok()?;
            Some(folder.join(path.file_name()?))
        }
    };
    match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => absent(),
        real => real.ok(),
    }
    .unwrap_or_else(|| path.to_owned())
}
