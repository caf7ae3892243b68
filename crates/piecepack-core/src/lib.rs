//! What every game in the workspace is built from: the pieces of a piecepack, seeded chance, the
//! [`Game`] trait, and [`Session`]s that deal, undo and save. A new game is shortest on the [`tabletop`].
//!
//! ```
//! use piecepack_core::{Coin, Die, Seed, Set, Suit, Value};
//!
//! let mut dice = Seed::new(42).dice();
//! let mut coins = Set::<Coin>::all();
//! let coin = coins.draw(|count| dice.below(count)).unwrap();
//! coins.remove(coin);
//! let roll = Value::roll(|faces| dice.below(faces)).unwrap();
//! println!("drew the {} of {}, rolled {roll}", coin.value(), coin.suit().name());
//! assert_eq!(coins.len(), 23);
//! assert_eq!("ma".parse(), Ok(Coin::new(Suit::Moons, Value::Ace)));
//! ```
//!
//! # Features
//!
//! - `conformance`: checks that any [`Game`] should pass.
//! - `proptest`: strategies for property tests over whole games.

mod bag;
mod cell;
mod chance;
mod compass;
#[cfg(feature = "conformance")]
pub mod conformance;
mod die;
mod encoding;
mod features;
mod finite;
mod game;
mod laid;
#[doc(hidden)]
pub mod lines;
mod listing;
mod narration;
pub mod notation;
mod open;
pub mod options;
mod outcome;
mod pawn;
mod perft;
mod perspective;
mod piece;
mod pile;
pub mod position;
pub mod record;
mod seat;
#[doc(hidden)]
pub mod serial;
mod session;
mod set;
mod side;
mod snapshot;
#[cfg(feature = "proptest")]
pub mod strategy;
mod suit;
pub mod tabletop;
pub mod text;
mod value;

pub use bag::Bag;
pub use cell::Cell;
pub use chance::{Seed, Stream};
pub use compass::Compass;
pub use die::{Die, Pips, TwoDice};
pub use encoding::Encoding;
pub use features::{Block, Feature, Features};
pub use finite::Finite;
pub use game::Game;
pub use laid::LaidCoin;
pub use listing::{Listing, Sink};
pub use narration::{Names, Narrate};
pub use open::{OpenGame, OpenView};
pub use outcome::Outcome;
pub use pawn::Pawn;
pub use perft::perft;
pub use perspective::{Perspective, Told};
pub use piece::{Coin, SuitedDie, Tile};
pub use pile::Pile;
pub use position::SetupError;
pub use record::{Record, Step, StepError};
pub use seat::{Actor, Seat, Viewer};
pub use session::{DealError, Session, UndoError};
pub use set::{Members, Set};
pub use side::{Side, Sides};
pub use snapshot::Snapshot;
pub use suit::Suit;
pub use value::Value;
