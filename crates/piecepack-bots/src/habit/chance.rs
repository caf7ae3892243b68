//! Telling chance's verbs from the seats'. A game does not list them, so random play must show it.

use piecepack_core::{Actor, Game, Seed};

/// Enough for a few games of most kinds, and quick enough to do whenever a seat is taken.
const STEPS: usize = 2000;

/// Whether random play has chance take this verb, and never offers it to a seat.
pub(super) fn is_only_for_chance<G: Game>(rules: &G, verb: &str) -> bool {
    let has_verb = |action| G::verb(action).eq_ignore_ascii_case(verb);
    let (mut state, mut dice) = (rules.start(), Seed::new(0).dice());
    let (mut is_drawn, mut decisions) = (false, Vec::new());
    for _ in 0..STEPS {
        let Some(action) = rules.draw(&state, |total| dice.below(total)) else {
            state = rules.start();
            continue;
        };
        match rules.to_act(&state).and_then(Actor::seat) {
            Some(_) => decisions.push(state),
            None => is_drawn = is_drawn || has_verb(action),
        }
        if rules.play(&mut state, action).is_err() {
            return false;
        }
    }
    is_drawn && !decisions.iter().flat_map(|state| rules.legal(state)).any(has_verb)
}
