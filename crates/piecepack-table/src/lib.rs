//! What piecepack's front ends share: the list of games, their drawings and prompts, and saved
//! games.

mod games;
mod picture;
mod present;

pub use picture::{Picture, Span, Tint};
pub use present::{Choice, Present, Prompt};
