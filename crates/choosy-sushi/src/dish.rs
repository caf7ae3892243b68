//! A dish, as everyone can follow it.

use serde::Serialize;

/// One of the dishes, known by its place in the deal: 0 to 23. Unlike its coin, that tells nothing
/// of its value, so it can be followed in the open as the belt moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Dish(pub(crate) u8);

piecepack_core::finite_newtype!(Dish, u32, 24);
piecepack_core::deserialize_as_number!(Dish, 0);
