//! What the best reply to a model wins, worked out exactly.

use std::collections::HashMap;

use piecepack_core::{Actor, Game, Seat};
use piecepack_learn::{Model, Thinker};

use crate::games::{Action, Of, Pig, Small};

/// The chance of each legal action for whoever is to act, which is chance or the model.
fn policy<S: Small>(
    rules: &Of<S>,
    model: &Model,
    thinker: &mut Thinker<Of<S>>,
    state: &S,
) -> Vec<(Action, f64)> {
    let legal = rules.legal(state);
    let chances: Vec<_> = match rules.to_act(state).and_then(Actor::seat) {
        Some(seat) => thinker
            .look(model, &rules.view(state, seat.into()), seat)
            .policy(model, &legal)
            .iter()
            .map(|&it| f64::from(it).exp())
            .collect(),
        None => vec![1.0 / legal.len() as f64; legal.len()],
    };
    legal.into_iter().zip(chances).collect()
}

fn after<S: Small>(mut state: S, action: Action) -> S {
    state.play(action);
    state
}

/// The share of the win that `seat` can get from these states, which it cannot tell apart so far.
fn best<S: Small>(
    rules: &Of<S>,
    model: &Model,
    thinker: &mut Thinker<Of<S>>,
    seat: Seat,
    mut open: Vec<(S, f64)>,
) -> f64 {
    let (mut won, mut choices) = (0.0, HashMap::<S, Vec<(S, f64)>>::new());
    while let Some((state, weight)) = open.pop() {
        match (rules.outcome(&state).map(|it| it.winners()), rules.to_act(&state)) {
            (Some(winners), _) => {
                won += weight * f64::from(winners.contains(seat)) / winners.len() as f64
            }
            (_, Some(actor)) if actor == seat.into() => {
                choices.entry(rules.view(&state, seat.into())).or_default().push((state, weight))
            }
            _ => open.extend(
                policy(rules, model, thinker, &state)
                    .into_iter()
                    .map(|(it, chance)| (after(state, it), weight * chance)),
            ),
        }
    }
    for alike in choices.values() {
        let value = |action| {
            best(
                rules,
                model,
                thinker,
                seat,
                alike.iter().map(|&(it, weight)| (after(it, action), weight)).collect(),
            )
        };
        won += rules.legal(&alike[0].0).into_iter().map(value).fold(0.0, f64::max);
    }
    won
}

/// The share of the win over a half that the best reply gets, on average over the two seats.
pub(crate) fn exploitability<S: Small>(rules: &Of<S>, model: &Model) -> f64 {
    let reply = |seat| {
        best(rules, model, &mut Thinker::default(), Seat::ALL[seat], vec![(rules.start(), 1.0)])
    };
    (reply(0) + reply(1)) / 2.0 - 0.5
}

/// The same for Pig, whose positions come round again, so that it takes value iteration.
pub(crate) fn exploitability_of_pig(rules: &Of<Pig>, model: &Model) -> f64 {
    let (size, mut thinker) = (rules.options().size, Thinker::default());
    let sums = (0..size).rev().flat_map(|a| {
        (0..size).rev().flat_map(move |b| (0..size).rev().map(move |total| ([a, b], total)))
    });
    let states = sums.flat_map(|(banked, total)| {
        [0, 1].map(|seat| Pig { banked, total, seat: Seat::ALL[seat], is_rolling: false })
    });
    let states: Vec<_> = states
        .filter(|it| rules.to_act(it).is_some())
        .map(|it| (it, policy(rules, model, &mut thinker, &it)[0].1))
        .collect();
    let size = usize::from(size);
    let at = |it: &Pig| {
        ((usize::from(it.banked[0]) * size + usize::from(it.banked[1])) * size
            + usize::from(it.total))
            * 2
            + it.seat.index()
    };
    let reply = |seat: Seat| {
        let (mut wins, mut change) = (vec![0.5; 2 * size.pow(3)], 1.0_f64);
        while std::mem::take(&mut change) > 1e-5 {
            for &(state, rolls) in &states {
                let value =
                    |it: Pig| match usize::from(it.banked[it.seat.index()] + it.total) >= size {
                        true => f64::from(it.seat == seat),
                        false => wins[at(&it)],
                    };
                let roll =
                    (1..=6).map(|face| value(after(state, Action::Die(face)))).sum::<f64>() / 6.0;
                let hold = if state.total == 0 { roll } else { value(after(state, Action::Hold)) };
                let win = if state.seat == seat {
                    roll.max(hold)
                } else {
                    rolls * roll + (1.0 - rolls) * hold
                };
                change = change.max((win - std::mem::replace(&mut wins[at(&state)], win)).abs());
            }
        }
        wins[0]
    };
    (reply(Seat::ALL[0]) + reply(Seat::ALL[1])) / 2.0 - 0.5
}
