//! Which actions are legal: listed, drawn and checked.

use std::ops::Range;

use piecepack_core::{Finite, Set, Sink, TwoDice};

use crate::board::Board;
use crate::cell_actions::{ELEPHANTS, FLIPS, PAWNS};
use crate::limits::MOST_SHIELDS;
use crate::{Action, Auction, Cell, Illegal, Phase, Stack, Stacks, TileColour};

impl Board {
    /// What the seat to act may bid, which may be nothing.
    #[inline]
    pub(crate) fn bids(&self, auction: &Auction) -> Range<u16> {
        auction.least_bid()..self.of(auction.seat).cash + 1
    }

    /// The cells that the seat to act chooses among, if its choice is of a cell.
    #[inline(always)]
    pub(crate) fn targets(&self) -> Set<Cell> {
        match self.phase {
            Phase::FlippingTiles { .. } => self.grid.tiles(TileColour::Red),
            Phase::PlacingPawns { .. } | Phase::PlacingElephants { .. } => self.grid.vacant(),
            Phase::Starting { seat } => self.grid.pawns_of(seat),
            Phase::Moving { guest, dice } => self.grid.reachable(guest.place, dice),
            _ => Set::EMPTY,
        }
    }

    #[inline(always)]
    pub(crate) fn actions(&self, sink: &mut impl Sink<Action>) {
        match self.phase {
            Phase::ChoosingDivider => sink.members(self.seats(), Action::Divider),
            Phase::Stacking { disc, .. } => {
                let stack = |stack| Action::Stack(disc, stack);
                match self.house.stacks {
                    Stacks::Any => sink.first(&Stack::ALL.map(stack), self.players.into()),
                    Stacks::Even => sink.all(self.open_stacks().iter().map(stack)),
                }
            }
            Phase::Bidding(auction) => {
                sink.run(&[Action::Pass]);
                sink.all(self.bids(&auction).map(Action::Bid));
            }
            Phase::Picking { seat } => sink.members(self.of(seat).hand, Action::Honey),
            Phase::Declaring { most, .. } => {
                sink.first(&[0, 1, 2, 3, 4].map(Action::Shields), usize::from(most) + 1)
            }
            Phase::FlippingShields { .. } | Phase::OutOfHoney { .. } => {
                sink.pieces(&self.shields, Action::Shield)
            }
            Phase::FlippingTiles { .. } => FLIPS.list(self.targets(), sink),
            Phase::DrawingNectar { .. } => sink.pieces(&self.bank, Action::Nectar),
            Phase::PlacingPawns { .. } => PAWNS.list(self.targets(), sink),
            Phase::PlacingElephants { .. } => ELEPHANTS.list(self.targets(), sink),
            Phase::Starting { .. } => sink.members(self.targets(), Action::Start),
            Phase::Rolling { .. } => sink.weighted_run(&ROLLS.0, &ROLLS.1),
            Phase::Moving { .. } => sink.members(self.targets(), Action::Go),
            Phase::LeavingOrStaying { .. } => sink.run(&LEAVE_OR_STAY),
            Phase::Over => {}
        }
    }

    #[inline(always)]
    pub(crate) fn draw(&self, below: impl FnOnce(u32) -> u32) -> Option<Action> {
        match self.phase {
            Phase::ChoosingDivider => self.seats().draw(below).map(Action::Divider),
            Phase::Stacking { disc, .. } if self.house.stacks == Stacks::Even => {
                self.open_stacks().draw(below).map(|stack| Action::Stack(disc, stack))
            }
            Phase::Stacking { disc, .. } => {
                let position = below(self.players.into());
                let stack = Stack::from_index(position as usize)
                    .filter(|_| position < self.players.into())?;
                Some(Action::Stack(disc, stack))
            }
            Phase::Bidding(auction) => {
                let mut bids = self.bids(&auction);
                match below(bids.len() as u32 + 1) {
                    0 => Some(Action::Pass),
                    position => bids.nth(position as usize - 1).map(Action::Bid),
                }
            }
            Phase::Picking { seat } => self.of(seat).hand.draw(below).map(Action::Honey),
            Phase::Declaring { most, .. } => {
                let count = below(u32::from(most) + 1);
                (count <= most.into()).then_some(Action::Shields(count as u8))
            }
            Phase::FlippingShields { .. } | Phase::OutOfHoney { .. } => {
                self.shields.draw(below).map(Action::Shield)
            }
            Phase::FlippingTiles { .. } => self.targets().draw(below).map(Action::Flip),
            Phase::DrawingNectar { .. } => self.bank.draw(below).map(Action::Nectar),
            Phase::PlacingPawns { .. } => self.targets().draw(below).map(Action::Pawn),
            Phase::PlacingElephants { .. } => self.targets().draw(below).map(Action::Elephant),
            Phase::Starting { .. } => self.targets().draw(below).map(Action::Start),
            Phase::Rolling { .. } => TwoDice::roll(below).map(Action::Roll),
            Phase::Moving { .. } => self.targets().draw(below).map(Action::Go),
            Phase::LeavingOrStaying { .. } => LEAVE_OR_STAY.get(below(2) as usize).copied(),
            Phase::Over => None,
        }
    }

