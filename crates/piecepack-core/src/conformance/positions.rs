//! A position must hold all of a state, and of a view only what its viewer knows.

use super::{Fault, difference, ensure, viewers};
use crate::{Game, Record, Viewer};

/// Checks the position at the record's end, and at steps ever further apart before it. A game that
/// has no positions passes.
pub(super) fn check_positions<G: Game>(record: &Record<G>) -> Result<(), Fault> {
    let (rules, length) = (record.rules(), record.steps().len());
    if rules.write_position(&rules.view(record.state(), Viewer::Table)).is_none() {
        return Ok(());
    }
    let mut start = record.clone();
    for back in super::ever_further_apart(0, length) {
        start.truncate(length - back);
        check_position(&start).map_err(|problem| Fault::new(record, length - back, problem))?;
    }
    Ok(())
}

fn check_position<G: Game>(record: &Record<G>) -> Result<(), String> {
    let rules = record.rules();
    for viewer in viewers(rules) {
        let refused = |error: &dyn std::fmt::Display| {
            format!("the position of {viewer:?} does not read back: {error}")
        };
        let text = record.position(viewer).map_err(|error| refused(&error))?.to_string();
        let read: Record<G> = text.parse().map_err(|error| refused(&error))?;
        let (found, expected) =
            (rules.view(read.state(), viewer), rules.view(record.state(), viewer));
        ensure!(
            found == expected,
            "`read_position` does not give back what `write_position` was shown for {viewer:?}: {}, from\n{text}",
            difference::first(&found, &expected)
        );
    }
    Ok(())
}
