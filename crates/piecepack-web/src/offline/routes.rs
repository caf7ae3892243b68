//! Which request of a page with no server does what. The page keeps each table as one text, which
//! comes with the request and goes back with the answer if it has changed.

use std::collections::BTreeMap;
use std::time::Duration;

use piecepack_bots::Hurry;
use piecepack_table::{Catalogue, Table};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use crate::answer::Answer;
use crate::game::{Game, Host};
use crate::opening::{Opening, Pasted};
use crate::refusal::Refusal;
use crate::requests::{Change, Query, read_body};
use crate::seating::Seating;
use crate::token::{self, Id, TokenHash};

#[derive(Default)]
pub(super) struct Page {
    pub(super) games: Catalogue,
    /// The last table with its text, since a review goes on from one request to the next.
    last: Option<(String, Game)>,
}

#[derive(Deserialize)]
struct Request {
    method: String,
    /// What follows `/api/`.
    path: String,
    query: Query,
    token: Option<String>,
    body: String,
    /// The table of the path, and the ids of all.
    kept: Option<String>,
    ids: Vec<String>,
}

/// A table as the browser stores it: what a server has in its two files.
#[derive(Serialize, Deserialize)]
struct Kept<S> {
    record: String,
    seating: S,
}

/// The tables that a request has changed or opened, by id.
type Changed = BTreeMap<String, String>;

#[derive(Debug)]
struct Storage(Vec<String>);

impl Host for Storage {
    fn has(&self, id: Id) -> bool {
        self.0.contains(&id.to_string())
    }
}

impl Page {
    pub(super) fn answer(&mut self, request: &[u8]) -> String {
        let mut changed = Changed::new();
        let answer = read_body(request).and_then(|request| self.route(&request, &mut changed));
        let (status, body) = match answer {
            Ok(body) => (200, body),
            Err(refusal) => (refusal.status, json!({ "error": refusal.error }).to_string()),
        };
        // The body may be megabytes long, so it is not quoted again.
        format!("{}\n{body}", json!({ "status": status, "changed": changed }))
    }

    fn route(&mut self, request: &Request, changed: &mut Changed) -> Result<String, Refusal> {
        let body = request.body.as_bytes();
        match request.path.split('/').collect::<Vec<_>>()[..] {
            ["records"] => Ok(read_body::<Pasted>(body)?.describe(&self.games)?.to_string()),
            ["tables"] => {
                let checked = read_body::<Opening>(body)?.check(&self.games)?;
                Ok(checked.open(|table, seating| open(table, seating, changed))?.to_string())
            }
            ["tables", id, ref route @ ..] => {
                let found = Id::parse(id).zip(request.kept.as_ref());
                let (id, kept) = found.ok_or_else(Refusal::no_such_table)?;
                let last = self.last.take().filter(|(text, game)| text == kept && game.id == id);
                let mut game = last.map_or_else(|| self.load(id, kept), |(_, game)| Ok(game))?;
                game.host = Box::new(Storage(request.ids.clone()));
                let (answer, text) = (at_table(&mut game, request, route, changed)?, text(&game));
                changed.extend((text != *kept).then(|| (id.to_string(), text.clone())));
                self.last = Some((text, game));
                Ok(answer)
            }
            _ => Err(no_such_route()),
        }
    }

    fn load(&self, id: Id, text: &str) -> Result<Game, Refusal> {
        let kept: Kept<&RawValue> = serde_json::from_str(text).map_err(Refusal::damaged)?;
        let seating = Seating::read(kept.seating.get().as_bytes()).map_err(Refusal::damaged)?;
        let opened = self.games.read(kept.record.as_bytes(), token::draw_seed()?);
        let table = opened.map_err(Refusal::damaged)?.table;
        Game::load(Box::new(Storage(Vec::new())), id, table, seating)
    }
}

fn at_table(
    game: &mut Game,
    request: &Request,
    route: &[&str],
    changed: &mut Changed,
) -> Result<String, Refusal> {
    let (token, query) = (request.token.as_ref().map(TokenHash::of), request.query);
    let (body, hurry) = (request.body.as_bytes(), Hurry::default());
    let mut answer = match (&*request.method, route) {
        ("GET", []) => game.show(token, query)?,
        ("GET", ["steps"]) => game.steps(token, query)?,
        ("GET", ["record"]) => Answer::record(game)?,
        ("GET", ["manual"]) => return Ok(game.manual().to_string()),
        ("GET", ["hint"]) => {
            let seat = game.actor(token)?;
            return Ok(game.turn(seat)?.advise(&hurry)?.to_string());
        }
        ("GET", ["seats", seat, "review"]) => {
            let mut reviewing = game.reviewing(seat)?;
            let progress = reviewing.go_on(&hurry, || true)?;
            return reviewing.keep(game).map(|()| progress.to_string());
        }
        ("POST", ["actions"]) => game.change(token, query, Change::Act(read_body(body)?))?,
        ("POST", ["rest"]) => game.change(token, query, Change::Rest(read_body(body)?))?,
        ("POST", ["undo"]) => game.change(token, query, Change::Undo(read_body(body)?))?,
        ("PATCH", ["seats", seat]) => {
            let reseat = Change::Reseat((*seat).to_owned(), read_body(body)?, Duration::MAX);
            game.change(token, query, reseat)?
        }
        ("POST", ["rematch"]) => {
            let next = game.offer_rematch(token, |table, seating| open(table, seating, changed));
            return Ok(next?.to_string());
        }
        // Here bots play only when they are asked to, and one step at a time.
        ("POST", ["bots"]) => {
            if let Some((seat, bot)) = game.next_bot() {
                let mut turn = game.turn(seat)?;
                let action = turn.choose(&bot)?;
                game.finish(&turn, &bot, &action)?;
            }
            return Ok(String::new());
        }
        _ => return Err(no_such_route()),
    };
    let mut bytes = answer.piece;
    while let Some(rest) = answer.rest {
        answer = Answer::next(rest, game)?;
        bytes.extend(answer.piece);
    }
    String::from_utf8(bytes).map_err(Refusal::unwritten)
}

fn open(table: Box<dyn Table>, seating: Seating, changed: &mut Changed) -> Result<Id, Refusal> {
    let game = Game::create(table, seating, |_, _, _| Ok(Box::new(Storage(Vec::new()))))?;
    changed.insert(game.id.to_string(), text(&game));
    Ok(game.id)
}

fn text(game: &Game) -> String {
    json!(Kept { record: game.table.record(), seating: &game.seating }).to_string()
}

fn no_such_route() -> Refusal {
    Refusal::missing("there is no such route")
}
