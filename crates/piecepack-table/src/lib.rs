//! What piecepack's front ends share: a catalogue of games, their drawings and prompts, and saved
//! games.
//!
//! A game that implements [`Present`] can join a [`Catalogue`]. A front end picks an [`Entry`] from
//! that by name, checks options into a [`Ruleset`], and plays at a [`Table`], in strings, JSON and
//! [`Picture`]s. A [`SaveFile`] keeps the table on disk.
//!
//! ```
//! use piecepack_core::options::Settings;
//! use piecepack_core::{Seat, Seed};
//!
//! let rules = piecepack_table::find("choosy-sushi")?.rules(&Settings::new())?;
//! let mut table = rules.start(Seed::new(1));
//! while table.deal() {}
//! table.play(Seat::FIRST, "12")?;
//! assert_eq!(table.action(table.step() - 1).as_deref(), Some("start 12"));
//! println!("{}", table.board(Seat::FIRST.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod catalogue;
mod encoder;
mod entry;
mod file;
mod games;
mod grid;
mod hint;
mod indexed;
mod judge;
mod kit;
mod listed;
mod occupant;
mod outsider;
mod picture;
mod plain;
mod present;
mod privacy;
mod recap;
mod recorded;
mod review;
mod save;
mod scene;
mod sitting;
mod study;
mod table;
mod trace;

pub use answer::Slip;
pub use catalogue::{Catalogue, UnknownGame, find, open, read};
pub use entry::{Entry, Opened, Ruleset};
pub use file::{FileError, FileFault};
pub use games::GAMES;
pub use hint::Hint;
pub use occupant::Occupant;
pub use picture::{Picture, Span, Tint};
pub use present::{Choice, Present, Prompt};
pub use save::{Claim, SaveFile};
pub use scene::{Piece, Place, Scene};
pub use table::{LogEntry, Table};

// For the command and the Python package. Rust code has `Encoding` and the lab, with their types.
#[doc(hidden)]
pub use {
    encoder::Encoder,
    grid::Grid,
    indexed::{Indexed, Scheme},
    judge::Judgement,
    outsider::{Consult, Outsider, Question},
    present::{Odds, Wording},
    recap::Recap,
    recorded::{AnyRecord, Recorded},
    review::Review,
    study::{AnyStudy, Contender, Proposal, StudyError},
    table::JsonParts,
};

mod sealed {
    /// Keeps a trait for this crate to implement, so that it can gain methods.
    pub trait Sealed {}
}
