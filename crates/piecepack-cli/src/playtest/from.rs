//! `--from`: the record that every game goes on from.

use std::path::Path;

use piecepack_core::options::Settings;
use piecepack_core::text::counted;
use piecepack_table::{AnyRecord, AnyStudy, Catalogue, Entry};

use crate::args::Options;
use crate::failure::Failure;
use crate::record;

pub(super) struct Source<'a> {
    path: &'a Path,
    record: Box<dyn AnyRecord>,
}

impl<'a> Source<'a> {
    /// Reads the record, which must be of this game and have as many players as `--seats`.
    pub(super) fn read(
        path: &'a Path,
        games: &Catalogue,
        game: &dyn Entry,
        options: &Options,
    ) -> Result<Self, Failure> {
        let record = record::read(path, games)?;
        let (found, players) = (record.game().name(), record.ruleset().players());
        let seats = options.occupants()?.map_or(players, |seats| seats.len());
        let cause = if found != game.name() {
            format!("it is a game of {found}, not of {}", game.name())
        } else if seats != players {
            format!("it has {players} players, but --seats names {}", counted(seats, "seat"))
        } else {
            return Ok(Self { path, record });
        };
        Err(Failure::in_file(path, cause))
    }

    /// The record's options.
    pub(super) fn settings(&self) -> Result<Settings, Failure> {
        let settings = self.record.ruleset().rules_file().parse();
        settings.map_err(|error| Failure::in_file(self.path, error))
    }

    pub(super) fn start(&self, study: Box<dyn AnyStudy>) -> Result<Box<dyn AnyStudy>, Failure> {
        study.starting_from(&*self.record).map_err(|error| Failure::in_file(self.path, error))
    }
}
