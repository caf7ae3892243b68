//! The rules that an action can break.

use piecepack_core::text::counted;
use piecepack_core::{Pips, Seat, TwoDice};

use crate::limits::MOST_SHIELDS;
use crate::{Cell, Colour, Disc, Phase, Shield, Stack, TileColour};

/// Why an action was refused. It names nothing secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Illegal {
    #[error("the position is from a game of {found} players, but these rules are for {players}")]
    OtherRules { found: u8, players: u8 },
    #[error("the game is over")]
    Over,
    #[error("that cannot be done now: it is time to {}", .0.task())]
    WrongPhase(Phase),
    #[error("there is no seat {seat} in a game of {players} players")]
    NoSuchSeat { seat: Seat, players: u8 },
    #[error("discs are stacked highest first, so the {next} is next, not the {disc}")]
    NotHighestDisc { disc: Disc, next: Disc },
    #[error("there is no stack {stack}: {players} players have stacks 1 to {players}")]
    NoSuchStack { stack: Stack, players: u8 },
    #[error("a bid of {amount} does not beat the highest bid, {high}")]
    BidTooLow { amount: u16, high: u16 },
    #[error("a bid of {amount} is more than the bidder's cash, {cash}")]
    BidOverCash { amount: u16, cash: u16 },
    #[error("a pick must come from the seat's own hand, and the {0} is not in it")]
    NotInHand(Disc),
    #[error("at most {} may be declared{}", counted(most, "shield"), why_so_few(*most))]
    TooManyShields { most: u8 },
    #[error("every shield worth {0} has been flipped")]
    NoShieldLeft(Shield),
    #[error("{0} is already blue; only a red tile can be flipped")]
    AlreadyBlue(Cell),
    #[error("the bank has no {0} cube left")]
    NoCubeLeft(Colour),
    #[error("{0} already holds a pawn")]
    PawnThere(Cell),
    #[error("{0} already holds an elephant")]
    ElephantThere(Cell),
    #[error("the Guest starts from one of its own pawns, and has none on {0}")]
    NotOwnPawn(Cell),
    #[error("the Guest is on {0} already, and must move to another tile")]
    MustMove(Cell),
    #[error("{to} is not exactly {} from {from} along a row or a column", distance(*dice))]
    OutOfReach { from: Cell, to: Cell, dice: TwoDice },
    #[error("{cell} is {colour}, like the Guest's tile; it must land on a {} one", colour.other())]
    SameColour { cell: Cell, colour: TileColour },
    #[error("{0} has no cube left, and the Guest must land on one")]
    BareTile(Cell),
    #[error("the position is from a game with other house rules")]
    OtherHouseRules,
    #[error("by a house rule, a disc goes on a stack that has the fewest, and stack {0} has more")]
    UnevenStack(Stack),
    #[error("by a house rule, at most {} may be declared", counted(most, "shield"))]
    OverShieldLimit { most: u8 },
}

fn why_so_few(most: u8) -> &'static str {
    if most < MOST_SHIELDS { ": one fewer than the seat before declared" } else { "" }
}

/// A 6 comes full circle, so it is not worth naming beside another die.
fn distance(dice: TwoDice) -> String {
    if dice.low() == dice.high() || dice.high() == Pips::Six {
        counted(dice.low(), "tile")
    } else {
        format!("{} or {} tiles", dice.low(), dice.high())
    }
}
