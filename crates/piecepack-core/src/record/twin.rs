//! A game that a seat cannot tell from this one.

use super::origin::written;
use super::{Origin, Record};
use crate::{Game, Seat, Stream, Viewer};

/// Why a game's own code gave no twin.
#[cfg_attr(not(feature = "conformance"), expect(dead_code, reason = "only the kit says why"))]
pub(crate) enum Miscast<G: Game> {
    /// This step was recast as one that is illegal.
    Illegal(usize, G::Action),
    /// The recast steps end in the first state, and not in the second, which was sampled.
    Elsewhere(Box<[G::State; 2]>),
    NoneFits,
}

impl<G: Game> Record<G> {
    /// This game as it may have gone for all that `seat` knows, with none of this record's secrets.
    pub(crate) fn twin(&self, seat: Seat, stream: &mut Stream) -> Result<Self, Miscast<G>> {
        let (rules, has_origin, mut sample) = (&self.rules, self.origin.is_some(), None);
        let (start, actions) = if let Some(hooks) = G::TABLETOP {
            let actions: Vec<_> = self.steps.iter().map(|step| step.action).collect();
            (hooks.twin)(rules, self.start(), &actions, seat, stream).ok_or(Miscast::NoneFits)?
        } else {
            let end = sample.insert(rules.sample(&rules.view(&self.state, seat.into()), stream));
            let actions =
                self.replay().map(|(before, step)| rules.recast(&before, step.action, end));
            (rules.recast_start(self.start(), end), actions.collect())
        };
        let start = if has_origin { start } else { *self.start() };
        let mut record = Self::starting_at(rules.clone(), start);
        for (at, (step, action)) in self.steps.iter().zip(actions).enumerate() {
            record.push(step.actor, action).map_err(|_| Miscast::Illegal(at, action))?;
        }
        if has_origin {
            let given = written(rules, &start, Viewer::Referee).map_err(|_| Miscast::NoneFits)?;
            record.origin = Some(Origin { given, ..Origin::default() }.into());
        }
        match sample {
            Some(sample) if sample != record.state => {
                Err(Miscast::Elsewhere([record.state, sample].into()))
            }
            _ => Ok(record),
        }
    }
}
