//! The one implementation of [`Table`], for any game.

use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use piecepack_bots::{Bot, BotError, BotSpec, Decision};
use piecepack_core::options::OptionError;
use piecepack_core::{
    Actor, Finite, Names, Narrate, Outcome, Perspective, Seat, Seed, Session, Set, SetupError,
    UndoError, Viewer, notation,
};

use super::{answer, privacy, trace};
use crate::catalogue::of_game::{RulesetOf, entry};
use crate::sealed::Sealed;
use crate::{
    Entry, Hint, LogEntry, Occupant, Picture, Present, Prompt, Ruleset, Slip, Table, present,
};

type Seated<G> = Option<(BotSpec, Box<dyn Bot<G>>)>;

/// A session, with the bots at it.
pub(crate) struct TableOf<G: Present> {
    pub(crate) session: Session<G>,
    bots: [Seated<G>; Seat::COUNT],
    names: Vec<String>,
    pub(super) edition: u64,
}

fn new_edition() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<G: Present> TableOf<G> {
    pub(crate) fn new(session: Session<G>) -> Self {
        Self { session, bots: Default::default(), names: Vec::new(), edition: new_edition() }
    }

    pub(super) fn with(&self, session: Session<G>) -> Box<dyn Table> {
        Box::new(Self { names: self.names.clone(), ..Self::new(session) })
    }

    pub(crate) fn rules(&self) -> &G {
        self.session.rules()
    }

    pub(super) fn names(&self, viewer: Viewer) -> Names {
        Names::with_names(viewer, self.names.clone())
    }

    pub(super) fn perspective(&self, viewer: Viewer, since: usize) -> Perspective<'_, G> {
        self.session.record().perspective(viewer).since(since).with_names(self.names.clone())
    }

    pub(crate) fn state(&self) -> &G::State {
        self.session.record().state()
    }

    pub(crate) fn session_ahead(&self, seat: Seat) -> Option<Session<G>> {
        let mut session = self.waiting_for().contains(seat).then(|| self.session.clone())?;
        while let Some(earlier) = session.to_act()?.seat().filter(|&next| next != seat) {
            session.play(earlier, *session.legal(earlier).first()?).ok()?;
        }
        Some(session)
    }
}

impl<G: Present> fmt::Debug for TableOf<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.session.fmt(f)
    }
}

impl<G: Present> Sealed for TableOf<G> {}

