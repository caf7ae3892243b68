//! From a spec to a bot.

use super::{BotSpec, Kind};
use crate::habit::Habitual;
use crate::{Bot, Budget, Greedy, Guided, Hurry, Program, Random, Search};

impl BotSpec {
    /// A new bot, for one seat of one game.
    pub fn build<G: Guided>(&self) -> Box<dyn Bot<G>> {
        match &self.0 {
            Kind::Random => Box::new(Random),
            &Kind::Greedy { memory, slips } => {
                Box::new(Greedy::new(G::Guide::default()).memory(memory).slips(slips))
            }
            Kind::Search(budget, hurry) => Box::new(search::<G>(*budget, hurry)),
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
            Kind::Habitual(habits, bot) => Box::new(Habitual::new(habits.clone(), bot.build())),
        }
    }
}

pub(super) fn search<G: Guided>(budget: Budget, hurry: &Option<Hurry>) -> Search<G::Guide> {
    Search::new(G::Guide::default()).budget(budget).hurried_by(hurry.clone().unwrap_or_default())
}
