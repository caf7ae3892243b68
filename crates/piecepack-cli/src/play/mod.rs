//! `piecepack play`: setting the table, for a new game or a saved one.

mod command;
mod completion;
mod dialogue;
mod fitting;
mod handover;
mod host;
mod keyboard;
mod newest;
mod review;
mod saving;
mod story;

use std::path::Path;

use clap::error::ErrorKind;
use piecepack_core::text::counted;
use piecepack_core::{Actor, Seat};
use piecepack_table::{Catalogue, Claim, FileError, FileFault, Occupant, SaveFile, Table};

use crate::failure::Failure;
use crate::screen::Screen;
use crate::{args, entropy, interrupt, program, record};
use host::Host;
use newest::Taken;

pub(crate) fn run(args: &args::Play, games: &Catalogue) -> Result<(), Failure> {
    let host = match &args.resume {
        Some(path) => resume(path.as_deref(), args, games)?,
        None => start(args, games)?,
    };
    interrupt::catch();
    host.run()
}

fn start(args: &args::Play, games: &Catalogue) -> Result<Host, Failure> {
    let name = args.game.as_deref().unwrap_or_default();
    let game = games.find(name).map_err(|unknown| match Path::new(name) {
        path if path.is_file() => {
            let command = program::command_line("play --resume", path);
            Failure::in_file(
                path,
                format_args!("this is a file; to go on with it: {}", command.trim()),
            )
        }
        _ => unknown.into(),
    })?;
    let rules = args.options.rules(game)?;
    let occupants = args.options.occupants()?.unwrap_or_else(|| Occupant::usual(rules.players()));
    let occupants = at_level(occupants, args);
    let mut table = rules.start(entropy::seed(args.seed)?);
    seat(&mut *table, &occupants)?;
    let save = match &args.save {
        Some(path) => Some(SaveFile::create(path, &*table)?),
        None if occupants.contains(&Occupant::Human) => Some(saving::in_data_folder(&*table)?),
        None => None,
    };
    Ok(Host::new(table, occupants, save, Screen::new()))
}

/// The file is rewritten last, so that any refusal leaves it as it was.
fn resume(path: Option<&Path>, args: &args::Play, games: &Catalogue) -> Result<Host, Failure> {
    let given = args.options.occupants()?;
    let mut screen = Screen::new();
    let Taken { path, claim, opened } = take(path, args, games, &mut screen)?;
    let (path, mut table) = (&*path, opened.table);
    record::warn_of_cut(path, opened.cut);
    let occupants = at_level(given.map_or_else(|| recorded_occupants(path, &*table), Ok)?, args);
    seat(&mut *table, &occupants)?;
    let save = match &args.save {
        Some(copy) => SaveFile::create(copy, &*table)?,
        None => saving::resume(path, claim, &*table, &mut screen)?,
    };
    Ok(Host::new(table, occupants, Some(save), screen))
}

/// The file that was named, or else the newest unfinished one.
fn take(
    path: Option<&Path>,
    args: &args::Play,
    games: &Catalogue,
    screen: &mut Screen,
) -> Result<Taken, Failure> {
    let (fresh, game) = (entropy::seed(None)?, args.game.as_deref());
    let Some(path) = path else {
        return newest::take(games, game.map(|name| games.find(name)).transpose()?, fresh, screen);
    };
    if game.is_some() {
        let cause = "give either a game or a file with --resume, not both\n";
        return Err(Failure::Usage(clap::Error::raw(ErrorKind::ArgumentConflict, cause)));
    }
    match games.find(&path.to_string_lossy()) {
        Ok(game) if !path.is_file() => newest::take(games, Some(game), fresh, screen),
        _ => {
            let (claim, opened) = match Claim::open_in(games, path, fresh) {
                Ok((claim, opened)) => (Some(claim), opened),
                Err(error) if is_read_only(&error) => (None, games.open(path, fresh)?),
                Err(error) => return Err(error.into()),
            };
            Ok(Taken { path: path.to_owned(), claim, opened })
        }
    }
}

fn is_read_only(error: &FileError) -> bool {
    use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
    let FileFault::Open(cause) = error.fault() else { return false };
    matches!(cause.kind(), PermissionDenied | ReadOnlyFilesystem)
}

/// One human against bots. The human has seat 1, or after a position the seat to act, unless the
/// position gives the secrets of only another seat.
fn usual_occupants(table: &dyn Table) -> Vec<Occupant> {
    let to_act = table.to_act().and_then(Actor::seat).filter(|_| table.recorded().starts_midway());
    let mut seats = to_act.into_iter().chain(table.seats());
    let known = seats.find(|&seat| !table.recorded().has_made_up(seat.into()));
    let human = known.or(to_act).unwrap_or(Seat::FIRST);
    let mut occupants = Occupant::usual(table.seats().len());
    occupants.swap(0, human.index());
    occupants
}

/// The same seats, with every bot at the level that was asked for, if one was.
fn at_level(mut occupants: Vec<Occupant>, args: &args::Play) -> Vec<Occupant> {
    for occupant in &mut occupants {
        if let (Occupant::Bot(bot), Some(level)) = (occupant, &args.level) {
            bot.clone_from(level);
        }
    }
    occupants
}

fn recorded_occupants(path: &Path, table: &dyn Table) -> Result<Vec<Occupant>, Failure> {
    let Some(recorded) = table.occupants() else { return Ok(usual_occupants(table)) };
    recorded.iter().map(|seat| seat.parse()).collect::<Result<_, _>>().map_err(|error| {
        Failure::in_file(path, format_args!("`seats`: {error}. Give --seats to say who plays"))
    })
}

fn seat(table: &mut dyn Table, occupants: &[Occupant]) -> Result<(), Failure> {
    let source = match occupants.len() {
        seats if seats == table.seats().len() => "--seats".to_owned(),
        seats => format!("--seats names {}", counted(seats, "seat")),
    };
    table.set_occupants(occupants).map_err(|error| Failure::at(source, error))
}
