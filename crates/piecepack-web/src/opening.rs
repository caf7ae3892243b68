//! A request for a new table.

use std::num::NonZeroU16;

use piecepack_core::Seed;
use piecepack_core::options::Settings;
use piecepack_core::text::counted;
use piecepack_table::Table;
use serde::Deserialize;
use serde_json::Value;

use crate::refusal::Refusal;
use crate::seating::{FORMAT, Name, Player, SeatRecord, Seating};
use crate::token::{self, TokenHash};

/// Less than a table stays in memory by default, so that a clock runs out before its table is idle.
const MOST_CLOCK_SECONDS: u16 = 600;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `game` and `seats`")]
pub(crate) struct Opening {
    game: String,
    seats: Vec<Player>,
    rules: Option<Settings>,
    names: Option<Vec<Name>>,
    clock: Option<Value>,
    seed: Option<Value>,
}

pub(crate) struct NewTable {
    pub(crate) table: Box<dyn Table>,
    pub(crate) seating: Seating,
    /// For the opener, who is the only one ever to be told them.
    pub(crate) tokens: Vec<Option<String>>,
}

impl Opening {
    pub(crate) fn check(self) -> Result<NewTable, Refusal> {
        let game = piecepack_table::find(&self.game).map_err(Refusal::malformed)?;
        let (mut settings, count) = (self.rules.unwrap_or_default(), self.seats.len());
        let rules = game.seat(&mut settings, count).map_err(Refusal::malformed)?;
        let names = self.names.unwrap_or_else(|| vec![Name::default(); count]);
        if names.len() != count {
            return Err(Refusal::malformed(format_args!(
                "`seats` names {}, but `names` has {}",
                counted(count, "seat"),
                names.len()
            )));
        }
        let (clock, seed) = (self.clock.map(clock).transpose()?, self.seed.map(seed).transpose()?);

        let draw = |player: &Player| player.0.bot().is_none().then(token::draw_token).transpose();
        let tokens = self.seats.iter().map(draw).collect::<Result<Vec<_>, _>>()?;
        let seats =
            names.into_iter().zip(self.seats).zip(&tokens).map(|((name, player), token)| {
                SeatRecord::new(name, player, token.as_ref().map(TokenHash::of))
            });
        let (seats, seeded) = (seats.collect(), seed.is_some());
        let seating = Seating { format: FORMAT, seats, clock, seeded, rematch: None };
        Ok(NewTable {
            table: rules.start(seed.map_or_else(token::draw_seed, Ok)?),
            seating,
            tokens,
        })
    }
}

fn clock(value: Value) -> Result<NonZeroU16, Refusal> {
    let seconds = value.as_u64().and_then(|seconds| NonZeroU16::new(seconds.try_into().ok()?));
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
