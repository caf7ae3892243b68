//! Positions and serde, for both games at once.

mod hostile;
mod records;
mod typed;
mod values;

use piecepack_core::{Game, Record, Viewer};
use proptest::prelude::*;

/// Games from the start, and games from any position.
fn sushi(steps: usize) -> impl Strategy<Value = Record<choosy_sushi::Rules>> {
    use choosy_sushi::strategy::{games, games_from_setups};
    prop_oneof![games(steps), games_from_setups(steps / 4)]
}

fn cupboard(steps: usize) -> impl Strategy<Value = Record<under_the_cupboard::Rules>> {
    use under_the_cupboard::strategy::{games, games_from_setups};
    prop_oneof![games(steps), games_from_setups(steps / 4)]
}

fn viewers<G: Game>(rules: &G) -> impl Iterator<Item = Viewer> {
    rules.seats().iter().map(Viewer::Seat).chain([Viewer::Table, Viewer::Referee])
}

/// The record's first steps.
fn cut<G: Game>(record: &Record<G>, steps: usize) -> Record<G> {
    let mut start = record.clone();
    start.truncate(steps);
    start
}

/// The start of the record at the first step of each run of one verb, so that every phase has its turn.
fn cuts<G: Game>(record: &Record<G>, most_of_a_verb: usize) -> Vec<Record<G>> {
    let mut seen = std::collections::HashMap::new();
    let mut is_fresh = |step: &piecepack_core::Step<G::Action>| {
        let count = seen.entry(std::mem::discriminant(&step.action)).or_insert(0_usize);
        *count += 1;
        count.is_power_of_two() && *count < 1 << most_of_a_verb
    };
    let steps = record.steps().iter().enumerate().filter(|(_, step)| is_fresh(step));
    steps.map(|(index, _)| cut(record, index)).chain([record.clone()]).collect()
}
