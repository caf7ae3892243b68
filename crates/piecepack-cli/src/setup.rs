//! From `--preset`, `--rules`, `--set` and `--seats` to a game's rules.

use std::fs::File;

use piecepack_core::options::{OptionError, Settings};
use piecepack_core::text::Quoted;
use piecepack_table::{Entry, Ruleset};

use crate::args::Options;
use crate::failure::Failure;

impl Options {
    /// The rules, for as many players as `--seats` names.
    pub(crate) fn rules(&self, game: &dyn Entry) -> Result<Box<dyn Ruleset>, Failure> {
        let mut settings = self.settings()?;
        if let Some(occupants) = self.occupants()? {
            settings.set_seats(occupants.len());
        }
        game.rules(&settings).map_err(|error| self.blame(&error))
    }

    /// The options, which no game has checked yet.
    pub(crate) fn settings(&self) -> Result<Settings, Failure> {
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
        if let Some(name) = &self.preset {
            settings.set_preset(name);
        }
        Ok(settings)
    }

    /// The error under the flag or the file that it came from. Only an option from the file has a line.
    pub(crate) fn blame(&self, error: &OptionError) -> Failure {
        let seats =
            error.message().strip_prefix("`seats` ").map(|cause| format!("--seats {cause}"));
        match (seats, error.key(), &self.rules) {
            (Some(cause), ..) => Failure::Input(cause),
            (_, Some("preset"), file) if error.line().is_none() && self.preset.is_some() => {
                let file = file.as_ref().map(|path| format!(" with --rules {}", path.display()));
                Failure::at(format_args!("--preset{}", file.unwrap_or_default()), error)
            }
            (.., Some(path)) if error.line().is_some() || self.set.is_empty() => {
                Failure::in_file(path, error)
            }
            _ => Failure::at("--set", error),
        }
    }
}
