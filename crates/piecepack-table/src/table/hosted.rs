//! What the terminal and the server ask of a table, beyond what any program may.

use std::io::{self, Write};
use std::ops::Range;

use piecepack_bots::BotSpec;
use piecepack_core::{Names, Seat, Session, Told, Viewer};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::of_game::TableOf;
use crate::scene::Drawing;
use crate::sealed::Sealed;
use crate::{AnyRecord, News, Present, Recap, Table};

/// A [`Table`] as our own front ends host it.
pub trait Hosted: Sealed {
    /// The record, which holds every secret.
    fn recorded(&self) -> &dyn AnyRecord;

    /// A sentence that says so, if this bot must do without the game's learned one.
    fn caveat(&self, bot: &BotSpec) -> Option<String>;

    /// A number that no other table has, and that changes when the record does more than grow.
    fn edition(&self) -> u64;

    /// The same game after its first `steps` steps. Unlike an undo, it takes back any step.
    fn truncated(&self, steps: usize) -> Box<dyn Table>;

    /// A copy of the table as it will be at the step of a seat that is waited for, with stand-ins
    /// for the secret choices that come before it.
    fn ahead(&self, seat: Seat) -> Option<Box<dyn Table>>;

    /// The runs of steps after the first `since` that are better told as a whole, in order.
    fn recaps(&self, viewer: Viewer, since: usize) -> Vec<Recap>;

    /// The steps after the first `since` in a few lines, in which results stand for what led to them.
    fn news(&self, viewer: Viewer, since: usize) -> Vec<News>;

    /// The rules, and the viewer's view and aids, for a server to put in an object of its own.
    fn json_parts(&self, viewer: Viewer, with_decision: bool) -> io::Result<JsonParts>;

    /// Writes a JSON list of the log's entries for these steps, each with the `view` and the `aids`
    /// after it if `with_views`.
    fn write_steps(
        &self,
        viewer: Viewer,
        steps: Range<usize>,
        with_views: bool,
        out: &mut dyn Write,
    ) -> io::Result<()>;
}

/// The parts of a table whose types depend on its game, as JSON.
#[derive(Debug)]
pub struct JsonParts {
    /// Every option.
    pub rules: Box<RawValue>,
    /// What the viewer knows.
    pub view: Box<RawValue>,
    /// What the browser's board shows beside that: a game's own aids, or else a drawing.
    pub aids: Box<RawValue>,
}

impl<G: Present> TableOf<G> {
    fn drawing(&self, viewer: Viewer, with_decision: bool, names: &Names) -> Drawing {
        let last_step = self.session.record().replay_from(self.step().saturating_sub(1)).next();
        let before = last_step.map(|(before, _)| before);
        let ahead =
            viewer.seat().filter(|_| with_decision).and_then(|seat| self.session_ahead(seat));
        let deciding = ahead.as_ref().map(|session| session.record().state());
        Drawing::new(self.rules(), self.state(), before.as_ref(), deciding, viewer, names)
    }
}

impl<G: Present> Hosted for TableOf<G> {
    fn recorded(&self) -> &dyn AnyRecord {
        self.session.record()
    }

    fn caveat(&self, bot: &BotSpec) -> Option<String> {
        bot.caveat(self.rules())
    }

    fn edition(&self) -> u64 {
        self.edition
    }

    fn truncated(&self, steps: usize) -> Box<dyn Table> {
        let record = self.session.record();
        let mut record = if steps == 0 { record.rewound() } else { record.clone() };
        record.truncate(steps);
        self.with(Session::resume(record, self.seed()))
    }

    fn ahead(&self, seat: Seat) -> Option<Box<dyn Table>> {
        self.session_ahead(seat).map(|session| self.with(session))
    }

    fn recaps(&self, viewer: Viewer, since: usize) -> Vec<Recap> {
        let rules = self.rules();
        let replay = self.session.record().replay_from(since).zip(since..);
        let mut steps = replay.map(|((mut state, step), index)| {
            let event = rules.tell(&state, step.action, viewer);
            rules.play_unchecked(&mut state, step.action);
            (index, event, rules.view(&state, viewer))
        });
        G::EXTRAS.recaps(&mut steps, &self.names(viewer))
    }

    fn news(&self, viewer: Viewer, since: usize) -> Vec<News> {
        let replay = self.session.record().replay_from(since).zip(since..);
        let told = replay.map(|((state, step), at)| {
            (at, step.actor, self.rules().tell(&state, step.action, viewer))
        });
        G::EXTRAS.news(&told.collect::<Vec<_>>(), &self.names(viewer))
    }

    fn json_parts(&self, viewer: Viewer, with_decision: bool) -> io::Result<JsonParts> {
        let (view, names) = (self.session.view(viewer), self.names(viewer));
        let aids = G::EXTRAS.aids(self.rules(), &view, &names, with_decision);
        let drawn = || to_raw_value(&self.drawing(viewer, with_decision, &names));
        Ok(JsonParts {
            rules: to_raw_value(self.rules().options())?,
            view: to_raw_value(&view)?,
            aids: aids.map_or_else(drawn, Ok)?,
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
        struct Shown<E, V> {
            #[serde(flatten)]
            told: Told<E>,
            view: V,
            aids: Box<RawValue>,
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
                || to_raw_value(&Drawing::new(rules, &state, Some(&before), None, viewer, &names));
            Ok(Shown {
                told,
                aids: G::EXTRAS.aids(rules, &view, &names, false).map_or_else(drawn, Ok)?,
                view,
            })
        });
        Ok(serde_json::to_writer(out, &shown.collect::<io::Result<Vec<_>>>()?)?)
    }
}
