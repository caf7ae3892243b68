//! Who may have an event stream.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use piecepack_core::Seat;
use tokio::sync::Notify;

use super::threads::lock;
use crate::refusal::Refusal;
use crate::token::Id;

const MOST_PER_READER: usize = 100;

/// A seat at a table, or all of its spectators.
type Reader = (Id, Option<Seat>);

#[derive(Debug)]
pub(crate) struct Streams {
    most: usize,
    /// For each open stream, how to end it.
    open: Mutex<HashMap<Reader, Vec<Arc<Notify>>>>,
}

/// The right to one stream, until it is dropped or taken away.
#[derive(Debug)]
pub(crate) struct Permit {
    streams: Arc<Streams>,
    reader: Reader,
    taken: Arc<Notify>,
}

impl Streams {
    pub(crate) fn new(most: usize) -> Arc<Self> {
        Arc::new(Self { most, open: Mutex::default() })
    }

    /// On a full server a seat takes the place of a spectator, or else of a seat that has several
    /// streams more than it has.
    pub(crate) fn admit(
        self: &Arc<Self>,
        table: Id,
        seat: Option<Seat>,
    ) -> Result<Permit, Refusal> {
        let (mut open, reader) = (lock(&self.open), (table, seat));
        let own = open.get(&reader).map_or(0, Vec::len);
        if own >= MOST_PER_READER {
            let whose = if seat.is_some() { "one seat" } else { "spectators" };
            return Err(Refusal::too_many(format_args!(
                "the table is at its limit of {MOST_PER_READER} open streams for {whose}"
            )));
        }
        if open.values().map(Vec::len).sum::<usize>() >= self.most {
            let others = open.iter_mut().map(|(other, streams)| (other.1.is_none(), streams));
            let yielding = others.filter(|(watches, streams)| {
                seat.is_some() && streams.len() > if *watches { 0 } else { own + 1 }
            });
            let most = yielding.max_by_key(|(watches, streams)| (*watches, streams.len()));
            let newest = most.and_then(|(_, streams)| streams.pop()).ok_or_else(|| {
                let most = self.most;
                Refusal::too_many(format_args!("the server is at its limit of {most} open streams"))
            })?;
            newest.notify_one();
        }
        let taken = Arc::new(Notify::new());
        open.entry(reader).or_default().push(Arc::clone(&taken));
        Ok(Permit { streams: Arc::clone(self), reader, taken })
    }
}

impl Permit {
    /// Waits until another stream has been given this place.
    pub(crate) async fn taken(&self) {
        self.taken.notified().await;
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut open = lock(&self.streams.open);
        let streams = open.entry(self.reader).or_default();
        streams.retain(|other| !Arc::ptr_eq(other, &self.taken));
        if streams.is_empty() {
            open.remove(&self.reader);
        }
    }
}
