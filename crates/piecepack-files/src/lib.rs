//! How piecepack writes files without losing any: a lock, an atomic replace, and the rule for outputs.
//!
//! It serves piecepack's own crates, and any release may change it.

mod draft;
mod kind;
mod lock;
mod output;

pub use draft::{DRAFT_PREFIX, Draft, sync_name};
pub use kind::Kind;
pub use lock::Locked;
pub use output::{Diverted, Output, OutputError, between_outputs, check_distinct};
