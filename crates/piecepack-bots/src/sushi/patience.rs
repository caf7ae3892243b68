//! What keeps a game from stalling.

use choosy_sushi::View;
use piecepack_core::Finite;

/// Hindering keeps its whole worth for this many turns, by when most trays are full.
const PATIENT_TURNS: f32 = 70.0;
/// It has none left after this many.
const WEARY_TURNS: f32 = 150.0;
/// A weary seat gives way in one round of so many.
const GIVE_WAY_EVERY: u32 = 4;

/// How much it is still worth to hinder a rival: 1 at first, and 0 once the game has dragged on.
pub(super) fn spite(view: &View) -> f32 {
    ((WEARY_TURNS - view.turns() as f32) / (WEARY_TURNS - PATIENT_TURNS)).clamp(0.0, 1.0)
}

/// Whether the seat whose turn it is does without a repair. Two seats that want the same tile would
/// otherwise take it from each other for ever, with no spite at all. They give way by turns.
pub(super) fn gives_way(view: &View) -> bool {
    let round = view.turns() / view.seats().len() as u32;
    spite(view) < 1.0 && round % GIVE_WAY_EVERY == view.seat().index() as u32
}
