//! How to play Choosy Sushi.

use choosy_sushi::Rules;

use crate::{Guide, Guided};

/// The guide to Choosy Sushi.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct SushiGuide;

impl Guide<Rules> for SushiGuide {}

impl Guided for Rules {
    type Guide = SushiGuide;
}
