//! The event stream.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use tokio::sync::watch;

use super::open_table::OpenTable;
use super::request::{At, Bearer};
use super::streams::Permit;
use super::tables::Tables;
use crate::answer::Answer;
use crate::game::{History, Presence};
use crate::object::{self, Form};
use crate::refusal::Refusal;
use crate::requests::Query;

const COMMENT_AFTER: Duration = Duration::from_secs(15);

const HEADERS: [(&str, &str); 3] = [
    ("content-type", "text/event-stream"),
    ("cache-control", "no-cache"),
    // Nginx would otherwise hold events back.
    ("x-accel-buffering", "no"),
];

/// One open stream. It keeps no queue: a slow reader is sent the newest object when it is ready.
struct Follower {
    table: Arc<OpenTable>,
    changes: watch::Receiver<()>,
    bearer: Bearer,
    /// Its `since` is how many entries of the log the reader has, if it asked for each only once.
    query: Query,
    history: History,
    presence: Presence,
    permit: Permit,
}

pub(crate) async fn follow(
    State(tables): State<Arc<Tables>>,
    At(table): At,
    bearer: Bearer,
    query: Query,
) -> Result<impl IntoResponse, Refusal> {
    let (seat, history) =
        table.read(move |game| Ok((game.viewer(bearer.0)?, game.history))).await?;
    let permit = tables.streams.admit(table.id, seat)?;
    let (mut changes, presence) = (table.changes(), Presence::Spectator);
    changes.mark_changed();
    let follower = Follower { table, changes, bearer, query, history, presence, permit };
    let events = stream::unfold(follower, |mut follower| async move {
        let event = follower.next().await?;
        Some((event.pieces(Arc::clone(&follower.table)), follower))
    });
    Ok((HEADERS, Body::from_stream(events.flatten())))
}

impl Follower {
    /// After a fault, or if the game is no longer the one that the reader knows, the stream ends.
    /// The reader learns why when it connects again.
    async fn next(&mut self) -> Option<Answer> {
        tokio::select! {
            biased;
            () = self.permit.taken() => return None,
            changed = self.changes.changed() => changed.ok()?,
            () = tokio::time::sleep(COMMENT_AFTER) => {
                self.table.share.see(self.presence);
                return Some(Answer::text(":\n\n"));
            }
        }
        let (table, bearer) = (Arc::clone(&self.table), self.bearer);
        let (since, query, history) = (self.query.since, self.query, self.history);
        let read = self.table.read(move |game| {
            // A reader who is sent the whole log each time can follow a restored game too.
            since.map_or(Ok(()), |_| game.check_history(history))?;
            let seat = game.viewer(bearer.0)?;
            let event = object::write(game, seat, query, Form::Event)?;
            // Subscribing under the table's lock, so that no object is ever sent twice.
            Ok((event, game.table.step(), game.presence(seat), table.changes()))
        });
        let (event, steps, presence, changes) = self.table.share.in_turn(read).await.ok()?;
        (self.changes, self.query.since, self.presence) = (changes, since.map(|_| steps), presence);
        Some(event)
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.table.visit();
    }
}
