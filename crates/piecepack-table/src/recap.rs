//! A run of steps, told as a whole.

use std::ops::Range;

use crate::Picture;

/// What came of a run of steps that is hard to follow one by one.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Recap {
    /// The indices of the steps that `text` stands for.
    pub steps: Range<usize>,
    /// Whether the run has ended. If not, there is no text yet.
    pub is_whole: bool,
    /// The run in a sentence or two.
    pub text: String,
    /// What to draw before the text, which may be nothing.
    pub picture: Picture,
}
