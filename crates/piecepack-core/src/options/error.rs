//! What is wrong with an option, and where.

use std::fmt;

use crate::text::{self, Quoted};

/// Why options, a rules file or a record's header were refused.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OptionError {
    key: Option<String>,
    line: Option<usize>,
    message: String,
}

impl OptionError {
    /// An error in the option with this dotted key. `problem` goes on from the key, as in
    /// "must have 19 letters". An entry of a list counts from 1: `combos.2.name`.
    pub fn new(key: &str, problem: impl fmt::Display) -> Self {
        Self {
            key: Some(key.to_owned()),
            line: None,
            message: format!("{} {problem}", Quoted(key)),
        }
    }

    /// The dotted key of the option at fault, if it is one option.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// The line at fault, from 1, if the option came from a file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn plain(message: impl fmt::Display) -> Self {
        Self { key: None, line: None, message: message.to_string() }
    }

    pub(crate) fn of_preset(message: impl fmt::Display) -> Self {
        Self { key: Some("preset".to_owned()), ..Self::plain(message) }
    }

    pub(crate) fn unknown<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let message = format!("unknown key {}; {}", Quoted(key), text::suggest(key, known));
        Self { key: Some(key.to_owned()), line: None, message }
    }

    pub(crate) fn too_deep() -> Self {
        Self::plain(format_args!("nesting is deeper than the limit of {}", super::MAX_NESTING))
    }

    pub(crate) fn too_large(what: &str) -> Self {
        Self::plain(format_args!(
            "{what} is larger than the limit of {} KiB",
            super::MAX_BYTES >> 10
        ))
    }

    pub(crate) fn at(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for OptionError {}
