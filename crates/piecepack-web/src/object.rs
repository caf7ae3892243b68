//! The table as one seat or a spectator is sent it.

use std::num::NonZeroU32;
use std::time::UNIX_EPOCH;

use piecepack_bots::Arrays;
use piecepack_core::{Actor, Seat, Set, Viewer};
use piecepack_table::News;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::answer::Answer;
use crate::game::Game;
use crate::log::Entries;
use crate::refusal::Refusal;
use crate::requests::Query;
use crate::seating::{Player, Spell};
use crate::token::Id;

/// How the object is sent.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Form {
    Json,
    Event,
}

/// The table object without its log, which may be long and is written in pieces.
#[derive(Serialize)]
struct Object<'a> {
    id: Id,
    seat: Option<Seat>,
    game: &'static str,
    rules: Box<RawValue>,
    step: usize,
    to_act: Option<Actor>,
    view: Box<RawValue>,
    aids: Box<RawValue>,
    #[serde(flatten)]
    ending: Option<Ending>,
    legal: Vec<String>,
    #[serde(flatten)]
    arrays: Option<Arrays>,
    seats: Vec<SeatHolder<'a>>,
    waiting_for: Set<Seat>,
    paused_for: Set<Seat>,
    early: Option<String>,
    placing: bool,
    last_choice: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    news: Option<Vec<News>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    private: Option<bool>,
    can_undo: bool,
    undos: u32,
    clock: Option<NonZeroU32>,
    deadline: Option<u64>,
    seeded: bool,
    rematch: Option<Id>,
    since: usize,
}

#[derive(Serialize)]
struct Ending {
    winners: Set<Seat>,
    scores: Vec<i32>,
}

#[derive(Serialize)]
struct SeatHolder<'a> {
    name: String,
    player: &'a Player,
    level: Option<&'static str>,
    human: bool,
    awaited: bool,
    timed_out: bool,
    stand_ins: &'a [Spell],
}

/// The news sums up no more steps than this.
const MOST_NEWS_STEPS: usize = 400;

pub(crate) fn viewer(seat: Option<Seat>) -> Viewer {
    seat.map_or(Viewer::Table, Viewer::Seat)
}

/// The object as one line of JSON, with the first `since` steps left out of its log.
pub(crate) fn write(
    game: &mut Game,
    seat: Option<Seat>,
    wanted: Query,
    form: Form,
) -> Result<Answer, Refusal> {
    let steps = game.table.step();
    let since = wanted.since.unwrap_or(0).min(steps);
    let (opening, ending) = match form {
        Form::Json => ("", "]}"),
        Form::Event => ("data: ", "]}\n\n"),
    };
    let mut opening = Vec::from(opening);
    let object = Object::new(game, seat, since, wanted)?;
    serde_json::to_writer(&mut opening, &object).map_err(Refusal::unwritten)?;
    // The log goes where the object's closing brace was.
    opening.pop();
    opening.extend(br#","log":["#);
    Answer::list(game, opening, Entries::new(viewer(seat), since..steps), ending)
}

impl<'a> Object<'a> {
    fn new(
        game: &'a Game,
        seat: Option<Seat>,
        since: usize,
        wanted: Query,
    ) -> Result<Self, Refusal> {
        let waiting_for = game.waiting_for();
        let chooser = seat.filter(|&seat| waiting_for.contains(seat) && game.bot(seat).is_none());
        let holders = game.seating.seats.iter().zip(game.seating.names());
        let holders = holders.map(|(seat, name)| SeatHolder {
            name,
            player: &seat.player,
            level: seat.player.0.bot().and_then(|bot| bot.level()),
            human: seat.token_sha256.is_some(),
            awaited: seat.awaited,
            timed_out: seat.timed_out,
            stand_ins: &seat.stand_ins,
        });
        let deadline = game.deadline().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let table = &game.table;
        let parts =
            table.json_parts(viewer(seat), chooser.is_some()).map_err(Refusal::unwritten)?;
        let ending = table.outcome().map(|outcome| Ending {
            winners: outcome.winners(),
            scores: outcome.scores().to_vec(),
        });
        let last_choice = seat.and_then(|seat| game.last_choice(seat));
        let news_since = table.step().saturating_sub(MOST_NEWS_STEPS).max(last_choice.unwrap_or(0));
        Ok(Self {
            id: game.id,
            seat,
            game: table.game().name(),
            rules: parts.rules,
            step: table.step(),
            to_act: table.to_act(),
            view: parts.view,
            aids: parts.aids,
            ending,
            legal: chooser.map_or_else(Vec::new, |seat| game.choices(seat)),
            arrays: wanted
                .observation
                .then(|| table.arrays(viewer(seat), chooser.is_some()))
                .flatten(),
            seats: holders.collect(),
            waiting_for,
            paused_for: game.paused_for(),
            early: seat.and_then(|seat| game.settled(seat)),
            placing: chooser.is_some_and(|seat| game.is_placing(seat)),
            last_choice,
            news: wanted.news.then(|| table.news(viewer(seat), news_since)),
            private: wanted.private.then(|| seat.is_some_and(|seat| game.is_private(seat))),
            can_undo: seat.is_some_and(|seat| game.can_undo(seat)),
            undos: game.seating.undos,
            clock: game.seating.clock,
            deadline: deadline.map(|since_1970| since_1970.as_secs()),
            seeded: game.seating.seeded,
            rematch: game.rematch(),
            since,
        })
    }
}
