//! Options as a user gave them, before any game has checked them.

use std::io::Read;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use super::document::Document;
use super::preset::{self, preset};
use super::{MAX_BYTES, MAX_NESTING, OptionError, spec};
use crate::lines::{LineError, Lines};
use crate::text::{Quoted, counted};
use crate::{Game, notation};

const PLAYERS: &str = "players";

/// Options by name, from a rules file, from `KEY=VALUE` pairs or through serde, for a game that may
/// be chosen at run time. [`build`](Self::build) checks them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings {
    given: Document,
    /// What was read as a whole, before any `set`. It may not cancel the preset.
    listed: Table,
    /// The name of a preset, which fills in what is not given.
    preset: Option<String>,
    /// What fills in the rest, before the defaults do.
    base: Table,
    /// How many seats the rules must have.
    seats: Option<usize>,
}

impl Settings {
    /// No options, which leaves every default.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn of(given: Document) -> Self {
        Self { listed: given.table.clone(), given, ..Self::default() }
    }

    /// Reads a rules file: TOML, with or without the heading `[rules]`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not TOML, or passes [`MAX_BYTES`] or [`MAX_NESTING`].
    pub fn read(source: impl Read) -> Result<Self, OptionError> {
        match Lines::new(source).read_to_end(MAX_BYTES) {
            Ok(text) => Self::unwrap_heading(Document::parse(&text)?),
            Err(LineError::Io(error)) => Err(OptionError::plain(error)),
            Err(LineError::TooLong) => Err(OptionError::too_large("the rules file")),
        }
    }

    fn unwrap_heading(mut document: Document) -> Result<Self, OptionError> {
        if !document.table.contains_key("rules") {
            return Ok(Self::of(document));
        }
        let rules = document.take_table("rules")?;
        match document.table.keys().next() {
            Some(key) => {
                Err(document.locate(OptionError::new(key, "stands outside the table `[rules]`")))
            }
            None => Ok(Self::of(rules)),
        }
    }

    /// Sets the option with a dotted key, such as `points.nectar`. The value is TOML, but a word
    /// needs no quotes. A table, such as `{ nectar = 5 }`, changes only the keys that it names.
    ///
    /// # Errors
    ///
    /// If the value is broken TOML or passes a limit. The settings are then as they were.
    pub fn set(&mut self, key: &str, value: &str) -> Result<&mut Self, OptionError> {
        if key.len() + value.len() > MAX_BYTES {
            return Err(OptionError::too_large("the option"));
        }
        let (key, value) = unquote_pair(key, value);
        let key = notation::tidy(key).to_ascii_lowercase();
        let mut path: Vec<&str> = key.split('.').map(str::trim).collect();
        if let ["rules", _, ..] = path[..] {
            path.remove(0);
        }
        if path.len() > MAX_NESTING {
            return Err(OptionError::too_deep());
        }
        let key = path.join(".");
        let bare = notation::tidy(value);
        let value = match Document::parse_value(value.trim()) {
            Ok(value) => value,
            Err(_) if !bare.trim_start().starts_with(['[', '{', '"', '\'']) => bare.trim().into(),
            Err(error) => {
                return Err(OptionError::plain(format_args!(
                    "{}: {}",
                    Quoted(&key),
                    error.message()
                )));
            }
        };
        Ok(self.change(nested(&path, value)))
    }

    /// Sets every option that `changes` gives, as [`set`](Self::set) would.
    pub fn merge(&mut self, changes: Self) -> &mut Self {
        self.preset = changes.preset.or(self.preset.take());
        self.change(changes.given.table)
    }

    fn change(&mut self, change: Table) -> &mut Self {
        self.given.lines.retain(|known, _| !replaces(&change, known));
        overlay(&mut self.given.table, change);
        self
    }

    /// These options, with those given in `base` wherever they and their preset give none.
    #[doc(hidden)]
    #[must_use]
    pub fn over(self, base: Self) -> Self {
        Self { base: base.given.table, ..self }
    }

    /// Takes what is not given from one of the game's [presets](Game::presets), for however many
    /// players there are when the rules are built.
    pub fn set_preset(&mut self, name: &str) -> &mut Self {
        self.preset = Some(name.to_owned());
        self
    }

    /// Sets `players` to the number of seats that have been named.
    ///
    /// # Errors
    ///
    /// If it is set to another number already.
    pub fn set_players(&mut self, seats: usize) -> Result<&mut Self, OptionError> {
        match self.stated_players() {
            Some(given) if given.as_integer() != i64::try_from(seats).ok() => {
                let problem = format!(
                    "is set to {}, for {}; make them agree, or leave `{PLAYERS}` out",
                    spec::describe(given),
                    counted(seats, "seat")
                );
                Err(OptionError::new(PLAYERS, problem))
            }
            _ => self.set(PLAYERS, &seats.to_string()),
        }
    }

    /// Asks for rules with this many seats, of any game. It stands for the option `players` if the
    /// game has one, and otherwise [`build`](Self::build) refuses a game for another number.
    pub fn set_seats(&mut self, seats: usize) -> &mut Self {
        self.seats = Some(seats);
        self
    }

    /// The option `players`, if it was given as a count.
    pub fn players(&self) -> Option<usize> {
        self.stated_players()?.as_integer()?.try_into().ok()
    }

    fn stated_players(&self) -> Option<&Value> {
        self.given.table.get(PLAYERS).or_else(|| self.base.get(PLAYERS))
    }

    /// The rules of game `G` under these options, with defaults for the rest.
    ///
    /// # Errors
    ///
    /// Names an unknown key with a near one or all known ones, or a bad value with the good ones.
    /// Also refuses a preset that a rules file or a map would cancel, as a list of every option does.
    pub fn build<G: Game>(&self) -> Result<G, OptionError> {
        let plain: G = self.build_with(Table::new())?;
        if let Some(seats) = self.seats {
            return self
                .seated::<G>(seats)
                .map_err(|error| {
                    OptionError::new(
                        "seats",
                        format_args!("names {}: {error}", counted(seats, "seat")),
                    )
                })?
                .build();
        }
        let Some(name) = &self.preset else { return Ok(plain) };
        let preset = preset::<G>(name, plain.players())?.given.table;
        preset::check_in_force::<G>(name, &preset, &self.listed)?;
        self.build_with(preset)
    }

    /// The same options, with `players` in place of a number of seats.
    fn seated<G: Game>(&self, seats: usize) -> Result<Self, OptionError> {
        let mut seated = Self { seats: None, ..self.clone() };
        if G::OPTIONS.iter().any(|option| option.key == PLAYERS) {
            seated.set_players(seats)?;
        }
        match seated.build_with::<G>(Table::new())?.players() {
            players if players == seats => Ok(seated),
            players => Err(OptionError::new(
                G::NAME,
                format_args!("is for {}", counted(players, "player")),
            )),
        }
    }

    fn build_with<G: Game>(&self, preset: Table) -> Result<G, OptionError> {
        let mut table = Table::try_from(G::Options::default()).map_err(OptionError::plain)?;
        for mut layer in [self.base.clone(), preset, self.given.table.clone()] {
            spec::conform_table(G::OPTIONS, &mut layer, "")
                .map_err(|error| self.given.locate(error))?;
            overlay(&mut table, layer);
        }
        let options = table
            .try_into()
            .map_err(|error: toml::de::Error| OptionError::plain(error.message()))?;
        G::new(options).map_err(|error| self.given.locate(error))
    }
}

