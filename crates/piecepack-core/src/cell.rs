//! The cells of a rectangular board.

use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::finite::Bits;
use crate::notation::NotationError;
use crate::{Compass, Finite, Set};

/// A cell of a board with this many columns and rows, written like `b3`. Column `a` is in the west
/// and row 1 in the south. Cells are ordered `a1`, `b1` … and then row by row.
///
/// The back of a tile has four cells, so a board of 3 by 3 tiles is `Cell<6, 6>`. `B` is what a
/// [`Set`] of cells is stored in. A board of more than 64 cells needs `u128`, which is enough for all
/// 24 tiles: `Cell<12, 8, u128>`.
///
/// ```
/// use piecepack_core::{Compass, Set};
///
/// type Cell = piecepack_core::Cell<6, 6>;
///
/// let corner: Cell = "a1".parse()?;
/// assert_eq!(corner.step(Compass::NorthEast), "b2".parse().ok());
/// assert_eq!(corner.step(Compass::West), None);
/// assert_eq!((Cell::ALL.len(), Cell::ALL[0]), (36, corner));
/// assert_eq!(corner.wrapping_step(Compass::West, 2), "e1".parse()?);
/// assert_eq!(corner.neighbours(&Compass::ALL).len(), 3);
/// assert_eq!(Cell::of_row(0).shifted(Compass::North), Cell::of_row(1));
/// # Ok::<(), piecepack_core::notation::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell<const COLUMNS: u8, const ROWS: u8, B = u64>(u8, PhantomData<B>);

impl<const COLUMNS: u8, const ROWS: u8, B: Bits> Cell<COLUMNS, ROWS, B> {
    /// Every cell, in order. [`Set::all`] has them as a set.
    pub const ALL: &'static [Self] = Self::PADDED.split_at(Self::COUNT).0;

    /// The length of an array cannot be worked out from the size of the board.
    const PADDED: &'static [Self; 128] = &{
        let (mut cells, mut index) = ([Self::at(0, 0); 128], 0);
        while index < Self::COUNT {
            cells[index].0 = index as u8;
            index += 1;
        }
        cells
    };

    /// The cell in this column and row, each counted from 0.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < COLUMNS && row < ROWS { Some(Self::at(column, row)) } else { None }
    }

    #[inline]
    const fn at(column: u8, row: u8) -> Self {
        const {
            assert!(
                0 < COLUMNS && COLUMNS <= 26 && 0 < ROWS,
                "a board has rows, and 1 to 26 columns"
            );
            assert!(
                Self::COUNT <= B::WIDTH,
                "too many cells: `Cell<COLUMNS, ROWS, u128>` has up to 128"
            );
        }
        Self(row * COLUMNS + column, PhantomData)
    }

    /// Its column, from 0 for `a`.
    #[inline]
    pub const fn column(self) -> u8 {
        self.0 % COLUMNS
    }

    /// Its row, from 0 for `1`.
    #[inline]
    pub const fn row(self) -> u8 {
        self.0 / COLUMNS
    }

    /// The column and the row of the tile that it is on, where each tile has two by two cells.
    #[inline]
    pub const fn tile(self) -> (u8, u8) {
        (self.column() / 2, self.row() / 2)
    }

    /// The next cell that way, unless this one is at the edge.
    #[inline]
    pub const fn step(self, way: Compass) -> Option<Self> {
        let (east, north) = way.offset();
        Self::new(self.column().wrapping_add_signed(east), self.row().wrapping_add_signed(north))
    }

    /// The cell that is `distance` steps that way, on a board whose opposite edges are joined.
    #[inline]
    #[must_use]
    pub const fn wrapping_step(self, way: Compass, distance: u8) -> Self {
        const fn wrap(from: u8, by: i8, distance: u8, length: u8) -> u8 {
            (from as i16 + by as i16 * distance as i16).rem_euclid(length as i16) as u8
        }
        let (east, north) = way.offset();
        Self::at(
            wrap(self.column(), east, distance, COLUMNS),
            wrap(self.row(), north, distance, ROWS),
        )
    }

    /// The cells that are one step away, in any of these ways.
    #[inline]
    pub fn neighbours(self, ways: &[Compass]) -> Set<Self> {
        ways.iter().filter_map(|&way| self.step(way)).collect()
    }

    /// The cells of a row, counted from 0.
    #[inline]
    pub fn of_row(row: u8) -> Set<Self> {
        let below = |row: usize| Set::first_n(row * usize::from(COLUMNS));
        below(usize::from(row) + 1) - below(row.into())
    }

    /// The cells of a column, counted from 0.
    #[inline]
    pub fn of_column(column: u8) -> Set<Self> {
        (0..ROWS).filter_map(|row| Self::new(column, row)).collect()
    }
}

impl<const COLUMNS: u8, const ROWS: u8, B: Bits> Set<Cell<COLUMNS, ROWS, B>> {
    /// Every cell moved one step that way, all at once. Those that would leave the board are dropped.
    #[inline(always)]
    #[must_use]
    pub fn shifted(self, way: Compass) -> Self {
        let (east, north) = way.offset();
        let at_edge = match east {
            1 => Cell::of_column(COLUMNS - 1),
            -1 => Cell::of_column(0),
            _ => Self::EMPTY,
        };
        (self - at_edge).renumbered(i32::from(east) + i32::from(north) * i32::from(COLUMNS))
    }
}

impl<const COLUMNS: u8, const ROWS: u8, B: Bits> Finite for Cell<COLUMNS, ROWS, B> {
    type Bits = B;
    const COUNT: usize = COLUMNS as usize * ROWS as usize;

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then(|| Self(Self::at(0, 0).0 + index as u8, PhantomData))
    }
}

impl<const COLUMNS: u8, const ROWS: u8, B: Bits> fmt::Display for Cell<COLUMNS, ROWS, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A learner reads every cell of every view, and `write!` would take most of its time.
        f.write_char(char::from(b'a' + self.column()))?;
        match self.row() + 1 {
            row @ ..=9 => f.write_char(char::from(b'0' + row)),
            row => write!(f, "{row}"),
        }
    }
}

impl<const COLUMNS: u8, const ROWS: u8, B: Bits> fmt::Debug for Cell<COLUMNS, ROWS, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({self})")
    }
}

impl<const COLUMNS: u8, const ROWS: u8, B: Bits> FromStr for Cell<COLUMNS, ROWS, B> {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        let cell = match word.as_bytes() {
            [letter, b'1'..=b'9', ..] if letter.is_ascii() => {
                let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
                word[1..].parse::<u8>().ok().and_then(|number| Self::new(column, number - 1))
            }
            _ => None,
        };
        cell.ok_or_else(|| NotationError::expected("a cell of the board, such as a1", word))
    }
}

impl<const COLUMNS: u8, const ROWS: u8, B: Bits> Serialize for Cell<COLUMNS, ROWS, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, const COLUMNS: u8, const ROWS: u8, B: Bits> Deserialize<'de> for Cell<COLUMNS, ROWS, B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
