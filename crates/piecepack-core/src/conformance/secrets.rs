//! A view must hold all that its viewer needs, and nothing that it was not told.

use super::{Fault, ensure};
use crate::{Actor, Game, Record, Seed, Session, Stream, Viewer};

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
    ensure!(choices == expected, "the view of {viewer:?} offers {choices:?}, not {expected:?}");

    let sample = rules.sample(&view, stream);
    ensure!(
        rules.view(&sample, viewer) == view,
        "a state sampled for {viewer:?} gives another view"
    );
    ensure!(
        rules.to_act(&sample) == rules.to_act(state),
        "a state sampled for {viewer:?} has another actor"
    );
    ensure!(
        viewer != Viewer::Referee || sample == *state,
        "the referee's view lacks some of the state"
    );
    ensure!(
        !acts || rules.legal(&sample) == expected,
        "a state sampled for {viewer:?} has other actions"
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
        if rules.view(&twin, viewer) != view {
            let problem =
                format!("{viewer:?} is told {told:?} of two games, but its views of them differ");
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
            ensure!(
                session
                    .sample(seat, Seed::new(steps as u64))
                    .is_some_and(|twin| told(&twin) == told(&session)),
                "after {steps} steps, `recast` does not lead to a state sampled for seat {seat}, or `tell` shows that seat a secret"
            );
        }
    }
    Ok(())
}
