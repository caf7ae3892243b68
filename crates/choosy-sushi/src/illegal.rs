//! Why an action is not legal.

use piecepack_core::text::{self, counted};
use piecepack_core::{Coin, Game, Set, Suit, Tile, Value};

use crate::board::Board;
use crate::order::suit_to_draw;
use crate::{Action, Direction, Phase, Place, Rules, Shift, SlideError, Square, State};

/// The rule that an action breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The state was started under another variant or number of players.
    #[error("this position belongs to a game with other options")]
    OtherRules,
    /// The action has no place in this phase.
    #[error("`{}` is not possible here: now {}", .0, .1.expects())]
    WrongPhase(Action, Phase),
    /// An order takes its tiles in the order of the suits; this one is next.
    #[error("the next tile of the order must be of {}", .0.name())]
    WrongSuit(Suit),
    /// The tile is in an order already.
    #[error("the tile {0} has already been drawn")]
    TileDrawn(Tile),
    /// The coin is on the belt already.
    #[error("the coin {0} has already been dealt")]
    CoinDealt(Coin),
    /// `easy` does not use the coin.
    #[error("the coin {0} stays in the box in `easy`")]
    CoinInBox(Coin),
    /// Only `hard` has the square.
    #[error("there is no square {0}: the ring has squares 0 to 39")]
    NoSquare(Square),
    /// A waiter may not start there.
    #[error("a waiter starts at a corner or an end of the belt, and square {0} is at neither")]
    NotAStart(Square),
    /// `run` needs a chain.
    #[error("the belt cannot run while no two dishes touch")]
    NothingToRun,
    /// `deliver` needs four dishes, and the tray has this many.
    #[error("an order is delivered with four dishes on the tray, not {0}")]
    TrayNotFull(u8),
    /// The first tile of a repair is none of these corners.
    #[error("a repair starts from a corner tile, and tile {} is not one; {}", .0, corners(*.1))]
    NotACorner(Place, Set<Place>),
    /// A repair names one tile twice.
    #[error("tile {0} cannot change places with itself")]
    SameTile(Place),
    /// A walk or a slide is longer than this roll.
    #[error("the roll allows {}", allowed(*.0))]
    TooFar(Value),
    /// A pushed waiter may only go this way.
    #[error("the waiter must go away from the repaired corner, which is `{0}`")]
    WrongWay(Direction),
    /// The option `belt` is `clockwise`.
    #[error("the belt runs only one way, which is `+`")]
    OneWay,
    /// The chain cannot slide so.
    #[error(transparent)]
    Slide(#[from] SlideError),
    /// There is nothing to look at.
    #[error("square {0} holds no dish")]
    NoDish(Square),
    /// Each look of a turn is at a different dish.
    #[error("the dish on square {0} has already been looked at this turn")]
    LookedAt(Square),
    /// The option `repeat_repair` is `false`.
    #[error("by a house rule, a seat may not repair on two turns in a row")]
    RepeatedRepair,
}

fn corners(places: Set<Place>) -> String {
    match places.len() {
        0 => "a straight belt has none".to_owned(),
        1 => format!("the only corner is {}", text::list(places, "and")),
        _ => format!("the corners are {}", text::list(places, "and")),
    }
}

fn allowed(roll: Value) -> String {
    if roll == Value::Null {
        "only `stay`".to_owned()
    } else {
        format!("at most {}", counted(roll, "square"))
    }
}

#[inline]
fn require(holds: bool, otherwise: Illegal) -> Result<(), Illegal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[inline]
fn within(by: Shift, roll: Value) -> Result<(), Illegal> {
    require(by.distance() <= roll.number(), Illegal::TooFar(roll))
}

impl Rules {
    #[inline]
    pub(crate) fn check_action(&self, state: &State, action: Action) -> Result<(), Illegal> {
        let board = &state.board;
        require(self.fits(board), Illegal::OtherRules)?;
        if let Action::Start(square) | Action::Look(square) | Action::Slide(square, _) = action {
            require(board.belt.has(square), Illegal::NoSquare(square))?;
        }
        match (board.phase, action) {
            (Phase::Order { drawn }, Action::Order(tile)) => {
                let suit = suit_to_draw(drawn);
                require(tile.suit() == suit, Illegal::WrongSuit(suit))?;
                require(state.undrawn(drawn).contains(tile), Illegal::TileDrawn(tile))
            }
            (Phase::Deal { .. }, Action::Dish(coin)) => {
                require(board.variant.values().contains(coin.value()), Illegal::CoinInBox(coin))?;
                require(state.undealt().contains(coin), Illegal::CoinDealt(coin))
            }
            (Phase::Start, Action::Start(square)) => {
                require(self.starts.contains(&action), Illegal::NotAStart(square))
            }
            (Phase::Turn, Action::Run) => require(board.belt.has_chain(), Illegal::NothingToRun),
            (Phase::Turn, Action::Deliver) => require(
                board.tray_is_full(),
                Illegal::TrayNotFull(board.trays[board.seat.index()].len() as u8),
            ),
            (Phase::Turn, Action::Repair(corner, tile)) => {
                require(!board.repaired.contains(board.seat), Illegal::RepeatedRepair)?;
                require(
                    self.corners().contains(corner),
                    Illegal::NotACorner(corner, self.corners()),
                )?;
                require(corner != tile, Illegal::SameTile(tile))
            }
            (Phase::Walk { most } | Phase::Carry { most }, Action::Walk(by)) => within(by, most),
            (Phase::Push { most, direction }, Action::Walk(by)) => {
                within(by, most)?;
                require(by.direction() == direction, Illegal::WrongWay(direction))
            }
            (Phase::Look { looked, .. }, Action::Look(square)) => {
                let dish = board.belt.dish(square).ok_or(Illegal::NoDish(square))?;
                require(!looked.contains(dish), Illegal::LookedAt(square))
            }
            (Phase::Slide { most }, Action::Slide(rear, by)) => {
                self.check_slide(board, rear, by, most)
            }
            (Phase::RollOff { .. } | Phase::Roll { .. }, Action::Roll(_))
            | (Phase::Turn, Action::Move | Action::Monitor)
            | (
                Phase::Walk { .. } | Phase::Carry { .. } | Phase::Push { .. } | Phase::Slide { .. },
                Action::Stay,
            )
            | (Phase::PickUp, Action::Pick | Action::Skip)
            | (Phase::Return, Action::Return(_)) => Ok(()),
            (phase, _) => Err(Illegal::WrongPhase(action, phase)),
        }
    }

    fn check_slide(
        &self,
        board: &Board,
        rear: Square,
        by: Shift,
        roll: Value,
    ) -> Result<(), Illegal> {
        require(self.options().belt.directions().contains(&by.direction()), Illegal::OneWay)?;
        within(by, roll)?;
        Ok(board.belt.check_slide(rear, by, self.options().split_chains)?)
    }
}
