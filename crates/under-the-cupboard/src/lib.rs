//! The rules of Under the Cupboard, a board game of auctions and pushed luck.
//!
//! Players buy honey and spend it to wear down the will of Nimskill, the guardian mouse. Whoever
//! breaks it gathers nectar in the mousehole, at the risk of losing it all.
//!
//! ```
//! use piecepack_core::{Seed, Session};
//! use under_the_cupboard::Rules;
//!
//! let mut game = Session::new(Rules::default(), Seed::new(42));
//! while let Some(seat) = game.advance() {
//!     let choices = game.legal(seat);
//!     game.play(seat, choices[choices.len() / 2])?;
//! }
//! let outcome = game.outcome().expect("nobody is left to act");
//! println!("{:?} won, with scores {:?}", outcome.winners(), outcome.scores());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To set up a mousehole, print it, and list the Guest's moves:
//!
//! ```
//! use piecepack_core::Game;
//!
//! let (rules, bare) = (under_the_cupboard::Rules::default(), "()()()()()()\n".repeat(4));
//! let grid = format!("(@) [red] [grn E] () () ()\n[yel] () () () () ()\n{bare}");
//! let state = rules.parse_state(&format!("dice = '1 2'\ngrid = '''{grid}'''"))?;
//! println!("{state}");
//! let moves: Vec<_> = rules.legal(&state).iter().map(ToString::to_string).collect();
//! assert_eq!(moves, ["go b1", "go c1", "go a2"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Rules`] implements [`Game`](piecepack_core::Game). A [`State`] is opaque: read a position
//! through a [`View`], and a step through an [`Event`]. A [`Setup`] makes a state of any position.
//!
//! # Features
//!
//! - `proptest`: strategies for property tests over rules and whole games.

mod action;
mod auction;
mod board;
mod cell;
mod cell_actions;
mod cupboard;
mod drawing;
mod encoding;
mod event;
mod features;
mod grid;
mod holdings;
mod house_rules;
mod illegal;
mod legal;
mod limits;
mod mousehole;
mod narration;
mod options;
mod phase;
mod piece;
mod playable;
mod position;
mod preset;
mod rules;
mod score;
mod setup;
mod state;
#[cfg(feature = "proptest")]
pub mod strategy;
mod validate;
mod view;
mod view_data;

pub use action::Action;
pub use auction::{Auction, Bid};
pub use cell::Cell;
pub use event::{Event, Fact};
pub use grid::{Grid, TileColour};
pub use holdings::{Haul, Holdings};
pub use house_rules::{Divider, FirstBidder, LastGuest, Stacks};
pub use illegal::Illegal;
pub use options::{Combo, Options, Points, UnplayedHoney};
pub use phase::Phase;
pub use piece::{Colour, Cubes, Disc, Item, Shield, Stack};
pub use rules::Rules;
pub use score::Score;
pub use setup::Setup;
pub use state::State;
pub use view::View;
