//! Where a round has got to.

use piecepack_core::{Actor, Pawn, Seat, Set, TwoDice};

use crate::{Auction, Cell, Disc};

piecepack_core::tagged_enum! {
    tag = "name";

    /// The next step of the game. It serializes as its fields, with the variant's `name` in snake case.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    // A tag of its own is read faster than one packed into spare values of a field.
    #[repr(u8)]
    pub enum Phase {
        /// Chance picks the first divider.
        ChoosingDivider,
        /// The divider puts a disc on a stack.
        Stacking {
            /// The divider.
            seat: Seat,
            /// The highest disc in the discard.
            disc: Disc,
        },
        /// A stack is on sale.
        Bidding(Auction),
        /// A seat picks a disc in secret. Every earlier seat that holds honey has picked.
        Picking {
            /// Who picks.
            seat: Seat,
        },
        /// A seat has spent its disc, and declares how many shields to flip.
        Declaring {
            /// Who declares.
            seat: Seat,
            /// The most that it may declare: 1 to 4.
            most: u8,
            /// The discs of this set that are still to be spent.
            unspent: Set<Disc>,
        },
        /// Chance turns up a shield that a seat declared.
        FlippingShields {
            /// Whose shield it is.
            seat: Seat,
            /// How many it declared.
            declared: u8,
            /// How many are still to come, this one included.
            left: u8,
            /// The discs of this set that are still to be spent.
            unspent: Set<Disc>,
        },
        /// Nobody has honey to spend, so chance turns up one shield for each seat in turn.
        OutOfHoney {
            /// Whose shield it is.
            seat: Seat,
        },
        /// A seat turns a red tile blue.
        FlippingTiles {
            /// Who flips.
            seat: Seat,
            /// How many tiles are still to be flipped by anyone, this one included.
            left: u8,
        },
        /// Chance draws a cube from the bank.
        DrawingNectar {
            /// Where the cube goes.
            cell: Cell,
        },
        /// A seat places a pawn.
        PlacingPawns {
            /// Whose pawn it is.
            seat: Seat,
            /// How many pawns it has still to place, this one included.
            left: u8,
        },
        /// A Hopeful places an elephant.
        PlacingElephants {
            /// The Hopeful.
            seat: Seat,
            /// How many elephants are still to be placed by anyone, this one included.
            left: u8,
        },
        /// The Guest chooses which pawn to keep.
        Starting {
            /// The Guest.
            seat: Seat,
        },
        /// Chance rolls the Guest's dice.
        Rolling {
            /// The Guest's pawn.
            guest: Pawn<Cell>,
        },
        /// The Guest moves. It has at least one move.
        Moving {
            /// The Guest's pawn.
            guest: Pawn<Cell>,
            /// What it rolled.
            dice: TwoDice,
        },
        /// The Guest has taken an elephant, and leaves or stays.
        LeavingOrStaying {
            /// The Guest's pawn.
            guest: Pawn<Cell>,
        },
        /// The last visit has ended.
        Over,
    }
}

impl Phase {
    /// Who takes the step, or `None` once the game is over.
    #[inline]
    pub fn to_act(&self) -> Option<Actor> {
        match *self {
            Self::ChoosingDivider
            | Self::FlippingShields { .. }
            | Self::OutOfHoney { .. }
            | Self::DrawingNectar { .. }
            | Self::Rolling { .. } => Some(Actor::Chance),
            Self::Stacking { seat, .. }
            | Self::Bidding(Auction { seat, .. })
            | Self::Picking { seat }
            | Self::Declaring { seat, .. }
            | Self::FlippingTiles { seat, .. }
            | Self::PlacingPawns { seat, .. }
            | Self::PlacingElephants { seat, .. }
            | Self::Starting { seat } => Some(Actor::Seat(seat)),
            Self::Moving { guest, .. } | Self::LeavingOrStaying { guest } => {
                Some(Actor::Seat(guest.seat))
            }
            Self::Over => None,
        }
    }

    /// Whose step it is, or whose shield or roll.
    pub(crate) fn seat(&self) -> Option<Seat> {
        match *self {
            Self::FlippingShields { seat, .. } | Self::OutOfHoney { seat } => Some(seat),
            _ => self.to_act().and_then(Actor::seat).or(self.guest()),
        }
    }

    /// Whether Nimskill's will is broken.
    pub(crate) fn has_guest(&self) -> bool {
        !matches!(
            self,
            Self::ChoosingDivider
                | Self::Stacking { .. }
                | Self::Bidding(_)
                | Self::Picking { .. }
                | Self::Declaring { .. }
                | Self::FlippingShields { .. }
                | Self::OutOfHoney { .. }
        )
    }

    /// The Guest, if the phase names it.
    pub(crate) fn guest(&self) -> Option<Seat> {
        match *self {
            Self::Starting { seat } => Some(seat),
            _ => self.visitor().map(|guest| guest.seat),
        }
    }

    /// The Guest's pawn, during a visit.
    #[inline]
    pub(crate) fn visitor(&self) -> Option<Pawn<Cell>> {
        match *self {
            Self::Rolling { guest }
            | Self::Moving { guest, .. }
            | Self::LeavingOrStaying { guest } => Some(guest),
            _ => None,
        }
    }

    /// What must happen now, for an error that refuses something else.
    pub(crate) fn task(&self) -> &'static str {
        match self {
            Self::ChoosingDivider => "draw the first divider (`divider SEAT`)",
            Self::Stacking { .. } => "divide the honey (`stack DISC K`)",
            Self::Bidding(_) => "bid for a stack (`bid N` or `pass`)",
            Self::Picking { .. } => "pick a disc (`honey DISC`)",
            Self::Declaring { .. } => "declare shields (`shields K`)",
            Self::FlippingShields { .. } | Self::OutOfHoney { .. } => {
                "turn up a shield (`shield V`)"
            }
            Self::FlippingTiles { .. } => "turn a tile blue (`flip CELL`)",
            Self::DrawingNectar { .. } => "draw a cube (`nectar COLOUR`)",
            Self::PlacingPawns { .. } => "place a pawn (`pawn CELL`)",
            Self::PlacingElephants { .. } => "place an elephant (`elephant CELL`)",
            Self::Starting { .. } => "choose a pawn to start from (`start CELL`)",
            Self::Rolling { .. } => "roll the dice (`roll A B`)",
            Self::Moving { .. } => "move (`go CELL`)",
            Self::LeavingOrStaying { .. } => "keep the stash or risk it (`leave` or `stay`)",
            Self::Over => "count the scores",
        }
    }
}
