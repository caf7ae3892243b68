//! What is going on, for a viewer with nothing to decide.

use piecepack_core::text::{counted, list};
use piecepack_core::{Actor, Names};
use under_the_cupboard::{Phase, View};

use super::prompt::{is_jump, lot};
use super::score_sheet::is_won_on_cash;
use crate::games::seat_label::is;

pub(super) fn status(view: &View, names: &Names) -> String {
    let Some(actor) = view.to_act() else { return verdict(view, names) };
    let Actor::Seat(seat) = actor else { return String::new() };
    let (who, who_is) = (names.subject(seat), is(seat, view.viewer(), names));
    match view.phase() {
        Phase::Stacking { .. } => {
            format!("{who_is} dividing the honey into stacks for the auction.")
        }
        Phase::Bidding(sale) => format!("{}. {who_is} to bid or pass.", lot(view, &sale, names)),
        Phase::Picking { .. }
            if view.resting().is_some_and(|seat| view.viewer() == seat.into()) =>
        {
            "You were the Guest, and rest this round.".to_owned()
        }
        Phase::Picking { .. } => "Discs are picked in secret.".to_owned(),
        Phase::Declaring { .. } => format!("{who_is} choosing how many shields to flip."),
        Phase::FlippingTiles { left, .. } => {
            format!("{who_is} turning a tile blue ({left} to go).")
        }
        Phase::PlacingPawns { .. } => format!("{who_is} placing pawns."),
        Phase::PlacingElephants { .. } => format!("{who_is} placing an elephant."),
        Phase::Starting { .. } => format!("{who_is} choosing where to start."),
        Phase::Moving { dice, .. } if is_jump(dice) => {
            format!("{who} rolled a double 6, and may jump anywhere.")
        }
        Phase::Moving { dice, .. } => {
            format!("{who} rolled {} and {}, and must choose a tile.", dice.low(), dice.high())
        }
        Phase::LeavingOrStaying { .. } => {
            format!("{who} found an elephant, and may leave or stay.")
        }
        _ => String::new(),
    }
}

fn verdict(view: &View, names: &Names) -> String {
    let mut winners = view.standings().winners().iter();
    let Some(first) = winners.next() else { return String::new() };
    let points = counted(view.score(first).total(), "point");
    let others: Vec<_> = winners.map(|seat| names.object(seat)).collect();
    let deed = if others.is_empty() { "won" } else { "shared the win" };
    let on_cash = if is_won_on_cash(view) { " and the most cash" } else { "" };
    format!(
        "{} {deed}, with {points}{on_cash}.",
        list([names.subject(first)].into_iter().chain(others), "and")
    )
}
