//! Actions and views as numbers, for learning code.

use crate::{Feature, Features, Game, Viewer};

/// A game whose actions have fixed indices, the same under every option, and whose views are arrays
/// of numbers. A trained model depends on both, so any change raises [`VERSION`](Self::VERSION).
pub trait Encoding: Game {
    /// The version of the indices and arrays.
    const VERSION: u32;

    /// How many indices the seats' actions take, from 0.
    const CHOICES: usize;

    /// How many indices chance outcomes take. They follow the seats', from `CHOICES` on.
    const OUTCOMES: usize;

    /// The index of an action, or `None` for one that no game could allow.
    fn action_index(action: Self::Action) -> Option<usize>;

    /// The action with this index.
    fn action_at(index: usize) -> Option<Self::Action>;

    /// Puts a view into named parts. Their order and shapes may depend only on the options.
    fn encode(&self, view: &Self::View, features: &mut Features<'_>);

    /// The parts of an observation array.
    fn layout(&self) -> Vec<Feature> {
        Features::layout_of(|parts| self.encode(&self.view(&self.start(), Viewer::Table), parts))
    }

    /// Fills an array of zeros, as long as the [`layout`](Self::layout), with numbers from 0 to 1.
    #[inline]
    fn observe(&self, view: &Self::View, zeros: &mut [f32]) {
        self.encode(view, &mut Features::new(zeros));
    }
}
