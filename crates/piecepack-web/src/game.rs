//! One table's game: whose decision it is, and taking a step so that it is on disk.

use std::sync::Arc;
use std::time::{Duration, Instant};

use piecepack_bots::BotSpec;
use piecepack_core::{Actor, Seat, Set, notation};
use piecepack_table::{Occupant, SaveFile, Table};

use crate::folder::{self, Folder};
use crate::object::Logs;
use crate::refusal::Refusal;
use crate::seating::{Early, Name, Player, Rest, Seating};
use crate::token::Id;

/// A game that agrees with its files after every call that is not refused with a fault. After a
/// fault it must be dropped, and loaded again.
#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) id: Id,
    pub(crate) table: Box<dyn Table>,
    pub(crate) seating: Seating,
    pub(crate) logs: Logs,
    folder: Arc<Folder>,
    save: SaveFile,
    /// The step at which the present decision opened, and when.
    opened: (usize, Instant),
}

impl Game {
    pub(crate) fn create(
        folder: Arc<Folder>,
        mut table: Box<dyn Table>,
        seating: Seating,
    ) -> Result<Self, Refusal> {
        let players: Vec<_> = seating.seats.iter().map(|chair| chair.player.0.clone()).collect();
        table.set_occupants(&players).map_err(Refusal::malformed)?;
        while table.deal() {}
        let id = Id::draw()?;
        let save = folder.create(id, table.as_ref(), &seating)?;
        Self::resume(folder, id, (table, save, seating))
    }

    pub(crate) fn load(folder: Arc<Folder>, id: Id) -> Result<Self, Refusal> {
        let files = folder.load(id)?;
        Self::resume(folder, id, files)
    }

    fn resume(
        folder: Arc<Folder>,
        id: Id,
        (mut table, save, seating): (Box<dyn Table>, SaveFile, Seating),
    ) -> Result<Self, Refusal> {
        table.set_names(seating.names());
        let opened = (table.waiting_since(), Instant::now());
        let mut game = Self { id, table, seating, logs: Logs::default(), folder, save, opened };
        game.settle()?;
        Ok(game)
    }

    /// The seats that have yet to choose.
    pub(crate) fn waiting_for(&self) -> Set<Seat> {
        self.table.waiting_for().iter().filter(|&seat| self.settled(seat).is_none()).collect()
    }

    /// What the seat will play at its step, if it has picked early or has no choice.
    pub(crate) fn settled(&self, seat: Seat) -> Option<String> {
        match &self.seating.chair(seat).early {
            Some(early) if early.step >= self.table.step() => Some(early.action.clone()),
            _ => <[String; 1]>::try_from(self.choices(seat)).ok().map(|[forced]| forced),
        }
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

    /// How long the present decision has been open.
    pub(crate) fn waited(&self) -> Duration {
        self.opened.1.elapsed()
    }

    /// When a bot takes the present decision, if there is one and the table has a clock.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        let clock = self.seating.clock.filter(|_| self.table.to_act().is_some())?;
        Some(self.opened.1 + Duration::from_secs(clock.get().into()))
    }

    /// The bot that has the seat, or to which it has left this run of placings.
    pub(crate) fn bot(&self, seat: Seat) -> Option<BotSpec> {
        let chair = self.seating.chair(seat);
        let lasts = |rest: &&Rest| {
            let played = (rest.step..self.table.step()).filter_map(|step| self.table.action(step));
            let mut run = played.chain(self.table.legal(seat).into_iter().take(1));
            run.all(|action| notation::verb(&action) == rest.verb) && self.is_placing(seat)
        };
        let stand_in = || chair.rest.as_ref().filter(lasts).map(|_| BotSpec::default());
        chair.player.0.bot().cloned().or_else(stand_in)
    }

