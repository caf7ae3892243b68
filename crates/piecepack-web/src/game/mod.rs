//! One table's game: whose decision it is, and taking a step so that its host has it.

mod absence;
mod bots;
mod clock;
mod host;
mod undo;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use piecepack_bots::BotSpec;
use piecepack_core::{Actor, Finite, Seat, Set, Viewer, notation};
use piecepack_table::{Judgement, Table};

use crate::log::Logs;
use crate::refusal::Refusal;
use crate::seating::{EarlyPick, Opened, Rest, Seating, StandIn};
use crate::token::Id;

pub(crate) use absence::Presence;
pub(crate) use clock::now;
pub(crate) use host::Host;

/// A game and its files, which every call keeps in step. After a fault, or once it is no longer
/// [current](Host::is_current), it must be dropped and loaded again.
#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) id: Id,
    pub(crate) table: Box<dyn Table>,
    pub(crate) seating: Seating,
    pub(crate) logs: Logs,
    /// For each seat, those of its decisions that have been judged since the game ended.
    pub(crate) judged: [Vec<Judgement>; Seat::COUNT],
    pub(crate) history: History,
    /// Whether a request that only looked has changed the seating, which the streams must be told.
    pub(crate) has_news: bool,
    pub(crate) host: Box<dyn Host>,
    saved_steps: usize,
    opened: Opened,
    /// When each seat's latest decision opened. An undo goes back to that time.
    asked: [Opened; Seat::COUNT],
    /// The seat that took a choice back, and the furthest step that the game had reached.
    undone: Option<(Seat, usize)>,
    /// Whether the game was paused when it was last saved.
    was_paused: bool,
}

/// An id for a table's line of play. It changes when an undo or a restored record takes steps back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct History(u64);

/// A hash of a game's starting position and its first `steps` steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    steps: usize,
    hash: u64,
}

impl History {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Fingerprint {
    fn of(table: &dyn Table, steps: usize) -> Self {
        let mut hasher = DefaultHasher::new();
        let mut start = Vec::new();
        // Writing to memory cannot fail.
        let _ = table.truncated(0).write_view(Viewer::Referee, &mut start);
        start.hash(&mut hasher);
        (0..steps).for_each(|step| table.action(step).hash(&mut hasher));
        Self { steps, hash: hasher.finish() }
    }
}

impl Game {
    /// A new table, which `keep` gives to a host.
    pub(crate) fn create(
        mut table: Box<dyn Table>,
        seating: Seating,
        keep: impl FnOnce(Id, &dyn Table, &Seating) -> Result<Box<dyn Host>, Refusal>,
    ) -> Result<Self, Refusal> {
        let players: Vec<_> = seating.seats.iter().map(|seat| seat.player.0.clone()).collect();
        table.set_occupants(&players).map_err(Refusal::malformed)?;
        while table.deal() {}
        let id = Id::draw()?;
        let mut game = Self::new(keep(id, table.as_ref(), &seating)?, id, table, seating);
        game.settle()?;
        Ok(game)
    }

    /// If the files cannot be brought up to date, the game is loaded as it was saved, and read-only.
    pub(crate) fn load(
        host: Box<dyn Host>,
        id: Id,
        table: Box<dyn Table>,
        seating: Seating,
    ) -> Result<Self, Refusal> {
        if seating.seats.len() != table.seats().len() {
            return Err(Refusal::damaged(format_args!(
                "{id}.table has other seats than the record"
            )));
        }
        let mut game = Self::new(host, id, table, seating);
        let forgot = game.seating.forget_what_is_ahead_of(game.table.as_ref());
        if !game.is_read_only() {
            let as_stored = game.table.copy();
            game.play_settled()?;
            let saved = if forgot { game.store() } else { Ok(()) };
            if let Err(refusal) = saved.and_then(|()| game.save()) {
                game.table = as_stored;
                game.host.stop_saving(refusal);
            }
        }
        Ok(game)
    }

