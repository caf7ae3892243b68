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

mod advice;
mod catalogue;
mod games;
mod present;
mod record;
mod scene;
mod table;

pub use advice::hint::Hint;
pub use catalogue::entry::{Entry, Opened, Ruleset};
pub use catalogue::{Catalogue, UnknownGame, find, open, read};
pub use games::GAMES;
pub use present::Present;
pub use present::picture::{Picture, Span, Tint};
pub use present::prompt::{Choice, Prompt};
pub use record::file::{FileError, FileFault};
pub use record::save::{Claim, SaveFile};
pub use scene::{Piece, Place, Scene};
pub use table::answer::Slip;
pub use table::occupant::Occupant;
pub use table::{LogEntry, Table};

// For the command, the server and the Python package.
#[doc(hidden)]
pub use {
    advice::{judge::Judgement, review::Review},
    present::extras::{News, Recap},
    record::AnyRecord,
    table::hosted::Hosted,
    table::indexed::{Indexed, Scheme},
};

mod sealed {
    /// Keeps a trait for this crate to implement, so that it can gain methods.
    pub trait Sealed {}
}
