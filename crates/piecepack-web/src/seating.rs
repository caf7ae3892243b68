//! Who sits at a table: all that the server keeps beside the record.

use std::num::NonZeroU16;
use std::time::Duration;

use piecepack_bots::Budget;
use piecepack_core::text::{self, Quoted};
use piecepack_core::{Finite, Seat};
use piecepack_table::{Occupant, Table};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::token::{Id, TokenHash};

/// The file's newest format. It is used only for a table with a position; others are in format 1.
pub(crate) const FORMAT: u32 = 2;

const MOST_NAME_LETTERS: usize = 24;
const MOST_ITERATIONS: u32 = 20_000;
const MOST_THOUGHT: Duration = Duration::from_secs(2);

/// The file `ID.table`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Seating {
    format: u32,
    pub(crate) seats: Vec<SeatRecord>,
    /// Seconds for each decision.
    pub(crate) clock: Option<NonZeroU16>,
    /// Whether the opener chose the seed, the record or the position.
    pub(crate) seeded: bool,
    /// Where a rematch starts: the opener's position, as a record with no seed and no steps. The
    /// table's own record will not do, since it spells out the secrets that were dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) position: Option<String>,
    pub(crate) rematch: Option<Id>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SeatRecord {
    pub(crate) name: Name,
    pub(crate) player: Player,
    /// A seat that was opened for a bot has none.
    pub(crate) token_sha256: Option<TokenHash>,
    /// The last secret pick that was sent ahead of its step. It is ignored once that step is played.
    pub(crate) early: Option<EarlyPick>,
    /// The last run of placings that the seat left to a bot.
    pub(crate) rest: Option<Rest>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct EarlyPick {
    /// The index that the step will have.
    pub(crate) step: usize,
    pub(crate) action: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Rest {
    /// The first step of the run. The run lasts while every step since has had `verb`.
    pub(crate) step: usize,
    pub(crate) verb: String,
}

/// One short line of printable text, which may be empty.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Name(pub(crate) String);

/// A person, or a bot that starts no program and thinks within the server's limits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Player(pub(crate) Occupant);

impl Seating {
    pub(crate) fn new(
        seats: Vec<SeatRecord>,
        clock: Option<NonZeroU16>,
        seeded: bool,
        position: Option<String>,
    ) -> Self {
        let format = if position.is_some() { FORMAT } else { 1 };
        Self { format, seats, clock, seeded, position, rematch: None }
    }

    pub(crate) fn seat(&self, seat: Seat) -> &SeatRecord {
        &self.seats[seat.index()]
    }

    pub(crate) fn seat_mut(&mut self, seat: Seat) -> &mut SeatRecord {
        &mut self.seats[seat.index()]
    }

    pub(crate) fn seat_of(&self, token: TokenHash) -> Result<Seat, Refusal> {
        let index = self.seats.iter().position(|seat| seat.token_sha256 == Some(token));
        let seat = index.and_then(Seat::from_index);
        seat.ok_or_else(|| Refusal::unauthorized("this token belongs to no seat at this table"))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.seats.iter().map(|seat| seat.name.0.clone()).collect()
    }

    /// Drops each pick and run of placings that belongs to a later decision than the table's, as
    /// after an older record has been restored. It answers whether there were any.
    pub(crate) fn forget_what_is_ahead_of(&mut self, table: &dyn Table) -> bool {
        let (now, mut forgot) = (table.step(), false);
        for (seat, seat_record) in table.seats().iter().zip(&mut self.seats) {
            let place = || table.ahead(seat).map(|ahead| ahead.step());
            let early = seat_record.early.take_if(|it| it.step >= now && Some(it.step) != place());
            let rest = seat_record.rest.take_if(|rest| rest.step > now);
            forgot |= early.is_some() || rest.is_some();
        }
        forgot
    }

    /// The same people and bots for a new game, each person in their own seat again.
    pub(crate) fn afresh(&self) -> Self {
        let renew = |old: &SeatRecord| {
            let person = old.token_sha256.map(|_| Player(Occupant::Human));
            SeatRecord::new(
                old.name.clone(),
                person.unwrap_or(old.player.clone()),
                old.token_sha256,
            )
        };
        let seats = self.seats.iter().map(renew).collect();
        Self::new(seats, self.clock, self.position.is_some(), self.position.clone())
    }
}

impl SeatRecord {
    pub(crate) fn new(name: Name, player: Player, token_sha256: Option<TokenHash>) -> Self {
        Self { name, player, token_sha256, early: None, rest: None }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let name = name.trim();
        if name.chars().count() > MOST_NAME_LETTERS || name.contains(text::is_unprintable) {
            let most = format!("one line of at most {MOST_NAME_LETTERS} printable characters");
            return Err(format!("a name is {most}, which {} is not", Quoted(name)));
        }
        Ok(Self(name.to_owned()))
    }
}

impl TryFrom<String> for Player {
    type Error = String;

    fn try_from(spec: String) -> Result<Self, String> {
        let occupant = spec.parse::<Occupant>().map_err(|error| error.to_string())?;
        let thinks_too_long = match occupant.bot().and_then(|bot| bot.budget()) {
            Some(Budget::Iterations(iterations)) => iterations > MOST_ITERATIONS,
            Some(Budget::Time(time)) => time > MOST_THOUGHT,
            _ => false,
        };
        if thinks_too_long {
            return Err(format!(
                "{}: a server allows at most `iterations={MOST_ITERATIONS}` or `ms={}`",
                Quoted(&spec),
                MOST_THOUGHT.as_millis()
            ));
        }
        Ok(Self(occupant))
    }
}

impl From<Player> for String {
    fn from(player: Player) -> Self {
        player.0.to_string()
    }
}
