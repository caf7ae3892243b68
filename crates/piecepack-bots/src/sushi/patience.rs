//! What keeps a game from stalling.
//!
//! Two seats with one dish to go can block each other for ever, and whoever gives up first loses.
//! So the seats that are behind give up in time, and the leader never does. A rival then gains
//! little by being more patient: it gets a draw where it would have lost.
//!
//! A seat that is behind gradually stops blocking between rounds 24 and 32, or 12 and 20 in the
//! variant `easy`. After that it repairs only in its share of the rounds. A tie between trays is
//! broken by where their dishes were dealt.

use choosy_sushi::{Dish, Variant, View};
use piecepack_core::{Finite, Seat};

/// Hindering keeps its whole worth for this many rounds, by when most trays are full.
const PATIENT_ROUNDS: u32 = 24;
/// The same for `easy`, which is shorter, and whose open orders invite blocking.
const PATIENT_EASY_ROUNDS: u32 = 12;
/// How many more rounds it takes for hindering to lose all its worth.
const FADING_ROUNDS: f32 = 8.0;
/// For how many rounds one seat has the right of way: enough to bring a dish near and fetch it.
const RIGHT_OF_WAY: u32 = 8;

/// How much it is still worth to a seat to hinder a rival: 1 at first, and 0 once it has given up.
pub(super) fn spite(view: &View, seat: Seat) -> f32 {
    let patience =
        if view.variant() == Variant::Easy { PATIENT_EASY_ROUNDS } else { PATIENT_ROUNDS };
    match round(view).saturating_sub(patience) {
        late if late == 0 || leads(view, seat) => 1.0,
        late => (1.0 - late as f32 / FADING_ROUNDS).max(0.0),
    }
}

/// Whether a seat does without a repair this round. Two seats that want the same tile would
/// otherwise take it from each other for ever, with no spite at all. So those that have given up
/// repair only while they have the right of way.
pub(super) fn gives_way(view: &View, seat: Seat) -> bool {
    spite(view, seat) == 0.0
        && (round(view) / RIGHT_OF_WAY) as usize % view.seats().len() != seat.index()
}

/// Whether a seat has the fullest tray. The dishes' numbers break a tie, as they favour no seat.
pub(super) fn leads(view: &View, seat: Seat) -> bool {
    let rank = |&seat: &Seat| (view.served(seat).len(), view.served(seat).first().map(Dish::index));
    view.seats().iter().max_by_key(rank) == Some(seat)
}

/// How many times play has gone round the table.
pub(super) fn round(view: &View) -> u32 {
    view.turns() / view.seats().len() as u32
}
