//! Finding the best of some actions.

use piecepack_core::{Finite, Set, Stream};
use under_the_cupboard::{Action, Cell};

use crate::extremes::most;

/// Actions with their merits. More is better. No decision that is ranked has more choices than the
/// grid has cells.
pub(super) struct Ranking {
    actions: [Action; Cell::COUNT],
    merits: [f32; Cell::COUNT],
    len: usize,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { actions: [Action::Pass; _], merits: [f32::NEG_INFINITY; _], len: 0 }
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, action: Action, merit: f32) {
        (self.actions[self.len], self.merits[self.len]) = (action, merit);
        self.len += 1;
    }

    /// Any one of those that tie for the most merit.
    #[inline(always)]
    pub(super) fn draw_best(&self, stream: &mut Stream) -> Option<Action> {
        // Four running maxima, so that the compiler may compare four at a time.
        let mut best = [f32::NEG_INFINITY; 4];
        for merits in self.merits.as_chunks::<4>().0 {
            best = std::array::from_fn(|lane| most(merits[lane], best[lane]));
        }
        let best = best.into_iter().fold(f32::NEG_INFINITY, most);
        // A cell stands here for a place in the list.
        let ties = Set::matching(|place: Cell| self.merits[place.index()] == best)
            & Set::first_n(self.len);
        let place = ties.single().or_else(|| ties.draw(|count| stream.below(count)));
        place.map(|place| self.actions[place.index()])
    }

    /// The best few, best first.
    pub(super) fn top(&self, count: usize) -> Vec<Action> {
        let mut places: Vec<_> = (0..self.len).collect();
        places.sort_by(|&a, &b| self.merits[b].total_cmp(&self.merits[a]));
        places.into_iter().take(count).map(|place| self.actions[place]).collect()
    }
}
