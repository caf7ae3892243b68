//! A piecepack on a table. A game on it writes only its rules, and gets its views, events, samples,
//! undo and positions.
//!
//! The [`Tabletop`] holds the pieces at [`Place`]s, and knows who has seen which side of each. A
//! [`TabletopGame`] reads it, and changes it through a [`Dealer`].
//!
//! ```
//! use piecepack_core::tabletop::{Board, Dealer, Kind, Parts, Place, Tabletop, TabletopGame};
//! use piecepack_core::{Coin, Game, Outcome, Seat, Set, Side, Value};
//!
//! piecepack_core::options! {
//!     /// Each seat draws two coins, and plays one in secret. The higher wins.
//!     struct Duel {
//!         /// How many seats play.
//!         players: usize = 2, Integer(2, 4);
//!     }
//! }
//!
//! piecepack_core::actions! {
//!     enum Move {
//!         Play(Coin) = "play COIN",
//!     }
//! }
//!
//! #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, serde::Serialize, serde::Deserialize)]
//! struct Counters {}
//!
//! impl Parts for Duel {
//!     const NAME: &str = "duel";
//!     const BOARD: Board = Board::None;
//!     const AREAS: &[Place<Self::Cell>] = &[Place::Bag("bag")];
//!     type Cell = piecepack_core::Cell<1, 1>;
//!     type Move = Move;
//!     type Counters = Counters;
//! }
//!
//! impl TabletopGame for Duel {
//!     fn set_up(&self, table: &mut Dealer<Self>) -> Option<()> {
//!         table.bring(Set::<Coin>::all(), Place::Bag("bag"))?;
//!         let hands = self.seats().iter().flat_map(|seat| [Place::Hand(seat); 2]);
//!         table.deal(Place::Bag("bag"), Kind::Coin, hands)
//!     }
//!
//!     fn turn(&self, table: &Tabletop<Self>) -> Option<Seat> {
//!         self.seats().iter().find(|&seat| table.top(Place::Tray(seat), Kind::Coin).is_none())
//!     }
//!
//!     fn moves(&self, table: &Tabletop<Self>, seat: Seat, each: impl FnMut(Move)) {
//!         table.at(Place::Hand(seat)).filter_map(|it| table.coin(it)).map(Move::Play).for_each(each);
//!     }
//!
//!     fn apply(&self, table: &mut Dealer<Self>, seat: Seat, Move::Play(coin): Move) -> Option<()> {
//!         table.find(coin).map(|coin| table.lay(coin, Place::Tray(seat), Side::Down))
//!     }
//!
//!     fn result(&self, table: &Tabletop<Self>) -> Outcome {
//!         let played = |seat| table.value(table.top(Place::Tray(seat), Kind::Coin)?);
//!         Outcome::highest(self.seats().iter().map(|seat| played(seat).map_or(0, Value::number).into()))
//!     }
//! }
//!
//! piecepack_core::tabletop_game!(Duel);
//!
//! let record: piecepack_core::Record<Duel> =
//!     "format = 1\ngame = 'duel'\n---\n* dealt S1\n* dealt S5\n* dealt M2\n* dealt A3\n1 play S5".parse()?;
//! let told = record.perspective(Seat::ALL[1]).log().last().unwrap();
//! assert_eq!(told.text, "Seat 1 played `play`. A coin of suns went from seat 1's hand to seat 1's tray.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![expect(missing_docs, reason = "`engine` has the methods of `Game`, under their names")]

mod chance;
mod dealer;
mod event;
mod journal;
mod knowledge;
pub(crate) mod layout;
mod line;
mod matching;
mod piece;
mod pieces;
mod place;
mod play;
mod position;
mod rules;
mod stacks;
mod table;
mod twin;

pub use dealer::Dealer;
pub use piece::{Kind, Piece};
pub use place::Place;
pub use rules::{Action, TabletopGame};
pub use table::{Board, Parts, Tabletop};

