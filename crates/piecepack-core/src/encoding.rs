//! Actions and views as numbers, for learning code.

use crate::features::Numbers;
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
        self.encode(view, &mut Features::new(Numbers::Floats(zeros)));
    }

    /// The same in bytes, of which 255 stands for 1.
    #[doc(hidden)]
    #[inline]
    fn observe_bytes(&self, view: &Self::View, zeros: &mut [u8]) {
        self.encode(view, &mut Features::new(Numbers::Bytes(zeros)));
    }

    /// Sets the flag at the index of each legal action, in an array of `CHOICES` that are not set.
    #[doc(hidden)]
    #[inline]
    fn mask(&self, state: &Self::State, flags: &mut [bool]) {
        self.actions(state, |action, _| Self::flag(action, flags));
    }

    /// Sets the flag of one action, if there is one.
    #[doc(hidden)]
    #[inline(always)]
    fn flag(action: Self::Action, flags: &mut [bool]) {
        if let Some(flag) = Self::action_index(action).and_then(|index| flags.get_mut(index)) {
            *flag = true;
        }
    }
}
