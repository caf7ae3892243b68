//! Playtests: many games among bots, and what they show.
//!
//! ```
//! use piecepack_bots::BotSpec;
//! use piecepack_core::{Game, Seed};
//! use piecepack_lab::{Entrant, Plan, playtest};
//!
//! let rules = under_the_cupboard::Rules::default();
//! let entrants = vec![Entrant::from(BotSpec::default()); rules.players()];
//! let report = playtest(&rules, &entrants, &Plan::new(100, Seed::new(1)))?;
//! assert_eq!(report.games(), 100);
//! report.findings().iter().for_each(|finding| println!("{}", finding.text));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Study`] compares several rules or bots on the same seeds. A game adds measures of its own
//! through [`Gauge`].

mod agreement;
mod arrangement;
mod changes;
mod checkpoint;
mod comparison;
mod differences;
mod digest;
mod entrant;
mod estimate;
mod exploits;
mod findings;
mod gauge;
mod gauges;
mod histogram;
#[expect(missing_docs, reason = "a job's fields are named as the command's flags are")]
mod job;
mod json;
mod ledger;
mod merge;
mod named;
mod page;
mod panel;
mod plan;
mod playout;
mod repeats;
mod report;
mod rows;
mod saved;
mod section;
mod shard;
mod start;
mod study;
mod sweep;
mod tally;
mod trial;
mod tune;
mod verbs;
mod workers;

pub use entrant::Entrant;
pub use estimate::{Estimate, Unit};
pub use findings::{Finding, Topic};
pub use gauge::{Gauge, Gauged, Measure, Readings};
pub use merge::{MergeError, Part};
pub use plan::Plan;
pub use report::Report;
pub use section::{Figure, Section};
pub use shard::{Shard, ShardError};
pub use study::{PlaytestError, Study, Variation, playtest};
pub use tally::Notable;
pub use trial::Trial;

// For the command and the Python package.
#[doc(hidden)]
pub use {
    comparison::{Column, Comparison},
    digest::Digest,
    exploits::Verdict,
    job::{Blame, Executor, Finished, Found, Goal, Job, JobError, Playtest, Runner},
};

// The searches and the checkpoint are private, so their tests must be part of the crate.
#[cfg(test)]
extern crate self as piecepack_lab;
#[cfg(test)]
#[path = "../tests/lab/mod.rs"]
mod tests;
