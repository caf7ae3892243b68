//! The one implementation of [`Table`], for any game.

use std::fmt;
use std::io::{self, Write};

use piecepack_bots::{Bot, BotError, BotSpec, Decision, StepCount};
use piecepack_core::options::OptionError;
use piecepack_core::{
    Actor, Finite, Names, Narrate, Outcome, Seat, Seed, Session, Set, UndoError, Viewer, notation,
};

use crate::entry::entry;
use crate::sealed::Sealed;
use crate::{Entry, News, Occupant, Picture, Present, Prompt, Slip, Table, answer, privacy, trace};

const STEPS_BETWEEN_MARKS: usize = 128;

type Seated<G> = Option<(BotSpec, Box<dyn Bot<G>>)>;

/// A session, with the bots at it.
pub(crate) struct Sitting<G: Present> {
    session: Session<G>,
    count: StepCount,
    /// Positions at even intervals from the start, so that the latest news needs no whole replay.
    marks: Vec<G::State>,
    bots: [Seated<G>; Seat::COUNT],
}

impl<G: Present> Sitting<G> {
    pub(crate) fn new(session: Session<G>) -> Self {
        let marks = session.record().positions().step_by(STEPS_BETWEEN_MARKS).collect();
        Self { count: count(&session), marks, session, bots: Default::default() }
    }

    fn rules(&self) -> &G {
        self.session.rules()
    }

    fn state(&self) -> &G::State {
        self.session.record().state()
    }

    fn note_step(&mut self, actor: Actor) {
        self.count.add(actor);
        if self.steps().is_multiple_of(STEPS_BETWEEN_MARKS) {
            self.marks.push(*self.state());
        }
    }
}

fn count<G: Present>(session: &Session<G>) -> StepCount {
    session.record().steps().iter().map(|step| step.actor).collect()
}

impl<G: Present> fmt::Debug for Sitting<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.session.fmt(f)
    }
}

impl<G: Present> Sealed for Sitting<G> {}

impl<G: Present> Table for Sitting<G> {
    fn game(&self) -> &'static dyn Entry {
        entry::<G>()
    }

    fn seats(&self) -> Set<Seat> {
        self.rules().seats()
    }

    fn occupants(&self) -> Option<&[String]> {
        self.session.record().seats()
    }

    fn set_occupants(&mut self, occupants: &[Occupant]) -> Result<(), OptionError> {
        self.session.set_seats(occupants.iter().map(Occupant::to_string).collect())
    }

    fn steps(&self) -> usize {
        self.session.record().steps().len()
    }

    fn last_step_of(&self, seat: Seat) -> Option<usize> {
        self.session.record().steps().iter().rposition(|step| step.actor == seat.into())
    }

    fn to_act(&self) -> Option<Actor> {
        self.session.to_act()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.session.outcome()
    }

    fn introduction(&self) -> String {
        self.rules().introduction()
    }

    fn manual(&self) -> String {
        self.rules().manual()
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        self.rules().picture(&self.session.view(viewer), &Names::new(viewer))
    }

    fn score_sheet(&self, viewer: Viewer) -> Picture {
        self.rules().score_sheet(&self.session.view(viewer), &Names::new(viewer))
    }

    fn prompt(&self, seat: Seat) -> Option<Prompt> {
        self.rules().prompt(&self.session.view(seat), &Names::new(seat.into()))
    }

    fn legal(&self, seat: Seat) -> Vec<String> {
        self.session.choices(seat).iter().map(ToString::to_string).collect()
    }

    fn news(&self, viewer: Viewer, since: usize) -> Box<dyn Iterator<Item = News> + '_> {
        let (rules, steps, names) =
            (self.rules(), self.session.record().steps(), Names::new(viewer));
        let since = since.min(steps.len());
        let mark = since / STEPS_BETWEEN_MARKS;
        let mut state = self.marks[mark];
        for step in &steps[mark * STEPS_BETWEEN_MARKS..since] {
            rules.play_unchecked(&mut state, step.action);
        }
        Box::new(steps[since..].iter().map(move |step| {
            let event = rules.tell(&state, step.action, viewer);
            let discovery = (step.actor == Actor::Chance || rules.reveals(&state, step.action))
                && event != rules.tell(&state, step.action, Viewer::Table);
            rules.play_unchecked(&mut state, step.action);
            let (text, routine) = (event.narrate(&names), event.is_routine());
            News { actor: step.actor, text, routine, discovery }
        }))
    }

    fn is_private(&self, seat: Seat) -> bool {
        privacy::knows_a_secret(self.rules(), self.state(), seat)
            || privacy::chooses_in_secret(self.rules(), self.state(), seat)
    }

    fn write_json(&self, viewer: Viewer, since: usize, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, &self.session.record().observe(viewer).since(since))?;
        out.write_all(b"\n")
    }

    fn deal(&mut self) -> bool {
        let dealt = self.session.deal();
        if dealt {
            self.note_step(Actor::Chance);
        }
        dealt
    }

    fn play(&mut self, seat: Seat, typed: &str) -> Result<(), Slip> {
        if self.to_act() != Some(seat.into()) {
            return Err(Slip::OutOfTurn(seat));
        }
        let played =
            answer::interpret(typed, seat, &self.session.choices(seat)).and_then(|action| {
                self.session.play(seat, action).map_err(|rule| Slip::Illegal(rule.to_string()))
            });
        if let Err(slip) = played {
            let typed = notation::tidy(typed).to_lowercase();
            let words: Vec<&str> = typed.split_whitespace().collect();
            let reason = self.rules().explain(&self.session.view(seat), &words);
            return Err(reason.map_or(slip, Slip::Illegal));
        }
        self.note_step(seat.into());
        Ok(())
    }

    fn play_bot(&mut self, spec: &BotSpec) -> Result<bool, BotError> {
        let (rules, state) = (self.session.rules(), self.session.record().state());
        let Some(decision) = Decision::new(rules, state, self.session.seed(), &self.count) else {
            return Ok(false);
        };
        let seat = decision.seat();
        let seated = &mut self.bots[seat.index()];
        seated.take_if(|(known, _)| known != spec);
        let (_, bot) = seated.get_or_insert_with(|| (spec.clone(), spec.build()));
        let action = decision.put_to(bot.as_mut())?;
        drop(decision);
        self.session.play(seat, action).map_err(|_| BotError::Illegal(action.to_string()))?;
        self.note_step(seat.into());
        Ok(true)
    }

    fn undo(&mut self, seat: Seat) -> Result<usize, UndoError> {
        let undone = self.session.undo(seat)?;
        self.count = count(&self.session);
        self.marks.truncate(self.steps() / STEPS_BETWEEN_MARKS + 1);
        Ok(undone)
    }

    fn seed(&self) -> Seed {
        self.session.seed()
    }

    fn step_line(&self, index: usize) -> Option<String> {
        self.session.record().steps().get(index).map(ToString::to_string)
    }

    fn write_record(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", self.session.record().appendable())
    }

    fn write_trace(&self, out: &mut dyn Write) -> io::Result<()> {
        trace::write(self.session.record(), out)
    }

    fn perft(&self, depth: usize, go_on: &mut dyn FnMut(u64) -> bool) -> Option<u64> {
        piecepack_core::perft(self.rules(), self.state(), depth, go_on)
    }
}
