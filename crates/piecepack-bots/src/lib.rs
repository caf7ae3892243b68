//! Computer players for piecepack's games.
//!
//! A [`Bot`] is given a [`Decision`], which holds what its seat knows and nothing more.
//!
//! ```
//! use piecepack_bots::{BotSpec, Decision};
//! use piecepack_core::{Seed, Session};
//!
//! let mut session = Session::new(choosy_sushi::Rules::default(), Seed::new(7));
//! let mut bot = "greedy:memory=0.9".parse::<BotSpec>()?.build();
//! while let Some(seat) = session.advance() {
//!     let decision = Decision::next_in(&session).expect("a seat is to act");
//!     session.play(seat, decision.put_to(bot.as_mut())?)?;
//! }
//! println!("{:?}", session.outcome());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod bot;
#[cfg(feature = "under-the-cupboard")]
mod cupboard;
mod decision;
mod encoder;
#[cfg(any(feature = "choosy-sushi", feature = "under-the-cupboard"))]
mod extremes;
mod function;
mod greedy;
mod guide;
#[doc(hidden)]
pub mod habit;
mod learned;
mod memory;
mod process_group;
#[cfg(any(feature = "choosy-sushi", feature = "under-the-cupboard"))]
mod processor;
mod program;
mod random;
mod search;
mod spec;
#[cfg(feature = "choosy-sushi")]
mod sushi;

pub use advice::{Advice, Appraisal};
pub use bot::{Bot, BotError};
#[cfg(feature = "under-the-cupboard")]
pub use cupboard::{CupboardGuide, fitting as cupboard_fitting};
pub use decision::Decision;
pub use greedy::Greedy;
pub use guide::{Chances, Guide, Guided};
#[doc(inline)]
pub use habit::OwnHabit;
pub use memory::Memory;
pub use program::Program;
pub use random::Random;
pub use search::{Budget, Hurry, Search};
pub use spec::{BotSpec, SpecError};
#[cfg(feature = "choosy-sushi")]
pub use sushi::{SushiGuide, fitting as sushi_fitting};

// For the crates above this one.
#[doc(hidden)]
pub use {
    encoder::{Arrays, Encoder},
    function::Question,
};
