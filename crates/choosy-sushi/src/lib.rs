//! The rules of Choosy Sushi, a piecepack game by Eric H. Witt for 2 to 4 players. Waiters race to
//! collect a secret order of four dishes from a conveyor belt, and to deliver it.
//!
//! ```
//! use choosy_sushi::Rules;
//! use piecepack_core::{Seed, Session};
//!
//! let mut session = Session::new(Rules::default(), Seed::new(42));
//! let mut rng = Seed::new(7).dice();
//! while let Some(seat) = session.advance() {
//!     let choices = session.legal(seat);
//!     session.play(seat, rng.pick(&choices).ok_or("no choice")?)?;
//! }
//! println!("{:?} after {} turns", session.outcome(), session.view(piecepack_core::Viewer::Table).turns());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To set up a belt, swap two of its tiles, and print it:
//!
//! ```
//! use piecepack_core::Game;
//!
//! let rules = choosy_sushi::Rules::default();
//! let mut state = rules.parse_state("belt = 'S0 S1 S2 S3 S4 S5 M0 M1 M2 M3 M4 M5 C0 C1 C2 C3 C4 C5 A0 A1 A2 A3 A4 A5'")?;
//! rules.play(&mut state, "repair 0 3".parse()?)?;
//! println!("{state}");
//! assert!(state.to_string().starts_with(" 0:   M0 M1   S2 S3   S4 S5   S0 S1   M2 M3\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Rules`] implements [`Game`](piecepack_core::Game), which also plays on a bare [`State`], with
//! no history and no allocation. A [`Setup`] makes a state of any position. The feature `proptest` adds strategies for property tests.

mod action;
mod belt;
mod board;
mod chain;
mod dish;
mod drawing;
mod encoding;
mod event;
mod features;
mod illegal;
mod layout;
mod legal;
mod matching;
mod narration;
mod odds;
mod options;
mod order;
mod phase;
mod position;
mod repair;
mod rules;
mod sample;
mod setup;
mod square;
mod state;
#[cfg(feature = "proptest")]
pub mod strategy;
mod turn;
mod validate;
mod view;
mod view_data;

pub use action::Action;
pub use belt::Belt;
pub use chain::{Chain, SlideError};
pub use dish::Dish;
pub use event::{Deed, Event};
pub use illegal::Illegal;
pub use odds::Odds;
pub use options::{Conveyor, Delivery, Options, Variant};
pub use phase::{Phase, Purpose};
pub use rules::Rules;
pub use setup::{PlacedDish, Setup, Spot};
pub use square::{Direction, Place, Shift, Square};
pub use state::State;
pub use view::View;
