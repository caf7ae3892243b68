//! What a forgetful player believes of the honey and the shields.

use piecepack_core::{Finite, Seat, Set, Stream};
use under_the_cupboard::{Disc, Rules, Shield, View};

use crate::Memory;

/// Each round has this many numbers for its facts: the discs, and then the shields.
const FACTS_A_ROUND: u32 = 64;

fn recalls(memory: &Memory, view: &View, fact: usize) -> bool {
    memory.recalls(u32::from(view.round()) * FACTS_A_ROUND + fact as u32)
}

/// Each seat's honey. The size of a hand is plain to see, but a rival's disc that is forgotten is
/// taken for any disc whose place is not known.
pub(super) fn hands(
    view: &View,
    seat: Seat,
    memory: &Memory,
    stream: &mut Stream,
) -> [Set<Disc>; Seat::COUNT] {
    let mut hands = Seat::ALL.map(|one| view.hand(one));
    if memory.strength() < 1.0 {
        let in_sight = view.hand(seat) | view.unspent().map(|(_, disc)| disc).collect();
        let lost = Set::matching(|disc: Disc| !recalls(memory, view, disc.index())) - in_sight;
        let mut pool = lost;
        for hand in &mut hands {
            let guess = |_| pool.draw(|count| stream.below(count)).inspect(|&one| pool.remove(one));
            *hand = (*hand - lost) | (*hand & lost).iter().filter_map(guess).collect();
        }
    }
    hands
}

/// How many shields of each value are face down. A flip that is forgotten counts as not made.
pub(super) fn shields(view: &View, memory: &Memory) -> [u8; Shield::COUNT] {
    Shield::ALL.map(|shield| {
        let left = view.shields().count(shield);
        let first = Disc::COUNT + shield.index() * usize::from(Rules::SHIELDS_OF_EACH_VALUE);
        let flips = left..Rules::SHIELDS_OF_EACH_VALUE;
        left + flips.filter(|&nth| !recalls(memory, view, first + usize::from(nth))).count() as u8
    })
}
