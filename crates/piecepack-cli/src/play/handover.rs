//! Several humans at one terminal.
//!
//! The screen is either private to one seat or open to all. It is handed over only for a seat that
//! has something to hide, so an auction with no secrets goes round without a pause.

use std::io;

use piecepack_core::{Seat, Viewer};
use piecepack_table::Tint;

use super::command::Typed;
use super::host::{Flow, Host};
use super::story::Story;
use crate::failure::Failure;

impl Host {
    /// Makes the screen fit for `seat` to use, unless a command cuts that short.
    pub(super) fn hand_over(&mut self, seat: Seat) -> Result<Option<Flow>, Failure> {
        if !self.is_shared() || self.private_to == Some(seat) {
            return Ok(None);
        }
        if let Some(last) = self.private_to {
            // What a seat has just found out should not wait for its next turn.
            if self.table.log(last.into(), self.told[last.index()]).any(|news| news.discovery) {
                self.screen.gap()?;
                self.tell(last.into(), self.told[last.index()])?;
                self.mark_told(last);
                let request = format!("Seat {seat} is next. Press Enter to hide your screen.");
                if let Some(flow) = self.pause(last.into(), &request, None)? {
                    return Ok(Some(flow));
                }
            }
            self.hide_secrets()?;
        }
        if self.table.is_private(seat) {
            self.screen.gap()?;
            self.tell(Viewer::Table, self.told_openly)?;
            self.told_openly = self.table.step();
            let request = format!(
                "Pass to seat {seat}. When nobody else is looking, type {seat} and press Enter."
            );
            // A bare Enter will not do, since the last player may press it once too often.
            if let Some(flow) = self.pause(Viewer::Table, &request, Some(seat))? {
                return Ok(Some(flow));
            }
            self.private_to = Some(seat);
        }
        Ok(None)
    }

    /// Waits for the number of the `awaited` seat, or with none for an empty line. Commands work
    /// meanwhile, for `viewer`.
    pub(super) fn pause(
        &mut self,
        viewer: Viewer,
        request: &str,
        awaited: Option<Seat>,
    ) -> Result<Option<Flow>, Failure> {
        loop {
            if let Some(keyboard) = &mut self.keyboard {
                keyboard.drop_paste();
            }
            self.screen.gap()?;
            self.screen.paragraph(Tint::Strong, request)?;
            let Some(line) = self.read(viewer, "> ")? else { return Ok(Some(Flow::Quit)) };
            let flow = match Typed::read(&line) {
                Typed::Nothing if awaited.is_none() => return Ok(None),
                Typed::Nothing => None,
                Typed::Action(text) if awaited.is_some_and(|seat| text.parse() == Ok(seat)) => {
                    return Ok(None);
                }
                Typed::Command(command, rest) => self.run_command(command, rest, viewer)?,
                Typed::Action(_) => self.refuse_input("nothing can be played yet")?,
            };
            if flow.is_some() {
                return Ok(flow);
            }
        }
    }

    /// Wipes the screen if it may hold a seat's secrets.
    pub(super) fn hide_secrets(&mut self) -> io::Result<()> {
        self.private_to.take().map_or(Ok(()), |_| self.screen.clear())
    }

    fn is_open(&self) -> bool {
        self.is_shared() && self.private_to.is_none()
    }

    /// What has happened since `seat` last looked. Where several are reading, nobody is "you".
    pub(super) fn untold(&self, seat: Seat) -> Story {
        let viewer = if self.is_open() { Viewer::Table } else { seat.into() };
        Story::of(&*self.table, viewer, self.told[seat.index()])
    }

    pub(super) fn mark_told(&mut self, seat: Seat) {
        let (since, now) = (self.told[seat.index()], self.table.step());
        self.told[seat.index()] = now;
        if self.is_open() {
            self.told_openly = now;
            // On an open screen the others have read it too, unless they know more of it.
            for other in self.humans() {
                if self.told[other.index()] >= since && !self.table.is_private(other) {
                    self.told[other.index()] = now;
                }
            }
        }
    }
}
