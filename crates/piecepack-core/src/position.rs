//! The `[position]` table of a record, as a game reads and writes it.
//!
//! A game that can start from any position fills a [`Position`] in
//! [`Game::write_position`](crate::Game::write_position), and takes one apart in
//! [`Game::read_position`](crate::Game::read_position). The record does the rest: TOML, untidy
//! input, and the line of an error.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Value;

use crate::notation::{self, NotationError};
use crate::options::OptionError;
use crate::options::document::Document;
use crate::options::write::string;
use crate::text::{self, Quoted};
use crate::{Finite, Seat, Set};

/// What is wrong with a position, or with a game's `Setup`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}: {problem}", Quoted(key))]
pub struct SetupError {
    key: String,
    /// Which entry of the key's list is at fault, from 1.
    entry: Option<usize>,
    problem: String,
}

impl SetupError {
    /// An error in the part of a position that has this key.
    #[cold]
    pub fn new(key: &str, problem: impl Display) -> Self {
        Self { key: key.to_owned(), entry: None, problem: problem.to_string() }
    }

    /// The key of the part at fault, as a `[position]` table spells it.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub(crate) fn unsupported(game: &str) -> Self {
        Self::new("position", format_args!("{game} can only be played from its start"))
    }

    /// The error at its line of a header, or at `[position]` if the key was left out.
    pub(crate) fn locate(&self, header: &Document) -> OptionError {
        let key = format!("position.{}", self.key);
        let line = |key: &str| header.lines.get(key).copied();
        // An entry with no line of its own is a line of a string, whose quotes stand above it.
        let is_long_string = || {
            let value = header.table.get("position").and_then(|table| table.get(&self.key));
            value.and_then(Value::as_str).is_some_and(|text| text.contains('\n'))
        };
        let entry = self.entry.and_then(|entry| {
            let below = || line(&key).filter(|_| is_long_string()).map(|line| line + entry);
            line(&format!("{key}.{entry}")).or_else(below)
        });
        OptionError::plain(self).at(entry.or_else(|| line(&key)).or_else(|| line("position")))
    }
}

/// Returns a [`SetupError`] with this key and problem, unless the condition holds.
#[doc(hidden)]
#[macro_export]
macro_rules! require {
    ($holds:expr, $key:expr, $($problem:tt)+) => {
        if !$holds {
            return Err($crate::SetupError::new($key, format_args!($($problem)+)));
        }
    };
}

/// Keys and their values, in the order to write them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Position(Vec<(String, Value)>);

/// How long a list with an entry for each seat is.
pub(crate) struct ListLength {
    pub(crate) entries: usize,
    /// Seats that hold nothing may be left off a list of holdings. Every seat has a number.
    pub(crate) may_stop_early: bool,
}

impl Position {
    pub(crate) fn of_header(header: &Document) -> Result<Option<Self>, OptionError> {
        let Some(value) = header.table.get("position") else { return Ok(None) };
        let refuse = || header.locate(OptionError::new("position", "must be a table"));
        let mut entries: Vec<_> =
            value.as_table().ok_or_else(refuse)?.clone().into_iter().collect();
        entries.sort_by_cached_key(|(key, _)| header.lines.get(&format!("position.{key}")));
        Ok(Some(Self(entries)))
    }

    pub(crate) fn has_any(&self, keys: &[&str]) -> bool {
        self.0.iter().any(|(key, _)| keys.contains(&key.as_str()))
    }

    /// The lists under these keys, but for those that speak of seat 1 alone.
    pub(crate) fn list_lengths(&self, keys: &[&str]) -> Vec<ListLength> {
        let values = self.0.iter().filter(|(key, _)| keys.contains(&key.as_str()));
        let lists = values.filter_map(|(_, value)| value.as_array()).filter(|list| list.len() > 1);
        let measure = |list: &Vec<Value>| ListLength {
            entries: list.len(),
            may_stop_early: !list.iter().all(Value::is_integer),
        };
        lists.map(measure).collect()
    }

    /// Adds a number, a string or a list of them. `None` adds nothing.
    pub fn put(&mut self, key: &str, value: impl Serialize) {
        self.0.extend(Value::try_from(value).ok().map(|value| (key.to_owned(), value)));
    }

