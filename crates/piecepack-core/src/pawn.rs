//! Pawns.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// A seat's pawn, standing on a place of the game's own type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pawn<P> {
    /// Whose it is.
    pub seat: Seat,
    /// Where it stands.
    pub place: P,
}
