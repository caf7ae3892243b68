//! Forgetting.

use piecepack_core::{Seat, Seed};

/// Which facts a bot can call to mind. It gives no way to the seed.
#[derive(Debug, Clone, Copy)]
pub struct Memory {
    strength: f64,
    seed: Seed,
    seat: Seat,
}

impl Memory {
    /// The memory that loses nothing.
    pub const PERFECT: Self = Self { strength: 1.0, seed: Seed::new(0), seat: Seat::FIRST };

    pub(crate) fn new(strength: f64, seed: Seed, seat: Seat) -> Self {
        Self { strength, seed, seat }
    }

    /// The chance of recalling any one fact: 0 to 1.
    pub fn strength(&self) -> f64 {
        self.strength
    }

    /// Whether the fact with this number is recalled. The answer is the same all through a game, so
    /// a guide that lets a fact come back to mind puts the time into its number.
    pub fn recalls(&self, fact: u32) -> bool {
        // Counting down from the last step keeps clear of the streams of real steps.
        let stream = || self.seed.thought(self.seat, u64::MAX - u64::from(fact));
        self.strength >= 1.0 || stream().happens(self.strength)
    }
}
