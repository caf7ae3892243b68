//! What the game is waiting for.

use piecepack_core::{Seat, Set, Value};
use serde::{Deserialize, Serialize};

use crate::{Direction, Dish};

piecepack_core::tagged_enum! {
    tag = "name";

    /// What the game is waiting for. [`View::seat`](crate::View::seat) is whose turn it is.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Phase {
        /// Chance draws a tile of the seat's order.
        Order {
            /// How many tiles all seats have drawn.
            drawn: u8,
        },
        /// Chance puts the next dish on the belt.
        Deal {
            /// How many dishes are there already.
            dealt: u8,
        },
        /// The seat places its waiter.
        Start,
        /// The seat rolls for the first turn.
        RollOff {
            /// The seats that have yet to roll, this one included.
            rolling: Set<Seat>,
            /// The seats with the highest roll so far.
            leaders: Set<Seat>,
            /// Their roll.
            best: Value,
        },
        /// The seat chooses what to do with its turn.
        Turn,
        /// The seat's die is rolled.
        Roll {
            /// What the roll decides.
            purpose: Purpose,
        },
        /// The seat walks its waiter, and may then pick up a dish.
        Walk {
            /// How far it may go.
            most: Value,
        },
        /// The seat looks at a dish.
        Look {
            /// How many looks are left, this one included.
            left: u8,
            /// The dishes that it has looked at this turn.
            looked: Set<Dish>,
        },
        /// The seat slides a chain, and may then pick up a dish.
        Slide {
            /// How far it may go.
            most: Value,
        },
        /// After a repair, the seat on the left walks the repairer's waiter.
        Push {
            /// How far it may go.
            most: Value,
            /// The only way that it may go.
            direction: Direction,
        },
        /// The seat picks up the dish beside its waiter, or skips it.
        PickUp,
        /// The seat has put a dish on its tray, and walks on.
        Carry {
            /// How far it may go.
            most: Value,
        },
        /// The seat puts a refused dish back.
        Return,
        /// The game has ended.
        Over {
            /// Who delivered, unless the turns ran out.
            winner: Option<Seat>,
        },
    }
}

/// What a roll in a turn decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// How far the waiter may walk.
    Move,
    /// How many dishes the seat looks at.
    Monitor,
    /// How far a chain may slide.
    Run,
    /// How far the waiter may be pushed, this way.
    Repair(Direction),
    /// Whether the order is delivered.
    Deliver,
    /// How far the waiter may walk on with a new dish.
    Carry,
}

impl Phase {
    /// Whether some dishes have yet to be dealt.
    pub(crate) fn is_dealing(self) -> bool {
        matches!(self, Self::Order { .. } | Self::Deal { .. })
    }

    /// Whether the first turn has yet to start.
    pub(crate) fn is_before_turns(self) -> bool {
        self.is_dealing() || matches!(self, Self::Start | Self::RollOff { .. })
    }

    /// Its name in a position and in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Order { .. } => "order",
            Self::Deal { .. } => "deal",
            Self::Start => "start",
            Self::RollOff { .. } => "roll_off",
            Self::Turn => "turn",
            Self::Roll { .. } => "roll",
            Self::Walk { .. } => "walk",
            Self::Look { .. } => "look",
            Self::Slide { .. } => "slide",
            Self::Push { .. } => "push",
            Self::PickUp => "pick_up",
            Self::Carry { .. } => "carry",
            Self::Return => "return",
            Self::Over { .. } => "over",
        }
    }

    /// What must come next, to end the sentence "now …".
    pub(crate) fn expects(self) -> &'static str {
        match self {
            Self::Order { .. } => "a tile is drawn for an order, with `order TILE`",
            Self::Deal { .. } => "a dish is dealt, with `dish COIN`",
            Self::Start => "a waiter is placed, with `start SQUARE`",
            Self::RollOff { .. } | Self::Roll { .. } => "a die is rolled, with `roll VALUE`",
            Self::Turn => "a turn starts, with `move`, `monitor`, `run`, `repair` or `deliver`",
            Self::Walk { .. } | Self::Push { .. } | Self::Carry { .. } => {
                "the answer is `walk DISTANCE` or `stay`"
            }
            Self::Look { .. } => "the answer is `look SQUARE`",
            Self::Slide { .. } => "the answer is `slide SQUARE DISTANCE` or `stay`",
            Self::PickUp => "the answer is `pick` or `skip`",
            Self::Return => "the answer is `return up` or `return down`",
            Self::Over { .. } => "the game is over",
        }
    }
}
