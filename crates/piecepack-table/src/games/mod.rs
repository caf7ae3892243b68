//! The list of games. Nothing else in the workspace matches on a game's name.

mod cupboard;
mod seat_label;
mod sushi;

use crate::entry::{Entry, entry};

/// Every game that can be played.
#[rustfmt::skip]
pub static GAMES: &[&dyn Entry] = &[
    entry::<choosy_sushi::Rules>(),
    entry::<under_the_cupboard::Rules>(),
];
