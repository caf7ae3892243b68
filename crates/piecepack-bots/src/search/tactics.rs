//! Looking two moves ahead, for a game with no rule of thumb. Random playouts often miss a win or a
//! loss that is one move away.

use piecepack_core::{Actor, Game, Seat, Stream};

use crate::Decision;

/// A win or a loss counts as sure if it comes in this many guesses at the secrets.
const GUESSES: usize = 12;

/// Keeps the actions that win at once. If there is none, it drops those that let a rival do so.
pub(super) fn narrow<G: Game>(
    decision: &Decision<'_, G>,
    actions: &mut Vec<G::Action>,
    stream: &mut Stream,
) {
    let (rules, view, seat) = (decision.rules(), decision.view(), decision.seat());
    let worlds: [_; GUESSES] = std::array::from_fn(|_| rules.sample(view, stream));
    prefer(actions, |action| worlds.iter().all(|world| wins(rules, world, seat, action)));
    prefer(actions, |action| {
        !worlds.iter().all(|&(mut world)| {
            rules.play(&mut world, action).is_ok() && rival_can_win(rules, &world, seat, stream)
        })
    });
}

/// Keeps the actions that pass the test, unless none does.
pub(super) fn prefer<A: Copy>(actions: &mut Vec<A>, mut test: impl FnMut(A) -> bool) {
    let passed: Vec<_> = actions.iter().copied().filter(|&action| test(action)).collect();
    if !passed.is_empty() {
        *actions = passed;
    }
}

/// Whether a rival of `seat` is to act, and knows of an action that wins at once.
fn rival_can_win<G: Game>(rules: &G, state: &G::State, seat: Seat, stream: &mut Stream) -> bool {
    let rival = rules.to_act(state).and_then(Actor::seat).filter(|&next| next != seat);
    let Some(rival) = rival else { return false };
    let mut can_win = false;
    rules.actions(state, |action, _| {
        can_win = can_win
            || wins(rules, state, rival, action) && {
                let view = rules.view(state, rival.into());
                (0..GUESSES).all(|_| wins(rules, &rules.sample(&view, stream), rival, action))
            };
    });
    can_win
}

/// Whether the seat's legal action ends the game, with that seat as the only winner.
fn wins<G: Game>(rules: &G, state: &G::State, seat: Seat, action: G::Action) -> bool {
    let mut after = *state;
    rules.play_unchecked(&mut after, action);
    rules.outcome(&after).is_some_and(|outcome| outcome.winners().single() == Some(seat))
}
