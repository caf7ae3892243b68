//! The measures of each game.

mod cupboard;
mod sushi;
