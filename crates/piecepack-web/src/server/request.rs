//! Reading the parts of a request, with a refusal in the server's own form for each.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::open_table::OpenTable;
use super::tables::Tables;
use crate::refusal::Refusal;
use crate::requests::{Query, read_body};
use crate::token::TokenHash;

pub(crate) const MOST_BODY_BYTES: usize = 64 << 10;
/// For the headers, and again for the body.
pub(crate) const MOST_WAIT: Duration = Duration::from_secs(10);

/// The table of the path.
pub(crate) struct At(pub(crate) Arc<OpenTable>);

/// The token of the `Authorization` header, if there is one.
#[derive(Clone, Copy)]
pub(crate) struct Bearer(pub(crate) Option<TokenHash>);

/// A JSON body. Its `Content-Type` does not matter, since the guard checks `Origin`.
pub(crate) struct Body<T>(pub(crate) T);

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
                "`since` must be a whole number, and `secrets`, `observation`, `news` and `private` `true` or `false`",
            )
        })
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let too_large = || {
            let error = format!("a body may have at most {} KiB", MOST_BODY_BYTES >> 10);
            Refusal::new(413, error)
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
                Err(Refusal::new(408, error))?
            }
        };
        read_body(&bytes).map(Self)
    }
}
