//! Which request does what.

use std::sync::Arc;

use axum::extract::rejection::PathRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Json, Router, middleware};
use piecepack_core::{Seat, Viewer};
use piecepack_table::Hint;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::answer::Answer;
use crate::bot_pool::Work;
use crate::game::Game;
use crate::log::Entries;
use crate::object::{self, Form, viewer};
use crate::open_table::OpenTable;
use crate::opening::{self, NewTable, Opening};
use crate::refusal::Refusal;
use crate::request::{At, Bearer, Body, MOST_BODY_BYTES, Query};
use crate::seating::{Name, Player};
use crate::tables::Tables;
use crate::threads::off_thread;
use crate::{bots, catalogue, events, guard, page, review};

const MOST_STEPS: usize = 500;

type Reply = Result<Response, Refusal>;
/// The table's id, and a seat.
type SeatPath = Result<Path<(String, String)>, PathRejection>;

pub(crate) fn router(tables: Arc<Tables>) -> Router {
    Router::new()
        .route("/", get(page::front))
        .route("/t/{id}", get(page::table))
        .route("/t/{id}/", get(page::table))
        .route("/page/{*path}", get(page::file))
        .route("/api/games", get(catalogue::games))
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
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&tables), guard::guard))
        .with_state(tables)
}

async fn open(State(tables): State<Arc<Tables>>, Body(opening): Body<Opening>) -> Reply {
    let job = tables.openers().begin(Work::Brief).await;
    let games = tables.config.games.clone();
    let (job, checked) = job.think(move |_| opening.check(&games)).await?;
    let NewTable { table, seating, tokens } = checked?;
    let id = job.end_with(off_thread(move || tables.open(table, seating))).await??;
    let seats: Vec<Value> = tokens.iter().map(|token| json!({ "token": token })).collect();
    Ok(Json(json!({ "id": id, "seats": seats })).into_response())
}

async fn show(At(table): At, bearer: Bearer, query: Query) -> Reply {
    let read = table.read(move |game| Ok((object(game, bearer, &query)?, game.waited())));
    let (object, waited) = read.await?;
    let waited = [("piecepack-waited", waited.as_secs().to_string())];
    Ok((waited, send_json(object, table)).into_response())
}

