//! A file that keeps a run's finished games.
//!
//! It is lines of JSON. It grows at its end or is replaced whole, so no kill can harm what it held:
//!
//! ```text
//! {"piecepack_checkpoint":1,"run":…}    what is being played
//! {"rows":"…"}                          the CSV of some more games, if the run writes one
//! {"tallies":[…]}                       each trial's counts of all the games so far
//! ```
//!
//! Only the last whole line of tallies counts. Whatever follows it is dropped, and so are the earlier
//! ones once they are half of the file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use piecepack_core::Seed;
use piecepack_core::text::Quoted;
use piecepack_files::{Draft, Locked};
use serde::{Deserialize, Serialize};

use crate::merge::{MAX_BYTES, share_descriptions};
use crate::report::Run;
use crate::tally::Tally;
use crate::trial::Setup;
use crate::{PlaytestError, Report, Trial};

/// The version that is written, and the newest that can be read.
const FORMAT: u64 = 1;
/// How every checkpoint starts.
const MAGIC: &[u8] = br#"{"piecepack_checkpoint":"#;
/// How every line of tallies starts.
const TALLIES: &[u8] = br#"{"tallies":"#;
/// Old tallies of fewer bytes than this are not worth a new file.
const LEAST_WASTE: u64 = 1 << 16;

/// Saves are this far apart, or the time so far divided by `SAVES` if that is longer.
const LEAST_GAP: Duration = Duration::from_millis(250);
const SAVES: u32 = 50;

#[derive(Deserialize)]
struct Version {
    piecepack_checkpoint: u64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    piecepack_checkpoint: u64,
    run: Run,
    shard: String,
    setups: Vec<Setup>,
    has_rows: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Rows(String),
    Tallies(Vec<Tally>),
}

/// A file of finished games, which only one run may have open.
#[derive(Debug)]
pub(crate) struct Checkpoint {
    path: PathBuf,
    /// `None` until a run starts, if there was no file.
    locked: Option<Locked>,
    /// What the file held, until a run takes it.
    held: Option<Held>,
    started: Instant,
    /// When the last save was, and how many games it had.
    saved: (Instant, u64),
    /// How many of the file's bytes are tallies, which the next save outdates.
    waste: u64,
}

#[derive(Debug)]
struct Held {
    report: Report,
    has_rows: bool,
    /// How many of the file's bytes count.
    length: u64,
    /// How many of those are tallies.
    waste: u64,
}