    /// Adds one string of words, unless there are none.
    pub fn put_words(&mut self, key: &str, words: impl IntoIterator<Item: Display>) {
        self.put(key, Some(join(words)).filter(|words| !words.is_empty()));
    }

    /// Adds a list with a string of words for each entry, unless all are empty.
    pub fn put_entries(
        &mut self,
        key: &str,
        entries: impl IntoIterator<Item: IntoIterator<Item: Display>>,
    ) {
        let entries: Vec<String> = entries.into_iter().map(join).collect();
        self.put(key, entries.iter().any(|entry| !entry.is_empty()).then_some(&entries));
    }

    /// Refuses any key that is not one of these.
    ///
    /// # Errors
    ///
    /// Names the key, with the known one that is near it or else all of them.
    pub fn allow(&self, keys: &[&str]) -> Result<(), SetupError> {
        for (key, _) in &self.0 {
            let help = || text::suggest(key, keys.iter().copied());
            require!(keys.contains(&&**key), key, "a position has no such key; {}", help());
        }
        Ok(())
    }

    /// Takes out the value of a key, which may have been left out.
    pub fn take(&mut self, key: &'static str) -> Field {
        let found = self.0.iter().position(|(known, _)| known == key);
        Field { key, entry: None, value: found.map(|at| self.0.remove(at).1) }
    }

    /// Refuses any key that has not been taken, as one that belongs to another phase.
    ///
    /// # Errors
    ///
    /// Names the first such key.
    pub fn finish(self, phase: &str) -> Result<(), SetupError> {
        let problem = format!("this key has no place in the phase {}", Quoted(phase));
        self.0.first().map_or(Ok(()), |(key, _)| Err(SetupError::new(key, problem)))
    }

    /// The keys that are left, as the fields of a struct. Those that it lacks take their defaults.
    pub(crate) fn into_struct<T: Default + Serialize + DeserializeOwned>(
        self,
        taken: &[&str],
    ) -> Result<T, SetupError> {
        let fields = |value: &T| toml::Table::try_from(value).unwrap_or_default();
        let (mut read, mut table) = (T::default(), fields(&T::default()));
        for (key, value) in self.0 {
            let known = fields(&read);
            let help = || {
                text::suggest(&key, known.keys().map(String::as_str).chain(taken.iter().copied()))
            };
            table.insert(key.clone(), value);
            read = table.clone().try_into().map_err(|it: toml::de::Error| {
                SetupError::new(&key, text::Escaped(it.message()))
            })?;
            require!(
                fields(&read).contains_key(&key),
                &key,
                "a position has no such key; {}",
                help()
            );
        }
        Ok(read)
    }

    /// Each key with its value as TOML. A long list gets a line for each entry, and a string of
    /// several lines becomes such a list.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&str, String)> {
        const WIDEST_LIST: usize = 72;
        let tall = |rows: Vec<String>| format!("[\n    {},\n]", rows.join(",\n    "));
        self.0.iter().map(move |(key, value)| match (value, inline(value)) {
            (Value::String(text), _) if text.contains('\n') => {
                (&**key, tall(text.lines().map(string).collect()))
            }
            (Value::Array(rows), line) if line.len() > WIDEST_LIST => {
                (&**key, tall(rows.iter().map(inline).collect()))
            }
            (_, line) => (&**key, line),
        })
    }
}

pub(crate) fn parse_state<G: crate::Game>(rules: &G, text: &str) -> Result<G::State, OptionError> {
    let mut document = Document::parse(text)?;
    if !document.table.keys().eq(["position"]) {
        let table = std::mem::take(&mut document.table);
        document.table.insert("position".to_owned(), table.into());
        document.lines = document
            .lines
            .into_iter()
            .map(|(key, line)| (format!("position.{key}"), line))
            .collect();
    }
    let position = Position::of_header(&document)?.unwrap_or_default();
    rules
        .read_position(position, &mut crate::Seed::new(0).secrets())
        .map_err(|error| error.locate(&document))
}

