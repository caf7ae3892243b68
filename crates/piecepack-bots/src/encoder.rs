//! A game's [`Encoding`] as a value, so that a game may do without one.

use piecepack_core::{Encoding, Feature, Game};
use serde::Serialize;

/// The items of an [`Encoding`]. It is always a constant, so its functions are called directly.
#[derive(Debug)]
#[expect(missing_docs, reason = "each field is the item of its name")]
pub struct Encoder<G: Game> {
    pub version: u32,
    pub choices: usize,
    pub outcomes: usize,
    pub action_index: fn(G::Action) -> Option<usize>,
    pub action_at: fn(usize) -> Option<G::Action>,
    pub layout: fn(&G) -> Vec<Feature>,
    pub observe: fn(&G, &G::View, &mut [f32]),
    pub mask: fn(&G, &G::State, &mut [bool]),
}

/// What a viewer knows and may do, in numbers, for a trained model outside this process.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Arrays {
    pub(crate) observation: Vec<f32>,
    /// Rising.
    legal_indices: Vec<usize>,
    encoding_version: u32,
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

    /// The arrays of a view and the viewer's legal actions, unless this is [`NONE`](Self::NONE).
    pub fn arrays(&self, rules: &G, view: &G::View, legal: &[G::Action]) -> Option<Arrays> {
        let mut observation = vec![0.0; (self.layout)(rules).iter().map(Feature::size).sum()];
        (self.observe)(rules, view, &mut observation);
        let mut legal_indices: Vec<_> =
            legal.iter().copied().filter_map(self.action_index).collect();
        legal_indices.sort_unstable();
        (self.choices > 0).then_some(Arrays {
            observation,
            legal_indices,
            encoding_version: self.version,
        })
    }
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
