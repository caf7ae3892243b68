//! Running a game from its introduction to its end.

use std::io;

use piecepack_bots::BotSpec;
use piecepack_core::text::{self, counted};
use piecepack_core::{Actor, Finite, Names, Outcome, Seat, Set, Viewer, notation};
use piecepack_table::{Occupant, SaveFile, Table, Tint};

use super::keyboard::{self, Keyboard};
use super::saving;
use super::story::Story;
use crate::failure::Failure;
use crate::interrupt;
use crate::program::command_line;
use crate::screen::Screen;

/// A game at a terminal.
pub(super) struct Host {
    pub(super) table: Box<dyn Table>,
    occupants: Vec<Occupant>,
    pub(super) save: Option<SaveFile>,
    /// Whether saving has failed, which ends the game.
    is_unsaved: bool,
    pub(super) screen: Screen,
    /// Made at the first prompt, so that a game among bots leaves standard input alone.
    pub(super) keyboard: Option<Keyboard>,
    /// How many steps each seat has been told of.
    pub(super) told: [usize; Seat::COUNT],
    /// How many steps have been told to everyone at a shared screen.
    pub(super) told_openly: usize,
    /// Whether anything has been asked yet, which gave time to read the introduction.
    pub(super) has_asked: bool,
    /// For each seat that said `auto`, the verb of the placings that it handed over.
    pub(super) delegated: [Option<String>; Seat::COUNT],
    /// The human who chose last.
    pub(super) last_chooser: Option<Seat>,
    /// The seat whose secrets may be on a shared screen.
    pub(super) private_to: Option<Seat>,
    /// The furthest step that the game has reached, and how many lines have been read since then.
    pub(super) idle_input: (usize, usize),
    /// A line that was typed at the pager, and is meant for the next prompt.
    pub(super) typed_ahead: Option<String>,
    /// How many lines had been printed before the board was last drawn.
    pub(super) above_board: usize,
}

/// Whether to go on after a prompt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    GoOn,
    Quit,
}

impl Host {
    pub(super) fn new(
        table: Box<dyn Table>,
        occupants: Vec<Occupant>,
        save: Option<SaveFile>,
        screen: Screen,
    ) -> Self {
        // A resumed game picks up each seat's story at its own last step.
        let told = Seat::ALL.map(|seat| table.recorded().last_step_of(seat).unwrap_or(0));
        let humans = told.iter().zip(&occupants).filter(|(_, who)| **who == Occupant::Human);
        Self {
            told,
            told_openly: humans.map(|(&told, _)| told).max().unwrap_or(0),
            has_asked: false,
            table,
            occupants,
            save,
            is_unsaved: false,
            screen,
            keyboard: None,
            delegated: Default::default(),
            last_chooser: None,
            private_to: None,
            idle_input: (0, 0),
            typed_ahead: None,
            above_board: 0,
        }
    }

    pub(super) fn run(mut self) -> Result<(), Failure> {
        let played = self.introduce().map_err(Failure::from).and_then(|()| self.play());
        let synced = self.sync();
        let outcome = self.table.outcome().filter(|_| !self.is_unsaved);
        let closed = match &outcome {
            Some(outcome) => self.show_result(outcome),
            None => self.say_how_to_resume(),
        };
        played.and(synced)?;
        closed.and_then(|()| self.screen.flush())?;
        if outcome.is_some() { self.offer_reviews() } else { Ok(()) }
    }

    pub(super) fn humans(&self) -> Set<Seat> {
        let is_human = |seat: &Seat| self.occupants[seat.index()] == Occupant::Human;
        self.table.seats().iter().filter(is_human).collect()
    }

    /// Whose knowledge may be shown to everyone at the terminal.
    fn audience(&self) -> Viewer {
        self.humans().single().map_or(Viewer::Table, Viewer::Seat)
    }

    fn introduce(&mut self) -> io::Result<()> {
        self.screen.line(Tint::Strong, self.table.game().title())?;
        self.screen.gap()?;
        self.screen.paragraph(Tint::Plain, &self.table.introduction())?;
        self.screen.gap()?;
        let humans = match self.humans().single() {
            Some(seat) => Some(format!("you are seat {seat}")),
            None if self.humans().is_empty() => None,
            None => Some(format!("seats {} share this terminal", text::list(self.humans(), "and"))),
        };
        let bots = self.table.seats().iter().zip(&self.occupants);
        let bots = bots.filter_map(|(seat, who)| {
            let bot = who.bot()?;
            let level = bot.level().map(|level| format!(" (level {level})")).unwrap_or_default();
            Some(format!("seat {seat} is the bot `{bot}`{level}"))
        });
        let mut seating = sentence(&text::list(humans.into_iter().chain(bots), "and"));
        let steps = counted(self.table.step(), "step");
        seating += &match (self.table.recorded().starts_midway(), self.table.step()) {
            (false, 0) => String::new(),
            (false, _) => format!(" The game goes on after {steps}."),
            (true, 0) => " The game starts from a position.".to_owned(),
            (true, _) => {
                format!(" The game goes on, {steps} after the position that it started from.")
            }
        };
        if self.table.recorded().has_made_up(Viewer::Referee) {
            seating += " The secrets that the position left unknown have been dealt at random.";
        }
        if !self.humans().is_empty() {
            seating += " At any prompt, `help` explains the decision, `hint` suggests a choice, `rules` \
                        shows how to play, and `quit` stops with the game saved.";
        }
        self.screen.paragraph(Tint::Plain, &seating)?;
        self.screen.gap()
    }

