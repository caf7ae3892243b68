//! Keeping the best of some actions.

use piecepack_core::{Finite, Stream};
use under_the_cupboard::{Action, Cell};

/// Something that is told the merit of each action in turn. More is better.
pub(super) trait Ranking {
    fn offer(&mut self, action: Action, merit: f32);
}

/// The actions that tie for the most merit.
pub(super) struct Best {
    merit: f32,
    /// No decision that is ranked has more choices than the grid has cells.
    ties: [Action; Cell::COUNT],
    count: usize,
}

impl Best {
    pub(super) fn new() -> Self {
        Self { merit: f32::NEG_INFINITY, ties: [Action::Pass; Cell::COUNT], count: 0 }
    }

    /// Any one of them.
    pub(super) fn draw(&self, stream: &mut Stream) -> Option<Action> {
        let place = if self.count > 1 { stream.below(self.count as u32) } else { 0 };
        self.ties[..self.count].get(place as usize).copied()
    }
}

/// Every action, with its merit.
#[derive(Default)]
pub(super) struct Ranked(Vec<(Action, f32)>);

impl Ranked {
    /// The best few, best first.
    pub(super) fn top(mut self, count: usize) -> Vec<Action> {
        self.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.0.into_iter().take(count).map(|(action, _)| action).collect()
    }
}

impl Ranking for Ranked {
    fn offer(&mut self, action: Action, merit: f32) {
        self.0.push((action, merit));
    }
}

impl Ranking for Best {
    fn offer(&mut self, action: Action, merit: f32) {
        if merit > self.merit {
            (self.merit, self.count) = (merit, 0);
        }
        if merit == self.merit {
            self.ties[self.count] = action;
            self.count += 1;
        }
    }
}
