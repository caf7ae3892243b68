//! The keys of a record's header.

use toml::Value;

use super::{Counts, FORMAT, RecordError};
use crate::Seed;
use crate::notation;
use crate::options::document::Document;
use crate::options::spec::describe;
use crate::options::{Kind, OptionError, OptionSpec, Settings};
use crate::position::Position;

const KEYS: [&str; 8] =
    ["format", "game", "seed", "skipped", "seats", "appended", "rules", "position"];

#[derive(Debug)]
pub(super) struct Header {
    pub(super) game: String,
    pub(super) seed: Option<Seed>,
    pub(super) seats: Option<Vec<String>>,
    pub(super) appended: bool,
    pub(super) settings: Settings,
    pub(super) position: Option<Position>,
    skipped: Option<Vec<u32>>,
    pub(super) document: Document,
}

impl Header {
    pub(super) fn parse(text: &str) -> Result<Self, RecordError> {
        let mut document = Document::parse(text)?;
        // The format comes first, since a later one may have keys that this one does not know.
        let format =
            required(&document, "format", "1 or 2", |value| value.as_integer().filter(|&n| n > 0))?;
        if format > FORMAT.into() {
            return Err(RecordError::NewerFormat(format));
        }
        if let Some(key) = document.table.keys().find(|key| !KEYS.contains(&key.as_str())) {
            let error = OptionError::unknown(key, KEYS);
            let line = document.lines.get(key).copied();
            let hint = format!("{}, and options go under `[rules]`", error.message());
            return Err(OptionError::plain(hint).at(line).into());
        }
        if let Some(key) =
            KEYS.iter().find(|&key| document.lines.contains_key(&format!("rules.{key}")))
        {
            let line = document.lines.get(&format!("rules.{key}")).copied();
            return Err(OptionError::new(key, "is no option; it goes above `[rules]`")
                .at(line)
                .into());
        }
        let game = required(&document, "game", "a game's name in quotes", |value| {
            Some(notation::tidy(value.as_str()?).trim().to_ascii_lowercase())
        })?;
        let seed = optional(
            &document,
            "seed",
            "a whole number from 0 to 18446744073709551615",
            |value| match value {
                Value::Integer(number) => u64::try_from(*number).ok().map(Seed::new),
                _ => value.as_str()?.parse().ok(),
            },
        )?;
        let seats =
            optional(&document, "seats", r#"a list such as ["human", "random"]"#, |value| {
                value.as_array()?.iter().map(|seat| Some(seat.as_str()?.to_owned())).collect()
            })?;
        let appended =
            optional(&document, "appended", "`true` or `false`", Value::as_bool)?.unwrap_or(false);
        let settings = Settings::of(document.take_table("rules")?);
        let position = Position::of_header(&document)?;
        let skipped = optional(&document, "skipped", "a list of counts", |value| {
            value.as_array()?.iter().map(|count| count.as_integer()?.try_into().ok()).collect()
        })?;
        let misplaced = match (&position, &skipped) {
            (Some(_), _) if format < 2 => Some(("position", "needs `format = 2`")),
            (None, Some(_)) => Some(("skipped", "belongs in a record with a `[position]`")),
            _ => None,
        };
        if let Some((key, problem)) = misplaced {
            return Err(document.locate(OptionError::new(key, problem)).into());
        }
        Ok(Self { game, seed, seats, appended, settings, position, skipped, document })
    }

    /// How many steps came before the position. The header has each seat's count, and then chance's.
    pub(super) fn skipped(&self, players: usize) -> Result<Counts, OptionError> {
        let mut counts = Counts::default();
        match self.skipped.as_deref() {
            None => {}
            Some([seats @ .., chance]) if seats.len() == players => {
                counts.iter_mut().zip(seats).for_each(|(slot, &count)| *slot = count as usize);
                counts[super::slot(crate::Actor::Chance)] = *chance as usize;
            }
            Some(_) => {
                let problem = format!("must count the steps of {players} seats and of chance");
                return Err(self.document.locate(OptionError::new("skipped", problem)));
            }
        }
        Ok(counts)
    }
}

fn optional<T>(
    document: &Document,
    key: &str,
    expected: &str,
    read: impl FnOnce(&Value) -> Option<T>,
) -> Result<Option<T>, OptionError> {
    let Some(value) = document.table.get(key) else { return Ok(None) };
    let refuse =
        || OptionError::new(key, format_args!("must be {expected}, not {}", describe(value)));
    read(value).map(Some).ok_or_else(|| document.locate(refuse()))
}

fn required<T>(
    document: &Document,
    key: &str,
    expected: &str,
    read: impl FnOnce(&Value) -> Option<T>,
) -> Result<T, OptionError> {
    optional(document, key, expected, read)?.ok_or_else(|| {
        // A misspelled key is a likelier cause than a missing one.
        let is_slip = |found: &&String| crate::text::near(found, KEYS) == Some(key);
        match document.table.keys().find(is_slip) {
            Some(found) => document.locate(OptionError::unknown(found, [key])),
            None => OptionError::new(
                key,
                format_args!("is missing from the header; it must be {expected}"),
            )
            .at(1),
        }
    })
}

pub(super) fn check_seats(seats: &[String], players: usize) -> Result<(), OptionError> {
    const SEATS: &[OptionSpec] =
        &[OptionSpec::new("seats", Kind::List(usize::MAX, &Kind::Text(1000)), "")];
    if seats.len() != players {
        let problem =
            format!("must have one entry for each of the {players} players, not {}", seats.len());
        return Err(OptionError::new("seats", problem));
    }
    crate::options::check(SEATS, &std::collections::BTreeMap::from([("seats", seats)]))
}
