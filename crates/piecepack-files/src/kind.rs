//! The kinds of output, and how to know an earlier one.

use std::fmt;
use std::io::{self, Read};

use piecepack_core::options::{MAX_BYTES, Settings};

/// What an [`Output`](crate::Output) holds, which is all that it may replace.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    /// The page of a playtest, a tuning or a search for exploits.
    Report,
    /// A kit to print and play.
    Kit,
    /// The page that plays with no server.
    Offline,
    /// The CSV of a playtest.
    Rows,
    /// A rules file, with the test of whether some options are this game's.
    Rules(&'a dyn Fn(&Settings) -> bool),
    /// A learned bot, with how such a file starts, and the name of its game.
    Bot(&'a str, &'a str),
    /// A game's record, which replaces nothing.
    Record,
}

impl Kind<'_> {
    /// Fails unless a file with this content may be replaced.
    pub(crate) fn check(self, file: impl Read) -> io::Result<()> {
        let mut start = Vec::new();
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut start)?;
        let text = String::from_utf8_lossy(&start);
        let is_page = text.trim_start().starts_with("<!doctype html>")
            && text.contains("content=\"default-src 'none'; style-src 'unsafe-inline'\"");
        let is_kit = text.contains(": print and play</title>");
        let is_own = match self {
            Self::Record => return Err(exists("a record is never overwritten")),
            Self::Report => is_page && !is_kit,
            Self::Kit => is_page && is_kit,
            Self::Offline => text.contains(r#"<script id="offline" type="application/json">"#),
            Self::Bot(start, game) => {
                text.starts_with(start) && text.contains(&format!("\"game\":\"{game}\""))
            }
            Self::Rows => text.starts_with("trial,label,game,seed,"),
            // Comments alone would pass for rules, and so would a comment that we cannot read.
            Self::Rules(fits) => {
                text.lines().any(|line| line.split('#').next().is_some_and(|it| it.contains('=')))
                    && str::from_utf8(&start).is_ok()
                    && text.parse().is_ok_and(|settings| fits(&settings))
            }
        };
        if is_own || start.is_empty() {
            return Ok(());
        }
        Err(exists(format_args!("is not {self:?}. Give another name, or remove it first")))
    }
}

fn exists(cause: impl fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, format!("it exists already, and {cause}"))
}

impl fmt::Debug for Kind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Report => "one of piecepack's reports",
            Self::Kit => "one of piecepack's kits",
            Self::Offline => "one of piecepack's offline pages",
            Self::Rows => "the CSV of a playtest",
            Self::Rules(_) => "a rules file of this game in UTF-8",
            Self::Bot(..) => "a learned bot of this game",
            Self::Record => "a record",
        })
    }
}
