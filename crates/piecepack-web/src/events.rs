//! The event stream.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use piecepack_core::Seat;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use crate::hall::Hall;
use crate::refusal::Refusal;
use crate::request::{At, Bearer, Query};
use crate::room::{MOST_STREAMS, Room};

/// One open stream. It keeps no queue: a slow reader is sent the newest object when it is ready.
struct Follower {
    room: Arc<Room>,
    changes: watch::Receiver<()>,
    seat: Option<Seat>,
    /// How many entries of the log the reader has, if it asked for each only once.
    since: Option<usize>,
    _places: [OwnedSemaphorePermit; 2],
}

pub(crate) async fn follow(
    State(hall): State<Arc<Hall>>,
    At(room): At,
    bearer: Bearer,
    query: Query,
) -> Result<impl IntoResponse, Refusal> {
    let seat = room.read(move |game| bearer.viewer(game)).await?;
    let places = [
        take(&room.streams, "table", MOST_STREAMS)?,
        take(&hall.streams, "server", hall.config.limits.streams.get() as usize)?,
    ];
    let mut changes = room.changes();
    changes.mark_changed();
    let follower = Follower { room, changes, seat, since: query.since, _places: places };
    let events =
        Sse::new(stream::unfold(follower, Follower::next)).keep_alive(KeepAlive::default());
    // Nginx would otherwise hold events back.
    Ok(([("x-accel-buffering", "no")], events))
}

fn take(places: &Arc<Semaphore>, of: &str, most: usize) -> Result<OwnedSemaphorePermit, Refusal> {
    Arc::clone(places).try_acquire_owned().map_err(|_| {
        Refusal::too_many(format_args!("the {of} is at its limit of {most} open streams"))
    })
}

impl Follower {
    /// After a fault the stream ends, and the reader learns why when it connects again.
    async fn next(mut self) -> Option<(Result<Event, Infallible>, Self)> {
        self.changes.changed().await.ok()?;
        let (room, seat, since) = (Arc::clone(&self.room), self.seat, self.since.unwrap_or(0));
        let (object, steps, changes) = self
            .room
            .read(move |game| {
                // Subscribing under the table's lock, so that no object is ever sent twice.
                Ok((game.object(seat, since)?, game.table.step(), room.changes()))
            })
            .await
            .ok()?;
        (self.changes, self.since) = (changes, self.since.map(|_| steps));
        Some((Ok(Event::default().data(object)), self))
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.room.visit();
    }
}
