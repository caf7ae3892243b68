//! Where a trial's games start, when that is not the start of the game.

use piecepack_core::{Game, Record, Seed, Step, Viewer};
use serde::{Deserialize, Serialize};

use crate::changes::changes;

/// After 30 deals that agree, the chance of having missed a difference is under one in a billion.
const DEALS: usize = 30;

#[derive(Debug, Clone)]
pub(crate) struct Start<G: Game> {
    /// A record with no seed, under the trial's rules: the position, and any steps that were taken
    /// without knowing its secrets. In a game with no positions, it has all the steps.
    played: Record<G>,
    has_positions: bool,
    pub(crate) stored: StoredStart,
}

/// A [`Start`] as a report keeps it, to tell of it and to keep the parts of different runs apart.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredStart {
    pub(crate) record: String,
    /// The seat to act, or `None` for chance.
    pub(crate) seat: Option<usize>,
    pub(crate) has_unknowns: bool,
    /// Whether anything is hidden from a spectator.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_secrets: bool,
    /// How the trial's options differ from the record's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) changes: Vec<String>,
}

impl<G: Game> Start<G> {
    /// Where `record` ends, under `rules`, or why no game can start there.
    pub(crate) fn new(record: &Record<G>, rules: &G) -> Result<Self, String> {
        let (had, has) = (record.rules().players(), rules.players());
        if record.rules().to_act(record.state()).is_none() {
            return Err("its game is over, so there is nothing left to play".to_owned());
        } else if had != has {
            return Err(format!("its position is for {had} players, not {has}"));
        }
        let misfit = |why: &dyn std::fmt::Display| format!("it does not fit these options: {why}");
        let under =
            |source: &Record<G>| source.start_under(rules.clone()).map_err(|it| misfit(&it));
        let has_positions =
            rules.write_position(&rules.view(&rules.start(), Viewer::Referee)).is_some();
        let (start, steps) = if !has_positions {
            (Record::new(rules.clone()), record.steps())
        } else if record.seed().is_none() && record.has_made_up(Viewer::Referee) {
            (under(record)?, record.steps())
        } else {
            // With a seed, the steps were taken in that seed's deal, which then stands.
            (under(&record.position(Viewer::Referee).map_err(|why| why.to_string())?)?, &[][..])
        };
        let played = follow(start, steps).map_err(|why| misfit(&why))?;
        let actor =
            rules.to_act(played.state()).ok_or_else(|| misfit(&"the game would be over"))?;
        let stored = StoredStart {
            record: played.to_string(),
            seat: actor.seat().map(|seat| seat.index() + 1),
            has_unknowns: played.has_made_up(Viewer::Referee),
            has_secrets: has_secrets(rules, played.state()),
            changes: changes(rules, record.rules().options()),
        };
        Ok(Self { played, has_positions, stored })
    }

    /// The first state of the game with this seed.
    pub(crate) fn state(&self, seed: Seed) -> G::State {
        match self.stored.has_unknowns {
            true => *self.played.reseeded(seed).state(),
            false => *self.played.state(),
        }
    }

    /// The record of the game with this seed, before its first new step.
    pub(crate) fn record(&self, seed: Seed) -> Record<G> {
        let dealt = self.played.reseeded(seed);
        if dealt.steps().is_empty() || !self.has_positions {
            return dealt;
        }
        dealt.position(Viewer::Referee).expect("the game has positions").reseeded(seed)
    }

    /// The steps that each game's record begins with, if any. They use up words of its seed.
    pub(crate) fn kept_steps(&self) -> Option<&Record<G>> {
        (!self.has_positions).then_some(&self.played)
    }
}

fn has_secrets<G: Game>(rules: &G, state: &G::State) -> bool {
    let (seen, truth) = (rules.view(state, Viewer::Table), rules.view(state, Viewer::Referee));
    let mut stream = Seed::new(0).dice();
    (0..DEALS).any(|_| rules.view(&rules.sample(&seen, &mut stream), Viewer::Referee) != truth)
}

fn follow<G: Game>(mut record: Record<G>, steps: &[Step<G::Action>]) -> Result<Record<G>, String> {
    for step in steps {
        record.push(step.actor, step.action).map_err(|rule| format!("`{step}`: {rule}"))?;
    }
    Ok(record)
}
