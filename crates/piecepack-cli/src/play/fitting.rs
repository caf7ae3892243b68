//! Fitting decisions and long texts to the terminal's height. A pipe has none, so it never waits.

use piecepack_core::{Seat, Viewer};
use piecepack_table::Picture;

use super::command::{Command, Typed};
use super::host::{Flow, Host};
use super::keyboard::Keyboard;
use crate::failure::Failure;

/// The rows to leave after a text, for the question that follows it.
pub(super) const QUESTION_ROWS: usize = 9;

/// A part of a decision's screen: in full, and in fewer lines.
pub(super) struct Sizes {
    pub(super) full: Picture,
    pub(super) short: Picture,
}

impl From<Picture> for Sizes {
    fn from(full: Picture) -> Self {
        Self { short: full.brief(), full }
    }
}

/// The fullest page with the board, the news and the question that leaves one of `rows` for the cue.
fn fit([board, news, question]: [&Sizes; 3], rows: usize) -> Result<Picture, Picture> {
    let page = |parts: [&Picture; 3], is_spaced: bool| {
        let mut page = Picture::new();
        for part in parts.into_iter().filter(|part| part.height() > 0) {
            if is_spaced && page.height() > 0 {
                page.line();
            }
            page.append(part);
        }
        page
    };
    let pages = [
        page([&board.full, &news.full, &question.full], true),
        page([&board.full, &news.full, &question.full], false),
        page([&board.full, &news.short, &question.full], false),
        page([&board.short, &news.short, &question.full], false),
        page([&board.short, &news.short, &question.short], false),
    ];
    let fitting = pages.iter().find(|page| page.height() < rows).cloned();
    let [.., shortest] = pages;
    fitting.ok_or(shortest)
}

impl Host {
    /// The terminal's height, or more than any text has if there is no terminal.
    pub(super) fn rows(&mut self) -> usize {
        self.keyboard.get_or_insert_with(Keyboard::new).rows().unwrap_or(usize::MAX)
    }

    /// Shows the board, the news and the question together. News that leaves no room comes first, on
    /// a screen of its own. A command may cut that short.
    pub(super) fn show(
        &mut self,
        seat: Seat,
        news: &Sizes,
        question: &Sizes,
    ) -> Result<Option<Flow>, Failure> {
        let (rows, board) = (self.rows(), self.table.board(seat.into()).into());
        let with_news = fit([&board, news, question], rows);
        let without_news = fit([&board, &Picture::new().into(), question], rows);
        let (Ok(page) | Err(page)) = &with_news;
        if !self.has_asked && self.screen.printed() + page.height() >= rows {
            let paused = self.pause(seat.into(), "Press Enter to begin.", None)?;
            if paused.is_some() {
                return Ok(paused);
            }
        }
        let page = match (with_news, without_news) {
            (Err(_), Ok(page)) => {
                let paused = self.page_to_the_end(seat.into(), &news.full, usize::MAX)?;
                if paused.is_some() {
                    return Ok(paused);
                }
                page
            }
            (Ok(page) | Err(page), _) => page,
        };
        self.screen.gap()?;
        self.above_board = self.screen.printed();
        self.screen.lines(page.lines())?;
        Ok(None)
    }

    /// Shows an answer to what was typed, and the question again. If that would push the board off
    /// the screen, the board is drawn again too.
    pub(super) fn reply(
        &mut self,
        seat: Seat,
        answer: Picture,
        question: &Sizes,
    ) -> Result<Option<Flow>, Failure> {
        let used = self.screen.printed() - self.above_board;
        if used + answer.height() + question.full.height() + 1 >= self.rows() {
            return self.show(seat, &answer.into(), question);
        }
        self.screen.lines(answer.lines())?;
        self.screen.picture(&question.full)?;
        Ok(None)
    }

    /// Prints a text a screen at a time, and leaves room for the question.
    pub(super) fn page(&mut self, viewer: Viewer, text: &Picture) -> Result<Option<Flow>, Failure> {
        self.page_to_the_end(viewer, text, QUESTION_ROWS)
    }

    /// It waits after the last screen too, unless that has `room` rows to spare.
    pub(super) fn page_to_the_end(
        &mut self,
        viewer: Viewer,
        text: &Picture,
        room: usize,
    ) -> Result<Option<Flow>, Failure> {
        let rows = self.rows();
        let lines: Vec<_> = text.lines().collect();
        let mut pages = lines.chunks(rows.saturating_sub(1).max(1)).peekable();
        self.screen.gap()?;
        while let Some(page) = pages.next() {
            self.screen.lines(page.iter().copied())?;
            let cue = match pages.peek() {
                Some(_) => "Enter for more, or q to stop reading> ",
                None if room > rows - page.len() => "Enter to go on with the game> ",
                None => break,
            };
            let Some(line) = self.read(viewer, cue)? else { return Ok(Some(Flow::Quit)) };
            match Typed::read(&line) {
                Typed::Nothing => continue,
                Typed::Command(Command::Quit, _) if line.trim().eq_ignore_ascii_case("q") => {}
                _ => self.typed_ahead = Some(line),
            }
            break;
        }
        Ok(None)
    }
}
