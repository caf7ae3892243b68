//! Fixed numbers for actions, for learning code.

use crate::Game;

/// A game whose actions have fixed indices, the same under every option. A trained model depends
/// on them, so any change raises [`VERSION`](Self::VERSION).
pub trait Encoding: Game {
    /// The version of the numbering.
    const VERSION: u32;

    /// How many indices the seats' actions take, from 0.
    const CHOICES: usize;

    /// How many indices chance outcomes take. They follow the seats', from `CHOICES` on.
    const OUTCOMES: usize;

    /// The index of an action, or `None` for one that no game could allow.
    fn action_index(action: Self::Action) -> Option<usize>;

    /// The action with this index.
    fn action_at(index: usize) -> Option<Self::Action>;
}
