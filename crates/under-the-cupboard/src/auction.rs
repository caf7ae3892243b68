//! The first phase of a round: the divider stacks the honey, and the stacks are sold.

use std::mem;

use piecepack_core::{Finite, Seat, Set};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::event::Report;
use crate::{Disc, Fact, Phase, Stack, Stacks};

/// The sale of one stack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Auction {
    /// The stack on sale.
    pub stack: Stack,
    /// Who bids or passes now.
    pub seat: Seat,
    /// The highest bid, if there has been one.
    pub high: Option<Bid>,
    /// The seats that may still buy this stack, the highest bidder included.
    pub bidders: Set<Seat>,
    /// The seats that have bought a stack this round, and so bid no more.
    pub buyers: Set<Seat>,
}

/// An offer for a stack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bid {
    /// Who made it.
    pub seat: Seat,
    /// How much cash.
    pub amount: u16,
}

impl Bid {
    /// An offer, for a [`Setup`](crate::Setup).
    pub fn new(seat: Seat, amount: u16) -> Self {
        Self { seat, amount }
    }
}

impl Auction {
    /// A sale with no bid and no buyer yet, in which `seat` is asked next, for a
    /// [`Setup`](crate::Setup).
    pub fn new(stack: Stack, seat: Seat, bidders: Set<Seat>) -> Self {
        Self { stack, seat, high: None, bidders, buyers: Set::EMPTY }
    }

    /// The least that may be bid now.
    #[inline]
    pub fn least_bid(&self) -> u16 {
        self.high.map_or(0, |high| high.amount.saturating_add(1))
    }
}

impl Board {
    /// The stacks that may take the next disc.
    #[inline]
    pub(crate) fn open_stacks(&self) -> Set<Stack> {
        let stacks = Set::<Stack>::first_n(self.players.into());
        if self.house.stacks == Stacks::Any { stacks } else { self.smallest(stacks) }
    }

    #[cold]
    fn smallest(&self, stacks: Set<Stack>) -> Set<Stack> {
        let size = |stack: Stack| self.stacks[stack.index()].len();
        let fewest = stacks.iter().map(size).min();
        stacks.iter().filter(|&stack| Some(size(stack)) == fewest).collect()
    }

    #[inline]
    pub(crate) fn stack(&mut self, disc: Disc, stack: Stack, report: &mut impl Report) {
        report(Fact::Stacked { seat: self.divider, disc, stack });
        self.discard.remove(disc);
        self.stacks[stack.index()].insert(disc);
        self.next_disc(report);
    }

    #[inline]
    pub(crate) fn next_disc(&mut self, report: &mut impl Report) {
        match self.discard.last() {
            Some(disc) => self.phase = Phase::Stacking { seat: self.divider, disc },
            None => self.offer_next_stack(Set::EMPTY, report),
        }
    }

    /// Opens the sale of the first stack that holds honey, or ends the auction. There are no more
    /// stacks than seats, so a stack never lacks a bidder.
    fn offer_next_stack(&mut self, buyers: Set<Seat>, report: &mut impl Report) {
        let bidders = self.seats() - buyers;
        let stack = Set::<Stack>::matching(|stack| !self.stacks[stack.index()].is_empty()).first();
        if let (Some(stack), Some(seat)) = (stack, self.house.first_of(bidders, self.divider)) {
            report(Fact::Offered { stack, discs: self.stacks[stack.index()] });
            self.phase = Phase::Bidding(Auction { stack, seat, high: None, bidders, buyers });
        } else {
            report(Fact::AuctionEnded { will: self.will });
            if let Some(seat) = self.resting {
                report(Fact::Rested { seat });
            }
            self.begin_set(report);
        }
    }

    #[inline]
    pub(crate) fn bid(&mut self, mut auction: Auction, amount: u16, report: &mut impl Report) {
        report(Fact::Bid { seat: auction.seat, amount });
        auction.high = Some(Bid { seat: auction.seat, amount });
        self.next_bidder(auction, report);
    }

    #[inline]
    pub(crate) fn pass(&mut self, mut auction: Auction, report: &mut impl Report) {
        report(Fact::Passed { seat: auction.seat });
        auction.bidders.remove(auction.seat);
        self.next_bidder(auction, report);
    }

    #[inline(always)]
    fn next_bidder(&mut self, auction: Auction, report: &mut impl Report) {
        let leader = auction.high.map_or(Set::EMPTY, |high| Set::of(high.seat));
        match auction.seat.next_in(auction.bidders - leader) {
            Some(seat) => self.phase = Phase::Bidding(Auction { seat, ..auction }),
            None => self.close_sale(auction, report),
        }
    }

    fn close_sale(&mut self, auction: Auction, report: &mut impl Report) {
        let Auction { stack, high, mut buyers, .. } = auction;
        let discs = mem::take(&mut self.stacks[stack.index()]);
        if let Some(Bid { seat, amount }) = high {
            report(Fact::Sold { seat, stack, discs, price: amount });
            let buyer = self.of_mut(seat);
            buyer.cash -= amount;
            buyer.hand = buyer.hand | discs;
            buyers.insert(seat);
        } else {
            report(Fact::Unsold { stack, discs });
            self.discard = self.discard | discs;
        }
        self.offer_next_stack(buyers, report);
    }
}