    #[inline]
    pub(crate) fn check(&self, action: Action) -> Result<(), Illegal> {
        let require = |holds: bool, broken| if holds { Ok(()) } else { Err(broken) };
        let players = self.players;
        match (self.phase, action) {
            (Phase::ChoosingDivider, Action::Divider(seat)) => {
                require(self.seats().contains(seat), Illegal::NoSuchSeat { seat, players })
            }
            (Phase::Stacking { disc: next, .. }, Action::Stack(disc, stack)) => {
                require(disc == next, Illegal::NotHighestDisc { disc, next })?;
                require(stack.index() < players.into(), Illegal::NoSuchStack { stack, players })?;
                require(self.open_stacks().contains(stack), Illegal::UnevenStack(stack))
            }
            (Phase::Bidding(auction), Action::Bid(amount)) => {
                let cash = self.of(auction.seat).cash;
                require(amount <= cash, Illegal::BidOverCash { amount, cash })?;
                auction.high.map_or(Ok(()), |high| {
                    require(amount > high.amount, Illegal::BidTooLow { amount, high: high.amount })
                })
            }
            (Phase::Picking { seat }, Action::Honey(disc)) => {
                require(self.of(seat).hand.contains(disc), Illegal::NotInHand(disc))
            }
            (Phase::Declaring { most, .. }, Action::Shields(count)) => {
                let is_house_limit = most == self.house.most_shields && most < MOST_SHIELDS;
                require(
                    count <= most,
                    if is_house_limit {
                        Illegal::OverShieldLimit { most }
                    } else {
                        Illegal::TooManyShields { most }
                    },
                )
            }
            (Phase::FlippingShields { .. } | Phase::OutOfHoney { .. }, Action::Shield(shield)) => {
                require(self.shields.count(shield) > 0, Illegal::NoShieldLeft(shield))
            }
            (Phase::FlippingTiles { .. }, Action::Flip(cell)) => {
                require(self.targets().contains(cell), Illegal::AlreadyBlue(cell))
            }
            (Phase::DrawingNectar { .. }, Action::Nectar(colour)) => {
                require(self.bank.count(colour) > 0, Illegal::NoCubeLeft(colour))
            }
            (Phase::PlacingPawns { .. }, Action::Pawn(cell))
            | (Phase::PlacingElephants { .. }, Action::Elephant(cell)) => {
                require(!self.grid.elephants().contains(cell), Illegal::ElephantThere(cell))?;
                require(self.targets().contains(cell), Illegal::PawnThere(cell))
            }
            (Phase::Starting { .. }, Action::Start(cell)) => {
                require(self.targets().contains(cell), Illegal::NotOwnPawn(cell))
            }
            (Phase::Moving { .. }, Action::Go(cell)) if self.targets().contains(cell) => Ok(()),
            (Phase::Moving { guest, dice }, Action::Go(cell)) => {
                Err(self.why_unreachable(guest.place, dice, cell))
            }
            (Phase::Bidding(_), Action::Pass)
            | (Phase::Rolling { .. }, Action::Roll(_))
            | (Phase::LeavingOrStaying { .. }, Action::Leave | Action::Stay) => Ok(()),
            (Phase::Over, _) => Err(Illegal::Over),
            (phase, _) => Err(Illegal::WrongPhase(phase)),
        }
    }

    #[cold]
    fn why_unreachable(&self, from: Cell, dice: TwoDice, to: Cell) -> Illegal {
        let colour = self.grid.tile(to);
        if to == from {
            Illegal::MustMove(from)
        } else if !(from.away(dice.low()) | from.away(dice.high())).contains(to) {
            Illegal::OutOfReach { from, to, dice }
        } else if colour == self.grid.tile(from) {
            Illegal::SameColour { cell: to, colour }
        } else {
            Illegal::BareTile(to)
        }
    }
}

/// Each roll, and its weight.
const ROLLS: ([Action; 21], [u32; 21]) = {
    let (mut rolls, mut at) = (([Action::Stay; _], [0; _]), 0);
    while at < TwoDice::ALL.len() {
        (rolls.0[at], rolls.1[at]) = (Action::Roll(TwoDice::ALL[at]), TwoDice::ALL[at].weight());
        at += 1;
    }
    rolls
};

const LEAVE_OR_STAY: [Action; 2] = [Action::Leave, Action::Stay];
