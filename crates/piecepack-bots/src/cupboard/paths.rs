//! The ways out of a tile.

use piecepack_core::{Finite, Pips, Set};
use under_the_cupboard::{Cell, Grid};

/// The grid wraps, so a 5 moves as a 1 does, and a 4 as a 2. These are the three distances, with
/// how many faces of a die give each.
pub(super) const DISTANCES: [(Pips, u32); 3] = [(Pips::One, 2), (Pips::Two, 2), (Pips::Three, 1)];

/// The chance of a double 6, which jumps anywhere.
pub(super) const JUMP: f32 = 1.0 / 36.0;

/// The other cells of this row and column.
#[inline(always)]
pub(super) fn lines(cell: Cell) -> Set<Cell> {
    static LINES: [u64; Cell::COUNT] = {
        let (mut lines, mut at) = ([0; Cell::COUNT], 0);
        while at < Cell::COUNT {
            // An octal `01` is the first cell of a row of six.
            lines[at] = (0o77 << (at / 6 * 6)) ^ (0o01_01_01_01_01_01 << (at % 6));
            at += 1;
        }
        lines
    };
    Set::from_bits(LINES[cell.index()])
}

/// The cells whose tiles are not the colour of this one.
#[inline(always)]
pub(super) fn opposite(grid: &Grid, cell: Cell) -> Set<Cell> {
    grid.tiles(grid.tile(cell).other())
}

/// The chance that either of two dice shows one of this many faces.
#[inline(always)]
pub(super) fn either_die(faces: u32) -> f32 {
    const CHANCES: [f32; 6] =
        [0.0, 11.0 / 36.0, 20.0 / 36.0, 27.0 / 36.0, 32.0 / 36.0, 35.0 / 36.0];
    CHANCES[faces as usize]
}

/// The chance that a roll leads from `cell` to one of `targets`, jumps apart.
#[inline(always)]
pub(super) fn reach(cell: Cell, targets: Set<Cell>) -> f32 {
    let open = |(pips, faces)| faces * u32::from(!(cell.away(pips) & targets).is_empty());
    either_die(DISTANCES.into_iter().map(open).sum())
}
