//! Opening a record that is only to be read.

use std::path::Path;

use piecepack_core::record::CutLine;
use piecepack_core::text::{Quoted, counted};
use piecepack_core::{Seat, Seed, Viewer};
use piecepack_table::{AnyRecord, Catalogue, Table};

use crate::args::Excerpt;
use crate::failure::{self, Failure};

pub(crate) fn read(path: &Path, games: &Catalogue) -> Result<Box<dyn AnyRecord>, Failure> {
    let recorded = games.open_record(path)?;
    warn_of_cut(path, recorded.cut);
    Ok(recorded.record)
}

/// A table to look at. No roll is dealt from it, so any seed will do.
pub(crate) fn table(record: Box<dyn AnyRecord>) -> Box<dyn Table> {
    record.into_table(Seed::new(0))
}

impl Excerpt {
    /// The record, as far as `--at` says.
    pub(crate) fn read(&self, games: &Catalogue) -> Result<Box<dyn AnyRecord>, Failure> {
        let mut record = read(&self.file, games)?;
        let steps = record.step_count();
        let at = self.at.unwrap_or(steps);
        if at > steps {
            let has = counted(steps, "step");
            let cause = format!("--at {at} is past the end of the record, which has {has}");
            return Err(Failure::in_file(&self.file, cause));
        }
        record.truncate(at);
        Ok(record)
    }
}

/// The viewer that `--as` names, or else the referee.
pub(crate) fn viewer(word: Option<&str>, record: &dyn AnyRecord) -> Result<Viewer, Failure> {
    let Some(word) = word else { return Ok(Viewer::Referee) };
    let players = record.players();
    match word.trim().parse::<Seat>() {
        Ok(seat) if seat.index() < players => Ok(Viewer::Seat(seat)),
        _ if word.trim().eq_ignore_ascii_case("table") => Ok(Viewer::Table),
        _ => Err(Failure::Input(format!(
            "--as must be a seat from 1 to {players} or `table`, not {}",
            Quoted(word)
        ))),
    }
}

pub(crate) fn warn_of_cut(path: &Path, cut: Option<CutLine>) {
    if let Some(cut) = cut {
        failure::warn(format_args!("{}: {cut}", path.display()));
    }
}

/// Warns if anything that `viewer` is shown was made up, for want of it in the record's position.
pub(crate) fn warn_of_made_up(path: &Path, table: &dyn Table, viewer: Viewer) {
    if !table.recorded().has_made_up(viewer) {
        return;
    }
    let who = viewer.seat().map_or_else(|| "everyone".to_owned(), |seat| format!("seat {seat}"));
    let cause = match viewer {
        Viewer::Referee => "leaves secrets unknown, so those shown here are made up".to_owned(),
        _ => format!(
            "leaves unknown something that {who} would know, such as its own secrets or what it has \
             looked at, so that is made up. Write it into the position"
        ),
    };
    failure::warn(format_args!("{}: the position {cause}", path.display()));
}
