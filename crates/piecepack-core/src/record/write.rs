//! Writing a record.

use std::fmt;

use serde::{Serialize, Serializer};

use super::comments::{HeaderComment, Place};
use super::{FORMAT, MAX_LINE_BYTES, Record};
use crate::Game;
use crate::options::write::{entries, string};

impl<G: Game> Record<G> {
    /// The record's text, marked `appended = true`, for a file that will grow by a line for each
    /// [`Step`](super::Step). A reader then knows that a last line with no ending is a stump.
    pub fn appendable(&self) -> impl fmt::Display {
        Appendable(self)
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, appended: bool) -> fmt::Result {
        self.write_header(f, appended)?;
        for (index, step) in self.steps.iter().enumerate() {
            f.write_str(self.comments.at(Place::after(index)).unwrap_or_default())?;
            match self.comments.at(Place::beside(index)) {
                Some(comment) => {
                    // The clean step may be longer than the one that was read.
                    let fits = step.to_string().len() + comment.len() <= MAX_LINE_BYTES;
                    write!(f, "{step}{}{comment}", if fits { ' ' } else { '\n' })?;
                }
                None => writeln!(f, "{step}")?,
            }
        }
        f.write_str(self.comments.at(Place::after(self.steps.len())).unwrap_or_default())
    }

    fn write_header(&self, f: &mut fmt::Formatter<'_>, appended: bool) -> fmt::Result {
        let mut header = HeaderWriter { f, comments: self.comments.header.iter().collect() };
        header.entry("", "format", FORMAT)?;
        header.entry("", "game", string(G::NAME))?;
        if let Some(seed) = self.seed {
            header.entry("", "seed", string(&seed.to_string()))?;
        }
        if let Some(seats) = &self.seats {
            let seats: Vec<String> = seats.iter().map(|seat| string(seat)).collect();
            header.entry("", "seats", format_args!("[{}]", seats.join(", ")))?;
        }
        if appended {
            header.entry("", "appended", true)?;
        }
        writeln!(header.f)?;
        header.line(|key| key == "rules", "[rules]")?;
        for entry in entries(&self.rules) {
            header.entry("rules.", &entry.key, entry.value)?;
        }
        for comment in header.comments {
            writeln!(header.f, "{}", comment.text)?;
        }
        writeln!(header.f, "---")
    }
}

/// Writes each line of a header with the comments that belong to it.
struct HeaderWriter<'a, 'b> {
    f: &'a mut fmt::Formatter<'b>,
    comments: Vec<&'a HeaderComment>,
}

impl HeaderWriter<'_, '_> {
    fn entry(&mut self, table: &str, key: &str, value: impl fmt::Display) -> fmt::Result {
        let path = format!("{table}{key}.");
        let owns = |tied: &str| {
            let tied = format!("{tied}.");
            tied.starts_with(&path) || path.starts_with(&tied)
        };
        self.line(owns, format_args!("{key} = {value}"))
    }

    fn line(&mut self, owns: impl Fn(&str) -> bool, line: impl fmt::Display) -> fmt::Result {
        let is_own = |comment: &mut &HeaderComment| comment.key.as_deref().is_some_and(&owns);
        let mut above: Vec<_> = self.comments.extract_if(.., is_own).collect();
        let trailing = above.pop_if(|comment| comment.trails);
        for comment in above {
            writeln!(self.f, "{}", comment.text)?;
        }
        match trailing {
            Some(comment) => writeln!(self.f, "{line} {}", comment.text),
            None => writeln!(self.f, "{line}"),
        }
    }
}

struct Appendable<'a, G: Game>(&'a Record<G>);

impl<G: Game> fmt::Display for Appendable<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write(f, true)
    }
}

/// The record's text, with every option spelled out.
impl<G: Game> fmt::Display for Record<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

/// The record's text too, so that a failing test prints a game that can be replayed.
impl<G: Game> fmt::Debug for Record<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// A record serializes as its text.
impl<G: Game> Serialize for Record<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