    /// Refuses unless the seat still has the decision that it was shown at `step`.
    pub(crate) fn check_decision(&self, seat: Seat, step: usize) -> Result<(), Refusal> {
        let now = self.table.step();
        Err(Refusal::conflict(if self.table.to_act().is_none() {
            "the game is over".to_owned()
        } else if step > now {
            format!("there is no step {step} yet; the game is at step {now}")
        } else if step < self.opened.0 {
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
        self.play(seat, action)
    }

    /// Plays for a seat that is waited for, or keeps the action until its place comes.
    pub(crate) fn play(&mut self, seat: Seat, action: &str) -> Result<(), Refusal> {
        let is_early = self.table.to_act() != Some(seat.into());
        let Some(mut trial) = is_early.then(|| self.table.ahead(seat)).flatten() else {
            self.table.play(seat, action).map_err(Refusal::illegal)?;
            return self.settle();
        };
        let step = trial.step();
        trial.play(seat, action).map_err(Refusal::illegal)?;
        self.seating.chair_mut(seat).early =
            trial.action(step).map(|action| Early { step, action });
        self.store()
    }

    /// Leaves the rest of this run of placings to a bot.
    pub(crate) fn rest(&mut self, seat: Seat, step: usize) -> Result<(), Refusal> {
        self.check_decision(seat, step)?;
        let first = self.table.legal(seat).into_iter().next().filter(|_| self.is_placing(seat));
        let first = first.ok_or_else(|| Refusal::illegal("this is not a run of placings"))?;
        let rest = Rest { step, verb: notation::verb(&first).to_owned() };
        self.seating.chair_mut(seat).rest = Some(rest);
        self.store()
    }

    /// Renames a seat or changes who plays it, at the request of the seat `by`.
    pub(crate) fn reseat(
        &mut self,
        (by, seat): (Seat, Seat),
        (name, player): (Option<Name>, Option<Player>),
        patience: Duration,
    ) -> Result<(), Refusal> {
        if by != seat {
            self.check_takeover(seat, name.is_some(), player.as_ref(), patience)?;
        }
        let chair = self.seating.chair_mut(seat);
        if let Some(player) = player {
            (chair.player, chair.rest) = (player, None);
        }
        if let Some(name) = name {
            chair.name = name;
            self.table.set_names(self.seating.names());
            self.logs = Logs::default();
        }
        self.store()
    }

    /// A rival may keep the table going, but may not choose a weak bot or take a seat in play.
    fn check_takeover(
        &self,
        seat: Seat,
        renames: bool,
        player: Option<&Player>,
        patience: Duration,
    ) -> Result<(), Refusal> {
        if renames || player != Some(&Player(Occupant::Bot(BotSpec::default()))) {
            return Err(Refusal::forbidden("another's seat can only be handed to `normal`"));
        }
        if self.bot(seat).is_some() {
            return Err(Refusal::conflict(format_args!("a bot has seat {seat} already")));
        }
        if !self.waiting_for().contains(seat) || self.waited() < patience {
            return Err(Refusal::conflict(format_args!(
                "seat {seat} can be handed over once it has kept the table waiting for {} seconds",
                patience.as_secs()
            )));
        }
        Ok(())
    }

    pub(crate) fn store(&self) -> Result<(), Refusal> {
        self.folder.store(self.id, &self.seating)
    }

    /// Plays every step that needs no decision, and saves.
    fn settle(&mut self) -> Result<(), Refusal> {
        loop {
            while self.table.deal() {}
            let Some(Actor::Seat(seat)) = self.table.to_act() else { break };
            let Some(action) = self.settled(seat) else { break };
            self.table.play(seat, &action).map_err(|_| {
                folder::damaged(format_args!("table {}: seat {seat}'s pick is illegal", self.id))
            })?;
        }
        let saved = self.save.update(self.table.as_ref()).and_then(|()| self.save.sync());
        saved.map_err(folder::unsaved)?;
        let since = self.table.waiting_since();
        if since != self.opened.0 {
            self.opened = (since, Instant::now());
        }
        Ok(())
    }
}
