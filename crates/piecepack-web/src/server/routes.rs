//! Which request does what.

use std::sync::Arc;

use axum::extract::rejection::PathRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Json, Router, middleware};
use serde_json::json;
use tower_http::compression::{CompressionLayer, CompressionLevel};

use super::bot_pool::Work;
use super::open_table::OpenTable;
use super::request::{At, Bearer, Body, MOST_BODY_BYTES};
use super::tables::Tables;
use super::threads::off_thread;
use super::{bots, events, guard, page};
use crate::answer::Answer;
use crate::catalogue;
use crate::opening::{Opening, Pasted};
use crate::refusal::Refusal;
use crate::requests::{Act, Change, Query, Reseat, Shown};

/// Higher levels take twice the time to save a tenth more.
const GZIP_LEVEL: i32 = 3;

type Reply = Result<Response, Refusal>;
/// The table's id, and a seat.
type SeatPath = Result<Path<(String, String)>, PathRejection>;

pub(crate) fn router(tables: Arc<Tables>) -> Router {
    Router::new()
        .route("/", get(page::shell))
        .route("/t/{id}", get(page::shell))
        .route("/t/{id}/", get(page::shell))
        .route("/page/{name}", get(page::script))
        .route("/api/games", get(games))
        .route("/api/records", post(look_into))
        .route("/api/tables", post(open))
        .route("/api/tables/{id}", get(show).delete(leave))
        .route("/api/tables/{id}/actions", post(act))
        .route("/api/tables/{id}/clock", post(start_clock))
        .route("/api/tables/{id}/events", get(events::follow))
        .route("/api/tables/{id}/hint", get(hint))
        .route("/api/tables/{id}/manual", get(manual))
        .route("/api/tables/{id}/record", get(record))
        .route("/api/tables/{id}/rematch", post(rematch))
        .route("/api/tables/{id}/rest", post(rest))
        .route("/api/tables/{id}/seats/{seat}", patch(reseat))
        .route("/api/tables/{id}/seats/{seat}/review", get(review_seat))
        .route("/api/tables/{id}/steps", get(steps))
        .route("/api/tables/{id}/undo", post(undo))
        .fallback(async || Refusal::missing("there is no such route"))
        .method_not_allowed_fallback(async || Refusal::new(405, "this route takes another method"))
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&tables), guard::guard))
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(GZIP_LEVEL)))
        .with_state(tables)
}

async fn games(State(tables): State<Arc<Tables>>) -> Reply {
    Ok(Json(catalogue::describe_all(&tables.config.games, crate::page::has_board)?).into_response())
}

async fn look_into(State(tables): State<Arc<Tables>>, Body(pasted): Body<Pasted>) -> Reply {
    let job = tables.openers().begin(Work::Brief).await;
    Ok(Json(job.think(move |_| pasted.describe(&tables.config.games)).await?.1?).into_response())
}

async fn open(State(tables): State<Arc<Tables>>, Body(opening): Body<Opening>) -> Reply {
    let job = tables.openers().begin(Work::Brief).await;
    let games = tables.config.games.clone();
    let (job, checked) = job.think(move |_| opening.check(&games)).await?;
    let opened = off_thread(move || checked?.open(|table, seating| tables.open(table, seating)));
    Ok(Json(job.end_with(opened).await??).into_response())
}

async fn show(At(table): At, Bearer(token): Bearer, query: Query) -> Reply {
    let read = table.read(move |game| Ok((game.show(token, query)?, game.waited())));
    let (object, waited) = read.await?;
    let waited = [("piecepack-waited", waited.as_secs().to_string())];
    Ok((waited, send_json(object, table)).into_response())
}

async fn leave(At(table): At, Bearer(token): Bearer) -> Reply {
    table.change(move |game| game.actor(token).and_then(|seat| game.leave(seat))).await?;
    Ok(Json(json!({})).into_response())
}

async fn act(at: At, bearer: Bearer, query: Query, Body(act): Body<Act>) -> Reply {
    change(at, bearer, query, Change::Act(act)).await
}

async fn rest(at: At, bearer: Bearer, query: Query, Body(shown): Body<Shown>) -> Reply {
    change(at, bearer, query, Change::Rest(shown)).await
}

async fn undo(at: At, bearer: Bearer, query: Query, Body(shown): Body<Shown>) -> Reply {
    change(at, bearer, query, Change::Undo(shown)).await
}

async fn start_clock(at: At, bearer: Bearer, query: Query) -> Reply {
    change(at, bearer, query, Change::StartClock).await
}

async fn reseat(
    State(tables): State<Arc<Tables>>,
    at: At,
    path: SeatPath,
    bearer: Bearer,
    query: Query,
    Body(reseat): Body<Reseat>,
) -> Reply {
    change(at, bearer, query, Change::Reseat(seat_in(path), reseat, tables.config.patience)).await
}

fn seat_in(path: SeatPath) -> String {
    path.map(|path| path.0.1).unwrap_or_default()
}

async fn review_seat(At(table): At, path: SeatPath, Bearer(token): Bearer) -> Reply {
    let seat =
        table.read(move |game| game.viewer(token).and_then(|_| game.reviewable(&seat_in(path))));
    Ok(Json(bots::review(&table, seat.await?).await?).into_response())
}

async fn hint(At(table): At, Bearer(token): Bearer) -> Reply {
    let seat = table.read(move |game| game.actor(token)).await?;
    Ok(Json(bots::hint(&table, seat).await?).into_response())
}

async fn manual(At(table): At) -> Reply {
    table.read(|game| Ok(Json(game.manual()).into_response())).await
}

async fn steps(At(table): At, Bearer(token): Bearer, query: Query) -> Reply {
    Ok(send_json(table.read(move |game| game.steps(token, query)).await?, table))
}

async fn record(At(table): At, Bearer(token): Bearer) -> Reply {
    let read = table.read(move |game| {
        game.viewer(token)?;
        Ok((game.table.game().name(), Answer::record(game)?))
    });
    let (game, record) = read.await?;
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{game}-{}.game\"", table.id)),
    ];
    Ok((headers, record.into_body(table)).into_response())
}

async fn rematch(State(tables): State<Arc<Tables>>, At(table): At, Bearer(token): Bearer) -> Reply {
    let next = table.change(move |game| {
        game.offer_rematch(token, |table, seating| tables.open(table, seating))
    });
    Ok(Json(next.await?).into_response())
}

async fn change(At(table): At, Bearer(token): Bearer, query: Query, change: Change) -> Reply {
    Ok(send_json(table.change(move |game| game.change(token, query, change)).await?, table))
}

fn send_json(json: Answer, table: Arc<OpenTable>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json.into_body(table)).into_response()
}
