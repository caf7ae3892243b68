//! The one implementation of [`Entry`] and of [`Ruleset`], for any game.

use std::io::Read;
use std::marker::PhantomData;

use piecepack_bots::BotSpec;
use piecepack_core::options::{self, OptionError, OptionSpec, Settings};
use piecepack_core::record::{Reader, RecordError};
use piecepack_core::{Finite, Record, Seat, Seed};
use piecepack_lab::{Finished, Job, JobError, Runner};

use super::entry::Reads;
use crate::record::Recorded;
use crate::sealed::Sealed;
use crate::{AnyRecord, Entry, Present, Ruleset, Table};

/// The lab needs threads and files. Refusing also keeps its code out of a page.
#[inline(always)]
fn check_threads() -> Result<(), JobError> {
    match cfg!(all(target_family = "wasm", target_os = "unknown")) {
        true => Err(JobError::input("game", "the lab cannot run in a browser")),
        false => Ok(()),
    }
}

#[derive(Debug)]
struct EntryOf<G>(PhantomData<G>);

#[derive(Debug)]
pub(crate) struct RulesetOf<G>(pub(crate) G);

pub(crate) const fn entry<G: Present>() -> &'static dyn Entry {
    &EntryOf::<G>(PhantomData)
}

impl<G: Present> Entry for EntryOf<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn options(&self) -> &'static [OptionSpec] {
        G::OPTIONS
    }

    fn presets(&self) -> Vec<(&'static str, usize, &'static [&'static str])> {
        let can_play = |&players: &usize| Settings::new().set_seats(players).build::<G>().is_ok();
        let presets =
            |players| G::presets(players).into_iter().map(move |it| (it.name, players, it.options));
        (1..=Seat::COUNT).filter(can_play).flat_map(presets).collect()
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Ruleset>, OptionError> {
        Ok(Box::new(RulesetOf(settings.build::<G>()?)))
    }

    fn run(&self, job: &Job, runner: &Runner<'_>) -> Result<Finished, JobError> {
        check_threads()?;
        job.run::<G>(G::TITLE, runner)
    }

    fn run_task(
        &self,
        task: &str,
        seats: &[BotSpec],
        runner: &Runner<'_>,
    ) -> Result<String, JobError> {
        check_threads()?;
        Job::run_task::<G>(task, seats, runner)
    }
}

impl<G: Present> Reads for EntryOf<G> {
    fn open(&self, reader: Reader<&mut dyn Read>) -> Result<Recorded, RecordError> {
        let (record, cut) = reader.read::<G>()?;
        Ok(Recorded { record: Box::new(record), cut })
    }
}

impl<G> Sealed for RulesetOf<G> {}

impl<G: Present> Ruleset for RulesetOf<G> {
    fn players(&self) -> usize {
        self.0.players()
    }

    fn rules_file(&self) -> String {
        options::rules_file(&self.0)
    }

    fn kit(&self) -> String {
        G::EXTRAS.kit(&self.0)
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self.0.options()).unwrap_or_default()
    }

    fn start(&self, seed: Seed) -> Box<dyn Table> {
        Box::new(Record::new(self.0.clone())).into_table(seed)
    }
}
