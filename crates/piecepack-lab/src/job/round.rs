//! The games that a job plays in one go, in a form that can be sent to another process.

use piecepack_bots::{BotSpec, Guided, Hurry, habit};
use piecepack_core::{Game, Record, Seed};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::{Blame, JobError};
use crate::changes::options;
use crate::panel::Panel;
use crate::{Entrant, Gauged, Plan, PlaytestError, Study, Variation};

/// A playtest: the whole of `playtest`, or one round of a search.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Round {
    trials: Vec<Lineup>,
    /// Each set of options that the trials have.
    options: Vec<Value>,
    /// If so, there is one lineup, whose seats are the rungs.
    pub(super) is_ladder: bool,
    /// Who plays, if the trials have no seats.
    pub(super) panel: Option<Panel>,
    pub(super) position: Option<String>,
    pub(super) games: u64,
    seed: u64,
    pub(super) most_steps: Option<u64>,
    pub(super) forfeit: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Lineup {
    label: String,
    /// An index into the round's.
    options: usize,
    seats: Vec<String>,
}

impl Round {
    pub(super) fn new(games: u64, seed: Seed) -> Self {
        Self { games, seed: seed.get(), ..Self::default() }
    }

    pub(super) fn set_seed(&mut self, seed: Seed) {
        self.seed = seed.get();
    }

    /// Adds a trial. Each seat is one of the job's own, perhaps with more habits.
    pub(super) fn add<G: Game>(&mut self, label: String, rules: &G, seats: &[BotSpec]) {
        self.options.push(options::<G>(rules.options()));
        self.options.dedup();
        let seats = seats.iter().map(BotSpec::to_string).collect();
        self.trials.push(Lineup { label, options: self.options.len() - 1, seats });
    }

    pub(super) fn plan<'a>(&self) -> Plan<'a> {
        let plan = Plan::new(self.games, Seed::new(self.seed)).forfeit(self.forfeit);
        Plan { most_steps: self.most_steps.unwrap_or(u64::MAX), ..plan }
    }

    /// The trials, ready to play. `known` are the job's seats, which `hurry` is to stop.
    pub(super) fn study<G: Guided + Gauged>(
        &self,
        known: &[BotSpec],
        hurry: &Hurry,
    ) -> Result<Study<G>, JobError> {
        let seated = |lineup: &Lineup| -> Option<(G, Vec<Entrant<G>>)> {
            let options = G::Options::deserialize(self.options.get(lineup.options)?).ok()?;
            let entrant = |name: &String| Some(seat(name, known)?.hurried_by(hurry).into());
            Some((G::new(options).ok()?, lineup.seats.iter().map(entrant).collect::<Option<_>>()?))
        };
        let seated: Option<Vec<_>> = self.trials.iter().map(seated).collect();
        let lost = || JobError::new(Blame::Run, "the options or the seats do not read back");
        let study = match &seated.ok_or_else(lost)?[..] {
            [(rules, rungs)] if self.is_ladder => {
                Study::ladder(rules, rungs).map_err(|error| JobError::input("ladder", error))?
            }
            seated => {
                let trials = seated.iter().zip(&self.trials).map(|((rules, entrants), lineup)| {
                    let (label, rules) = (lineup.label.clone(), rules.clone());
                    let Some(panel) = self.panel else {
                        return Variation::new(label, rules, entrants.clone());
                    };
                    let kinds = panel.kinds(&rules, Seed::new(self.seed), hurry);
                    Ok(Variation::of_panel(label, rules, kinds))
                });
                let study = trials.collect::<Result<_, PlaytestError>>().and_then(Study::new);
                study.map_err(|error| JobError::input("seats", error))?
            }
        };
        let Some(text) = &self.position else { return Ok(study) };
        let record =
            text.parse::<Record<G>>().map_err(|error| JobError::input("position", error))?;
        study.starting_from(&record).map_err(|error| JobError::input("position", error))
    }
}

/// The seat with this name. It is looked up and not parsed, since it may be a program or a function.
fn seat(name: &str, known: &[BotSpec]) -> Option<BotSpec> {
    let with_habits = |bot: &BotSpec| {
        let stand_in = format!("{}random", name.strip_suffix(&bot.to_string())?);
        Some(bot.clone().with_habits(&habit::split(&stand_in).ok()?.0))
    };
    known
        .iter()
        .find(|bot| bot.to_string() == name)
        .cloned()
        .or_else(|| with_habits(known.first()?))
}
