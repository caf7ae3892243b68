//! A game's [`Encoding`] as a value, so that a game may do without one.

use piecepack_core::{Encoding, Feature, Game};

/// The items of an [`Encoding`]. It is always a constant, so its functions are called directly.
#[derive(Debug)]
pub struct Encoder<G: Game> {
    pub(crate) version: u32,
    pub(crate) choices: usize,
    pub(crate) outcomes: usize,
    pub(crate) action_index: fn(G::Action) -> Option<usize>,
    pub(crate) action_at: fn(usize) -> Option<G::Action>,
    pub(crate) layout: fn(&G) -> Vec<Feature>,
    pub(crate) observe: fn(&G, &G::View, &mut [f32]),
    pub(crate) mask: fn(&G, &G::State, &mut [bool]),
}

impl<G: Game> Encoder<G> {
    /// No action has an index, and an observation is empty.
    pub const NONE: Self = Self {
        version: 0,
        choices: 0,
        outcomes: 0,
        action_index: |_| None,
        action_at: |_| None,
        layout: |_| Vec::new(),
        observe: |_, _, _| {},
        mask: |_, _, _| {},
    };
}

impl<G: Encoding> Encoder<G> {
    /// The game's own encoding.
    pub const OWN: Self = Self {
        version: G::VERSION,
        choices: G::CHOICES,
        outcomes: G::OUTCOMES,
        action_index: G::action_index,
        action_at: G::action_at,
        layout: G::layout,
        observe: G::observe,
        mask: G::mask,
    };
}
