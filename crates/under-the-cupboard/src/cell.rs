//! The places of the mousehole, and how a die moves between them.

use std::fmt;
use std::str::FromStr;

use piecepack_core::notation::NotationError;
use piecepack_core::{Compass, Finite, Pips, Set};

type GridCell = piecepack_core::Cell<{ Cell::SIDE }, { Cell::SIDE }>;

/// A place on the grid, from `a1` to `f6`: the letter is the column. Cells are ordered `a1`, `b1` …
/// `f1`, `a2` … `f6`, and serialize as their names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(GridCell);

impl Cell {
    /// How many rows, and how many columns, the grid has.
    pub const SIDE: u8 = 6;

    /// Every cell, in order.
    pub const ALL: [Self; 36] = {
        const fn at(index: usize) -> Cell {
            Cell(GridCell::new(index as u8 % Cell::SIDE, index as u8 / Cell::SIDE).unwrap())
        }
        let (mut all, mut index) = ([at(0); 36], 0);
        while index < all.len() {
            all[index] = at(index);
            index += 1;
        }
        all
    };

    /// The cell in this column and row, each counted from 0.
    #[inline]
    pub fn new(column: u8, row: u8) -> Option<Self> {
        GridCell::new(column, row).map(Self)
    }

    /// Its column, from 0 for `a`.
    #[inline]
    pub const fn column(self) -> u8 {
        self.0.column()
    }

    /// Its row, from 0 for `1`.
    #[inline]
    pub const fn row(self) -> u8 {
        self.0.row()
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
        let mut step = 0;
        while step < 4 * (Cell::SIDE - 1) {
            let (way, pips) = (Compass::STRAIGHT[step as usize % 4], step / 4 + 1);
            let to = Cell::ALL[cell].0.wrapping_step(way, pips);
            table[cell][pips as usize - 1] |= 1 << (to.row() * Cell::SIDE + to.column());
            step += 1;
        }
        cell += 1;
    }
    table
};

impl Finite for Cell {
    type Bits = u64;
    const COUNT: usize = GridCell::COUNT;

    #[inline]
    fn index(self) -> usize {
        self.0.index()
    }

    #[inline]
    fn from_index(index: usize) -> Option<Self> {
        GridCell::from_index(index).map(Self)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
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
        word.parse().map(Self).map_err(|_| NotationError::expected("a cell from a1 to f6", word))
    }
}

piecepack_core::serde_as_text!(Cell);
