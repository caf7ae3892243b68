//! What can be asked of a table, whichever host carries the request.

use std::time::Duration;

use piecepack_core::text::Escaped;
use piecepack_core::{Seat, Viewer};
use piecepack_table::Table;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::answer::Answer;
use crate::game::Game;
use crate::log::Entries;
use crate::object::{self, Form, viewer};
use crate::opening;
use crate::refusal::Refusal;
use crate::seating::{Name, Player, Seating};
use crate::token::{Id, TokenHash};

const MOST_STEPS: usize = 500;

/// The query string.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Query {
    pub(crate) since: Option<usize>,
    secrets: bool,
    pub(crate) observation: bool,
    pub(crate) news: bool,
    pub(crate) private: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `step` and `action`")]
pub(crate) struct Act {
    step: usize,
    undos: Option<u32>,
    action: String,
}

/// The game as the seat was shown it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `step`")]
pub(crate) struct Shown {
    step: usize,
    undos: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` or `player`")]
pub(crate) struct Reseat {
    name: Option<Name>,
    player: Option<Player>,
}

/// What a seat can do, and be answered with the table object.
pub(crate) enum Change {
    Act(Act),
    Rest(Shown),
    Undo(Shown),
    StartClock,
    /// With the seat's number, and how long it may keep the table waiting.
    Reseat(String, Reseat, Duration),
}

pub(crate) fn read_body<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(json).map_err(|error| {
        let (cause, place) =
            (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        let cause = Escaped(cause.strip_suffix(&place).unwrap_or(&cause));
        Refusal::malformed(format_args!("bad request body{place}: {cause}"))
    })
}

impl Game {
    pub(crate) fn show(
        &mut self,
        token: Option<TokenHash>,
        query: Query,
    ) -> Result<Answer, Refusal> {
        let seat = self.viewer(token)?;
        object::write(self, seat, query, Form::Json)
    }

    pub(crate) fn change(
        &mut self,
        token: Option<TokenHash>,
        query: Query,
        change: Change,
    ) -> Result<Answer, Refusal> {
        let by: Seat = self.actor(token)?;
        match change {
            Change::Act(it) => {
                self.check_undos(it.undos).and_then(|()| self.act(by, it.step, &it.action))
            }
            Change::Rest(it) => self.check_undos(it.undos).and_then(|()| self.rest(by, it.step)),
            Change::Undo(it) => self.check_undos(it.undos).and_then(|()| self.undo(by, it.step)),
            Change::StartClock => self.start_clock(),
            Change::Reseat(seat, it, patience) => {
                self.reseat((by, self.seat_numbered(&seat)?), (it.name, it.player), patience)
            }
        }?;
        self.show(token, query)
    }

    pub(crate) fn manual(&self) -> Value {
        json!({ "introduction": self.table.introduction(), "manual": self.table.manual() })
    }

    pub(crate) fn steps(
        &mut self,
        token: Option<TokenHash>,
        query: Query,
    ) -> Result<Answer, Refusal> {
        let mut viewer = viewer(self.viewer(token)?);
        if query.secrets {
            self.check_over("secrets are shown")?;
            viewer = Viewer::Referee;
        }
        let (first, played) = (query.since.unwrap_or(0), self.table.step());
        let entries = Entries::new(viewer, first..played.min(first.saturating_add(MOST_STEPS)));
        let mut head = Vec::from("{");
        if first == 0 {
            let start =
                self.table.truncated(0).json_parts(viewer, false).map_err(Refusal::unwritten)?;
            head.extend(format!(r#""start":{},"start_aids":{},"#, start.view, start.aids).bytes());
        }
        head.extend(br#""steps":["#);
        Answer::list(self, head, entries.with_views(), "]}")
    }

    /// Answers with the id of the next game, which `open` is asked for unless there is one.
    pub(crate) fn offer_rematch(
        &mut self,
        token: Option<TokenHash>,
        open: impl FnOnce(Box<dyn Table>, Seating) -> Result<Id, Refusal>,
    ) -> Result<Value, Refusal> {
        self.actor(token)?;
        if self.table.to_act().is_some() {
            return Err(Refusal::conflict("a rematch must wait until the game is over"));
        }
        if self.rematch().is_none() {
            let table = opening::rematch(self.table.as_ref(), &self.seating)?;
            self.seating.rematch = Some(open(table, self.seating.afresh())?);
            self.store()?;
        }
        Ok(json!({ "id": self.seating.rematch }))
    }
}
