//! A game's options: how they are described, read from TOML, checked and written.
//!
//! A game lists its options as [`OptionSpec`]s. From that one list come the range checks, the error
//! messages, the commented rules file and the `[rules]` table of a record.

mod define;
pub(crate) mod document;
mod error;
mod preset;
mod settings;
pub(crate) mod spec;
mod tidy;
pub(crate) mod write;

pub use error::OptionError;
pub use preset::Preset;
pub use settings::Settings;
pub use spec::{Kind, OptionSpec, check};
pub use write::rules_file;

/// The most bytes in a rules file, a record's header or one value given as text.
pub const MAX_BYTES: usize = 64 << 10;

/// How deep tables and lists may nest.
pub const MAX_NESTING: usize = 16;
