//! What the guide carries from one decision to the next.

use super::reading::Reading;
use super::weights::Weights;

/// The guide to Choosy Sushi.
#[derive(Debug, Clone, Copy)]
pub struct SushiGuide {
    pub(super) weights: Weights,
    pub(super) reading: Option<Reading>,
}
