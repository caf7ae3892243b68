//! The table as one seat or a spectator is sent it.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroU16;

use piecepack_core::{Finite, Seat, Set, Viewer};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::game::Game;
use crate::refusal::Refusal;
use crate::seating::{Name, Player};
use crate::token::Id;

/// Past this, the rest of a log is told afresh for each answer.
const MOST_KEPT_BYTES: usize = 1 << 20;

/// Each viewer's log as it was last sent, since telling a whole game at every step is slow.
#[derive(Debug, Default)]
pub(crate) struct Logs([Log; Seat::COUNT + 1]);

#[derive(Debug, Default)]
struct Log {
    steps: usize,
    /// JSON entries, with commas between.
    entries: String,
}

#[derive(Serialize)]
struct Object<'a> {
    id: Id,
    seat: Option<Seat>,
    #[serde(flatten)]
    observation: BTreeMap<&'a str, &'a RawValue>,
    legal: Vec<String>,
    seats: Vec<Sitter<'a>>,
    waiting_for: Set<Seat>,
    early: Option<String>,
    placing: bool,
    clock: Option<NonZeroU16>,
    seeded: bool,
    rematch: Option<Id>,
    since: usize,
}

#[derive(Serialize)]
struct Sitter<'a> {
    name: &'a Name,
    player: &'a Player,
    level: Option<&'static str>,
    human: bool,
}

pub(crate) fn viewer(seat: Option<Seat>) -> Viewer {
    seat.map_or(Viewer::Table, Viewer::Seat)
}

impl Game {
    /// The object as one line of JSON, with the first `since` steps left out of its log.
    pub(crate) fn object(&mut self, seat: Option<Seat>, since: usize) -> Result<String, Refusal> {
        self.write(seat, since.min(self.table.step())).map_err(unwritten)
    }

    fn write(&mut self, seat: Option<Seat>, since: usize) -> io::Result<String> {
        let slot = seat.map_or(Seat::COUNT, Seat::index);
        let told = if since == 0 { self.logs.0[slot].steps } else { since };
        let mut json = Vec::new();
        self.table.write_json(viewer(seat), told, &mut json)?;
        let mut observation: BTreeMap<&str, &RawValue> = serde_json::from_slice(&json)?;
        observation.remove("legal");
        let list = observation.remove("log").map_or("[]", RawValue::get);
        let news = &list[1..list.len() - 1];

        let head = serde_json::to_string(&self.head(seat, since, observation))?;
        let log = &mut self.logs.0[slot];
        let kept = if since == 0 { log.entries.as_str() } else { "" };
        let comma = if kept.is_empty() || news.is_empty() { "" } else { "," };
        let object = [&head[..head.len() - 1], r#","log":["#, kept, comma, news, "]}"].concat();
        if since == 0 && kept.len() + news.len() < MOST_KEPT_BYTES {
            log.entries.extend([comma, news]);
            log.steps = self.table.step();
        }
        Ok(object)
    }

    fn head<'a>(
        &'a self,
        seat: Option<Seat>,
        since: usize,
        observation: BTreeMap<&'a str, &'a RawValue>,
    ) -> Object<'a> {
        let waiting_for = self.waiting_for();
        let chooser = seat.filter(|&seat| waiting_for.contains(seat) && self.bot(seat).is_none());
        let sitters = self.seating.seats.iter().map(|chair| Sitter {
            name: &chair.name,
            player: &chair.player,
            level: chair.player.0.bot().and_then(|bot| bot.level()),
            human: chair.token_sha256.is_some(),
        });
        Object {
            id: self.id,
            seat,
            observation,
            legal: chooser.map_or_else(Vec::new, |seat| self.choices(seat)),
            seats: sitters.collect(),
            waiting_for,
            early: seat.and_then(|seat| self.settled(seat)),
            placing: chooser.is_some_and(|seat| self.is_placing(seat)),
            clock: self.seating.clock,
            seeded: self.seating.seeded,
            rematch: self.seating.rematch,
            since,
        }
    }
}

pub(crate) fn unwritten(cause: io::Error) -> Refusal {
    Refusal::fault("the answer cannot be written", cause)
}
