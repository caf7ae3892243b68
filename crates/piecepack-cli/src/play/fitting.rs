//! Fitting decisions and long texts to the terminal's height. A pipe has none, so it never waits.

use piecepack_core::{Seat, Viewer};
use piecepack_table::{Picture, Tint};

use super::command::{Command, Typed};
use super::host::{Flow, Host};
use super::keyboard::Keyboard;
use crate::failure::Failure;
use crate::layout;

/// The rows to leave after a text, for the question that follows it.
pub(super) const QUESTION_ROWS: usize = 9;

impl Host {
    /// The terminal's height, or more than any text has if there is no terminal.
    pub(super) fn rows(&mut self) -> usize {
        self.keyboard.get_or_insert_with(Keyboard::new).rows().unwrap_or(usize::MAX)
    }

    /// Shows the picture, the news and the question, unless a command cuts that short.
    pub(super) fn show(&mut self, seat: Seat, question: &Picture) -> Result<Option<Flow>, Failure> {
        let (rows, mut picture) = (self.rows(), self.table.board(seat.into()));
        let mut story = self.untold(seat);
        let page = |story: &[String]| {
            let mut page = Picture::new();
            story.iter().for_each(|text| layout::paragraph(&mut page, Tint::Plain, text));
            page
        };
        // One more row is for the cue.
        let height = |picture: &Picture, story: &[String]| {
            picture.height() + page(story).height() + question.height() + 1
        };
        let spaced = height(&picture, &story) + 1 + usize::from(!story.is_empty());
        if !self.has_asked && self.screen.printed() + spaced > rows {
            let paused = self.pause(seat.into(), "Press Enter to begin.", None)?;
            if paused.is_some() {
                return Ok(paused);
            }
        }
        if height(&picture, &story) > rows && !story.is_empty() {
            story = vec![story.join(" ")];
        }
        if height(&picture, &story) > rows {
            picture = picture.brief();
        }
        self.screen.picture(&picture)?;
        for part in [&page(&story), question] {
            if spaced <= rows {
                self.screen.gap()?;
            }
            self.screen.lines(part.lines())?;
        }
        self.mark_told(seat);
        Ok(None)
    }

    /// Prints a text a screen at a time.
    pub(super) fn page(&mut self, viewer: Viewer, text: &Picture) -> Result<Option<Flow>, Failure> {
        let rows = self.rows();
        let lines: Vec<_> = text.lines().collect();
        let mut pages = lines.chunks(rows.saturating_sub(1).max(1)).peekable();
        self.screen.gap()?;
        while let Some(page) = pages.next() {
            self.screen.lines(page.iter().copied())?;
            let cue = match pages.peek() {
                Some(_) => "Enter for more, or q to stop reading> ",
                None if page.len() + QUESTION_ROWS > rows => "Enter to go back to the game> ",
                None => break,
            };
            let Some(line) = self.read(viewer, cue)? else { return Ok(Some(Flow::Quit)) };
            match Typed::read(&line) {
                Typed::Nothing => {}
                Typed::Command(Command::Quit, _) if !line.trim().eq_ignore_ascii_case("q") => {
                    return Ok(Some(Flow::Quit));
                }
                _ => break,
            }
        }
        Ok(None)
    }
}
