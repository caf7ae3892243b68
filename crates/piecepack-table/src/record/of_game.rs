//! The one implementation of [`AnyRecord`], for any game.

use std::io::{self, Write};

use piecepack_bots::BotSpec;
use piecepack_core::{Finite, Record, Seat, Seed, Session, SetupError, Viewer};

use super::Judging;
use crate::advice::judge::Judge;
use crate::sealed::Sealed;
use crate::table::of_game::TableOf;
use crate::{AnyRecord, Present, Table};

impl<G: Present> Sealed for Record<G> {}

impl<G: Present> AnyRecord for Record<G> {
    fn players(&self) -> usize {
        self.rules().players()
    }

    fn step_count(&self) -> usize {
        self.steps().len()
    }

    fn has_seed(&self) -> bool {
        self.seed().is_some()
    }

    fn starts_midway(&self) -> bool {
        self.positions().next() != Some(self.rules().start())
    }

    fn has_made_up(&self, viewer: Viewer) -> bool {
        Self::has_made_up(self, viewer)
    }

    fn last_step_of(&self, seat: Seat) -> Option<usize> {
        self.steps().iter().rposition(|step| step.actor == seat.into())
    }

    fn last_choice_of(&self, seat: Seat, steps: usize) -> Option<usize> {
        let had_a_choice = |index| {
            let before = self.replay_from(index).next();
            before.is_some_and(|(before, _)| self.rules().legal(&before).len() > 1)
        };
        let latest_first = self.steps().iter().enumerate().take(steps).rev();
        let mut own = latest_first.filter(|(_, step)| step.actor == seat.into());
        own.find(|&(index, _)| had_a_choice(index)).map(|(index, _)| index)
    }

    fn waiting_since(&self) -> usize {
        let first = self.steps().len().saturating_sub(Seat::COUNT);
        let recent = self.replay_from(first).zip(first..);
        let ends_a_wait = |before: &G::State| self.rules().waiting_for(before).len() <= 1;
        recent.filter(|((before, _), _)| ends_a_wait(before)).last().map_or(0, |(_, at)| at + 1)
    }

    fn decisions(&self, seat: Seat) -> Vec<usize> {
        let steps = self.replay().enumerate();
        let own = steps.filter(|(_, (_, step))| step.actor == seat.into());
        own.filter(|(_, (before, _))| self.rules().legal(before).len() > 1)
            .map(|(index, _)| index)
            .collect()
    }

    fn step_line(&self, index: usize) -> Option<String> {
        self.steps().get(index).map(ToString::to_string)
    }

    fn judge<'a>(&'a self, spec: &'a BotSpec, seed: Seed) -> Judging<'a> {
        let mut judge = Judge::new(self, spec, seed);
        Box::new(move |step| judge.decision(step))
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn write_appendable(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", self.appendable())
    }

    fn position(&self, viewer: Viewer) -> Result<String, SetupError> {
        Ok(Self::position(self, viewer)?.to_string())
    }

    fn given_position(&self) -> Option<String> {
        let start = self.starts_midway().then(|| self.start_under(self.rules().clone()))?;
        Some(start.ok()?.to_string())
    }

    fn truncate(&mut self, steps: usize) {
        Self::truncate(self, steps);
    }

    fn without_comments(&self) -> Box<dyn AnyRecord> {
        let mut record = self.clone();
        record.forget_comments();
        Box::new(record)
    }

    fn into_table(self: Box<Self>, fresh: Seed) -> Box<dyn Table> {
        Box::new(TableOf::new(Session::resume(*self, fresh)))
    }
}
