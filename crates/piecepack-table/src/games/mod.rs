//! The games.

mod cupboard;
mod sushi;
