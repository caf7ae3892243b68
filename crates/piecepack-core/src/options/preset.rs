//! Named sets of options.

use toml::Table;

use super::write::{Entry, spread};
use super::{OptionError, Settings};
use crate::text::{self, Quoted, counted};
use crate::{Finite, Game, Seat};

/// A named set of options, from [`Game::presets`]. [`Settings::set_preset`] applies one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// Its name, as `--preset` takes it.
    pub name: &'static str,
    /// Each option that it sets, as `KEY=VALUE`. None is `players`.
    pub options: &'static [&'static str],
}

impl Preset {
    /// A preset such as `Preset::new("short", &["rounds=2", "points.item=4"])`.
    pub const fn new(name: &'static str, options: &'static [&'static str]) -> Self {
        Self { name, options }
    }
}

/// What the preset of this name, in any letter case, sets for so many players.
pub(super) fn preset<G: Game>(name: &str, players: usize) -> Result<Settings, OptionError> {
    let presets = G::presets(players);
    let found = presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()));
    let pairs = found.ok_or_else(|| unknown::<G>(name, players))?.options;
    let mut settings = Settings::new();
    for pair in pairs {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        settings.set(key, value)?;
    }
    Ok(settings)
}

/// Refuses a file that leaves the preset nothing to set. It also refuses one that lists most of the
/// published options, as a printed file does, whose values are then no sign of anyone's choice.
pub(super) fn check_in_force<G: Game>(
    name: &str,
    preset: &Table,
    file: &Table,
) -> Result<(), OptionError> {
    let defaults = Table::try_from(G::Options::default()).map_err(OptionError::plain)?;
    let [preset, file, all] = [preset, file, &defaults].map(|table| spread(G::OPTIONS, table));
    let in_file = |entry: &Entry| file.iter().find(|given| given.key == entry.key);
    let is_lost = |entry: &&Entry| {
        in_file(entry).is_some_and(|given| !given.value.eq_ignore_ascii_case(&entry.value))
    };
    let lost = text::list(preset.iter().filter(is_lost).map(|entry| Quoted(&entry.key)), "and");
    let published = |entries: &[Entry]| entries.iter().filter(|it| !it.spec.house_rule).count();
    let is_printed = 2 * published(&file) > published(&all).max(2 * preset.len());
    if lost.is_empty() || !(is_printed || preset.iter().all(|entry| in_file(entry).is_some())) {
        return Ok(());
    }
    Err(OptionError::of_preset(format_args!(
        "the rules given would cancel the preset {}, since they also set {lost}; leave out the \
         preset, or keep in the rules only the options that you mean to change",
        Quoted(name)
    )))
}

fn unknown<G: Game>(name: &str, players: usize) -> OptionError {
    let known = text::list(G::presets(players).iter().map(|preset| Quoted(preset.name)), "and");
    let (name, game, table) = (Quoted(name), G::NAME, counted(players, "player"));
    OptionError::of_preset(if (1..=Seat::COUNT).all(|players| G::presets(players).is_empty()) {
        format!("unknown preset {name}; {game} has no presets")
    } else if known.is_empty() {
        format!("unknown preset {name}; {game} has none for {table}")
    } else {
        format!("unknown preset {name}; for {table}, {game} has {known}")
    })
}