    fn play(&mut self) -> Result<(), Failure> {
        // With only bots at the table, this many steps have been told.
        let mut watched = self.humans().is_empty().then(|| self.table.step());
        while let Some(actor) = self.table.to_act().filter(|_| !interrupt::is_requested()) {
            if self.step(actor)? == Flow::Quit {
                break;
            }
            self.update()?;
            let is_at_a_break = |told: &mut usize| {
                self.table.recaps(Viewer::Table, *told).iter().all(|recap| recap.is_whole)
            };
            if let Some(told) = watched.take_if(is_at_a_break) {
                self.tell(Viewer::Table, told)?;
                watched = Some(self.table.step());
            }
        }
        Ok(watched.map_or(Ok(()), |told| self.tell(Viewer::Table, told))?)
    }

    /// Plays one step, unless a human quits, undoes a step or says `auto` at the prompt.
    fn step(&mut self, actor: Actor) -> Result<Flow, Failure> {
        let Actor::Seat(seat) = actor else {
            self.table.deal();
            return Ok(Flow::GoOn);
        };
        let bot = match self.occupants[seat.index()].bot().cloned() {
            Some(bot) => bot,
            None if self.needs_asking(seat) => return self.ask(seat),
            None => BotSpec::default(),
        };
        let blame = |error| Failure::at(format_args!("`{bot}` in seat {seat}"), error);
        let before = self.table.step();
        let played = self.table.play_bot(&interrupt::hurried(&bot));
        if interrupt::is_requested() {
            // A hurried choice must not be saved, so that the game resumes as it would have gone.
            if self.table.step() > before {
                self.table = self.table.truncated(before);
            }
            return Ok(Flow::Quit);
        }
        played.map(|_| Flow::GoOn).map_err(blame)
    }

    /// Whether a human has more than one choice, and has not left it to `auto`, which lasts until
    /// another verb is legal.
    fn needs_asking(&mut self, seat: Seat) -> bool {
        let (legal, delegated) = (self.table.legal(seat), &mut self.delegated[seat.index()]);
        delegated.take_if(|verb| legal.iter().any(|action| notation::verb(action) != verb));
        legal.len() > 1 && delegated.is_none()
    }

    /// Tells the steps after the first `since`, but for routine ones.
    pub(super) fn tell(&mut self, viewer: Viewer, since: usize) -> io::Result<()> {
        self.screen.lines(Story::of(&*self.table, viewer, since).page().lines())
    }

    fn update(&mut self) -> Result<(), Failure> {
        Ok(saving::update(&mut self.save, &*self.table).inspect_err(|_| self.is_unsaved = true)?)
    }

    /// Saves the game so that it would outlive a power cut.
    pub(super) fn sync(&mut self) -> Result<(), Failure> {
        self.update()?;
        let synced = self.save.as_ref().map_or(Ok(()), SaveFile::sync);
        Ok(synced.inspect_err(|_| self.is_unsaved = true)?)
    }

    fn show_result(&mut self, outcome: &Outcome) -> io::Result<()> {
        let audience = self.audience();
        self.hide_secrets()?;
        if let Some(since) = self.humans().iter().map(|seat| self.told[seat.index()]).min() {
            self.screen.gap()?;
            self.tell(audience, since)?;
        }
        self.screen.picture(&self.table.board(audience))?;
        self.screen.picture(&self.table.score_sheet(audience))?;
        self.screen.verdict(outcome, audience)?;
        self.screen.gap()?;
        self.screen.line(Tint::Plain, &format!("The seed was {}.", self.table.seed()))?;
        for seat in self.humans() {
            let whose = Names::new(audience).possessive(seat);
            let lead = format!("To review {whose} choices, and see how much was luck:");
            self.suggest(&lead, &format!("review --as {seat}"))?;
        }
        self.suggest("To see the game again, with every secret shown:", "replay")
    }

    fn say_how_to_resume(&mut self) -> io::Result<()> {
        self.hide_secrets()?;
        self.screen.gap()?;
        if self.is_unsaved {
            return self
                .suggest("To go on from the last step that could be saved:", "play --resume");
        } else if self.save.is_none() {
            // Only bots played, and the seed is the one way back to their game.
            let seed = self.table.seed();
            self.screen
                .line(Tint::Plain, &format!("The game is unfinished. Its seed is {seed}."))?;
        }
        self.suggest("The game is saved. To go on with it:", "play --resume")
    }

    /// Prints a command for the saved game, if there is one.
    pub(super) fn suggest(&mut self, lead: &str, command: &str) -> io::Result<()> {
        let Some(save) = &self.save else { return Ok(()) };
        self.screen.line(Tint::Plain, lead)?;
        self.screen.line(Tint::Strong, &command_line(command, save.path()))
    }

    /// Whether several people are at the terminal.
    pub(super) fn is_shared(&self) -> bool {
        self.humans().len() > 1 && keyboard::is_attended()
    }
}

/// A clause with a capital and a full stop.
pub(super) fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
