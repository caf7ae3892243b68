//! A table's log as JSON, a piece at a time.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use piecepack_core::{Finite, Seat, Viewer};
use piecepack_table::Table;

use crate::refusal::Refusal;

/// Each makes a piece of some 20 KB.
const STEPS_PER_PIECE: usize = 128;
const STEPS_PER_PIECE_WITH_VIEWS: usize = 12;
const MOST_BYTES_PER_LOG: usize = 64 << 10;

/// How much the process may still keep in [`Logs`].
static FREE_BYTES: AtomicUsize = AtomicUsize::new(32 << 20);

/// Entries of a list that are still to be written.
#[derive(Debug)]
pub(crate) struct Entries {
    viewer: Viewer,
    steps: Range<usize>,
    with_views: bool,
    has_begun: bool,
}

/// The start of each viewer's log as it was sent, since telling a whole game at every step is slow.
#[derive(Debug, Default)]
pub(crate) struct Logs([Log; Seat::COUNT + 1]);

#[derive(Debug, Default)]
struct Log {
    steps: usize,
    /// Entries with commas between.
    json: Vec<u8>,
}

impl Entries {
    pub(crate) fn new(viewer: Viewer, steps: Range<usize>) -> Self {
        Self { viewer, steps, with_views: false, has_begun: false }
    }

    /// The same entries, each with the view after it.
    pub(crate) fn with_views(self) -> Self {
        Self { with_views: true, ..self }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.steps.is_empty()
    }

    /// Adds the next few entries to `out`.
    pub(crate) fn write_some(
        &mut self,
        table: &dyn Table,
        logs: &mut Logs,
        out: &mut Vec<u8>,
    ) -> Result<(), Refusal> {
        let mut log = logs.of(self.viewer).filter(|_| !self.with_views);
        if let Some(log) = &log
            && self.steps.start == 0
            && (1..=self.steps.end).contains(&log.steps)
        {
            out.extend(&log.json);
            (self.steps.start, self.has_begun) = (log.steps, true);
        }
        let most = if self.with_views { STEPS_PER_PIECE_WITH_VIEWS } else { STEPS_PER_PIECE };
        let piece = self.steps.start..self.steps.end.min(self.steps.start + most);
        if piece.is_empty() {
            return Ok(());
        }
        let mut list = Vec::new();
        let written = table.write_steps(self.viewer, piece.clone(), self.with_views, &mut list);
        written.map_err(Refusal::unwritten)?;
        let entries = &list[1..list.len() - 1];
        out.extend(self.has_begun.then_some(b','));
        out.extend(entries);
        if let Some(log) = log.take_if(|log| log.steps == piece.start) {
            log.keep(entries, piece.end);
        }
        (self.steps.start, self.has_begun) = (piece.end, true);
        Ok(())
    }
}

impl Logs {
    fn of(&mut self, viewer: Viewer) -> Option<&mut Log> {
        match viewer {
            Viewer::Seat(seat) => Some(&mut self.0[seat.index()]),
            Viewer::Table => Some(&mut self.0[Seat::COUNT]),
            _ => None,
        }
    }
}

impl Log {
    /// Adds the entries up to step `end`, if there is room.
    fn keep(&mut self, entries: &[u8], end: usize) {
        let comma = (self.steps > 0).then_some(b',');
        let more = usize::from(comma.is_some()) + entries.len();
        if self.json.len() + more <= MOST_BYTES_PER_LOG
            && FREE_BYTES.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(more)).is_ok()
        {
            self.json.reserve_exact(more);
            self.json.extend(comma);
            self.json.extend(entries);
            self.steps = end;
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        FREE_BYTES.fetch_add(self.json.len(), Relaxed);
    }
}
