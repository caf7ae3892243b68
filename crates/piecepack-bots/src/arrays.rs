//! A decision in numbers, for a trained model outside this process.

use piecepack_core::{Encoding, Feature};
use serde::Serialize;

/// What a viewer knows and may do, as its game's [`Encoding`] has it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Arrays {
    observation: Vec<f32>,
    /// Rising.
    legal_indices: Vec<usize>,
    encoding_version: u32,
}

impl Arrays {
    /// The arrays of a view and the viewer's legal actions.
    pub fn of<G: Encoding>(rules: &G, view: &G::View, legal: &[G::Action]) -> Self {
        let mut observation = vec![0.0; rules.layout().iter().map(Feature::size).sum()];
        rules.observe(view, &mut observation);
        let mut legal_indices: Vec<_> = legal.iter().copied().filter_map(G::action_index).collect();
        legal_indices.sort_unstable();
        Self { observation, legal_indices, encoding_version: G::VERSION }
    }
}
