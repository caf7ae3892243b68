//! The one implementation of [`Table`], for any game.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use piecepack_bots::{Bot, BotError, BotSpec, Decision};
use piecepack_core::options::OptionError;
use piecepack_core::{
    Actor, Finite, Names, Narrate, Outcome, Perspective, Seat, Seed, Session, Set, SetupError,
    Told, UndoError, Viewer, notation,
};

use serde::Serialize;
use serde_json::value::to_raw_value;

use crate::entry::{Checked, entry};
use crate::judge::Judge;
use crate::scene::Drawing;
use crate::sealed::Sealed;
use crate::table::JsonParts;
use crate::{
    Entry, Hint, Judgement, LogEntry, Occupant, Picture, Present, Prompt, Recap, Ruleset, Slip,
    Table, answer, present, privacy, trace,
};

type Seated<G> = Option<(BotSpec, Box<dyn Bot<G>>)>;

/// What the browser's board is sent beside the view: a game's own aids, or else a drawing.
#[derive(Serialize)]
#[serde(untagged)]
enum Aids<A> {
    Own(A),
    Drawn(Drawing),
}

/// A session, with the bots at it.
pub(crate) struct Sitting<G: Present> {
    pub(crate) session: Session<G>,
    bots: [Seated<G>; Seat::COUNT],
    names: Vec<String>,
    edition: u64,
}

