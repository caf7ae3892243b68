//! Forgetting.

use std::cell::Cell;

use piecepack_core::{Finite, Seat, Seed};

/// Which facts a bot can call to mind. It gives no way to the seed.
#[derive(Debug, Clone, Copy)]
pub struct Memory {
    strength: f64,
    /// Drawn from a stream, since the hash of [`recalls`](Self::recalls) can be undone.
    key: u32,
}

impl Memory {
    /// The memory that loses nothing.
    pub const PERFECT: Self = Self { strength: 1.0, key: 0 };

    pub(crate) fn new(strength: f64, seed: Seed, seat: Seat) -> Self {
        Self { strength, key: if strength < 1.0 { key(seed, seat) } else { 0 } }
    }

    /// The chance of recalling any one fact: 0 to 1.
    pub fn strength(&self) -> f64 {
        self.strength
    }

    /// Whether the fact with this number is recalled. The answer is the same all through a game, so
    /// a guide that lets a fact come back to mind puts the time into its number.
    pub fn recalls(&self, fact: u32) -> bool {
        // A hash with SplitMix64's factors, since seeding a stream for each fact took half of `easy`'s time.
        let mut bits = u64::from(self.key) << 32 | u64::from(fact);
        for (shift, factor) in
            [(32, 0x9e37_79b9_7f4a_7c15), (30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)]
        {
            bits = (bits ^ bits >> shift).wrapping_mul(factor);
        }
        f64::from((bits >> 32) as u32) < self.strength * 2f64.powi(32)
    }
}

/// The last game's keys are kept, since drawing one takes as long as a simple choice.
fn key(seed: Seed, seat: Seat) -> u32 {
    thread_local!(static LAST: Cell<Option<(Seed, [u32; Seat::COUNT])>> = const { Cell::new(None) });
    let keys = LAST.get().filter(|last| last.0 == seed).unwrap_or_else(|| {
        // No real step has this number.
        (seed, Seat::ALL.map(|seat| seed.thought(seat, u64::MAX).below(u32::MAX)))
    });
    LAST.set(Some(keys));
    keys.1[seat.index()]
}
