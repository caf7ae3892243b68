//! What a seat owns.

use piecepack_core::Set;
use serde::{Deserialize, Serialize};

use crate::{Cubes, Disc, Item};

/// Nectar and elephants out of the mousehole: the Guest's stash, or a seat's winnings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Haul {
    /// The cubes.
    pub nectar: Cubes,
    /// How many elephants.
    pub elephants: u8,
}

/// What one seat owns. Everyone knows all of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Holdings {
    /// Its cash.
    pub cash: u16,
    /// Its honey. A disc that is picked or shown stays here until it is spent.
    pub hand: Set<Disc>,
    /// What it has carried out of the mousehole for good.
    pub winnings: Haul,
    /// Its magic items.
    pub items: Set<Item>,
}