    fn new(host: Box<dyn Host>, id: Id, mut table: Box<dyn Table>, seating: Seating) -> Self {
        table.set_names(seating.names());
        let since = table.recorded().waiting_since();
        let opened = seating.opened.filter(|opened| opened.step == since);
        let opened = opened.unwrap_or_else(|| Opened::now(since));
        Self {
            id,
            seating,
            logs: Logs::default(),
            judged: Default::default(),
            history: History::new(),
            has_news: false,
            host,
            saved_steps: table.step(),
            opened,
            asked: [opened; Seat::COUNT],
            undone: None,
            was_paused: false,
            table,
        }
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.host.check_writable().is_err()
    }

    /// Refuses what would give a secret away while the game goes on.
    pub(crate) fn check_over(&self, what: &str) -> Result<(), Refusal> {
        match self.table.to_act() {
            Some(_) => Err(Refusal::forbidden(format_args!("{what} only once the game is over"))),
            None => Ok(()),
        }
    }

    pub(crate) fn check_history(&self, history: History) -> Result<(), Refusal> {
        if self.history == history { Ok(()) } else { Err(Refusal::replaced()) }
    }

    /// It covers only the saved steps, since nobody has been shown any other.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.table.as_ref(), self.saved_steps)
    }

    pub(crate) fn starts_with(&self, start: Fingerprint) -> bool {
        Fingerprint::of(self.table.as_ref(), start.steps) == start
    }

    /// The table of the rematch, unless it has been deleted since.
    pub(crate) fn rematch(&self) -> Option<Id> {
        self.seating.rematch.filter(|&id| self.host.has(id))
    }

    pub(crate) fn seat_numbered(&self, number: &str) -> Result<Seat, Refusal> {
        let seat = number.parse().ok().filter(|&seat| self.table.seats().contains(seat));
        seat.ok_or_else(|| Refusal::missing("there is no such seat at this table"))
    }

    /// The seats that have yet to choose.
    pub(crate) fn waiting_for(&self) -> Set<Seat> {
        self.table.waiting_for().iter().filter(|&seat| self.settled(seat).is_none()).collect()
    }

    /// What the seat will play at its step, if it has picked early or has no choice.
    pub(crate) fn settled(&self, seat: Seat) -> Option<String> {
        let forced = || <[String; 1]>::try_from(self.choices(seat)).ok().map(|[forced]| forced);
        self.early(seat).map(|early| early.action.clone()).or_else(forced)
    }

    /// The seat's secret pick, while it waits for its place.
    fn early(&self, seat: Seat) -> Option<&EarlyPick> {
        self.seating.seat(seat).early.as_ref().filter(|early| early.step >= self.table.step())
    }

    /// The step of the last choice that the seat's own person made.
    pub(crate) fn last_choice(&self, seat: Seat) -> Option<usize> {
        let away_since = self.seating.seat(seat).away_since();
        self.table.recorded().last_choice_of(seat, away_since.unwrap_or(self.table.step()))
    }

    /// The seat's legal actions, even ahead of its step.
    pub(crate) fn choices(&self, seat: Seat) -> Vec<String> {
        if self.table.to_act() == Some(seat.into()) {
            return self.table.legal(seat);
        }
        self.table.ahead(seat).map_or_else(Vec::new, |table| table.legal(seat))
    }

    /// Whether others must not see the seat's screen.
    pub(crate) fn is_private(&self, seat: Seat) -> bool {
        // Even the last seat's pick is a secret, if it comes before the others'.
        let is_early = self.table.to_act() != Some(seat.into()) && self.choices(seat).len() > 1;
        is_early || self.table.is_private(seat)
    }

    pub(crate) fn is_placing(&self, seat: Seat) -> bool {
        self.table.prompt(seat).is_some_and(|prompt| prompt.placing)
    }

