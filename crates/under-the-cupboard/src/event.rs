//! What happened in a step.

use piecepack_core::{Seat, Set, TwoDice, Viewer};
use serde::{Deserialize, Serialize};

use crate::{Cell, Colour, Disc, Haul, Item, Rules, Shield, Stack, UnplayedHoney};

/// Where the rules send each [`Fact`]. Plain play passes a closure that does nothing, at no cost.
pub(crate) trait Report: FnMut(Fact) {}

impl<F: FnMut(Fact)> Report for F {}

/// A step as one viewer saw it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    facts: Vec<Fact>,
    /// How many rounds the game has, if a round began and that is not the usual number.
    pub(crate) rounds: Option<u8>,
}

piecepack_core::serde_by_format!(Event, TextEvent, BinaryEvent);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Event")]
struct TextEvent {
    facts: Vec<Fact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Event")]
struct BinaryEvent {
    facts: Vec<Fact>,
    rounds: Option<u8>,
}

impl Event {
    /// Hides the one secret that a step can hold: a pick that does not show its set.
    pub(crate) fn new(mut facts: Vec<Fact>, viewer: Viewer, rounds: u8) -> Self {
        if let [Fact::Picked { seat, disc }] = &mut facts[..]
            && !viewer.is_privy_to(*seat)
        {
            *disc = None;
        }
        let is_told = rounds != Rules::ROUNDS
            && facts.iter().any(|fact| matches!(fact, Fact::RoundBegan { .. }));
        Self { facts, rounds: is_told.then_some(rounds) }
    }

    /// The step itself, and then all that followed from it, in order. An illegal action has none.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }
}

piecepack_core::tagged_enum! {
    tag = "kind";

    /// One thing that happened. It serializes as its fields, with the variant's `kind` in snake case.
    ///
    /// `seat` is the seat that did it or to which it happened, and `will` is what is left of
    /// Nimskill's will afterwards.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    #[expect(missing_docs, reason = "each variant's line says what its fields mean")]
    pub enum Fact {
        /// A round began. The first is 1.
        RoundBegan { round: u8, divider: Seat },
        /// The divider put a disc on a stack.
        Stacked { seat: Seat, disc: Disc, stack: Stack },
        /// A stack came up for sale.
        Offered { stack: Stack, discs: Set<Disc> },
        /// A seat bid.
        Bid { seat: Seat, amount: u16 },
        /// A seat passed.
        Passed { seat: Seat },
        /// The highest bidder paid for a stack and took it.
        Sold { seat: Seat, stack: Stack, discs: Set<Disc>, price: u16 },
        /// Nobody bid on a stack, so it went back to the discard.
        Unsold { stack: Stack, discs: Set<Disc> },
        /// No stack was left, and play went under the cupboard.
        AuctionEnded { will: u8 },
        /// A seat picked a disc, which is `None` while it is hidden from the viewer.
        Picked { seat: Seat, disc: Option<Disc> },
        /// A pick was shown. A set's picks come together, lowest first.
        Shown { seat: Seat, disc: Disc },
        /// A disc was discarded, and its value taken off the will.
        Spent { seat: Seat, disc: Disc, will: u8 },
        /// A seat declared how many shields it would flip.
        Declared { seat: Seat, shields: u8 },
        /// A shield turned up, and its value was taken off the will.
        ShieldFlipped { seat: Seat, shield: Shield, will: u8 },
        /// Nobody held honey for another set.
        HoneyRanOut,
        /// A seat broke the will, and became the Guest.
        Admitted { seat: Seat },
        /// A disc was shown, but the will broke before it was spent.
        Unplayed { seat: Seat, disc: Disc, fate: UnplayedHoney },
        /// A tile was turned blue.
        TileFlipped { seat: Seat, cell: Cell },
        /// A cube was drawn for a cell.
        NectarDrawn { cell: Cell, colour: Colour },
        /// A pawn was placed.
        PawnPlaced { seat: Seat, cell: Cell },
        /// An elephant was placed.
        ElephantPlaced { seat: Seat, cell: Cell },
        /// The Guest kept the pawn on this cell.
        Started { seat: Seat, cell: Cell },
        /// The Guest rolled.
        Rolled { seat: Seat, dice: TwoDice },
        /// The Guest moved.
        Moved { seat: Seat, from: Cell, to: Cell },
        /// The Guest sent a Hopeful's pawn home, and that Hopeful took an item. `from` is who had it:
        /// nobody, another seat, or the Hopeful itself.
        ItemTaken { seat: Seat, item: Item, from: Option<Seat> },
        /// A cube went to the Guest's stash.
        CubeStashed { seat: Seat, colour: Colour },
        /// An elephant went to the Guest's stash.
        ElephantStashed { seat: Seat },
        /// The Guest chose to roll again.
        Stayed { seat: Seat },
        /// The Guest left, and kept its stash.
        Left { seat: Seat, stash: Haul },
        /// The Guest had no move, and lost its stash.
        Expelled { seat: Seat, stash: Haul },
        /// The last visit ended.
        GameEnded,
        /// By a house rule, each seat was paid this much, as far as it could hold it.
        IncomePaid { amount: u16 },
        /// By a house rule, the last Guest took no part under the cupboard.
        Rested { seat: Seat },
        /// The seat got only this much of the income, since it can hold no more cash.
        IncomeCapped { seat: Seat, amount: u16 },
    }
}
