//! A request for a new table.

use std::io::Read;
use std::num::NonZeroU32;

use piecepack_core::Seed;
use piecepack_core::options::Settings;
use piecepack_core::text::counted;
use piecepack_table::{Catalogue, Occupant, Table};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::answer::NAME_COMMENT;
use crate::refusal::Refusal;
use crate::seating::{Name, Player, SeatRecord, Seating};
use crate::token::{self, Id, TokenHash};

const MOST_CLOCK_SECONDS: u32 = 14 * 24 * 60 * 60;
/// A table keeps its position in memory, and in the file that every request reads.
const MOST_POSITION_BYTES: usize = 16 << 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `game` and `seats`, or with `record`")]
pub(crate) struct Opening {
    game: Option<String>,
    seats: Option<Vec<Player>>,
    rules: Option<Settings>,
    record: Option<String>,
    names: Option<Vec<Name>>,
    clock: Option<Value>,
    seed: Option<Value>,
}

pub(crate) struct NewTable {
    table: Box<dyn Table>,
    seating: Seating,
    /// Only the opener is ever sent these.
    tokens: Vec<Option<String>>,
}

/// A record that the form for a new table is to follow.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `record`")]
pub(crate) struct Pasted {
    record: String,
}

impl NewTable {
    /// Gives it to a host, and answers the opener.
    pub(crate) fn open(
        self,
        keep: impl FnOnce(Box<dyn Table>, Seating) -> Result<Id, Refusal>,
    ) -> Result<Value, Refusal> {
        let seats: Vec<Value> = self.tokens.iter().map(|token| json!({ "token": token })).collect();
        Ok(json!({ "id": keep(self.table, self.seating)?, "seats": seats }))
    }
}

impl Pasted {
    /// Its game, who sat at it, and who is to act.
    pub(crate) fn describe(&self, games: &Catalogue) -> Result<Value, Refusal> {
        let table = read(games, &self.record, Seed::new(0))?;
        // A seat that names no level is still a bot's, so that no person is given its secrets.
        let level = |spec: &String| match spec.parse::<Occupant>() {
            Ok(who) => who.bot().map_or(Some("human"), |bot| bot.level()),
            Err(_) => None,
        };
        let players = table.occupants().map(|all| all.iter().map(level).collect::<Vec<_>>());
        Ok(json!({
            "game": table.game().name(),
            "names": names_in(&self.record, table.seats().len()),
            "players": players,
            "to_act": table.to_act(),
        }))
    }
}

/// A game, and who plays each of its seats.
type Seated = (Box<dyn Table>, Vec<Player>);

impl Opening {
    /// It may replay a record, so it is not for a thread that answers requests.
    pub(crate) fn check(mut self, games: &Catalogue) -> Result<NewTable, Refusal> {
        let clock = self.clock.take().map(clock).transpose()?;
        let seed = self.seed.take().map(seed).transpose()?;
        let (names, seeded) = (self.names.take(), seed.is_some() || self.record.is_some());
        let record = self.record.take();
        let (table, players) = match &record {
            Some(record) => self.resume(games, record, seed)?,
            None => self.start(games, seed)?,
        };
        let names = names.unwrap_or_else(|| names_in(&record.unwrap_or_default(), players.len()));
        if names.len() != players.len() {
            return Err(Refusal::malformed(format_args!(
                "`seats` names {}, but `names` has {}",
                counted(players.len(), "seat"),
                names.len()
            )));
        }
        let position = table.recorded().given_position();
        if position.as_ref().is_some_and(|text| text.len() > MOST_POSITION_BYTES) {
            return Err(Refusal::malformed(format_args!(
                "`record`: its rules and position may have at most {} KiB",
                MOST_POSITION_BYTES >> 10
            )));
        }

        let draw = |player: &Player| player.0.bot().is_none().then(token::draw_token).transpose();
        let tokens = players.iter().map(draw).collect::<Result<Vec<_>, _>>()?;
        let seats = names.into_iter().zip(players).zip(&tokens).map(|((name, player), token)| {
            SeatRecord::new(name, player, token.as_ref().map(TokenHash::of))
        });
        let seating = Seating::new(seats.collect(), clock, seeded, position);
        Ok(NewTable { table, seating, tokens })
    }

