//! Offering the review when a game ends.

use std::io::{self, IsTerminal};

use piecepack_core::text::{self, Quoted};
use piecepack_core::{Seat, Set, Viewer};
use piecepack_table::Tint;

use super::command::{Command, Typed};
use super::host::Host;
use super::keyboard;
use crate::failure::Failure;
use crate::{interrupt, review};

impl Host {
    /// Reviews each human's choices on request, if a person is both typing and reading.
    pub(super) fn offer_reviews(&mut self) -> Result<(), Failure> {
        if !(keyboard::is_attended() && io::stdout().is_terminal()) {
            return Ok(());
        }
        // The record is whole, so it need not stay locked while this waits.
        self.save = None;
        let mut waiting = self.humans();
        while let Some(seat) = self.ask_whose_review(waiting)? {
            waiting.remove(seat);
            self.screen.gap()?;
            self.screen.flush()?;
            let text = match review::page(&*self.table, seat) {
                Err(Failure::Interrupted(_)) => break,
                text => text?,
            };
            if self.page_to_the_end(Viewer::Table, &text, 0)?.is_some() {
                break;
            }
        }
        Ok(self.screen.flush()?)
    }

    /// One of `seats`, or `None` to leave.
    fn ask_whose_review(&mut self, seats: Set<Seat>) -> Result<Option<Seat>, Failure> {
        let request = match self.humans().single() {
            Some(_) => "Type `review` to review your choices now".to_owned(),
            None => format!("Type {} to review that seat's choices now", text::list(seats, "or")),
        };
        while !seats.is_empty() && !interrupt::is_requested() {
            if let Some(keyboard) = &mut self.keyboard {
                keyboard.drop_paste();
            }
            self.screen.gap()?;
            self.screen.paragraph(Tint::Strong, &format!("{request}, or press Enter to leave."))?;
            let line = self.read(Viewer::Table, "> ")?.unwrap_or_default();
            let answer = match Typed::read(&line) {
                Typed::Nothing | Typed::Command(Command::Quit, _) => break,
                Typed::Command(..) => &line,
                Typed::Action(answer) => answer,
            };
            let chosen = match answer.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                ["no" | "n"] => break,
                ["review" | "yes" | "y"] => seats.single().ok_or("say which seat".to_owned()),
                ["review", word] | [word] if word.parse::<usize>().is_ok() => {
                    let seat = word.parse().ok().filter(|&seat| seats.contains(seat));
                    seat.ok_or(format!("seat {word} is not on offer"))
                }
                _ => Err(format!("the game is over, so {} does nothing", Quoted(answer.trim()))),
            };
            match chosen {
                Ok(seat) => return Ok(Some(seat)),
                Err(reason) => self.refuse_input(reason)?,
            };
        }
        Ok(None)
    }
}
