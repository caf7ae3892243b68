//! Playtests: many games among bots, and what they show.
//!
//! ```
//! use piecepack_bots::BotSpec;
//! use piecepack_core::{Game, Seed};
//! use piecepack_lab::{Entrant, Plan, playtest};
//!
//! let rules = under_the_cupboard::Rules::new(Default::default())?;
//! let entrants = vec![Entrant::from(BotSpec::RANDOM); rules.players()];
//! let report = playtest(&rules, &entrants, &Plan::new(100, Seed::new(1)))?;
//! assert_eq!(report.games(), 100);
//! println!("wins, from the first divider on: {:?}", report.wins_by_order());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entrant;
mod plan;
mod playout;
mod playtest;
mod report;

pub use entrant::Entrant;
pub use plan::Plan;
pub use playtest::{PlaytestError, playtest};
pub use report::Report;
