//! What keeps a game from stalling.

use choosy_sushi::{Variant, View};
use piecepack_core::Finite;

/// Hindering keeps its whole worth for this many rounds, by when most trays are full. It has none
/// left after twice as many.
const PATIENT_ROUNDS: f32 = 25.0;
/// The same for `easy`, which is shorter, and whose open orders invite blocking.
const PATIENT_EASY_ROUNDS: f32 = 12.0;
/// For how many rounds one seat has the right of way: enough to bring a dish near and fetch it.
const RIGHT_OF_WAY: u32 = 8;

/// How much it is still worth to hinder a rival: 1 at first, and 0 once the game has dragged on.
pub(super) fn spite(view: &View) -> f32 {
    let is_easy = view.variant() == Variant::Easy;
    let patience = if is_easy { PATIENT_EASY_ROUNDS } else { PATIENT_ROUNDS };
    (2.0 - round(view) as f32 / patience).clamp(0.0, 1.0)
}

/// Whether the seat whose turn it is does without a repair. Two seats that want the same tile would
/// otherwise take it from each other for ever, with no spite at all. So in a game that has
/// dragged on, the seats take it in turns to be the only one that repairs.
pub(super) fn gives_way(view: &View) -> bool {
    spite(view) == 0.0
        && (round(view) / RIGHT_OF_WAY) as usize % view.seats().len() != view.seat().index()
}

/// How many times play has gone round the table.
pub(super) fn round(view: &View) -> u32 {
    view.turns() / view.seats().len() as u32
}
