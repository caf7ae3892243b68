//! The page's files. A release build holds them; a debug build reads `page/` as it is edited.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use crate::refusal::Refusal;

#[derive(Embed)]
#[folder = "page"]
struct Files;

pub(crate) async fn front(headers: HeaderMap) -> Result<Response, Refusal> {
    send("index.html", &headers)
}

pub(crate) async fn table(headers: HeaderMap) -> Result<Response, Refusal> {
    send("table.html", &headers)
}

pub(crate) async fn file(
    path: Result<Path<String>, PathRejection>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    send(path.as_ref().map_or("", |path| path), &headers)
}

fn send(path: &str, headers: &HeaderMap) -> Result<Response, Refusal> {
    let file = Files::get(path).ok_or_else(|| Refusal::missing("there is no such file"))?;
    let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let is_known = headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == *tag);
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".to_owned())];
    if is_known {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let kind = format!("{}; charset=utf-8", file.metadata.mimetype());
    Ok((caching, [(header::CONTENT_TYPE, kind)], file.data).into_response())
}
