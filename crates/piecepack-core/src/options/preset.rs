//! Finding one of a game's presets by its name.

use super::{OptionError, Settings};
use crate::text::{self, Quoted, counted};
use crate::{Finite, Game, Seat};

/// What the preset of this name, in any letter case, sets for so many players.
pub(super) fn preset<G: Game>(name: &str, players: usize) -> Result<Settings, OptionError> {
    let presets = G::presets(players);
    let found = presets.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    let (_, pairs) = found.ok_or_else(|| unknown::<G>(name, players))?;
    let mut settings = Settings::new();
    for pair in *pairs {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        settings.set(key, value)?;
    }
    Ok(settings)
}

fn unknown<G: Game>(name: &str, players: usize) -> OptionError {
    let known = text::list(G::presets(players).iter().map(|(name, _)| Quoted(name)), "and");
    let (name, game, table) = (Quoted(name), G::NAME, counted(players, "player"));
    OptionError::plain(if (1..=Seat::COUNT).all(|players| G::presets(players).is_empty()) {
        format!("unknown preset {name}; {game} has no presets")
    } else if known.is_empty() {
        format!("unknown preset {name}; {game} has none for {table}")
    } else {
        format!("unknown preset {name}; for {table}, {game} has {known}")
    })
}
