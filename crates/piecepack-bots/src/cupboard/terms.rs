//! The options that bear on a seat's chances, besides its [`Prices`](super::prices::Prices).

use under_the_cupboard::{Divider, FirstBidder, LastGuest, Options, Stacks};

/// A copy of those options that is quick to compare.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Terms {
    pub(super) players: usize,
    pub(super) will_power: u8,
    pub(super) most_shields: u8,
    pub(super) elephants: u8,
    pub(super) income: u16,
    pub(super) hopeful: u16,
    pub(super) divider: Divider,
    pub(super) first_bidder: FirstBidder,
    pub(super) stacks: Stacks,
    pub(super) last_guest: LastGuest,
}

impl Terms {
    pub(super) fn of(options: &Options) -> Self {
        let Options { players, will_power, most_shields, elephants, income, points, .. } = *options;
        let Options { divider, first_bidder, stacks, last_guest, .. } = *options;
        let hopeful = points.hopeful;
        Self {
            players,
            will_power,
            most_shields,
            elephants,
            income,
            hopeful,
            divider,
            first_bidder,
            stacks,
            last_guest,
        }
    }
}
