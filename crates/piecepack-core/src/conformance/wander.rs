//! Random games that visit every kind of action.

use crate::{Actor, Game, Record, Seed, Stream};

/// A random game of at most `max_steps` steps. A seat picks first a variant of the action type and
/// then one of its actions, so that a kind with many actions does not crowd out the rest.
///
/// With the same seed, a shorter game is the start of a longer one.
pub fn wander<G: Game>(rules: &G, seed: Seed, max_steps: usize) -> Record<G> {
    wander_on(Record::new(rules.clone()), seed, max_steps, |_, _, _| None)
}

/// Like [`wander`], but from the end of a record, and a seat plays what `guide` suggests, if anything.
pub(crate) fn wander_on<G: Game>(
    mut record: Record<G>,
    seed: Seed,
    max_steps: usize,
    guide: impl Fn(&G, &G::State, &mut Stream) -> Option<G::Action>,
) -> Record<G> {
    let rules = &record.rules().clone();
    let mut stream = seed.dice();
    while record.steps().len() < max_steps {
        let Some(actor) = rules.to_act(record.state()) else { break };
        let action = if actor == Actor::Chance {
            rules.draw(record.state(), |total| stream.below(total))
        } else if let Some(suggested) = guide(rules, record.state(), &mut stream) {
            Some(suggested)
        } else {
            let legal = rules.legal(record.state());
            stream.pick(&kinds::<G>(&legal)).and_then(|kind| stream.pick(kind))
        };
        if action.is_none_or(|action| record.push(actor, action).is_err()) {
            break;
        }
    }
    record
}

/// The runs of actions of one kind.
pub(super) fn kinds<G: Game>(legal: &[G::Action]) -> Vec<&[G::Action]> {
    let kind = |action: &G::Action| (std::mem::discriminant(action), G::verb_number(*action));
    legal.chunk_by(|a, b| kind(a) == kind(b)).collect()
}
