//! The position that a trial's games start from, when that is not the start of the game.

use piecepack_core::{Finite, Game, Record, Seed, Step, Viewer};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone)]
pub(crate) struct Start<G: Game> {
    /// A record with no seed, under the trial's rules: the position, and any steps that were taken
    /// without knowing its secrets.
    played: Record<G>,
    has_unknowns: bool,
}

/// A [`Start`] as a report keeps it, to tell of it and to keep the parts of different runs apart.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredStart {
    pub(crate) record: String,
    /// The seat to act, or `None` for chance.
    pub(crate) seat: Option<usize>,
    pub(crate) has_unknowns: bool,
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
        // With a seed, the steps were taken in that seed's deal, which then stands.
        let is_open = record.seed().is_none() && record.has_made_up(Viewer::Referee);
        let (source, steps) = match is_open {
            true => (record.clone(), record.steps()),
            false => (record.position(Viewer::Referee).map_err(|why| why.to_string())?, &[][..]),
        };
        let misfit = |why: &dyn std::fmt::Display| format!("it does not fit these options: {why}");
        let position = source.start_under(rules.clone()).map_err(|why| misfit(&why))?;
        let played = follow(position, steps).map_err(|why| misfit(&why))?;
        if rules.to_act(played.state()).is_none() {
            return Err(misfit(&"the game would be over"));
        }
        Ok(Self { has_unknowns: played.has_made_up(Viewer::Referee), played })
    }

    /// The first state of the game with this seed.
    pub(crate) fn state(&self, seed: Seed) -> G::State {
        if self.has_unknowns { *self.played.reseeded(seed).state() } else { *self.played.state() }
    }

    /// The record of the game with this seed, before its first step.
    pub(crate) fn record(&self, seed: Seed) -> Record<G> {
        let dealt = self.played.reseeded(seed);
        if dealt.steps().is_empty() {
            return dealt;
        }
        dealt.position(Viewer::Referee).expect("the game has positions").reseeded(seed)
    }

    pub(crate) fn stored(&self) -> StoredStart {
        let actor = self.played.rules().to_act(self.played.state());
        StoredStart {
            record: self.played.to_string(),
            seat: actor.and_then(|actor| actor.seat()).map(|seat| seat.index() + 1),
            has_unknowns: self.has_unknowns,
        }
    }
}

fn follow<G: Game>(mut record: Record<G>, steps: &[Step<G::Action>]) -> Result<Record<G>, String> {
    for step in steps {
        record.push(step.actor, step.action).map_err(|rule| format!("`{step}`: {rule}"))?;
    }
    Ok(record)
}
