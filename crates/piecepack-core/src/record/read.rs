//! Reading a record.

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::comments::{Comments, Place};
use super::header::Header;
use super::{MAX_BYTES, MAX_LINE_BYTES, Record, RecordError, Step, players, step};
use crate::lines::{self, Line, LineError, Lines};
use crate::options::{self, OptionError};
use crate::text::{self, Quoted};
use crate::{Actor, Game, notation};

/// A record whose header has been read, so that the caller can pick the game by name.
///
/// It reads UTF-8, or UTF-16 after a BOM, with any line ending. Other bytes may stand only in a
/// comment, where they read as `?`. It stops as soon as a limit is passed, so an endless source is
/// refused too.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    header: Header,
}

/// The last line of a record marked `appended`, dropped because a crash cut it short. It displays
/// as a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CutLine {
    /// The line's number, from 1.
    pub line: usize,
    /// What there was of it.
    pub text: String,
}

impl fmt::Display for CutLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, text) = (self.line, Quoted(&self.text));
        write!(
            f,
            "line {line}: dropped {text}, since it has no line ending and may have been cut short"
        )
    }
}

impl<R: Read> Reader<R> {
    /// Reads the header.
    ///
    /// # Errors
    ///
    /// If the source fails, or the header is wrong or too large.
    pub fn new(source: R) -> Result<Self, RecordError> {
        let mut lines = Lines::new(source);
        let mut text = String::new();
        let too_large = || OptionError::too_large("the header, before a line `---`,").into();
        loop {
            let line = match lines.next(options::MAX_BYTES) {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(Self { header: unended(&text)?, lines }),
                Err(LineError::Io(error)) => return Err(error.into()),
                Err(LineError::TooLong) => return Err(too_large()),
            };
            let (content, comment) = split_comment(line.text);
            let is_last = is_separator(content);
            if is_last {
                text += comment.unwrap_or_default();
            } else {
                text.extend([line.text, "\n"]);
            }
            if text.len() > options::MAX_BYTES {
                return Err(too_large());
            } else if is_last {
                return Ok(Self { header: Header::parse(&text)?, lines });
            }
        }
    }

    /// The name of the record's game, in lower case.
    pub fn game(&self) -> &str {
        &self.header.game
    }

    /// Whether the header says `appended = true`, as that of a game saved step by step does.
    pub fn is_appended(&self) -> bool {
        self.header.appended
    }

    /// The error for a record whose game is none of `known`.
    pub fn wrong_game<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> RecordError {
        let known = text::list(known.into_iter().map(Quoted), "or");
        let error =
            OptionError::new("game", format_args!("must be {known}, not {}", Quoted(self.game())));
        self.header.document.locate(error).into()
    }

    /// Reads and checks the options and the steps, and tells of a line that a crash cut short.
    ///
    /// # Errors
    ///
    /// If the source fails, the game is not `G`, a limit is passed, or an option or step is wrong.
    pub fn read<G: Game>(mut self) -> Result<(Record<G>, Option<CutLine>), RecordError> {
        let mut record = self.empty_record::<G>()?;
        loop {
            self.lines.skip_empty();
            if self.lines.consumed() > MAX_BYTES {
                return Err(RecordError::TooLarge);
            }
            match self.lines.next(MAX_LINE_BYTES) {
                Ok(None) => return Ok((record, None)),
                Ok(Some(line)) if !line.ended && self.header.appended && !is_blank(line.text) => {
                    return Ok((
                        record,
                        Some(CutLine { line: line.number, text: line.text.to_owned() }),
                    ));
                }
                Ok(Some(line)) => record.push_line(&line)?,
                Err(LineError::Io(error)) => return Err(error.into()),
                Err(LineError::TooLong) => {
                    return Err(RecordError::LineTooLong(self.lines.number()));
                }
            }
        }
    }

