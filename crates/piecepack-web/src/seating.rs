//! Who sits at a table: all that a host keeps beside the record.

use std::num::NonZeroU32;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use piecepack_bots::Budget;
use piecepack_core::text::{self, Quoted};
use piecepack_core::{Finite, Seat};
use piecepack_table::{Occupant, Table};
use serde::{Deserialize, Serialize};

use crate::game::now;
use crate::refusal::Refusal;
use crate::token::{Id, TokenHash};

/// The file's newest format, for a table with a position or a long clock. Others are in format 1.
const FORMAT: u32 = 2;
const LONGEST_CLOCK_OF_FORMAT_1: u32 = 600;

const MOST_NAME_LETTERS: usize = 24;
/// Older changes of hands are forgotten, so that the file stays small.
const MOST_SPELLS: usize = 64;
const MOST_ITERATIONS: u32 = 20_000;
const MOST_THOUGHT: Duration = Duration::from_secs(2);

/// The file `ID.table`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Seating {
    format: u32,
    pub(crate) seats: Vec<SeatRecord>,
    /// Seconds for each decision.
    pub(crate) clock: Option<NonZeroU32>,
    /// The decision that the clock is timing, if it is running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) opened: Option<Opened>,
    /// How many choices have been taken back.
    #[serde(default)]
    pub(crate) undos: u32,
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
    /// Whether this person has yet to come, so that their time has not started.
    #[serde(default)]
    pub(crate) awaited: bool,
    /// Whether this person has done nothing since they let the clock run out.
    #[serde(default)]
    pub(crate) timed_out: bool,
    /// Whether it was this person who chose `player`, and not a rival.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) agreed: bool,
    /// Who has made a person's choices, in order.
    #[serde(default)]
    pub(crate) stand_ins: Vec<Spell>,
}

/// The step at which a decision opened, and when.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opened {
    pub(crate) step: usize,
    unix_milliseconds: u64,
}

/// From `step` on, a seat's choices were a stand-in's, or else its person's again.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Spell {
    step: usize,
    by: Option<StandIn>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StandIn {
    Bot,
    Clock,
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
        mut seats: Vec<SeatRecord>,
        clock: Option<NonZeroU32>,
        seeded: bool,
        position: Option<String>,
    ) -> Self {
        let is_long = clock.is_some_and(|clock| clock.get() > LONGEST_CLOCK_OF_FORMAT_1);
        let format = if position.is_some() || is_long { FORMAT } else { 1 };
        for seat in &mut seats {
            seat.awaited = seat.token_sha256.is_some();
        }
        Self { format, seats, clock, opened: None, undos: 0, seeded, position, rematch: None }
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        // Only the place is told, since the text there could be a secret pick.
        let misread = |error: serde_json::Error| format!("line {} cannot be read", error.line());
        match serde_json::from_slice(bytes).map_err(misread)? {
            Version { format: ..=FORMAT } => serde_json::from_slice(bytes).map_err(misread),
            Version { format } => {
                Err(format!("it has format {format}, which needs a newer release"))
            }
        }
    }

    /// When the clock runs out, if it is running and the host stays up.
    pub(crate) fn deadline(
        &self,
        skip_downtime: impl Fn(SystemTime) -> SystemTime,
    ) -> Option<SystemTime> {
        let allowed = Duration::from_secs(self.clock?.get().into());
        skip_downtime(self.opened?.at()).checked_add(allowed)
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

    /// The seats' names. One that could be taken for another seat's gets its seat's number.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.seats.iter().map(|seat| seat.name.0.clone()).collect();
        loop {
            let unclear: Vec<_> = (0..names.len()).filter(|&own| is_unclear(&names, own)).collect();
            if unclear.is_empty() {
                return names;
            }
            unclear.into_iter().for_each(|own| names[own] += &format!(" ({})", own + 1));
        }
    }

    /// Drops each pick and run of placings that belongs to a later decision than the table's, as
    /// after an older record has been restored. It answers whether there were any.
    pub(crate) fn forget_what_is_ahead_of(&mut self, table: &dyn Table) -> bool {
        let (now, mut forgot) = (table.step(), false);
        for (seat, seat_record) in table.seats().iter().zip(&mut self.seats) {
            let place = || table.ahead(seat).map(|ahead| ahead.step());
            let early = seat_record.early.take_if(|it| it.step >= now && Some(it.step) != place());
            let rest = seat_record.rest.take_if(|rest| rest.step > now);
            seat_record.stand_ins.retain(|spell| spell.step < now + Seat::COUNT);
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
        Self {
            name,
            player,
            token_sha256,
            early: None,
            rest: None,
            awaited: false,
            timed_out: false,
            agreed: false,
            stand_ins: Vec::new(),
        }
    }

    /// Notes who makes a person's choice at `step`, and answers whether that changed anything.
    pub(crate) fn note_chooser(&mut self, step: usize, by: Option<StandIn>) -> bool {
        if self.token_sha256.is_none() {
            return false;
        }
        let before = (self.stand_ins.len(), self.timed_out);
        self.timed_out |= by == Some(StandIn::Clock);
        self.stand_ins.retain(|spell| spell.step < step);
        if self.stand_ins.last().and_then(|spell| spell.by) == by {
            return before != (self.stand_ins.len(), self.timed_out);
        }
        if self.stand_ins.len() >= MOST_SPELLS {
            self.stand_ins.remove(0);
        }
        self.stand_ins.push(Spell { step, by });
        true
    }

    /// Whether the clock made the seat's last choice.
    pub(crate) fn was_late(&self) -> bool {
        self.stand_ins.last().is_some_and(|spell| spell.by == Some(StandIn::Clock))
    }

    /// The step since which only stand-ins have chosen for the seat.
    pub(crate) fn away_since(&self) -> Option<usize> {
        let spells = self.stand_ins.iter().rev().take_while(|spell| spell.by.is_some());
        spells.last().map(|spell| spell.step)
    }
}

impl Opened {
    pub(crate) fn now(step: usize) -> Self {
        Self { step, unix_milliseconds: milliseconds(now()) }
    }

    pub(crate) fn at(self) -> SystemTime {
        UNIX_EPOCH.checked_add(Duration::from_millis(self.unix_milliseconds)).unwrap_or(UNIX_EPOCH)
    }
}

pub(crate) fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

/// Whether a name reads as "you", or as what another seat is called.
fn is_unclear(names: &[String], own: usize) -> bool {
    let name = names[own].to_lowercase();
    let calls = |other: usize| match names[other].to_lowercase() {
        none if none.is_empty() => {
            ["seat", "bot"].iter().any(|noun| name == format!("{noun} {}", other + 1))
        }
        theirs => name == theirs,
    };
    name == "you" || (0..names.len()).any(|other| other != own && calls(other))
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