    fn start(self, games: &Catalogue, seed: Option<Seed>) -> Result<Seated, Refusal> {
        let missing = |key| Refusal::malformed(format_args!("missing field `{key}`, or `record`"));
        let game = self.game.ok_or_else(|| missing("game"))?;
        let players = self.seats.ok_or_else(|| missing("seats"))?;
        let game = games.find(&game).map_err(Refusal::malformed)?;
        let rules = game.rules(self.rules.unwrap_or_default().set_seats(players.len()));
        let rules = rules.map_err(Refusal::malformed)?;
        Ok((rules.start(seed.map_or_else(token::draw_seed, Ok)?), players))
    }

    /// Whatever is given beside the record must agree with it, but for who plays.
    fn resume(
        self,
        games: &Catalogue,
        record: &str,
        seed: Option<Seed>,
    ) -> Result<Seated, Refusal> {
        if self.rules.is_some() {
            return Err(Refusal::malformed("a record has its own rules, so leave `rules` out"));
        }
        let table = read(games, record, seed.map_or_else(token::draw_seed, Ok)?)?;
        if seed.is_some_and(|seed| seed != table.seed()) {
            return Err(Refusal::malformed("the record has its own seed, so leave `seed` out"));
        }
        let own = table.game().name();
        let game = self.game.as_deref().map(|name| games.find(name)).transpose();
        if let Some(game) = game.map_err(Refusal::malformed)?.filter(|game| game.name() != own) {
            let error = format!("`game` is {}, but the record is of {own}", game.name());
            return Err(Refusal::malformed(error));
        }
        let players = self.seats.map_or_else(|| players_in(table.as_ref()), Ok)?;
        if players.len() != table.seats().len() {
            return Err(Refusal::malformed(format_args!(
                "`seats` names {}, but the record has {}",
                counted(players.len(), "seat"),
                table.seats().len()
            )));
        }
        Ok((table, players))
    }
}

/// The game that follows a finished one, from the same position if that had one.
pub(crate) fn rematch(table: &dyn Table, seating: &Seating) -> Result<Box<dyn Table>, Refusal> {
    let seed = token::draw_seed()?;
    let Some(position) = &seating.position else { return Ok(table.rules().start(seed)) };
    // The cause could quote a secret.
    read(&Catalogue::of(table.game()), position, seed)
        .map_err(|_| Refusal::damaged("a table's `position` cannot be read"))
}

/// Comments are dropped: they would cost memory, and end up in a file that others download.
fn read(games: &Catalogue, record: &str, fresh: Seed) -> Result<Box<dyn Table>, Refusal> {
    // A request comes whole, so a last line with no ending is not one that a crash cut short.
    let opened = games.read(record.as_bytes().chain(&b"\n"[..]), fresh);
    let opened = opened.map_err(|error| Refusal::malformed(format_args!("`record`: {error}")))?;
    Ok(opened.table.recorded().without_comments().into_table(fresh))
}

/// The names in the comments of a record that was downloaded. A seat with no good one has none.
fn names_in(record: &str, seats: usize) -> Vec<Name> {
    let name = |seat: usize| {
        let start = format!("{NAME_COMMENT}{seat}:");
        let mut lines = record.trim_start_matches('\u{feff}').lines();
        lines.find_map(|line| line.trim_start().strip_prefix(&start)?.to_owned().try_into().ok())
    };
    (1..=seats).map(|seat| name(seat).unwrap_or_default()).collect()
}

/// The record's own seats, held to the same limits as a request's.
fn players_in(table: &dyn Table) -> Result<Vec<Player>, Refusal> {
    let specs = table.occupants();
    let specs =
        specs.ok_or_else(|| Refusal::malformed("the record has no seats, so give `seats`"))?;
    let players: Result<_, _> = specs.iter().cloned().map(Player::try_from).collect();
    players.map_err(|error| {
        Refusal::malformed(format_args!("the record's seats will not do, so give `seats`: {error}"))
    })
}

fn clock(value: Value) -> Result<NonZeroU32, Refusal> {
    let seconds = value.as_u64().and_then(|seconds| NonZeroU32::new(seconds.try_into().ok()?));
    seconds.filter(|seconds| seconds.get() <= MOST_CLOCK_SECONDS).ok_or_else(|| {
        let range = format!("1 to {MOST_CLOCK_SECONDS}");
        Refusal::malformed(format_args!("`clock` must be a whole number of seconds from {range}"))
    })
}

/// A string is taken too, since JavaScript's numbers stop at 2^53.
fn seed(value: Value) -> Result<Seed, Refusal> {
    let digits = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    digits.parse().map_err(|error| Refusal::malformed(format_args!("`seed`: {error}")))
}
