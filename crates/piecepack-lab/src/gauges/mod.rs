//! The measures of each game.

#[cfg(feature = "under-the-cupboard")]
mod cupboard;
#[cfg(feature = "choosy-sushi")]
mod sushi;
