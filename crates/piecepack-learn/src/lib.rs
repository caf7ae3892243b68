//! One network that plays any game from its views, and the self-play that trains it.
//!
//! It serves piecepack's own crates, and any release may change it.
//!
//! The network has two layers of 256 units. It gives each seat's chance of winning, and a rating
//! for each legal action. Each input is named by its path in the serialized view. A seat or a set
//! of seats is counted from the viewer's own, and so is a short array, in case it has an entry for
//! each seat. An action is read from its notation, word by word. On the tabletop, a word also
//! brings what lies at the place that it names.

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
