//! The bounds that hold under any options.

/// The most shields that the first seat of a set may declare, under any rules.
pub(crate) const MOST_SHIELDS: u8 = 4;

/// The most cash that a seat can hold, and so the highest bid of any game.
pub(crate) const MOST_CASH: u16 = 500;

/// The highest `will_power`.
pub(crate) const MOST_WILL: u8 = 50;
