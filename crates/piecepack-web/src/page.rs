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

/// Whether the page has a board made for this game.
pub(crate) fn has_board(game: &str) -> bool {
    Files::get(&format!("games/{game}/board.js")).is_some()
}

fn send(path: &str, headers: &HeaderMap) -> Result<Response, Refusal> {
    let file = Files::get(path).ok_or_else(|| Refusal::missing("there is no such file"))?;
    let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let is_known = is_known(headers, &tag);
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".to_owned())];
    if is_known {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let kind = format!("{}; charset=utf-8", file.metadata.mimetype());
    Ok((caching, [(header::CONTENT_TYPE, kind)], file.data).into_response())
}

/// `If-None-Match` is a list, and a proxy that compresses a file marks its tag as weak with `W/`.
fn is_known(headers: &HeaderMap, tag: &str) -> bool {
    let lists = headers.get_all(header::IF_NONE_MATCH).iter().filter_map(|list| list.to_str().ok());
    let mut known = lists.flat_map(|list| list.split(',')).map(str::trim);
    known.any(|known| known == "*" || known.strip_prefix("W/").unwrap_or(known) == tag)
}
