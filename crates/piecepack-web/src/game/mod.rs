//! One table's game: whose decision it is, and taking a step so that it is on disk.

mod absence;
mod clock;
mod undo;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use piecepack_bots::BotSpec;
use piecepack_core::{Actor, Finite, Seat, Set, Viewer, notation};
use piecepack_table::{Judgement, SaveFile, Table};

use crate::bot_pool::Share;
use crate::folder::{self, Folder, Stored};
use crate::log::Logs;
use crate::refusal::Refusal;
use crate::seating::{EarlyPick, Opened, Rest, Seating, StandIn};
use crate::token::Id;

/// How long a game that cannot be saved is shown before its files are tried again.
const READ_ONLY_FOR: Duration = Duration::from_secs(1);

/// A game and its files, which every call keeps in step. After a fault, or once it is no longer
/// [current](Self::is_current), it must be dropped and loaded again.
#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) id: Id,
    pub(crate) table: Box<dyn Table>,
    pub(crate) seating: Seating,
    pub(crate) logs: Logs,
    /// For each seat, those of its decisions that have been judged since the game ended.
    pub(crate) judged: [Vec<Judgement>; Seat::COUNT],
    pub(crate) history: History,
    pub(crate) share: Share,
    /// Whether a request that only looked has changed the seating, which the streams must be told.
    pub(crate) has_news: bool,
    folder: Arc<Folder>,
    /// An error makes the game read-only.
    save: Result<SaveFile, Refusal>,
    saved_steps: usize,
    seating_bytes: Vec<u8>,
    loaded: Instant,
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
    pub(crate) fn create(
        folder: Arc<Folder>,
        share: Share,
        mut table: Box<dyn Table>,
        seating: Seating,
    ) -> Result<Self, Refusal> {
        let players: Vec<_> = seating.seats.iter().map(|seat| seat.player.0.clone()).collect();
        table.set_occupants(&players).map_err(Refusal::malformed)?;
        while table.deal() {}
        let id = Id::draw()?;
        let stored = folder.create(id, table, seating)?;
        let mut game = Self::new(folder, share, id, stored);
        game.settle()?;
        Ok(game)
    }

    /// If the files cannot be brought up to date, the game is loaded as it was saved, and read-only.
    pub(crate) fn load(folder: Arc<Folder>, share: Share, id: Id) -> Result<Self, Refusal> {
        let stored = folder.load(id)?;
        let mut game = Self::new(folder, share, id, stored);
        let forgot = game.seating.forget_what_is_ahead_of(game.table.as_ref());
        if !game.is_read_only() {
            let as_stored = game.table.copy();
            game.play_settled()?;
            let saved = if forgot { game.store() } else { Ok(()) };
            if let Err(refusal) = saved.and_then(|()| game.save()) {
                (game.table, game.save) = (as_stored, Err(refusal));
            }
        }
        Ok(game)
    }

    fn new(folder: Arc<Folder>, share: Share, id: Id, stored: Stored) -> Self {
        let Stored { mut table, save, seating, seating_bytes } = stored;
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
            share,
            has_news: false,
            folder,
            save,
            saved_steps: table.step(),
            seating_bytes,
            loaded: Instant::now(),
            opened,
            asked: [opened; Seat::COUNT],
            undone: None,
            was_paused: false,
            table,
        }
    }

    /// Whether both files are still as this game left them. The host may replace or remove either.
    pub(crate) fn is_current(&self) -> bool {
        let record = match &self.save {
            Ok(save) => save.is_current(),
            Err(_) => self.loaded.elapsed() < READ_ONLY_FOR,
        };
        record && self.folder.has_seating(self.id, &self.seating_bytes)
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.save.is_err()
    }

    pub(crate) fn check_writable(&self) -> Result<(), Refusal> {
        self.save.as_ref().map(drop).map_err(Refusal::clone)
    }

    /// Refuses what would give a secret away while the game goes on.
    pub(crate) fn check_over(&self, what: &str) -> Result<(), Refusal> {
        match self.table.to_act() {
            Some(_) => Err(Refusal::forbidden(format_args!("{what} only once the game is over"))),
            None => Ok(()),
        }
    }

    pub(crate) fn check_history(&self, history: History) -> Result<(), Refusal> {
        if self.history == history { Ok(()) } else { Err(folder::replaced()) }
    }

    /// It covers only the saved steps, since nobody has been shown any other.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.table.as_ref(), self.saved_steps)
    }

    pub(crate) fn starts_with(&self, start: Fingerprint) -> bool {
        Fingerprint::of(self.table.as_ref(), start.steps) == start
    }

    /// Up to `most` bytes of the record's file.
    pub(crate) fn read_record(&self, offset: u64, most: u64) -> Result<Vec<u8>, Refusal> {
        let bytes = self.folder.read_record(self.id, offset, most).map_err(Refusal::unwritten)?;
        // The file may have been replaced by an unfinished game, whose secrets must not be sent.
        let is_replaced = self.save.as_ref().is_ok_and(|save| !save.is_current());
        if is_replaced { Err(folder::replaced()) } else { Ok(bytes) }
    }

    /// The table of the rematch, unless it has been deleted since.
    pub(crate) fn rematch(&self) -> Option<Id> {
        self.seating.rematch.filter(|&id| self.folder.has(id))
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
        self.seating_bytes = self.folder.store(self.id, &self.seating)?;
        Ok(())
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
                folder::damaged(format_args!("table {}: seat {seat}'s pick is illegal", self.id))
            })?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Refusal> {
        let save = self.save.as_mut().map_err(|refusal| refusal.clone())?;
        let saved = save.update(self.table.as_ref()).and_then(|()| save.sync());
        saved.map_err(folder::record_unsaved)?;
        self.saved_steps = self.table.step();
        self.follow_decision();
        if self.wind_clock() { self.store() } else { Ok(()) }
    }
}
