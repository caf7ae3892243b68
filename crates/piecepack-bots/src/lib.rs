//! Computer players for piecepack's games.
//!
//! A [`Bot`] is given a [`Decision`], which holds what its seat knows and nothing more.
//!
//! ```
//! use piecepack_bots::{Decision, Random};
//! use piecepack_core::{Game, Seed, Session};
//!
//! let rules = choosy_sushi::Rules::new(Default::default())?;
//! let mut session = Session::new(rules, Seed::new(7));
//! session.advance();
//! let decision = Decision::next_in(&session).expect("a seat is to act");
//! let (seat, action) = (decision.seat(), decision.put_to(&mut Random)?);
//! session.play(seat, action)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod decision;
mod random;
mod spec;

pub use bot::{Bot, BotError};
pub use decision::{Decision, StepCount};
pub use random::Random;
pub use spec::{BotSpec, SpecError};