/// A shell leaves curly quotes round `'KEY=VALUE'`, and `cmd.exe` leaves single ones too.
fn unquote_pair<'a>(key: &'a str, value: &'a str) -> (&'a str, &'a str) {
    let unquote = |(open, close)| key.strip_prefix(open).zip(value.trim_end().strip_suffix(close));
    [('\'', '\''), ('‘', '’'), ('“', '”')].into_iter().find_map(unquote).unwrap_or((key, value))
}

/// A table that holds just this value, at the end of this path.
fn nested(path: &[&str], value: Value) -> Table {
    let Some((&key, rest)) = path.split_first() else { return Table::new() };
    let value = if rest.is_empty() { value } else { nested(rest, value).into() };
    Table::from_iter([(key.to_owned(), value)])
}

/// Whether `change` has a value for this dotted key, or for a list that holds it.
fn replaces(change: &Table, key: &str) -> bool {
    let Some((outer, inner)) = key.split_once('.') else { return change.contains_key(key) };
    change.get(outer).is_some_and(|it| it.as_table().is_none_or(|table| replaces(table, inner)))
}

/// Merges tables key by key. Any other value, a list included, is replaced whole.
fn overlay(base: &mut Table, top: Table) {
    for (key, value) in top {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(top)) => overlay(base, top),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

/// Parses the text of a rules file.
impl FromStr for Settings {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        Self::read(text.as_bytes())
    }
}

/// Reads a map of options, such as a JSON object. Its keys may be dotted.
impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = Table::new();
        for (key, value) in Table::deserialize(deserializer)? {
            let path: Vec<&str> = key.split('.').collect();
            if path.len() > MAX_NESTING {
                return Err(serde::de::Error::custom(OptionError::too_deep()));
            }
            overlay(&mut table, nested(&path, value));
        }
        Ok(Self::of(Document { table, ..Document::default() }))
    }
}
