//! Parsed TOML that remembers the line of each key.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value};

use super::tidy::tidy;
use super::{MAX_NESTING, OptionError};
use crate::text::{Escaped, Quoted};

/// A rules file or a record's header, with its keys in lower case.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Document {
    pub(crate) table: Table,
    /// The line of each dotted key.
    pub(crate) lines: BTreeMap<String, usize>,
    /// Each comment, from its `#`, with its line.
    pub(crate) comments: Vec<(usize, String)>,
}

impl Document {
    /// Parses text whose lines end in LF.
    pub(crate) fn parse(source: &str) -> Result<Self, OptionError> {
        let tidy = tidy(source)?;
        crate::lines::check(&tidy.toml, 1).map_err(OptionError::plain)?;
        let mut builder = Builder::new(&tidy.toml);
        let parsed = DeTable::parse(&tidy.toml).map_err(|error| builder.syntax(&error, source))?;
        let table = builder.table(parsed.into_inner(), "", 0)?;
        Ok(Self { table, lines: builder.lines, comments: tidy.comments })
    }

    /// Parses one TOML value.
    pub(super) fn parse_value(source: &str) -> Result<Value, OptionError> {
        let tidy = tidy(source)?;
        let mut builder = Builder::new(&tidy.toml);
        let parsed =
            DeValue::parse(tidy.toml.trim_end()).map_err(|error| builder.syntax(&error, source))?;
        builder.value(parsed, "", 0)
    }

    /// Takes out the table under `key`, as a document of its own.
    pub(crate) fn take_table(&mut self, key: &str) -> Result<Self, OptionError> {
        let table = match self.table.remove(key) {
            None => Table::new(),
            Some(Value::Table(table)) => table,
            Some(_) => return Err(self.locate(OptionError::new(key, "must be a table of options"))),
        };
        let prefix = format!("{key}.");
        let inner =
            |(path, &line): (&String, _)| Some((path.strip_prefix(&prefix)?.to_owned(), line));
        Ok(Self {
            table,
            lines: self.lines.iter().filter_map(inner).collect(),
            comments: Vec::new(),
        })
    }

    /// Adds the line of the error's key, if this document has it.
    pub(crate) fn locate(&self, error: OptionError) -> OptionError {
        let line = error.key().and_then(|key| self.lines.get(key)).copied();
        error.at(line)
    }
}

struct Builder {
    newlines: Vec<usize>,
    lines: BTreeMap<String, usize>,
}

impl Builder {
    /// No real key comes near this. Longer ones get no line, since each entry of a list would hold
    /// a copy of its list's key.
    const LONGEST_KEY: usize = 200;

    fn new(toml: &str) -> Self {
        Self {
            newlines: toml.match_indices('\n').map(|(at, _)| at).collect(),
            lines: BTreeMap::new(),
        }
    }

    fn line(&self, span: &Range<usize>) -> usize {
        1 + self.newlines.partition_point(|&at| at < span.start)
    }

    fn syntax(&self, error: &toml::de::Error, source: &str) -> OptionError {
        let line = error.span().map(|span| self.line(&span));
        let text = line.and_then(|line| source.lines().nth(line - 1)).unwrap_or_default();
        let (text, cause) = (Quoted(text.trim()), Escaped(error.message()));
        OptionError::plain(format_args!("{text} is not valid TOML: {cause}")).at(line)
    }

    fn note(&mut self, parent: &str, key: &str, line: usize) -> String {
        let mut path = if parent.is_empty() { key.to_owned() } else { format!("{parent}.{key}") };
        if path.len() <= Self::LONGEST_KEY {
            self.lines.insert(path.clone(), line);
        } else {
            path = "…".repeat(Self::LONGEST_KEY / 3);
        }
        path
    }

    fn table(
        &mut self,
        parsed: DeTable<'_>,
        path: &str,
        depth: usize,
    ) -> Result<Table, OptionError> {
        let mut table = Table::new();
        for (key, value) in parsed {
            let (line, key) = (self.line(&key.span()), key.get_ref().to_ascii_lowercase());
            let path = self.note(path, &key, line);
            if table.insert(key, self.value(value, &path, depth)?).is_some() {
                return Err(OptionError::new(&path, "is given twice").at(line));
            }
        }
        Ok(table)
    }

    fn value(
        &mut self,
        parsed: Spanned<DeValue<'_>>,
        path: &str,
        depth: usize,
    ) -> Result<Value, OptionError> {
        let line = self.line(&parsed.span());
        Ok(match parsed.into_inner() {
            DeValue::Array(_) | DeValue::Table(_) if depth == MAX_NESTING => {
                return Err(OptionError::too_deep().at(line));
            }
            DeValue::String(text) => Value::String(text.into_owned()),
            // A seed may be past TOML's largest integer, so such a number lives on as its digits.
            DeValue::Integer(number) => match i128::from_str_radix(number.as_str(), number.radix())
            {
                Ok(wide) => i64::try_from(wide)
                    .map_or_else(|_| Value::String(wide.to_string()), Value::Integer),
                Err(_) => Value::String(number.to_string()),
            },
            DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(flag) => Value::Boolean(flag),
            DeValue::Datetime(moment) => Value::Datetime(moment),
            DeValue::Array(entries) => {
                let entry = |(entry, n): (Spanned<DeValue<'_>>, usize)| {
                    let path = self.note(path, &n.to_string(), self.line(&entry.span()));
                    self.value(entry, &path, depth + 1)
                };
                Value::Array(entries.into_iter().zip(1..).map(entry).collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => Value::Table(self.table(table, path, depth + 1)?),
        })
    }
}
