//! Reading the parts of a request, with a refusal in the server's own form for each.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use piecepack_core::Seat;
use piecepack_core::text::Escaped;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::game::Game;
use crate::open_table::OpenTable;
use crate::refusal::Refusal;
use crate::tables::Tables;
use crate::token::TokenHash;

pub(crate) const MOST_BODY_BYTES: usize = 64 << 10;
/// For the headers, and again for the body.
pub(crate) const MOST_WAIT: Duration = Duration::from_secs(10);

/// The table of the path.
pub(crate) struct At(pub(crate) Arc<OpenTable>);

/// The token of the `Authorization` header, if there is one.
#[derive(Clone, Copy)]
pub(crate) struct Bearer(Option<TokenHash>);

/// A JSON body. Its `Content-Type` does not matter, since the guard checks `Origin`.
pub(crate) struct Body<T>(pub(crate) T);

/// The query string.
#[derive(Deserialize)]
pub(crate) struct Query {
    pub(crate) since: Option<usize>,
    #[serde(default)]
    pub(crate) secrets: bool,
    #[serde(default)]
    observation: bool,
    #[serde(default)]
    news: bool,
}

/// The parts of the table object that come only on request.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub(crate) arrays: bool,
    pub(crate) news: bool,
}

impl Query {
    pub(crate) fn wanted(&self) -> Wanted {
        Wanted { arrays: self.observation, news: self.news }
    }
}

impl Bearer {
    /// The seat that asks, or `None` for a spectator. The table counts whoever it is as present.
    pub(crate) fn viewer(self, game: &mut Game) -> Result<Option<Seat>, Refusal> {
        self.admit(game, false)
    }

    /// The seat that does something, and so is back if it had let the clock run out.
    pub(crate) fn seat(self, game: &mut Game) -> Result<Seat, Refusal> {
        self.admit(game, true)?.ok_or_else(|| {
            Refusal::unauthorized("this needs a seat's token, as `Authorization: Bearer TOKEN`")
        })
    }

    fn admit(self, game: &mut Game, acts: bool) -> Result<Option<Seat>, Refusal> {
        let seat = self.0.map(|token| game.seating.seat_of(token)).transpose()?;
        if let Some(seat) = seat {
            game.welcome(seat, acts);
        }
        game.share.see(game.presence(seat));
        Ok(seat)
    }
}

impl FromRequestParts<Arc<Tables>> for At {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, tables: &Arc<Tables>) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Table {
            id: String,
        }
        let path = Path::<Table>::from_request_parts(parts, tables).await;
        tables.find(path.as_ref().map_or("", |table| &table.id)).await.map(Self)
    }
}

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let Some(value) = parts.headers.get(header::AUTHORIZATION) else { return Ok(Self(None)) };
        match value.to_str().unwrap_or_default().split_once(' ') {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                Ok(Self(Some(TokenHash::of(token.trim()))))
            }
            _ => Err(Refusal::unauthorized("`Authorization` must be `Bearer TOKEN`")),
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| query.0).map_err(|_| {
            Refusal::malformed(
                "`since` must be a whole number, and `secrets`, `observation` and `news` `true` or `false`",
            )
        })
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let too_large = || {
            let error = format!("a body may have at most {} KiB", MOST_BODY_BYTES >> 10);
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, error)
        };
        if axum::body::HttpBody::size_hint(request.body()).lower() > MOST_BODY_BYTES as u64 {
            return Err(too_large());
        }
        let bytes = match tokio::time::timeout(MOST_WAIT, Bytes::from_request(request, state)).await
        {
            Ok(Ok(bytes)) => bytes,
            Ok(Err(error)) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large())?,
            Ok(Err(_)) => Err(Refusal::malformed("the body was cut short"))?,
            Err(_) => {
                let error = format!("the body must come within {} seconds", MOST_WAIT.as_secs());
                Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, error))?
            }
        };
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(json).map(Self).map_err(|error| {
            let (cause, place) =
                (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
            let cause = Escaped(cause.strip_suffix(&place).unwrap_or(&cause));
            Refusal::malformed(format_args!("bad request body{place}: {cause}"))
        })
    }
}
