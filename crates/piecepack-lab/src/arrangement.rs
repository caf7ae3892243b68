//! Who sits where in each game.

use piecepack_core::{Finite, Seat};

/// Any number of seats has a number of arrangements that divides this.
const CYCLE: u64 = 720;

/// The entrant in each seat, in the game with this index. The first game has them in order.
///
/// Who sits next to whom can matter as much as who goes first, so all arrangements come equally
/// often. The whole table turns with each game. After each full turn, so does every shorter tail of
/// it, each by the turns of the longer one as well, so that a short run is well mixed too.
pub(crate) fn arrangement(index: u64, players: usize) -> [usize; Seat::COUNT] {
    let index = (index % CYCLE) as usize;
    let (mut turns, mut rest) = ([0; Seat::COUNT], index / players);
    for from in 1..players {
        let length = players - from;
        turns[from] = (rest + turns[from - 1]) % length;
        rest /= length;
    }
    turns[0] = index % players;
    std::array::from_fn(|seat| {
        let mut place = seat;
        for (from, &turn) in turns.iter().enumerate().take(players) {
            if (from..players).contains(&place) {
                let back = if place - from < turn { players - from } else { 0 };
                place = place + back - turn;
            }
        }
        place
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_arrangement_comes_once_before_any_comes_again() {
        for players in 1..=Seat::COUNT {
            let count = (1..=players as u64).product::<u64>();
            for first in [0, 7 * count, u64::MAX - count] {
                let seen = (first..first + count).map(|index| arrangement(index, players));
                let seen: BTreeSet<_> = seen.collect();
                assert_eq!(seen.len() as u64, count);
                assert!(seen.iter().all(|order| BTreeSet::from(*order).len() == Seat::COUNT));
            }
        }
    }

    #[test]
    fn the_first_entrant_moves_on_one_seat_with_each_game() {
        assert_eq!(arrangement(0, 6), [0, 1, 2, 3, 4, 5]);
        assert!((0..100).all(|index| arrangement(index, 5)[index as usize % 5] == 0));
    }
}
