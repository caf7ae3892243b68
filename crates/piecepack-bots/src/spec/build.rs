//! From a spec to a bot.

use super::{BotSpec, Kind};
use crate::greedy::SLIPS_A_LAPSE;
use crate::habit::Habitual;
use crate::learned::{Learned, Pupil};
use crate::{Bot, Budget, Greedy, Guided, Hurry, Program, Random, Search};

impl BotSpec {
    /// A new bot, for one seat of one game.
    pub fn build<G: Guided>(&self) -> Box<dyn Bot<G>> {
        match &self.0 {
            Kind::Random => Box::new(Random),
            &Kind::Greedy { memory, slips, lapses } => {
                let greedy = Box::new(
                    Greedy::new(G::Guide::default()).memory(memory).slips(slips).lapses(lapses),
                );
                let slips = slips + (1.0 - slips) * lapses * SLIPS_A_LAPSE;
                match own::<G>() {
                    Some(learned) => Box::new(Pupil { learned, slips, otherwise: Some(greedy) }),
                    None => greedy,
                }
            }
            Kind::Search(budget, hurry, file) => {
                Box::new(search::<G>(*budget, hurry, file.as_ref()))
            }
            Kind::Learned(file) => {
                Box::new(Pupil { learned: file.clone(), slips: 0.0, otherwise: None })
            }
            Kind::Program { launch, timeout, hurry, observes, .. } => {
                let program = Program::launched_by(launch.clone()).timeout(*timeout);
                let program = program.hurried_by(hurry.clone().unwrap_or_default());
                if *observes {
                    Box::new(crate::program::Observing(program))
                } else {
                    Box::new(program)
                }
            }
            Kind::Function(function) => Box::new(function.clone()),
            Kind::Habitual(habits, bot) => {
                let learned = self.file().cloned().or_else(own::<G>);
                Box::new(Habitual::new(habits.clone(), bot.build(), learned))
            }
        }
    }
}

fn own<G: Guided>() -> Option<Learned> {
    Learned::embedded(G::LEARNED)?.ok()
}

pub(super) fn search<G: Guided>(
    budget: Budget,
    hurry: &Option<Hurry>,
    file: Option<&Learned>,
) -> Search<G::Guide> {
    let search = Search::new(G::Guide::default())
        .budget(budget)
        .hurried_by(hurry.clone().unwrap_or_default());
    search.taught(file.cloned().or_else(own::<G>))
}
