//! A dish, as everyone can follow it.

use piecepack_core::Finite;
use serde::Serialize;

/// One of the dishes, known by its place in the deal: 0 to 23. Unlike its coin, that tells nothing
/// of its value, so it can be followed in the open as the belt moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Dish(pub(crate) u8);

impl Finite for Dish {
    type Bits = u32;
    const COUNT: usize = 24;

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }
}