impl<G: Present> Table for TableOf<G> {
    fn game(&self) -> &'static dyn Entry {
        entry::<G>()
    }

    fn rules(&self) -> Box<dyn Ruleset> {
        Box::new(RulesetOf(self.session.rules().clone()))
    }

    fn copy(&self) -> Box<dyn Table> {
        self.with(self.session.clone())
    }

    fn sample(&self, seat: Seat, seed: Seed) -> Option<Box<dyn Table>> {
        self.session.sample(seat, seed).map(|session| self.with(session))
    }

    fn seats(&self) -> Set<Seat> {
        self.rules().seats()
    }

    fn occupants(&self) -> Option<&[String]> {
        self.session.record().seats()
    }

    fn set_occupants(&mut self, occupants: &[Occupant]) -> Result<(), OptionError> {
        let mut bots = occupants.iter().filter_map(Occupant::bot);
        bots.try_for_each(|bot| bot.check(self.rules()))
            .map_err(|problem| OptionError::new("seats", format_args!("has {problem}")))?;
        self.edition = new_edition();
        self.session.set_seats(occupants.iter().map(Occupant::to_string).collect())
    }

    fn set_names(&mut self, names: Vec<String>) {
        self.names = names;
    }

    fn step(&self) -> usize {
        self.session.record().steps().len()
    }

    fn to_act(&self) -> Option<Actor> {
        self.session.to_act()
    }

    fn waiting_for(&self) -> Set<Seat> {
        self.rules().waiting_for(self.state())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.session.outcome()
    }

    fn introduction(&self) -> String {
        let caveat = BotSpec::default().caveat(self.rules()).map(|it| format!(" {it}"));
        self.rules().introduction() + &caveat.unwrap_or_default()
    }

    fn manual(&self) -> String {
        self.rules().manual()
    }

    fn board(&self, viewer: Viewer) -> Picture {
        self.rules().picture(&self.session.view(viewer), &self.names(viewer))
    }

    fn score_sheet(&self, viewer: Viewer) -> Picture {
        present::scores(self.rules(), self.state(), viewer, &self.names(viewer))
    }

    fn prompt(&self, seat: Seat) -> Option<Prompt> {
        self.rules().prompt(&self.session.view(seat), &self.names(seat.into()))
    }

    fn legal(&self, seat: Seat) -> Vec<String> {
        self.session.legal(seat).iter().map(ToString::to_string).collect()
    }

    fn log(&self, viewer: Viewer, since: usize) -> Box<dyn Iterator<Item = LogEntry> + '_> {
        let (rules, names) = (self.rules(), self.names(viewer));
        Box::new(self.session.record().replay_from(since).map(move |(state, step)| {
            let event = rules.tell(&state, step.action, viewer);
            let discovery = (step.actor == Actor::Chance || rules.reveals(&state, step.action))
                && event != rules.tell(&state, step.action, Viewer::Table);
            let (text, routine) = (event.narrate(&names), event.is_routine());
            LogEntry { actor: step.actor, text, routine, discovery }
        }))
    }

    fn is_private(&self, seat: Seat) -> bool {
        privacy::knows_a_secret(self.rules(), self.state(), seat)
            || privacy::chooses_in_secret(self.rules(), self.state(), seat)
    }

    fn write_json(&self, viewer: Viewer, since: usize, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, &self.perspective(viewer, since))?;
        out.write_all(b"\n")
    }

    fn write_view(&self, viewer: Viewer, out: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &self.session.view(viewer))?)
    }

    fn deal(&mut self) -> bool {
        self.session.deal()
    }

    fn play(&mut self, seat: Seat, typed: &str) -> Result<(), Slip> {
        if self.to_act() != Some(seat.into()) {
            return Err(Slip::OutOfTurn(seat));
        }
        let played = answer::interpret(typed, seat, &self.session.legal(seat)).and_then(|action| {
            self.session.play(seat, action).map_err(|rule| Slip::Illegal(rule.to_string()))
        });
        played.map_err(|slip| {
            let typed = notation::tidy(typed).to_lowercase();
            let words: Vec<&str> = typed.split_whitespace().collect();
            G::EXTRAS
                .explain(self.rules(), &self.session.view(seat), &words)
                .map_or(slip, Slip::Illegal)
        })
    }

    fn play_bot(&mut self, spec: &BotSpec) -> Result<bool, BotError> {
        let Some(decision) = Decision::next_in(&self.session) else { return Ok(false) };
        let seat = decision.seat();
        let seated = &mut self.bots[seat.index()];
        seated.take_if(|(known, _)| known != spec);
        let (_, bot) = seated.get_or_insert_with(|| (spec.clone(), spec.build()));
        let action = decision.put_to(bot.as_mut())?;
        drop(decision);
        let refused = |rule| format!("the game lists `{action}` and then refuses it: {rule}");
        self.session
            .play(seat, action)
            .map(|()| true)
            .map_err(|rule| BotError::Failed(refused(rule)))
    }

    fn advise(&self, spec: &BotSpec, seed: Seed) -> Result<Option<Hint>, BotError> {
        let decision = Decision::new(self.session.record(), seed);
        decision.map(|decision| Ok(Hint::new(&decision, spec.advise(&decision)?))).transpose()
    }

    fn undo(&mut self, seat: Seat) -> Result<usize, UndoError> {
        self.session.undo(seat).inspect(|_| self.edition = new_edition())
    }

    fn seed(&self) -> Seed {
        self.session.seed()
    }

    fn action(&self, index: usize) -> Option<String> {
        self.session.record().steps().get(index).map(|step| step.action.to_string())
    }

    fn record(&self) -> String {
        self.session.record().to_string()
    }

    fn position(&self, viewer: Viewer) -> Result<String, SetupError> {
        Ok(self.session.record().position(viewer)?.to_string())
    }

    fn write_trace(&self, out: &mut dyn Write) -> io::Result<()> {
        trace::write(self.session.record(), out)
    }

    fn perft(&self, depth: usize, go_on: &mut dyn FnMut(u64) -> bool) -> Option<u64> {
        piecepack_core::perft(self.rules(), self.state(), depth, go_on)
    }
}
