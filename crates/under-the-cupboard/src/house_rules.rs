//! The house rules that shape a round, and the box that a game needs.

use piecepack_core::{Finite, Seat, Set};
use serde::{Deserialize, Serialize};

use crate::{Cell, Colour, Options, Setup};

/// Who divides the honey after round 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Divider {
    /// The last Guest.
    Guest,
    /// The seat on the last divider's left.
    Next,
    /// The seat with the lowest score before income; of several, the first from the last Guest's left.
    Trailing,
}

/// Where turns to bid start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FirstBidder {
    /// From the divider's left, so that the divider bids last.
    Left,
    /// From the divider.
    Divider,
}

/// Which stacks may take a disc.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stacks {
    /// All of them.
    Any,
    /// Those that have the fewest discs.
    Even,
}

/// What the Guest of one round does in the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LastGuest {
    /// It plays like any other seat.
    Plays,
    /// It buys honey and keeps it, but spends none and flips no shield.
    Rests,
}

/// The options that decide what is legal. A board keeps them, so that a view needs no rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct HouseRules {
    pub(crate) rounds: u8,
    pub(crate) elephants: u8,
    pub(crate) last_elephants: u8,
    pub(crate) most_shields: u8,
    pub(crate) divider: Divider,
    pub(crate) first_bidder: FirstBidder,
    pub(crate) stacks: Stacks,
    pub(crate) last_guest: LastGuest,
}

impl HouseRules {
    /// The game as it was published.
    pub(crate) const NONE: Self = Self {
        rounds: 4,
        elephants: 3,
        last_elephants: 10,
        most_shields: crate::limits::MOST_SHIELDS,
        divider: Divider::Guest,
        first_bidder: FirstBidder::Left,
        stacks: Stacks::Any,
        last_guest: LastGuest::Plays,
    };

    pub(crate) fn of(options: &Options) -> Self {
        let Options { rounds, elephants, last_elephants, most_shields, .. } = *options;
        let Options { divider, first_bidder, stacks, last_guest, .. } = *options;
        Self {
            rounds,
            elephants,
            last_elephants,
            most_shields,
            divider,
            first_bidder,
            stacks,
            last_guest,
        }
    }

    /// These rules and a number of players in one word, which every step compares. Comparing them
    /// one by one would slow random play by a fifth.
    pub(crate) fn stamp(self, players: usize) -> u32 {
        let numbers =
            [players as u8, self.rounds, self.elephants, self.last_elephants, self.most_shields];
        let choices =
            [self.divider as u8, self.first_bidder as u8, self.stacks as u8, self.last_guest as u8];
        let stamp = numbers.into_iter().fold(0, |stamp, number| stamp << 4 | u32::from(number));
        choices.into_iter().fold(stamp, |stamp, choice| stamp << 2 | u32::from(choice))
    }

    /// Enough to fill every grid, even if each Guest wins all of it.
    pub(crate) fn cubes_of_each_colour(self) -> u8 {
        (Cell::COUNT * usize::from(self.rounds)).div_ceil(Colour::COUNT).max(31) as u8
    }

    /// Enough to leave one for the last round, even if all that are placed before it are won.
    #[inline]
    pub(crate) fn elephants_in_the_box(self) -> u8 {
        ((self.rounds - 1) * self.elephants + 1).max(10)
    }

    /// How many elephants are placed in a round, when `won` are owned.
    pub(crate) fn elephants_to_place(self, round: u8, won: u8) -> u8 {
        if round == self.rounds {
            self.last_elephants.min(self.elephants_in_the_box().saturating_sub(won))
        } else {
            self.elephants
        }
    }

    /// Who rests in a setup that has no Guest yet.
    pub(crate) fn resting_in(self, setup: &Setup) -> Option<Seat> {
        let rests = self.last_guest == LastGuest::Rests && setup.round > 1;
        rests.then(|| setup.resting.unwrap_or(setup.divider))
    }

    /// Who is asked first for a stack.
    #[inline]
    pub(crate) fn first_of(self, bidders: Set<Seat>, divider: Seat) -> Option<Seat> {
        let opens = self.first_bidder == FirstBidder::Divider && bidders.contains(divider);
        if opens { Some(divider) } else { divider.next_in(bidders) }
    }
}
