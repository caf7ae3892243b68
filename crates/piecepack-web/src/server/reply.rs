//! Answers and refusals, as HTTP sends them.

use std::io;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde_json::json;

use super::open_table::OpenTable;
use crate::answer::Answer;
use crate::refusal::Refusal;

impl Answer {
    pub(super) fn into_body(self, table: Arc<OpenTable>) -> Body {
        match self.rest {
            Some(_) => Body::from_stream(self.pieces(table)),
            None => self.piece.into(),
        }
    }

    /// An error cuts the answer short, so that no reader takes part of it for the whole.
    pub(super) fn pieces(self, table: Arc<OpenTable>) -> impl Stream<Item = io::Result<Vec<u8>>> {
        let later = stream::try_unfold((table, self.rest), |(table, rest)| async move {
            let Some(rest) = rest else { return Ok(None) };
            let next = table.read(move |game| Self::next(rest, game));
            let next = table.share.in_turn(next).await.map_err(|_| io::ErrorKind::Other)?;
            Ok(Some((next.piece, (table, next.rest))))
        });
        stream::iter([Ok(self.piece)]).chain(later.fuse())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or_default();
        let advice = if self.is_fault() { "; see the server's log" } else { "" };
        let mut response = (status, Json(json!({ "error": self.error + advice }))).into_response();
        let (name, value) = match status {
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS => (header::RETRY_AFTER, "1"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}
