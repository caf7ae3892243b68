//! Writing a record.

use std::fmt;

use serde::{Serialize, Serializer};

use super::comments::{HeaderComment, Place};
use super::{FORMAT, MAX_LINE_BYTES, Record};
use crate::options::write::{stated, string};
use crate::{Game, options};

impl<G: Game> Record<G> {
    /// The record's text, marked `appended = true`, for a file that will grow by a line for each
    /// [`Step`](super::Step). A reader then knows that a last line with no ending is a stump.
    pub fn appendable(&self) -> impl fmt::Display {
        Appendable(self)
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, appended: bool) -> fmt::Result {
        let (above, below) = self.comments.header.split_at(self.fitting_comments(appended));
        writeln!(f, "{}---", self.header(above, appended))?;
        below.iter().try_for_each(|comment| write_wrapped(f, &comment.text))?;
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

    /// How many of the header's comments still fit its limit once every option is spelled out.
    fn fitting_comments(&self, appended: bool) -> usize {
        if self.comments.header.is_empty() {
            return 0;
        }
        let mut size = self.header(&[], appended).len();
        let fits = |comment: &&HeaderComment| {
            size += comment.text.len() + 1;
            size <= options::MAX_BYTES
        };
        self.comments.header.iter().take_while(fits).count()
    }

    fn header(&self, comments: &[HeaderComment], appended: bool) -> String {
        let mut header = HeaderWriter { text: String::new(), comments: comments.iter().collect() };
        let position = self.position_to_write();
        header.entry("", "format", if position.is_some() { FORMAT } else { 1 });
        header.entry("", "game", string(G::NAME));
        if let Some(seed) = self.seed {
            header.entry("", "seed", string(&seed.to_string()));
            let skipped = self.skipped();
            if let Some((chance, seats)) = skipped.split_last().filter(|_| skipped != [0; _]) {
                let counts: Vec<_> =
                    seats.iter().take(self.rules.players()).chain([chance]).collect();
                header.entry("", "skipped", format_args!("{counts:?}"));
            }
        }
        if let Some(seats) = &self.seats {
            let seats: Vec<String> = seats.iter().map(|seat| string(seat)).collect();
            header.entry("", "seats", format_args!("[{}]", seats.join(", ")));
        }
        if appended {
            header.entry("", "appended", true);
        }
        header.text += "\n";
        header.line(|key| key == "rules", "[rules]");
        for entry in stated(&self.rules) {
            header.entry("rules.", &entry.key, entry.value);
        }
        if let Some(position) = position {
            header.text += "\n";
            header.line(|key| key == "position", "[position]");
            position.lines().for_each(|(key, value)| header.entry("position.", key, value));
        }
        header.text.extend(header.comments.iter().flat_map(|comment| [&comment.text, "\n"]));
        header.text
    }
}

/// Writes a comment from the header among the steps, where lines must be shorter.
fn write_wrapped(f: &mut fmt::Formatter<'_>, comment: &str) -> fmt::Result {
    let mut rest = &comment[1..];
    loop {
        let cut = (0..MAX_LINE_BYTES)
            .rev()
            .find_map(|length| rest.split_at_checked(length.min(rest.len())));
        let (line, more) = cut.unwrap_or_default();
        writeln!(f, "#{line}")?;
        if more.is_empty() {
            return Ok(());
        }
        rest = more;
    }
}

/// Writes each line of a header with the comments that belong to it.
struct HeaderWriter<'a> {
    text: String,
    comments: Vec<&'a HeaderComment>,
}

impl HeaderWriter<'_> {
    fn entry(&mut self, table: &str, key: &str, value: impl fmt::Display) {
        let path = format!("{table}{key}.");
        let owns = |tied: &str| {
            let tied = format!("{tied}.");
            tied.starts_with(&path) || path.starts_with(&tied)
        };
        self.line(owns, &format!("{key} = {value}"));
    }

    fn line(&mut self, owns: impl Fn(&str) -> bool, line: &str) {
        let is_own = |comment: &mut &HeaderComment| comment.key.as_deref().is_some_and(&owns);
        let mut above: Vec<_> = self.comments.extract_if(.., is_own).collect();
        let trailing = above.pop_if(|comment| comment.trails);
        self.text.extend(above.iter().flat_map(|comment| [&comment.text, "\n"]));
        match trailing {
            Some(comment) => self.text.extend([line, " ", &comment.text, "\n"]),
            None => self.text.extend([line, "\n"]),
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