impl Checkpoint {
    /// Reads the file, if there is one, and leaves it as it is.
    ///
    /// It fails if it is in use, damaged or no checkpoint.
    pub(crate) fn open(path: &Path) -> Result<Self, PlaytestError> {
        let locked = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            _ => Some(claim(path)?),
        };
        let held = locked.as_ref().map(Locked::file).map(read).transpose()?.flatten();
        let now = Instant::now();
        Ok(Self { path: path.to_owned(), locked, held, started: now, saved: (now, 0), waste: 0 })
    }

    /// The seed of the run that it holds.
    pub(crate) fn seed(&self) -> Option<Seed> {
        self.held.as_ref().map(|held| held.report.seed())
    }

    /// How many games of each trial it holds.
    pub(crate) fn games(&self) -> u64 {
        self.held.as_ref().map_or(0, |held| held.report.games())
    }

    /// Whether another release played its games. They can then be reported, but not added to or
    /// played again.
    pub(crate) fn is_of_other_release(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.report.run.release != env!("CARGO_PKG_VERSION"))
    }

    /// The games that another release played of this run, and why none can be added. Rules and
    /// measures are not compared, since a release may add to them.
    pub(crate) fn closed_run(&self, new: &Report) -> Option<(Report, PlaytestError)> {
        let held = &self.held.as_ref().filter(|_| self.is_of_other_release())?.report;
        let (old, run) = (&held.run, &new.run);
        let is_same = (&old.game, old.seed, old.games, held.shard)
            == (&run.game, run.seed, run.games, new.shard);
        let why = refuse(format_args!(
            "release {} played its games, and bots may play otherwise in this one, so they are only reported",
            Quoted(&old.release)
        ));
        is_same.then(|| (held.clone(), why))
    }

    pub(crate) fn has_rows(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.has_rows)
    }

    /// Given the report of a run before its first game, answers that of the games kept so far.
    pub(crate) fn resume(
        &mut self,
        mut new: Report,
        has_rows: bool,
    ) -> Result<Report, PlaytestError> {
        let Some(mut held) = self.held.take() else {
            return self.begin(&new, has_rows).map(|()| new);
        };
        share_descriptions(&mut held.report, &mut new);
        let part = (held.report.shard != new.shard).then_some("which part they are");
        if let Some(what) = held.report.difference(&new).or(part) {
            return Err(refuse(format_args!(
                "it holds another run than this one: they differ in {what}. Repeat that run's command, or name a new file"
            )));
        } else if has_rows && !held.has_rows {
            return Err(refuse(
                "its run wrote no CSV, so it has no rows for one. Repeat that run's command, or name a new file",
            ));
        }
        self.cut(held.length)?;
        (self.saved.1, self.waste) = (held.report.games(), held.waste);
        Ok(held.report)
    }

    fn begin(&mut self, report: &Report, has_rows: bool) -> Result<(), PlaytestError> {
        if self.locked.is_none() && self.locked()?.length() > 0 {
            return Err(refuse("another run has just made it"));
        }
        self.cut(0)?;
        self.append(&line(&Header {
            piecepack_checkpoint: FORMAT,
            run: report.run.clone(),
            shard: report.shard.to_string(),
            setups: report.trials.iter().map(|trial| trial.setup.clone()).collect(),
            has_rows,
        })?)
    }

    /// Gives `each` the rows that are kept, in order. It ends at the end of the file.
    pub(crate) fn read_rows(
        &mut self,
        mut each: impl FnMut(&str) -> Result<(), PlaytestError>,
    ) -> Result<(), PlaytestError> {
        let mut source = BufReader::new(self.locked()?.file());
        source.rewind().map_err(cannot_read)?;
        while let Some(line) = whole_line(&mut source)? {
            if let Ok(Entry::Rows(rows)) = serde_json::from_slice(&line) {
                each(&rows)?;
            }
        }
        Ok(())
    }

    /// Adds rows, which count from the next save.
    pub(crate) fn add_rows(&mut self, rows: &str) -> Result<(), PlaytestError> {
        if rows.is_empty() { Ok(()) } else { self.append(&line(&Entry::Rows(rows.to_owned()))?) }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.saved.0.elapsed() >= LEAST_GAP.max(self.started.elapsed() / SAVES)
    }

    pub(crate) fn save(&mut self, report: &Report) -> Result<(), PlaytestError> {
        self.keep_name()?;
        if report.games() > self.saved.1 {
            let tallies = report.trials.iter().map(|trial| trial.tally.clone()).collect();
            let line = line(&Entry::Tallies(tallies))?;
            let is_wasteful = self.waste > LEAST_WASTE.max(self.locked()?.length() / 2);
            // A folder that takes no new file must not cost the run its save.
            if !is_wasteful || self.rewrite(&line).is_err() {
                // The rows must be on the disk before the line that counts them.
                self.locked()?.file().sync_data().map_err(cannot_write)?;
                self.append(&line)?;
                self.locked()?.file().sync_data().map_err(cannot_write)?;
            }
            self.waste += line.len() as u64;
            self.saved = (Instant::now(), report.games());
        }
        Ok(())
    }

    /// Replaces the file by one with only these tallies.
    fn rewrite(&mut self, tallies: &str) -> io::Result<()> {
        let old = self.locked.as_ref().filter(|old| old.has_kept_its_length());
        let mut old = BufReader::new(old.ok_or(io::ErrorKind::InvalidData)?.file());
        let mut draft = Draft::of(&self.path.canonicalize()?, Locked::open_on_any_disk)?;
        draft.file.change(|mut new| {
            old.rewind()?;
            for line in old.split(b'\n') {
                let line = line?;
                if !line.starts_with(TALLIES) {
                    new.write_all(&[&line[..], b"\n"].concat())?;
                }
            }
            new.write_all(tallies.as_bytes())
        })?;
        (self.locked, self.waste) = (Some(draft.replace()?), 0);
        Ok(())
    }

    /// Takes the name back if another program has removed the file, or put a copy in its place.
    fn keep_name(&mut self) -> Result<(), PlaytestError> {
        let Some(old) = self.locked.as_ref().filter(|old| !old.is_at(&self.path)) else {
            return Ok(());
        };
        let (mut old, mut new) = (BufReader::new(old.file()), claim(&self.path)?);
        old.rewind().map_err(cannot_read)?;
        let mut kept = old.by_ref().bytes().map_while(Result::ok);
        if !BufReader::new(new.file())
            .bytes()
            .all(|byte| byte.is_ok_and(|it| kept.next() == Some(it)))
        {
            return Err(changed());
        }
        let copied =
            new.change(|mut file| io::copy(&mut old, &mut file).and_then(|_| file.sync_data()));
        copied.map_err(cannot_write)?;
        self.locked = Some(new);
        Ok(())
    }

    fn locked(&mut self) -> Result<&mut Locked, PlaytestError> {
        match &mut self.locked {
            Some(locked) => Ok(locked),
            absent => Ok(absent.insert(claim(&self.path)?)),
        }
    }

    fn cut(&mut self, length: u64) -> Result<(), PlaytestError> {
        let cut = |mut file: &File| {
            file.set_len(length).and_then(|()| file.seek(SeekFrom::Start(length)))
        };
        self.locked()?.change(cut).map(drop).map_err(cannot_write)
    }

    fn append(&mut self, line: &str) -> Result<(), PlaytestError> {
        let locked = self.locked()?;
        if !locked.has_kept_its_length() {
            return Err(changed());
        }
        let write = |mut file: &File| {
            file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(line.as_bytes()))
        };
        locked.change(write).map_err(cannot_write)
    }
}