    /// The bot that has the seat, or to which it has left this run of placings.
    pub(crate) fn bot(&self, seat: Seat) -> Option<BotSpec> {
        let seat_record = self.seating.seat(seat);
        let lasts = |rest: &&Rest| {
            let played = (rest.step..self.table.step()).filter_map(|step| self.table.action(step));
            let mut run = played.chain(self.table.legal(seat).into_iter().take(1));
            run.all(|action| notation::verb(&action) == rest.verb) && self.is_placing(seat)
        };
        let stand_in = || seat_record.rest.as_ref().filter(lasts).map(|_| BotSpec::default());
        seat_record.player.0.bot().cloned().or_else(stand_in)
    }

    /// Refuses unless the seat still has the decision that it was shown at `step`.
    pub(crate) fn check_decision(&self, seat: Seat, step: usize) -> Result<(), Refusal> {
        let now = self.table.step();
        Err(Refusal::conflict(if self.table.to_act().is_none() {
            "the game is over".to_owned()
        } else if step > now {
            format!("there is no step {step} yet; the game is at step {now}")
        } else if step < self.opened.step {
            format!("the decision of step {step} has passed; the game is at step {now}")
        } else if !self.waiting_for().contains(seat) {
            format!("seat {seat} has no decision to make now")
        } else {
            return Ok(());
        }))
    }

    /// Plays a person's action.
    pub(crate) fn act(&mut self, seat: Seat, step: usize, action: &str) -> Result<(), Refusal> {
        self.check_decision(seat, step)?;
        if self.bot(seat).is_some() {
            return Err(Refusal::conflict(format_args!("a bot is deciding for seat {seat}")));
        }
        self.play(seat, action, None)
    }

    /// Plays for a seat that is waited for, or keeps the action until its place comes.
    pub(crate) fn play(
        &mut self,
        seat: Seat,
        action: &str,
        by: Option<StandIn>,
    ) -> Result<(), Refusal> {
        let is_early = self.table.to_act() != Some(seat.into());
        let mut trial = is_early.then(|| self.table.ahead(seat)).flatten();
        let table = trial.as_mut().unwrap_or(&mut self.table);
        let step = table.step();
        table.play(seat, action).map_err(Refusal::illegal)?;
        let seat_record = self.seating.seat_mut(seat);
        let has_changed_hands = seat_record.note_chooser(step, by);
        if let Some(trial) = trial {
            seat_record.early = trial.action(step).map(|action| EarlyPick { step, action });
            return self.store();
        }
        self.settle()?;
        if has_changed_hands { self.store() } else { Ok(()) }
    }

    /// Leaves the rest of this run of placings to a bot.
    pub(crate) fn rest(&mut self, seat: Seat, step: usize) -> Result<(), Refusal> {
        self.check_decision(seat, step)?;
        let first = self.table.legal(seat).into_iter().next().filter(|_| self.is_placing(seat));
        let first = first.ok_or_else(|| Refusal::illegal("this is not a run of placings"))?;
        let rest = Rest { step, verb: notation::verb(&first).to_owned() };
        self.seating.seat_mut(seat).rest = Some(rest);
        self.store()
    }

    /// Saves the seating.
    pub(crate) fn store(&mut self) -> Result<(), Refusal> {
        self.wind_clock();
        self.host.save_seating(&self.seating)
    }

    fn settle(&mut self) -> Result<(), Refusal> {
        self.play_settled()?;
        self.save()
    }

    /// Plays every step that needs no decision.
    fn play_settled(&mut self) -> Result<(), Refusal> {
        loop {
            while self.table.deal() {}
            let Some(Actor::Seat(seat)) = self.table.to_act() else { break };
            let Some(action) = self.settled(seat) else { break };
            self.table.play(seat, &action).map_err(|_| {
                Refusal::damaged(format_args!("table {}: seat {seat}'s pick is illegal", self.id))
            })?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Refusal> {
        self.host.save_record(self.table.as_ref())?;
        self.saved_steps = self.table.step();
        self.follow_decision();
        if self.wind_clock() { self.store() } else { Ok(()) }
    }
}