/// What the code of [`tabletop_game!`](crate::tabletop_game) calls, and what a scene is drawn from.
#[doc(hidden)]
pub mod engine {
    pub use super::event::{Event, Glimpse};
    pub use super::layout::{Laid, Layout, layout, pieces};
    pub use super::place::Coordinates;
    pub use super::play::*;
    pub use super::position::{read_position, write_position};
    pub use super::rules::Illegal;
    pub use super::table::State;
    pub use super::twin::twin;
    pub use crate::game::Hooks;
}

/// Implements [`Game`](crate::Game) for a [`TabletopGame`](crate::tabletop::TabletopGame).
///
/// The type is its own options: a struct from [`options!`](crate::options!), with a field `players`.
#[macro_export]
macro_rules! tabletop_game {
    ($game:ty) => {
        const _: () = {
            use ::std::option::Option;
            use ::std::result::Result;

            use $crate::options::{OptionError, OptionSpec};
            use $crate::position::Position;
            use $crate::tabletop::{Action, Parts, Tabletop, engine};
            use $crate::{Actor, Outcome, SetupError, Stream, Viewer};

            impl $crate::Game for $game {
                const NAME: &'static str = <Self as Parts>::NAME;
                const OPTIONS: &'static [OptionSpec] = Self::SPECS;
                const TABLETOP: Option<engine::Hooks<Self>> = Some(engine::Hooks {
                    layout: engine::layout,
                    pieces: engine::pieces,
                    twin: engine::twin,
                });

                type Options = Self;
                type State = engine::State<Self>;
                type Action = Action<<Self as Parts>::Move>;
                type View = Tabletop<Self>;
                type Event = engine::Event;
                type Illegal = engine::Illegal;

                fn new(options: Self) -> Result<Self, OptionError> {
                    $crate::options::check(Self::SPECS, &options)?;
                    engine::check_players(options.players.into()).map(|()| options)
                }

                fn options(&self) -> &Self {
                    self
                }

                #[inline]
                fn players(&self) -> usize {
                    self.players.into()
                }

                fn start(&self) -> Self::State {
                    engine::start(self, self.players.into())
                }

                #[inline]
                fn to_act(&self, state: &Self::State) -> Option<Actor> {
                    engine::to_act(state)
                }

                #[inline]
                fn actions(&self, state: &Self::State, each: impl FnMut(Self::Action, u32)) {
                    engine::actions(self, state, each);
                }

                #[inline]
                fn draw(
                    &self,
                    state: &Self::State,
                    below: impl FnOnce(u32) -> u32,
                ) -> Option<Self::Action> {
                    engine::draw(self, state, below)
                }

                fn check(
                    &self,
                    state: &Self::State,
                    action: Self::Action,
                ) -> Result<(), Self::Illegal> {
                    engine::check(self, state, action)
                }

                fn play_unchecked(&self, state: &mut Self::State, action: Self::Action) {
                    engine::play(self, state, action);
                }

                fn outcome(&self, state: &Self::State) -> Option<Outcome> {
                    engine::outcome(self, state)
                }

                fn view(&self, state: &Self::State, viewer: Viewer) -> Self::View {
                    engine::view(state, viewer)
                }

                fn choices(&self, view: &Self::View, each: impl FnMut(Self::Action)) {
                    engine::choices(self, view, each);
                }

                fn sample(&self, view: &Self::View, stream: &mut Stream) -> Self::State {
                    engine::sample(view, stream)
                }

                fn tell(
                    &self,
                    before: &Self::State,
                    action: Self::Action,
                    viewer: Viewer,
                ) -> Self::Event {
                    engine::tell(self, before, action, viewer)
                }

                fn reveals(&self, before: &Self::State, action: Self::Action) -> bool {
                    engine::reveals(self, before, action)
                }

                fn write_position(&self, view: &Self::View) -> Option<Position> {
                    engine::write_position(view)
                }

                fn read_position(
                    &self,
                    position: Position,
                    stream: &mut Stream,
                ) -> Result<Self::State, SetupError> {
                    engine::read_position(self, self.players.into(), position, stream)
                }

                #[inline]
                fn verb_number(action: Self::Action) -> Option<usize> {
                    engine::verb_number(&action)
                }
            }
        };
    };
}
