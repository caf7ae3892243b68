//! A view must hold all that its viewer needs, and nothing that it was not told.

use super::{Fault, difference, ensure};
use crate::record::Miscast;
use crate::{Actor, Game, Record, Seat, Seed, Session, Stream, Viewer};

pub(super) fn check_view<G: Game>(
    rules: &G,
    state: &G::State,
    viewer: Viewer,
    stream: &mut Stream,
) -> Result<(), String> {
    let view = rules.view(state, viewer);
    let mut choices = Vec::new();
    rules.choices(&view, |action| choices.push(action));
    let acts = viewer.seat().is_some_and(|seat| rules.to_act(state) == Some(Actor::Seat(seat)));
    let expected = if acts { rules.legal(state) } else { Vec::new() };
    ensure!(choices == expected, "`choices` offers {viewer:?} {choices:?}, not {expected:?}");

    let sample = rules.sample(&view, stream);
    let again = rules.view(&sample, viewer);
    ensure!(
        again == view,
        "`sample` does not keep to the view of {viewer:?}: {}",
        difference::first(&again, &view)
    );
    ensure!(
        rules.to_act(&sample) == rules.to_act(state),
        "`sample` gives {viewer:?} a state with another actor"
    );
    ensure!(
        viewer != Viewer::Referee || sample == *state,
        "`view` shows the referee only some of the state: it samples as {sample:?}, not {state:?}"
    );
    ensure!(
        !acts || rules.legal(&sample) == expected,
        "`actions` depends on something that `view` does not show {viewer:?}"
    );
    Ok(())
}

/// Plays a twin of the record that differs wherever the viewer is told the same of another action.
/// The two must give the same view. Once no action fits what was told, a sample takes over as twin.
pub(super) fn check_twins<G: Game>(
    record: &Record<G>,
    viewer: Viewer,
    stream: &mut Stream,
) -> Result<(), Fault> {
    let rules = record.rules();
    let mut twin = *record.start();
    for (index, (mut state, step)) in record.replay().enumerate() {
        let told = rules.tell(&state, step.action, viewer);
        rules.play_unchecked(&mut state, step.action);
        let view = rules.view(&state, viewer);
        let mut alike = rules.legal(&twin);
        alike.retain(|&action| rules.tell(&twin, action, viewer) == told);
        let Some(action) = stream.pick(&alike) else {
            twin = rules.sample(&view, stream);
            continue;
        };
        rules.play_unchecked(&mut twin, action);
        let (other, is_over) = (rules.view(&twin, viewer), |it| rules.to_act(it).is_none());
        if other != view && !(is_over(&state) && is_over(&twin)) {
            let cause = match G::TABLETOP {
                Some(_) => {
                    format!("`apply` gives {viewer:?} part of a secret move, and does not `say` it")
                }
                None => format!("`view` shows {viewer:?} something that `tell` has not told it"),
            };
            let problem = format!(
                "{cause}: in a game that is told alike, {}",
                difference::first(&other, &view)
            );
            return Err(Fault::new(record, index + 1, problem));
        }
    }
    Ok(())
}

/// Checks what [`Game::waiting_for`] promises, over one step.
pub(super) fn check_waiting<G: Game>(rules: &G, state: &G::State) -> Result<(), String> {
    let mut later = rules.waiting_for(state);
    let Some(seat) = rules.to_act(state).and_then(crate::Actor::seat) else {
        ensure!(later.is_empty(), "`waiting_for` names a seat, though none is to act");
        return Ok(());
    };
    ensure!(later.contains(seat), "`waiting_for` leaves out the seat to act");
    later.remove(seat);
    let mut first_views = None;
    for action in rules.legal(state).into_iter().filter(|_| !later.is_empty()) {
        let mut next = *state;
        rules.play_unchecked(&mut next, action);
        ensure!(rules.waiting_for(&next) == later, "after `{action}`, other seats are waited for");
        let views: Vec<_> = later.iter().map(|seat| rules.view(&next, seat.into())).collect();
        let first = first_views.get_or_insert_with(|| views.clone());
        ensure!(*first == views, "a seat that chooses at the same time can see `{action}`");
    }
    Ok(())
}

/// Checks [`Game::recast`], after each of the first steps and then ever further apart.
pub(super) fn check_recast<G: Game>(record: &Record<G>) -> Result<(), String> {
    let rules = record.rules();
    for steps in super::ever_further_apart(1, record.steps().len()) {
        let mut start = record.clone();
        start.truncate(steps);
        let session = Session::resume(start, Seed::new(0));
        for seat in rules.seats() {
            let told = |session: &Session<G>| -> Vec<_> {
                let replay = session.record().replay();
                replay.map(|(before, step)| rules.tell(&before, step.action, seat.into())).collect()
            };
            let twin = session.try_sample(seat, Seed::new(steps as u64)).map_err(|miscast| {
                format!("after {steps} steps, {}", explain(rules, seat, miscast))
            })?;
            let (found, expected) = (told(&twin), told(&session));
            if let Some(at) = (0..steps).find(|&at| found[at] != expected[at]) {
                return Err(format!(
                    "after {steps} steps, `tell` has told seat {seat} something of step {} that `view` or `sample` lacks: in a sampled game, {}",
                    at + 1,
                    difference::first(&found[at], &expected[at])
                ));
            }
        }
    }
    Ok(())
}

fn explain<G: Game>(rules: &G, seat: Seat, miscast: Miscast<G>) -> String {
    let lead = format!("`recast` does not lead to a state sampled for seat {seat}");
    match miscast {
        Miscast::Illegal(at, action) => {
            format!("{lead}: step {} becomes `{action}`, which is illegal", at + 1)
        }
        Miscast::Elsewhere(states) => {
            let [reached, sampled] = states.map(|state| rules.view(&state, Viewer::Referee));
            format!("{lead}: {}", difference::first(&reached, &sampled))
        }
        Miscast::NoneFits => format!(
            "no game fits a sample for seat {seat}. If a secret decides which `moves` are legal, `apply` must `ask` what a move gives away"
        ),
    }
}
