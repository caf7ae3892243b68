//! What a bot makes of a decision: a hint before it, and a review after.

pub(crate) mod hint;
pub(crate) mod judge;
pub(crate) mod review;