async fn leave(At(table): At, bearer: Bearer) -> Reply {
    table.change(move |game| bearer.seat(game).and_then(|seat| game.leave(seat))).await?;
    Ok(Json(json!({})).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `step` and `action`")]
struct Act {
    step: usize,
    undos: Option<u32>,
    action: String,
}

async fn act(At(table): At, bearer: Bearer, query: Query, Body(act): Body<Act>) -> Reply {
    change(table, bearer, query, move |game, seat| {
        game.check_undos(act.undos)?;
        game.act(seat, act.step, &act.action)
    })
    .await
}

/// The game as the seat was shown it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `step`")]
struct Shown {
    step: usize,
    undos: Option<u32>,
}

async fn rest(At(table): At, bearer: Bearer, query: Query, Body(shown): Body<Shown>) -> Reply {
    change(table, bearer, query, move |game, seat| {
        game.check_undos(shown.undos)?;
        game.rest(seat, shown.step)
    })
    .await
}

async fn undo(At(table): At, bearer: Bearer, query: Query, Body(shown): Body<Shown>) -> Reply {
    change(table, bearer, query, move |game, seat| {
        game.check_undos(shown.undos)?;
        game.undo(seat, shown.step)
    })
    .await
}

async fn start_clock(At(table): At, bearer: Bearer, query: Query) -> Reply {
    change(table, bearer, query, |game, _| game.start_clock()).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` or `player`")]
struct Reseat {
    name: Option<Name>,
    player: Option<Player>,
}

async fn reseat(
    State(tables): State<Arc<Tables>>,
    At(table): At,
    path: SeatPath,
    bearer: Bearer,
    query: Query,
    Body(Reseat { name, player }): Body<Reseat>,
) -> Reply {
    change(table, bearer, query, move |game, by| {
        let seat = seat_in(path, game)?;
        game.reseat((by, seat), (name, player), tables.config.patience)
    })
    .await
}

fn seat_in(path: SeatPath, game: &Game) -> Result<Seat, Refusal> {
    let seat = path.ok().and_then(|path| path.1.parse::<Seat>().ok());
    let seat = seat.filter(|&seat| game.table.seats().contains(seat));
    seat.ok_or_else(|| Refusal::missing("there is no such seat at this table"))
}

async fn review_seat(At(table): At, path: SeatPath, bearer: Bearer) -> Reply {
    let seat = table.read(move |game| {
        bearer.viewer(game)?;
        game.check_over(review::WHEN)?;
        seat_in(path, game)
    });
    review::go_on(&table, seat.await?).await
}

async fn hint(At(table): At, bearer: Bearer) -> Reply {
    #[derive(Serialize)]
    struct Dated {
        step: usize,
        #[serde(flatten)]
        hint: Option<Hint>,
    }
    let seat = table.read(move |game| bearer.seat(game)).await?;
    let (step, hint) = bots::hint(&table, seat).await?;
    Ok(Json(Dated { step, hint }).into_response())
}

async fn manual(At(table): At) -> Reply {
    table
        .read(|game| {
            let (introduction, manual) = (game.table.introduction(), game.table.manual());
            Ok(Json(json!({ "introduction": introduction, "manual": manual })).into_response())
        })
        .await
}

async fn steps(At(table): At, bearer: Bearer, query: Query) -> Reply {
    let steps = table.read(move |game| {
        let mut viewer = viewer(bearer.viewer(game)?);
        if query.secrets {
            game.check_over("secrets are shown")?;
            viewer = Viewer::Referee;
        }
        let (first, played) = (query.since.unwrap_or(0), game.table.step());
        let entries = Entries::new(viewer, first..played.min(first.saturating_add(MOST_STEPS)));
        let mut head = Vec::from("{");
        if first == 0 && game.table.recorded().starts_midway() {
            let start =
                game.table.truncated(0).json_parts(viewer, false).map_err(Refusal::unwritten)?;
            head.extend(format!(r#""start":{},"start_aids":{},"#, start.view, start.aids).bytes());
        }
        head.extend(br#""steps":["#);
        Answer::list(game, head, entries.with_views(), "]}")
    });
    Ok(send_json(steps.await?, table))
}

async fn record(At(table): At, bearer: Bearer) -> Reply {
    let read = table.read(move |game| {
        bearer.viewer(game)?;
        game.check_over("the record holds every secret, so it is given out")?;
        Ok((game.table.game().name(), Answer::record(game)?))
    });
    let (game, record) = read.await?;
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{game}-{}.game\"", table.id)),
    ];
    Ok((headers, record.into_body(table)).into_response())
}

async fn rematch(State(tables): State<Arc<Tables>>, At(table): At, bearer: Bearer) -> Reply {
    table
        .change(move |game| {
            bearer.seat(game)?;
            if game.table.to_act().is_some() {
                return Err(Refusal::conflict("a rematch must wait until the game is over"));
            }
            if game.rematch().is_none() {
                let table = opening::rematch(game.table.as_ref(), &game.seating)?;
                game.seating.rematch = Some(tables.open(table, game.seating.afresh())?);
                game.store()?;
            }
            Ok(Json(json!({ "id": game.seating.rematch })).into_response())
        })
        .await
}

/// Makes a seat's change, and answers with the table object.
async fn change(
    table: Arc<OpenTable>,
    bearer: Bearer,
    query: Query,
    work: impl FnOnce(&mut Game, Seat) -> Result<(), Refusal> + Send + 'static,
) -> Reply {
    let object = table.change(move |game| {
        let seat = bearer.seat(game)?;
        work(game, seat)?;
        object(game, bearer, &query)
    });
    Ok(send_json(object.await?, table))
}

fn object(game: &mut Game, bearer: Bearer, query: &Query) -> Result<Answer, Refusal> {
    let seat = bearer.viewer(game)?;
    object::write(game, seat, query.since.unwrap_or(0), query.wanted(), Form::Json)
}

fn send_json(json: Answer, table: Arc<OpenTable>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json.into_body(table)).into_response()
}
