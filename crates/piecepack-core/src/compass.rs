//! The points of the compass.

use std::fmt;
use std::str::FromStr;

use crate::notation::NotationError;

/// A way across the table. It displays and serializes as `N`, `NE` and so on, and also parses from
/// its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Compass {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Compass {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// The four that run along a row or a column.
    pub const STRAIGHT: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// How one step changes the column and the row. Columns rise to the east, and rows to the north.
    #[inline]
    pub const fn offset(self) -> (i8, i8) {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self as usize]
    }

    /// The way after turning clockwise by this many eighths of a circle. 4 gives the opposite.
    #[inline]
    #[must_use]
    pub const fn turned(self, eighths: i8) -> Self {
        Self::ALL[(self as i8).wrapping_add(eighths).rem_euclid(8) as usize]
    }
}

crate::finite_enum!(Compass, u8);
crate::serde_as_text!(Compass);

impl fmt::Display for Compass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["N", "NE", "E", "SE", "S", "SW", "W", "NW"][*self as usize])
    }
}

impl FromStr for Compass {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let plain = word.replace('-', "");
        let is_named = |way: &Self| {
            [way.to_string(), format!("{way:?}")]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(&plain))
        };
        let expected = || NotationError::expected("a direction such as N or SE", word);
        Self::ALL.into_iter().find(is_named).ok_or_else(expected)
    }
}