fn new_edition() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<G: Present> Sitting<G> {
    pub(crate) fn new(session: Session<G>) -> Self {
        Self { session, bots: Default::default(), names: Vec::new(), edition: new_edition() }
    }

    fn with(&self, session: Session<G>) -> Box<dyn Table> {
        Box::new(Self { names: self.names.clone(), ..Self::new(session) })
    }

    pub(crate) fn rules(&self) -> &G {
        self.session.rules()
    }

    fn names(&self, viewer: Viewer) -> Names {
        Names::with_names(viewer, self.names.clone())
    }

    fn perspective(&self, viewer: Viewer, since: usize) -> Perspective<'_, G> {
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

    fn drawing(&self, viewer: Viewer, with_decision: bool) -> Drawing {
        let last_step = self.session.record().replay_from(self.step().saturating_sub(1)).next();
        let before = last_step.map(|(before, _)| before);
        let ahead =
            viewer.seat().filter(|_| with_decision).and_then(|seat| self.session_ahead(seat));
        let deciding = ahead.as_ref().map(|session| session.record().state());
        Drawing::new(
            self.rules(),
            self.state(),
            before.as_ref(),
            deciding,
            viewer,
            &self.names(viewer),
        )
    }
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

    fn rules(&self) -> Box<dyn Ruleset> {
        Box::new(Checked(self.session.rules().clone()))
    }

    fn copy(&self) -> Box<dyn Table> {
        self.with(self.session.clone())
    }

    fn rewound(&self) -> Box<dyn Table> {
        self.with(Session::resume(self.session.record().rewound(), self.seed()))
    }

    fn truncated(&self, steps: usize) -> Box<dyn Table> {
        let mut record = self.session.record().clone();
        record.truncate(steps);
        self.with(Session::resume(record, self.seed()))
    }

    fn without_comments(&self) -> Box<dyn Table> {
        let mut record = self.session.record().clone();
        record.forget_comments();
        self.with(Session::resume(record, self.seed()))
    }

    fn given_position(&self) -> Option<String> {
        let record = self.starts_midway().then(|| self.session.record())?;
        Some(record.start_under(self.rules().clone()).ok()?.to_string())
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

    fn last_step_of(&self, seat: Seat) -> Option<usize> {
        self.session.record().steps().iter().rposition(|step| step.actor == seat.into())
    }

    fn last_choice_of(&self, seat: Seat, steps: usize) -> Option<usize> {
        let record = self.session.record();
        let had_a_choice = |index| {
            let before = record.replay_from(index).next();
            before.is_some_and(|(before, _)| self.rules().legal(&before).len() > 1)
        };
        let latest_first = record.steps().iter().enumerate().take(steps).rev();
        let mut own = latest_first.filter(|(_, step)| step.actor == seat.into());
        own.find(|&(index, _)| had_a_choice(index)).map(|(index, _)| index)
    }

    fn to_act(&self) -> Option<Actor> {
        self.session.to_act()
    }

    fn waiting_for(&self) -> Set<Seat> {
        self.rules().waiting_for(self.state())
    }

    fn waiting_since(&self) -> usize {
        let first = self.step().saturating_sub(Seat::COUNT);
        let recent = self.session.record().replay_from(first).zip(first..);
        let ends_a_wait = |before: &G::State| self.rules().waiting_for(before).len() <= 1;
        recent.filter(|((before, _), _)| ends_a_wait(before)).last().map_or(0, |(_, at)| at + 1)
    }

    fn ahead(&self, seat: Seat) -> Option<Box<dyn Table>> {
        self.session_ahead(seat).map(|session| self.with(session))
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

    fn recaps(&self, viewer: Viewer, since: usize) -> Vec<Recap> {
        let rules = self.rules();
        let replay = self.session.record().replay_from(since).zip(since..);
        let steps = replay.map(|((mut state, step), index)| {
            let event = rules.tell(&state, step.action, viewer);
            rules.play_unchecked(&mut state, step.action);
            (index, event, rules.view(&state, viewer))
        });
        rules.recaps(steps, &self.names(viewer))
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

    fn json_parts(&self, viewer: Viewer, with_previews: bool) -> io::Result<JsonParts> {
        let view = self.session.view(viewer);
        let aids = self.rules().aids(&view, &self.names(viewer), with_previews);
        Ok(JsonParts {
            rules: to_raw_value(self.rules().options())?,
            view: to_raw_value(&view)?,
            aids: to_raw_value(
                &aids.map_or_else(|| Aids::Drawn(self.drawing(viewer, with_previews)), Aids::Own),
            )?,
        })
    }

    fn write_steps(
        &self,
        viewer: Viewer,
        steps: Range<usize>,
        with_views: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        #[derive(Serialize)]
        struct Shown<E, V, A> {
            #[serde(flatten)]
            told: Told<E>,
            view: V,
            aids: Aids<A>,
        }
        let (perspective, rules) = (self.perspective(viewer, steps.start), self.rules());
        if !with_views {
            let entries: Vec<_> = perspective.log().take(steps.len()).collect();
            return Ok(serde_json::to_writer(out, &entries)?);
        }
        let names = self.names(viewer);
        let replay = perspective.log().zip(self.session.record().replay_from(steps.start));
        let shown = replay.take(steps.len()).map(|(told, (before, step))| {
            let mut state = before;
            rules.play_unchecked(&mut state, step.action);
            let view = rules.view(&state, viewer);
            let drawn =
                || Aids::Drawn(Drawing::new(rules, &state, Some(&before), None, viewer, &names));
            Shown {
                told,
                aids: rules.aids(&view, &names, false).map_or_else(drawn, Aids::Own),
                view,
            }
        });
        Ok(serde_json::to_writer(out, &shown.collect::<Vec<_>>())?)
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
            self.rules().explain(&self.session.view(seat), &words).map_or(slip, Slip::Illegal)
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

    fn decisions(&self, seat: Seat) -> Vec<usize> {
        let steps = self.session.record().replay().enumerate();
        let own = steps.filter(|(_, (_, step))| step.actor == seat.into());
        own.filter(|(_, (before, _))| self.rules().legal(before).len() > 1)
            .map(|(index, _)| index)
            .collect()
    }

    fn judge<'a>(
        &'a self,
        spec: &'a BotSpec,
        seed: Seed,
    ) -> Box<dyn FnMut(usize) -> Result<Judgement, BotError> + 'a> {
        let mut judge = Judge::new(self.session.record(), spec, seed);
        Box::new(move |step| judge.decision(step))
    }

    fn undo(&mut self, seat: Seat) -> Result<usize, UndoError> {
        self.session.undo(seat).inspect(|_| self.edition = new_edition())
    }

    fn seed(&self) -> Seed {
        self.session.seed()
    }

    fn edition(&self) -> u64 {
        self.edition
    }

    fn step_line(&self, index: usize) -> Option<String> {
        self.session.record().steps().get(index).map(ToString::to_string)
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

    fn starts_midway(&self) -> bool {
        self.session.record().positions().next() != Some(self.rules().start())
    }

    fn has_made_up(&self, viewer: Viewer) -> bool {
        self.session.record().has_made_up(viewer)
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
