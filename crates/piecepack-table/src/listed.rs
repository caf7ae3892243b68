//! The one implementation of [`Entry`] and of [`Ruleset`], for any game.

use std::io::Read;

use piecepack_bots::BotSpec;
use piecepack_core::options::{self, OptionError, OptionSpec, Settings};
use piecepack_core::record::{Reader, RecordError};
use piecepack_core::{Feature, Finite, Seat, Seed, Session};
use piecepack_lab::exploits::Survey;
use piecepack_lab::{PlaytestError, Study};

use crate::entry::{Checked, Listed};
use crate::sealed::Sealed;
use crate::sitting::Sitting;
use crate::{
    AnyStudy, Contender, Entry, Present, Proposal, Recorded, Ruleset, Scheme, StudyError, Table,
};

impl<G> Sealed for Listed<G> {}

impl<G: Present> Entry for Listed<G> {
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
        let can_play = |&players: &usize| self.rules_for(&mut Settings::new(), players).is_ok();
        let presets =
            |players| G::presets(players).into_iter().map(move |it| (it.name, players, it.options));
        (1..=Seat::COUNT).filter(can_play).flat_map(presets).collect()
    }

    fn scheme(&self) -> Scheme {
        Scheme::of::<G>()
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Ruleset>, OptionError> {
        Ok(Box::new(Checked(settings.build::<G>()?)))
    }

    fn study(&self, proposals: &[Proposal]) -> Result<Box<dyn AnyStudy>, StudyError> {
        Ok(Box::new(Study::<G>::new(
            proposals.iter().map(Proposal::check).collect::<Result<_, _>>()?,
        )?))
    }

    fn open(&self, reader: Reader<&mut dyn Read>) -> Result<Recorded, RecordError> {
        let (record, cut) = reader.read::<G>()?;
        Ok(Recorded { record: Box::new(record), cut })
    }
}

impl<G> Sealed for Checked<G> {}

impl<G: Present> Ruleset for Checked<G> {
    fn players(&self) -> usize {
        self.0.players()
    }

    fn rules_file(&self) -> String {
        options::rules_file(&self.0)
    }

    fn kit(&self) -> String {
        self.0.kit()
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self.0.options()).unwrap_or_default()
    }

    fn layout(&self) -> Vec<Feature> {
        (G::ENCODER.layout)(&self.0)
    }

    fn start(&self, seed: Seed) -> Box<dyn Table> {
        Box::new(Sitting::new(Session::new(self.0.clone(), seed)))
    }

    fn ladder(&self, rungs: &[Contender]) -> Result<Box<dyn AnyStudy>, PlaytestError> {
        let rungs: Vec<_> = rungs.iter().map(|rung| rung.entrant(&self.0)).collect();
        Ok(Box::new(Study::ladder(&self.0, &rungs)?))
    }

    fn check_bot(&self, bot: &BotSpec) -> Result<(), String> {
        bot.check(&self.0)
    }

    fn survey(
        &self,
        bot: &BotSpec,
        games: Option<u64>,
        seed: Seed,
        stop: &dyn Fn() -> bool,
    ) -> Result<Survey, PlaytestError> {
        Survey::take(&self.0, bot, games, seed, stop)
    }
}
