//! The places of the mousehole, and how a die moves between them.

use std::fmt;
use std::str::FromStr;

use piecepack_core::notation::NotationError;
use piecepack_core::{Finite, Pips, Set};

const SIDE: usize = Cell::SIDE as usize;

/// A place on the grid, from `a1` to `f6`: the letter is the column. Cells are ordered `a1`, `b1` …
/// `f1`, `a2` … `f6`, and serialize as their names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// How many rows, and how many columns, the grid has.
    pub const SIDE: u8 = 6;

    /// Every cell, in order.
    pub const ALL: [Self; 36] = {
        let (mut all, mut index) = ([Self(0); 36], 0);
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// The cell in this column and row, each counted from 0.
    #[inline]
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < Self::SIDE && row < Self::SIDE).then(|| Self(row * Self::SIDE + column))
    }

    /// Its column, from 0 for `a`.
    #[inline]
    pub const fn column(self) -> u8 {
        self.0 % Self::SIDE
    }

    /// Its row, from 0 for `1`.
    #[inline]
    pub const fn row(self) -> u8 {
        self.0 / Self::SIDE
    }

    /// The other cells that lie exactly `die` tiles along this row or column, wrapping round the
    /// edges. A 6 comes full circle, so it reaches none.
    #[inline]
    pub fn away(self, die: Pips) -> Set<Self> {
        Set::from_bits(AWAY[self.index()][die.index()])
    }
}

/// `AWAY[cell][pips - 1]` holds the bits of [`Cell::away`]. From `a1`, a 2 reaches the `x`s:
///
/// ```text
///    a b c d e f
/// 1  @ . x . x .
/// 2  . . . . . .
/// 3  x . . . . .
/// 4  . . . . . .
/// 5  x . . . . .
/// ```
static AWAY: [[u64; 6]; Cell::COUNT] = {
    let mut table = [[0; 6]; Cell::COUNT];
    let mut cell = 0;
    while cell < Cell::COUNT {
        let (column, row) = (cell % SIDE, cell / SIDE);
        let mut pips = 1;
        while pips < SIDE {
            let back = SIDE - pips;
            table[cell][pips - 1] = 1 << (row * SIDE + (column + pips) % SIDE)
                | 1 << (row * SIDE + (column + back) % SIDE)
                | 1 << ((row + pips) % SIDE * SIDE + column)
                | 1 << ((row + back) % SIDE * SIDE + column);
            pips += 1;
        }
        cell += 1;
    }
    table
};

piecepack_core::finite_newtype!(Cell, u64, Self::ALL.len());

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({self})")
    }
}

impl FromStr for Cell {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let cell = match *word.as_bytes() {
            [letter, digit] => {
                Self::new(letter.to_ascii_lowercase().wrapping_sub(b'a'), digit.wrapping_sub(b'1'))
            }
            _ => None,
        };
        cell.ok_or_else(|| NotationError::expected("a cell from a1 to f6", word))
    }
}

piecepack_core::serde_as_text!(Cell);