    fn empty_record<G: Game>(&self) -> Result<Record<G>, RecordError> {
        let header = &self.header;
        if header.game != G::NAME {
            return Err(self.wrong_game([G::NAME]));
        }
        let rules: G = players::rules(header)?;
        let skipped = header.skipped(rules.players())?;
        let mut record = match header.position.clone() {
            None => Record { seed: header.seed, ..Record::new(rules) },
            Some(position) => Record::from_position(rules, position, header.seed)
                .map_err(|error| error.locate(&header.document))?,
        };
        record.origin.iter_mut().for_each(|origin| origin.skipped = skipped);
        if let Some(seats) = &header.seats {
            record.set_seats(seats.clone()).map_err(|error| header.document.locate(error))?;
        }
        record.comments = Comments::of_header(&header.document);
        Ok(record)
    }
}

impl<G: Game> Record<G> {
    fn push_line(&mut self, line: &Line<'_>) -> Result<(), RecordError> {
        let (content, comment) = split_comment(line.text);
        let mut place = Place::after(self.steps.len());
        if !is_blank(content) {
            place = Place::beside(self.steps.len());
            let step: Step<G::Action> =
                content.parse().map_err(|cause| self.refuse(line, &cause))?;
            self.push(step.actor, step.action).map_err(|cause| self.refuse(line, &cause))?;
        }
        if let Some(comment) = comment {
            self.comments.push(place, comment);
        }
        Ok(())
    }

    #[cold]
    fn refuse(&self, line: &Line<'_>, cause: &dyn fmt::Display) -> RecordError {
        if let Err(error) = check(line.text, line.number) {
            return error.into();
        }
        let legal = self.rules.to_act(&self.state).map(|actor| {
            let actions = notation::summarize(self.rules.legal(&self.state));
            format!("legal for {} here: {actions}", step::name(actor))
        });
        let text = split_comment(line.text).0.trim().to_owned();
        RecordError::Step { line: line.number, text, cause: cause.to_string(), legal }
    }
}

/// A header that no line `---` follows. Only a typed position may do without it.
fn unended(text: &str) -> Result<Header, RecordError> {
    text.lines().zip(1..).try_for_each(|(line, number)| check(line, number))?;
    // The line belongs before the first one that looks like a step or like a try at it.
    let is_header = |line: &&str| {
        let word = notation::verb(line);
        word.parse::<Actor>().is_err() && !word.starts_with(text::is_dash)
    };
    let end = text.lines().take_while(is_header).count() + 1;
    match Header::parse(text) {
        Ok(header) if header.position.is_some() && !header.appended => Ok(header),
        Err(RecordError::Header(error))
            if error.line() != Some(end) && text.to_lowercase().contains("[position]") =>
        {
            Err(error.into())
        }
        _ => Err(RecordError::NoSeparator(end)),
    }
}

fn check(line: &str, number: usize) -> io::Result<()> {
    lines::check(split_comment(line).0, number)
}

fn is_blank(line: &str) -> bool {
    let rest = line
        .trim_start_matches(|letter: char| letter.is_whitespace() || text::is_invisible(letter));
    rest.is_empty() || (rest.starts_with('`') && text::is_fence(rest))
}

fn split_comment(line: &str) -> (&str, Option<&str>) {
    match line.bytes().position(|byte| byte == b'#') {
        Some(at) => (&line[..at], Some(line[at..].trim_end())),
        None => (line, None),
    }
}

/// Three hyphens, or the long dash that a word processor makes of two or three of them.
fn is_separator(line: &str) -> bool {
    let tidy = notation::tidy(line);
    let dashes = tidy.trim();
    dashes == "---" || (matches!(dashes, "-" | "--") && line.contains(['—', '–']))
}

/// Parses a record's text. Use [`Reader`] to hear of a [`CutLine`], which this drops in silence.
impl<G: Game> FromStr for Record<G> {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        Ok(Reader::new(text.as_bytes())?.read()?.0)
    }
}

/// Reads a record's text from a string, and checks it by replay.
impl<'de, G: Game> Deserialize<'de> for Record<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
