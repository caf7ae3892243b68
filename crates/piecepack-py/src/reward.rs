//! What a result is worth to a learner.

use piecepack_core::{Outcome, Seat, Set};
use piecepack_table::Table;

/// Each seat's share of the win, scaled so that a sole winner has 1 and all add up to 0. A draw and
/// an unfinished game give 0 to each.
pub(crate) fn rewards(table: &dyn Table) -> impl Iterator<Item = f64> + use<> {
    rewards_of(table.seats(), table.outcome())
}

pub(crate) fn rewards_of(seats: Set<Seat>, end: Option<Outcome>) -> impl Iterator<Item = f64> {
    let winners = end.map(|end| end.winners()).unwrap_or_default();
    let players = seats.len() as f64;
    seats.iter().map(move |seat: Seat| {
        if winners.is_empty() {
            return 0.0;
        }
        let share = f64::from(winners.contains(seat)) / winners.len() as f64;
        (share * players - 1.0) / (players - 1.0).max(1.0)
    })
}
