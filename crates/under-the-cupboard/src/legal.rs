//! Which actions are legal: listed, drawn and checked.

use std::ops::Range;

use piecepack_core::{Finite, Set, TwoDice};

use crate::board::Board;
use crate::{Action, Auction, Cell, Illegal, Phase, Stack, TileColour};

impl Board {
    #[inline]
    fn open_stacks(&self) -> &'static [Stack] {
        &Stack::ALL[..self.players.into()]
    }

    /// What the seat to act may bid, which may be nothing.
    #[inline]
    pub(crate) fn bids(&self, auction: &Auction) -> Range<u16> {
        auction.least_bid()..self.of(auction.seat).cash + 1
    }

    /// The cells that the seat to act chooses among, if its choice is of a cell.
    #[inline]
    pub(crate) fn targets(&self) -> Set<Cell> {
        match self.phase {
            Phase::FlippingTiles { .. } => self.grid.tiles(TileColour::Red),
            Phase::PlacingPawns { .. } | Phase::PlacingElephants { .. } => self.grid.vacant(),
            Phase::Starting { seat } => self.grid.pawns_of(seat),
            Phase::Moving { guest, dice } => self.grid.reachable(guest.place, dice),
            _ => Set::EMPTY,
        }
    }

    #[inline]
    pub(crate) fn actions(&self, mut each: impl FnMut(Action, u32)) {
        let mut one = |action| each(action, 1);
        match self.phase {
            Phase::ChoosingDivider => self.seats().iter().map(Action::Divider).for_each(one),
            Phase::Stacking { disc, .. } => {
                self.open_stacks().iter().for_each(|&stack| one(Action::Stack(disc, stack)));
            }
            Phase::Bidding(auction) => {
                one(Action::Pass);
                self.bids(&auction).map(Action::Bid).for_each(one);
            }
            Phase::Picking { seat } => self.of(seat).hand.iter().map(Action::Honey).for_each(one),
            Phase::Declaring { most, .. } => (0..most + 1).map(Action::Shields).for_each(one),
            Phase::FlippingShields { .. } | Phase::OutOfHoney { .. } => {
                self.shields.iter().for_each(|(shield, n)| each(Action::Shield(shield), n.into()));
            }
            Phase::FlippingTiles { .. } => self.targets().iter().map(Action::Flip).for_each(one),
            Phase::DrawingNectar { .. } => {
                self.bank.iter().for_each(|(colour, n)| each(Action::Nectar(colour), n.into()));
            }
            Phase::PlacingPawns { .. } => self.targets().iter().map(Action::Pawn).for_each(one),
            Phase::PlacingElephants { .. } => {
                self.targets().iter().map(Action::Elephant).for_each(one);
            }
            Phase::Starting { .. } => self.targets().iter().map(Action::Start).for_each(one),
            Phase::Rolling { .. } => {
                TwoDice::ALL.into_iter().for_each(|dice| each(Action::Roll(dice), dice.weight()));
            }
            Phase::Moving { .. } => self.targets().iter().map(Action::Go).for_each(one),
            Phase::LeavingOrStaying { .. } => LEAVE_OR_STAY.into_iter().for_each(one),
            Phase::Over => {}
        }
    }

    #[inline]
    pub(crate) fn draw(&self, below: impl FnOnce(u32) -> u32) -> Option<Action> {
        match self.phase {
            Phase::ChoosingDivider => self.seats().draw(below).map(Action::Divider),
            Phase::Stacking { disc, .. } => {
                let stack = self.open_stacks().get(below(self.players.into()) as usize)?;
                Some(Action::Stack(disc, *stack))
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
                require(stack.index() < players.into(), Illegal::NoSuchStack { stack, players })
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
                require(count <= most, Illegal::TooManyShields { most })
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

const LEAVE_OR_STAY: [Action; 2] = [Action::Leave, Action::Stay];
