//! A bare `--resume`: listing the saved games, and taking the newest unfinished one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use indicatif::HumanDuration;
use piecepack_core::Seed;
use piecepack_core::record::Reader;
use piecepack_core::text::{Escaped, counted};
use piecepack_table::{Catalogue, Claim, Entry, FileFault, Opened, Tint};

use crate::data;
use crate::failure::Failure;
use crate::screen::Screen;

/// The list has this many of the newest games, and the one that is taken.
const MOST_LISTED: usize = 8;

/// A game to go on with.
pub(super) struct Taken {
    pub(super) path: PathBuf,
    /// `None` if the file is read-only.
    pub(super) claim: Option<Claim>,
    pub(super) opened: Opened,
}

struct Row {
    name: String,
    age: String,
    state: String,
    is_taken: bool,
}

/// Lists the games in the data folder, or only those of `game`, and takes the newest unfinished one.
pub(super) fn take(
    games: &Catalogue,
    game: Option<&dyn Entry>,
    fresh: Seed,
    screen: &mut Screen,
) -> Result<Taken, Failure> {
    let folder = data::folder().ok_or_else(|| {
        Failure::at("--resume", "there is no home folder to look in; name a file")
    })?;
    let (mut rows, mut taken, mut unlisted) = (Vec::new(), None, 0);
    for (changed, path) in saved_games(&folder)? {
        if is_of_another_program(&path, games) {
            continue;
        }
        let name = Escaped(&path.file_name().unwrap_or_default().to_string_lossy()).to_string();
        let claimed = Claim::open_in(games, &path, fresh);
        let is_wanted = game.is_none_or(|game| match &claimed {
            Ok((_, opened)) => opened.table.game().name() == game.name(),
            Err(_) => name.starts_with(game.name()),
        });
        if !is_wanted {
            continue;
        }
        // An error's own words are not shown, since they may quote a secret.
        let state = match &claimed {
            Ok((_, opened)) if opened.table.outcome().is_some() => "finished".to_owned(),
            Ok((_, opened)) => format!("unfinished, {}", counted(opened.table.step(), "step")),
            Err(error) if matches!(error.fault(), FileFault::Busy) => "skipped: in use".to_owned(),
            Err(_) => "skipped: cannot be opened".to_owned(),
        };
        let found =
            claimed.ok().filter(|(_, opened)| taken.is_none() && opened.table.outcome().is_none());
        let is_taken = found.is_some();
        taken = taken.or(found.map(|(claim, opened)| Taken { path, claim: Some(claim), opened }));
        if is_taken || rows.len() < MOST_LISTED {
            let age = format!("{} ago", HumanDuration(changed.elapsed().unwrap_or_default()));
            rows.push(Row { name, age, state, is_taken });
        } else {
            unlisted += 1;
        }
    }
    if !rows.is_empty() {
        list(&folder, &rows, unlisted, screen)?;
    }
    taken.ok_or_else(|| {
        let kind = if rows.is_empty() { "saved game" } else { "game to go on with" };
        let of = game.map(|game| format!(" for {}", game.name())).unwrap_or_default();
        let game = game.map_or("GAME", |game| game.name());
        Failure::Input(format!(
            "there is no {kind}{of} in {}. Start one with `play {game}`, or name a file with `play --resume FILE`",
            folder.display()
        ))
    })
}

/// Whether the file is a record of a game that this program lacks. All programs share the folder.
fn is_of_another_program(path: &Path, games: &Catalogue) -> bool {
    // Opening a pipe could wait for ever, so look first.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let header = file.and_then(|file| Reader::new(file).ok());
    header.is_some_and(|header| games.find(header.game()).is_err())
}

/// Each `.game` file with the time of its last change, the newest first.
fn saved_games(folder: &Path) -> Result<Vec<(SystemTime, PathBuf)>, Failure> {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(error) => {
            return Err(Failure::in_file(folder, format_args!("cannot read this folder: {error}")));
        }
    };
    let paths = entries.flatten().map(|entry| entry.path());
    let games = paths.filter(|path| path.extension().is_some_and(|ending| ending == "game"));
    let dated = games.filter_map(|path| {
        let metadata = path.metadata().or_else(|_| path.symlink_metadata());
        Some((metadata.and_then(|found| found.modified()).ok()?, path))
    });
    let mut games: Vec<_> = dated.collect();
    games.sort_by(|one, other| other.cmp(one));
    Ok(games)
}

fn list(folder: &Path, rows: &[Row], unlisted: usize, screen: &mut Screen) -> io::Result<()> {
    screen.line(Tint::Plain, &format!("Saved games in {}:", folder.display()))?;
    for Row { name, age, state, is_taken } in rows {
        let (tint, mark) = if *is_taken { (Tint::Strong, '>') } else { (Tint::Plain, ' ') };
        screen.line(tint, &format!("{mark} {age:<14}  {state:<25}  {name}"))?;
    }
    if unlisted > 0 {
        screen.line(Tint::Plain, &format!("  and {unlisted} more"))?;
    }
    if rows.iter().any(|row| row.is_taken) {
        let advice = "Going on with the one marked >. For another, give its path after --resume.";
        screen.line(Tint::Plain, advice)?;
    }
    screen.gap()?;
    screen.flush()
}
