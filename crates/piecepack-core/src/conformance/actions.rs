//! Listing, drawing, checking and spelling actions must agree.

use std::collections::{HashMap, HashSet};

use super::ensure;
use crate::{Actor, Encoding, Game, Listing, Record};

/// Each action that is legal at some point of the record, to try at the other points.
pub(super) fn listed_anywhere<G: Game>(record: &Record<G>) -> Vec<G::Action> {
    let mut seen = HashSet::new();
    let listed = record.positions().flat_map(|state| record.rules().legal(&state));
    listed.filter(|&action| seen.insert(action)).collect()
}

pub(super) fn check_listing<G: Game>(rules: &G, state: &G::State) -> Result<(), String> {
    let mut listed = Vec::new();
    rules.actions(state, |action, weight| listed.push((action, weight)));
    let mut listing = Listing::new();
    rules.list(&rules.start(), &mut listing);
    rules.list(state, &mut listing);
    let is_same =
        listing.actions().iter().copied().zip(listing.weights()).eq(listed.iter().copied());
    ensure!(is_same, "`list` gives {listing:?}, but `actions` gives {listed:?}");
    let to_act = rules.to_act(state);
    ensure!(
        to_act.is_none() == listed.is_empty(),
        "{to_act:?} is to act, with {} actions",
        listed.len()
    );
    let outcome = rules.outcome(state);
    ensure!(
        to_act.is_none() == outcome.is_some(),
        "{to_act:?} is to act, and the outcome is {outcome:?}"
    );
    if let Some(outcome) = outcome {
        let fits = outcome.scores().len() == rules.players()
            && (outcome.winners() - rules.seats()).is_empty();
        ensure!(fits, "{outcome:?} does not fit {} players", rules.players());
        ensure!(rules.draw(state, |_| 0).is_none(), "an action is drawn after the end");
        return Ok(());
    }
    let total: u32 = listed.iter().map(|&(_, weight)| weight).sum();
    let (mut seen, mut start) = (HashSet::new(), 0);
    for &(action, weight) in &listed {
        ensure!(seen.insert(action), "`{action}` is listed twice");
        ensure!(
            weight == 1 || (weight > 1 && to_act == Some(Actor::Chance)),
            "`{action}` has weight {weight}"
        );
        for position in [start, start + weight - 1] {
            ensure!(
                listing.draw(|_| position) == Some(action),
                "position {position} of the listing is not `{action}`"
            );
            let mut asked = total;
            let drawn = rules.draw(state, |count| {
                asked = count;
                position
            });
            ensure!(
                asked == total,
                "`draw` asks for a number below {asked}, but the weights add up to {total}"
            );
            ensure!(
                drawn == Some(action),
                "position {position} draws {drawn:?}, but lists `{action}`"
            );
        }
        start += weight;
    }
    for position in [total, u32::MAX] {
        ensure!(
            rules.draw(state, |_| position).is_none(),
            "position {position} of {total} draws an action"
        );
    }
    Ok(())
}

pub(super) fn check_accepted<G: Game>(
    rules: &G,
    state: &G::State,
    tried: &[G::Action],
) -> Result<(), String> {
    let listed = rules.legal(state);
    let mut accepted = 0;
    for &action in tried {
        let mut after = *state;
        if rules.play(&mut after, action).is_ok() {
            ensure!(listed.contains(&action), "`{action}` is accepted but not listed");
            accepted += 1;
        } else {
            ensure!(after == *state, "`{action}` is refused but changes the state");
        }
    }
    let refusal = |&action| {
        Some(format!("`{action}` is listed but refused: {}", rules.check(state, action).err()?))
    };
    ensure!(accepted == listed.len(), "{}", listed.iter().find_map(refusal).unwrap_or_default());
    Ok(())
}

pub(super) fn check_notation<G: Game>(actions: &[G::Action]) -> Result<(), String> {
    let mut verbs = HashMap::new();
    for &action in actions {
        let (text, verb) = (action.to_string(), G::verb(action));
        if let Some(number) = G::verb_number(action) {
            let first = verbs.entry(number).or_insert_with(|| verb.clone());
            ensure!(*first == verb, "`{first}` and `{verb}` have the same number");
        }
        for spelling in
            [text.to_uppercase(), format!("\t{} ", text.to_lowercase().replace(' ', "  ")), text]
        {
            let read = spelling.parse::<G::Action>();
            ensure!(read == Ok(action), "{spelling:?} reads as {read:?}, not as {action:?}");
        }
    }
    Ok(())
}

/// Every action that has an index.
pub(super) fn indexed<G: Encoding>() -> Result<Vec<G::Action>, String> {
    let count = G::CHOICES + G::OUTCOMES;
    let mut all = Vec::new();
    for index in 0..count {
        let action = G::action_at(index).ok_or_else(|| format!("index {index} has no action"))?;
        let back = G::action_index(action);
        ensure!(back == Some(index), "index {index} is `{action}`, whose index is {back:?}");
        all.push(action);
    }
    ensure!(
        [count, usize::MAX].map(G::action_at) == [None; 2],
        "an index past the last has an action"
    );
    check_notation::<G>(&all)?;
    Ok(all)
}

pub(super) fn check_indices<G: Encoding>(rules: &G, state: &G::State) -> Result<(), String> {
    let is_chance = rules.to_act(state) == Some(Actor::Chance);
    for action in rules.legal(state) {
        let index = G::action_index(action);
        let fits = index.is_some_and(|index| {
            (index >= G::CHOICES) == is_chance && G::action_at(index) == Some(action)
        });
        ensure!(fits, "`{action}` has the index {index:?}");
    }
    Ok(())
}
