//! What is going on, for a viewer with nothing to decide.

use choosy_sushi::Phase;
use piecepack_core::Game;
use piecepack_core::text::counted;

use super::scene::Scene;
use crate::games::seat_label::is;

pub(super) fn status(scene: &Scene<'_>) -> String {
    let (view, names) = (scene.view, scene.names);
    let actor = view.to_act().and_then(|actor| actor.seat()).unwrap_or(view.seat());
    let (who, who_is) = (names.subject(actor), is(actor, view.viewer(), names));
    match view.phase() {
        Phase::Start => format!("{who_is} choosing where to start."),
        Phase::Turn => format!("{who_is} choosing what to do.{}", warning(scene)),
        Phase::Walk { most } => format!("{who} may walk up to {most}."),
        Phase::Carry { most } => format!("{who} may walk on up to {most}."),
        Phase::Push { most, .. } => {
            format!("{who} may push {} waiter up to {most}.", names.possessive(view.seat()))
        }
        Phase::Look { left, .. } => {
            format!("{who_is} looking at dishes, with {} left.", counted(left, "look"))
        }
        Phase::Slide { most } => format!("{who} may slide a chain up to {most}."),
        Phase::PickUp => format!("{who} may pick up a dish."),
        Phase::Return => format!("{who_is} putting a dish back."),
        Phase::Over { winner: Some(winner) } => {
            format!("{} delivered the order!", names.subject(winner))
        }
        Phase::Over { winner: None } => "The turns ran out, and nobody delivered.".to_owned(),
        _ => String::new(),
    }
}

/// A sentence on the turn limit, once that is near.
pub(super) fn warning(scene: &Scene<'_>) -> String {
    match scene.rules.options().turn_limit.saturating_sub(scene.view.turns()) {
        1 => " This is the last turn.".to_owned(),
        left @ ..=20 => format!(" The game has {left} turns left."),
        _ => String::new(),
    }
}
