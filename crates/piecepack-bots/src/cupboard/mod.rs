//! How to play Under the Cupboard.

use under_the_cupboard::Rules;

use crate::{Guide, Guided};

/// The guide to Under the Cupboard.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct CupboardGuide;

impl Guide<Rules> for CupboardGuide {}

impl Guided for Rules {
    type Guide = CupboardGuide;
}
