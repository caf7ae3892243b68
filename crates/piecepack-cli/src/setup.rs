//! From `--preset`, `--rules`, `--set` and `--seats` to a game's rules.

use std::fs::File;

use piecepack_core::options::{OptionError, Settings};
use piecepack_core::text::{Quoted, counted};
use piecepack_table::{Entry, Occupant, Ruleset};

use crate::args::Options;
use crate::failure::Failure;

impl Options {
    pub(crate) fn rules(&self, game: &dyn Entry) -> Result<Box<dyn Ruleset>, Failure> {
        self.rules_over(game, Settings::new())
    }

    /// The rules, with the options of `base` wherever the flags give none.
    pub(crate) fn rules_over(
        &self,
        game: &dyn Entry,
        base: Settings,
    ) -> Result<Box<dyn Ruleset>, Failure> {
        game.rules(&self.seated_settings(game, base)?).map_err(|error| self.blame(&error))
    }

    /// The options over `base`, with `players` from `--seats`, once the game has accepted them.
    pub(crate) fn seated_settings(
        &self,
        game: &dyn Entry,
        base: Settings,
    ) -> Result<Settings, Failure> {
        let mut settings = self.settings()?.over(base);
        game.rules(&settings).map_err(|error| self.blame(&error))?;
        let occupants = self.occupants()?;
        if let Some(seats) = occupants.as_ref().map(Vec::len) {
            let source = format!("--seats names {}", counted(seats, "seat"));
            game.rules_for(&mut settings, seats).map_err(|error| Failure::at(source, error))?;
        }
        if let Some(name) = &self.preset {
            settings.set_preset(name);
        }
        let file = self.rules.as_ref().map(|path| format!(" with --rules {}", path.display()));
        let source = format!("--preset{}", file.unwrap_or_default());
        let rules = game.rules(&settings).map_err(|error| Failure::at(source, error))?;
        for bot in occupants.iter().flatten().filter_map(Occupant::bot) {
            rules.check_bot(bot).map_err(|error| Failure::at("--seats", error))?;
        }
        Ok(settings)
    }

    fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = Settings::new();
        if let Some(path) = &self.rules {
            let file = File::open(path)
                .map_err(|error| Failure::in_file(path, format_args!("cannot open it: {error}")))?;
            settings = Settings::read(file).map_err(|error| Failure::in_file(path, error))?;
        }
        for pair in &self.set {
            let (key, value) = pair.split_once('=').ok_or_else(|| {
                Failure::at("--set", format_args!("expected KEY=VALUE, not {}", Quoted(pair)))
            })?;
            settings.set(key, value).map_err(|error| Failure::at("--set", error))?;
        }
        Ok(settings)
    }

    /// Only an option from the file has a line.
    fn blame(&self, error: &OptionError) -> Failure {
        match &self.rules {
            Some(path) if error.line().is_some() || self.set.is_empty() => {
                Failure::in_file(path, error)
            }
            _ => Failure::at("--set", error),
        }
    }
}