fn line(value: &impl Serialize) -> Result<String, PlaytestError> {
    Ok(serde_json::to_string(value).map_err(refuse)? + "\n")
}

fn claim(path: &Path) -> Result<Locked, PlaytestError> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(refuse("it is not a regular file"));
    }
    Locked::open_on_any_disk(path).map_err(|error| match error.kind() {
        io::ErrorKind::WouldBlock => refuse("another run is using it"),
        _ => cannot_write(error),
    })
}

/// What the file holds, or `None` if its run was killed before the first line was whole.
fn read(file: &File) -> Result<Option<Held>, PlaytestError> {
    let mut source = BufReader::new(file);
    if !source.fill_buf().map_err(cannot_read)?.iter().zip(MAGIC).all(|(a, b)| a == b) {
        return Err(refuse("it is not a checkpoint, and will not be overwritten"));
    }
    let Some(header) = whole_line(&mut source)? else { return Ok(None) };
    let mut held = read_header(&header)?;
    let (mut length, mut rows, mut is_whole) = (held.length, 0, true);
    while let Some(line) = whole_line(&mut source)? {
        length += line.len() as u64;
        match serde_json::from_slice(&line) {
            Ok(Entry::Rows(text)) => rows += text.lines().count() as u64,
            Ok(Entry::Tallies(tallies)) => {
                let report = &mut held.report;
                is_whole &= tallies.len() == report.trials.len();
                report.trials.iter_mut().zip(tallies).for_each(|(trial, new)| trial.tally = new);
                let each = if held.has_rows { report.trials.len() as u64 } else { 0 };
                let fits = report.games() <= report.games_planned()
                    && report.games().checked_mul(each) == Some(rows);
                if !(is_whole && fits && report.adds_up()) {
                    return Err(damaged());
                }
                held.length = length;
                held.waste += line.len() as u64;
            }
            // A power cut may leave anything after the last save.
            Err(_) => is_whole = false,
        }
    }
    Ok(Some(held))
}

fn read_header(line: &[u8]) -> Result<Held, PlaytestError> {
    let Version { piecepack_checkpoint: format } =
        serde_json::from_slice(line).map_err(|_| damaged())?;
    if format > FORMAT {
        return Err(refuse(format_args!(
            "it has format {format}, which needs a newer release; this one reads up to format {FORMAT}"
        )));
    }
    let header: Header = serde_json::from_slice(line).map_err(|_| damaged())?;
    let shard = header.shard.parse().ok().filter(|_| !header.setups.is_empty());
    let trials = header.setups.into_iter().map(Trial::new).collect();
    let report = Report::new(header.run, shard.ok_or_else(damaged)?, trials);
    Ok(Held { report, has_rows: header.has_rows, length: line.len() as u64, waste: 0 })
}

/// The next line with its line break, or `None` if the file ends before one.
fn whole_line(source: &mut impl BufRead) -> Result<Option<Vec<u8>>, PlaytestError> {
    let mut line = Vec::new();
    source.take(MAX_BYTES as u64).read_until(b'\n', &mut line).map_err(cannot_read)?;
    if line.len() == MAX_BYTES { Err(damaged()) } else { Ok(line.ends_with(b"\n").then_some(line)) }
}

fn refuse(cause: impl ToString) -> PlaytestError {
    PlaytestError::Checkpoint(cause.to_string())
}

fn changed() -> PlaytestError {
    refuse("another program has changed it, so it is left as it is")
}

fn damaged() -> PlaytestError {
    refuse("it is damaged. Name a new file to start again")
}

fn cannot_read(error: io::Error) -> PlaytestError {
    refuse(format_args!("cannot read it: {error}"))
}

fn cannot_write(error: io::Error) -> PlaytestError {
    refuse(format_args!("cannot write it: {error}"))
}
