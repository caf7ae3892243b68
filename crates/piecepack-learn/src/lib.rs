//! One network that plays any game from its views, and the self-play that trains it.
//!
//! It serves piecepack's own crates, and any release may change it.

mod file;
mod inputs;
pub mod math;
mod model;
mod network;
mod thinker;
#[cfg(feature = "train")]
mod train;

pub use file::{FileError, MAGIC, MAX_BYTES};
pub use model::Model;
pub use thinker::{Chances, Thinker};
#[cfg(feature = "train")]
pub use train::Trainer;
