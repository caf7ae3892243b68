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

use crate::game::Game;
use crate::hall::Hall;
use crate::object::{unwritten, viewer};
use crate::opening::Opening;
use crate::refusal::Refusal;
use crate::request::{At, Bearer, Body, MOST_BODY_BYTES, Query};
use crate::room::off_thread;
use crate::seating::{Name, Player};
use crate::{catalogue, events, guard, page, token};

const MOST_STEPS: usize = 500;

type Answer = Result<Response, Refusal>;

pub(crate) fn router(hall: Arc<Hall>) -> Router {
    Router::new()
        .route("/", get(page::front))
        .route("/t/{id}", get(page::table))
        .route("/page/{*path}", get(page::file))
        .route("/api/games", get(catalogue::games))
        .route("/api/tables", post(open))
        .route("/api/tables/{id}", get(show))
        .route("/api/tables/{id}/actions", post(act))
        .route("/api/tables/{id}/events", get(events::follow))
        .route("/api/tables/{id}/hint", get(hint))
        .route("/api/tables/{id}/manual", get(manual))
        .route("/api/tables/{id}/record", get(record))
        .route("/api/tables/{id}/rematch", post(rematch))
        .route("/api/tables/{id}/rest", post(rest))
        .route("/api/tables/{id}/seats/{seat}", patch(reseat))
        .route("/api/tables/{id}/steps", get(steps))
        .fallback(async || Refusal::missing("there is no such route"))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&hall), guard::guard))
        .with_state(hall)
}

async fn open(State(hall): State<Arc<Hall>>, Body(opening): Body<Opening>) -> Answer {
    let new = opening.check()?;
    let id = off_thread(move || hall.open(new.table, new.seating)).await??;
    let seats: Vec<Value> = new.tokens.iter().map(|token| json!({ "token": token })).collect();
    Ok(Json(json!({ "id": id, "seats": seats })).into_response())
}

async fn show(At(room): At, bearer: Bearer, query: Query) -> Answer {
    room.read(move |game| {
        let waited = [("piecepack-waited", game.waited().as_secs().to_string())];
        Ok((waited, object(game, bearer, &query)?).into_response())
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `step` and `action`")]
struct Act {
    step: usize,
    action: String,
}

async fn act(At(room): At, bearer: Bearer, query: Query, Body(act): Body<Act>) -> Answer {
    room.change(move |game| {
        game.act(bearer.seat(game)?, act.step, &act.action)?;
        object(game, bearer, &query)
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `step`")]
struct Rest {
    step: usize,
}

async fn rest(At(room): At, bearer: Bearer, query: Query, Body(rest): Body<Rest>) -> Answer {
    room.change(move |game| {
        game.rest(bearer.seat(game)?, rest.step)?;
        object(game, bearer, &query)
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` or `player`")]
struct Reseat {
    name: Option<Name>,
    player: Option<Player>,
}

async fn reseat(
    State(hall): State<Arc<Hall>>,
    At(room): At,
    path: Result<Path<(String, String)>, PathRejection>,
    bearer: Bearer,
    query: Query,
    Body(change): Body<Reseat>,
) -> Answer {
    let seat = path.ok().and_then(|path| path.1.parse::<Seat>().ok());
    room.change(move |game| {
        let seat = seat.filter(|&seat| game.table.seats().contains(seat));
        let seat = seat.ok_or_else(|| Refusal::missing("there is no such seat at this table"))?;
        game.reseat(
            (bearer.seat(game)?, seat),
            (change.name, change.player),
            hall.config.patience,
        )?;
        object(game, bearer, &query)
    })
    .await
}

async fn hint(State(hall): State<Arc<Hall>>, At(room): At, bearer: Bearer) -> Answer {
    #[derive(Serialize)]
    struct Dated {
        step: usize,
        #[serde(flatten)]
        hint: Option<Hint>,
    }
    let asked = room.read(move |game| {
        let (seat, step) = (bearer.seat(game)?, game.table.step());
        game.check_decision(seat, step)?;
        let table =
            game.table.ahead(seat).ok_or_else(|| Refusal::conflict("there is no decision"))?;
        Ok((step, table))
    });
    let (step, table) = asked.await?;
    Ok(Json(Dated { step, hint: hall.thinkers.hint(table).await? }).into_response())
}

async fn manual(At(room): At) -> Answer {
    room.read(|game| {
        let (introduction, manual) = (game.table.introduction(), game.table.manual());
        Ok(Json(json!({ "introduction": introduction, "manual": manual })).into_response())
    })
    .await
}

async fn steps(At(room): At, bearer: Bearer, query: Query) -> Answer {
    room.read(move |game| {
        let mut viewer = viewer(bearer.viewer(game)?);
        if query.secrets {
            check_over(game, "secrets are shown")?;
            viewer = Viewer::Referee;
        }
        let first = query.since.unwrap_or(0).min(game.table.step());
        let mut json = br#"{"steps":"#.to_vec();
        game.table
            .write_steps(viewer, first..first + MOST_STEPS, true, &mut json)
            .map_err(unwritten)?;
        json.push(b'}');
        Ok(raw_json(json))
    })
    .await
}

async fn record(At(room): At, bearer: Bearer) -> Answer {
    room.read(move |game| {
        bearer.viewer(game)?;
        check_over(game, "the record holds every secret, so it is given out")?;
        let mut text = Vec::new();
        game.table.write_record(&mut text).map_err(unwritten)?;
        let name =
            format!("attachment; filename=\"{}-{}.game\"", game.table.game().name(), game.id);
        let kind = "text/plain; charset=utf-8".to_owned();
        Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, name)], text)
            .into_response())
    })
    .await
}

async fn rematch(State(hall): State<Arc<Hall>>, At(room): At, bearer: Bearer) -> Answer {
    room.change(move |game| {
        bearer.seat(game)?;
        if game.table.to_act().is_some() {
            return Err(Refusal::conflict("a rematch must wait until the game is over"));
        }
        if !game.seating.rematch.is_some_and(|id| hall.has(id)) {
            let table = game.table.rules().start(token::draw_seed()?);
            game.seating.rematch = Some(hall.open(table, game.seating.afresh())?);
            game.store()?;
        }
        Ok(Json(json!({ "id": game.seating.rematch })).into_response())
    })
    .await
}

fn check_over(game: &Game, what: &str) -> Result<(), Refusal> {
    match game.table.to_act() {
        Some(_) => Err(Refusal::forbidden(format_args!("{what} only once the game is over"))),
        None => Ok(()),
    }
}

fn object(game: &mut Game, bearer: Bearer, query: &Query) -> Answer {
    Ok(raw_json(game.object(bearer.viewer(game)?, query.since.unwrap_or(0))?))
}

fn raw_json(json: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}