fn join(words: impl IntoIterator<Item: Display>) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => string(text),
        Value::Array(entries) => {
            format!("[{}]", entries.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

/// Checks that a game of `players` has each of these seats.
#[doc(hidden)]
pub fn check_seats(
    key: &str,
    players: u8,
    seats: impl IntoIterator<Item = Seat>,
) -> Result<(), SetupError> {
    seats.into_iter().try_for_each(|seat| {
        require!(seat.number() <= players, key, "a game of {players} has no seat {seat}");
        Ok(())
    })
}

/// The value of one key of a [`Position`], or one entry of it, read as words. So `"3 9"`, `"3, 9"`
/// and `[3, 9]` are the same, in any letter case.
///
/// Each error names the key and the word at fault.
#[derive(Debug, Clone)]
pub struct Field {
    key: &'static str,
    entry: Option<usize>,
    value: Option<Value>,
}

impl Field {
    /// Whether the key is there, even if its value is blank.
    pub fn is_given(&self) -> bool {
        self.value.is_some()
    }

    /// All of the words, in lower case and parted by single spaces.
    pub fn text(&self) -> String {
        fn flatten(value: &Value) -> String {
            match value {
                Value::String(text) => notation::tidy(text).to_lowercase(),
                Value::Array(entries) => join(entries.iter().map(flatten)),
                other => other.to_string(),
            }
        }
        let text = self.value.as_ref().map(flatten).unwrap_or_default();
        join(text.replace(',', " ").split_whitespace())
    }

    /// Every word, as `read` reads it.
    pub fn read<T, E: Display>(
        &self,
        mut read: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, SetupError> {
        let read = |word| read(word).map_err(|problem| self.error(problem));
        self.text().split_whitespace().map(read).collect()
    }

    /// Every word, as a `T`.
    pub fn all<T: FromStr<Err = NotationError>>(&self) -> Result<Vec<T>, SetupError> {
        self.read(str::parse)
    }

    /// The value as one `T`, unless it is left out or blank.
    pub fn one<T: FromStr<Err = NotationError>>(&self) -> Result<Option<T>, SetupError> {
        let text = self.text();
        (!text.is_empty()).then(|| text.parse().map_err(|problem| self.error(problem))).transpose()
    }

    /// Every word, as a set of `T`s in which none stands twice.
    pub fn set<T>(&self) -> Result<Set<T>, SetupError>
    where
        T: FromStr<Err = NotationError> + Finite + Display,
    {
        self.all()?.into_iter().try_fold(Set::EMPTY, |set, member| match set.contains(member) {
            true => Err(self.error(format_args!("{member} is named twice"))),
            false => Ok(set | Set::of(member)),
        })
    }

    /// The value as one of these words, unless it is left out or blank. A space or a hyphen may
    /// stand for an underscore.
    pub fn choice<'a>(&self, words: &[&'a str]) -> Result<Option<&'a str>, SetupError> {
        let text = self.text();
        let found =
            words.iter().find(|&&word| word == text || word == text.replace([' ', '-'], "_"));
        if found.is_none() && !text.is_empty() {
            let help = text::suggest(&text, words.iter().copied());
            return Err(self.error(format_args!("unknown word {}; {help}", Quoted(&text))));
        }
        Ok(found.copied())
    }

    /// The value as one whole number, unless it is left out or blank.
    pub fn number<T: FromStr>(&self) -> Result<Option<T>, SetupError> {
        let text = self.text();
        let refuse = |_| self.error(NotationError::expected("a whole number in its range", &text));
        (!text.is_empty()).then(|| text.parse().map_err(refuse)).transpose()
    }

    /// Each entry of a list, or each line of a string.
    pub fn entries(&self) -> Vec<Self> {
        let entries = match &self.value {
            None => Vec::new(),
            Some(Value::Array(entries)) => entries.clone(),
            Some(Value::String(text)) => text.lines().map(Value::from).collect(),
            Some(other) => vec![other.clone()],
        };
        let entry = |(value, entry)| Self { key: self.key, entry: Some(entry), value: Some(value) };
        entries.into_iter().zip(1..).map(entry).collect()
    }

    /// Each entry with its seat, from seat 1 on. There may be fewer than `players`, but not more.
    pub fn for_seats(&self, players: usize) -> Result<Vec<(Seat, Self)>, SetupError> {
        let entries = self.entries();
        require!(
            entries.len() <= players,
            self.key,
            "{} entries for {players} seats",
            entries.len()
        );
        Ok(Seat::ALL.into_iter().zip(entries).collect())
    }

    /// An error in this value.
    pub fn error(&self, problem: impl Display) -> SetupError {
        SetupError { entry: self.entry, ..SetupError::new(self.key, problem) }
    }
}
