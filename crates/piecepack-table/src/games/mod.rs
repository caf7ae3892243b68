//! Our own games. Nothing else in the workspace matches on a game's name.

#[cfg(feature = "under-the-cupboard")]
mod cupboard;
#[cfg(any(feature = "choosy-sushi", feature = "under-the-cupboard"))]
mod passage;
#[cfg(any(feature = "choosy-sushi", feature = "under-the-cupboard"))]
mod rule;
#[cfg(any(feature = "choosy-sushi", feature = "under-the-cupboard"))]
mod seat_label;
#[cfg(feature = "choosy-sushi")]
mod sushi;

use crate::Entry;

/// piecepack's own games. Each is a default feature of this crate, under the game's name.
#[rustfmt::skip]
pub static GAMES: &[&dyn Entry] = &[
    #[cfg(feature = "choosy-sushi")]
    crate::catalogue::of_game::entry::<choosy_sushi::Rules>(),
    #[cfg(feature = "under-the-cupboard")]
    crate::catalogue::of_game::entry::<under_the_cupboard::Rules>(),
];
