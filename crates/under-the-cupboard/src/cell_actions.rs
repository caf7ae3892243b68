//! Listing an action for each of many cells. Copying a row of the grid at a time from a table is
//! several times as fast as a loop over the cells.

use piecepack_core::{Set, Sink};

use crate::{Action, Cell};

const SIDE: usize = Cell::SIDE as usize;

/// For each row and each set of its cells, the actions on those cells, and then fillers.
pub(crate) struct CellActions([[[Action; SIDE]; 1 << SIDE]; SIDE]);

/// The [`CellActions`] of one verb.
macro_rules! cell_actions {
    ($verb:path) => {{
        let mut table = [[[Action::Pass; SIDE]; 1 << SIDE]; SIDE];
        let mut entry = 0;
        while entry < SIDE << SIDE {
            let (row, columns) = (entry >> SIDE, entry % (1 << SIDE));
            let (mut rest, mut count) = (columns, 0);
            while rest != 0 {
                let cell = Cell::ALL[SIDE * row + rest.trailing_zeros() as usize];
                table[row][columns][count] = $verb(cell);
                (rest, count) = (rest & (rest - 1), count + 1);
            }
            entry += 1;
        }
        CellActions(table)
    }};
}

pub(crate) static FLIPS: CellActions = cell_actions!(Action::Flip);
pub(crate) static PAWNS: CellActions = cell_actions!(Action::Pawn);
pub(crate) static ELEPHANTS: CellActions = cell_actions!(Action::Elephant);

/// How many cells each set of a row has.
static SIZES: [u8; 1 << SIDE] = {
    let (mut sizes, mut columns) = ([0; _], 0);
    while columns < sizes.len() {
        sizes[columns] = columns.count_ones() as u8;
        columns += 1;
    }
    sizes
};

impl CellActions {
    /// Lists the action on each of these cells, in their order.
    #[inline(always)]
    pub(crate) fn list(&self, cells: Set<Cell>, sink: &mut impl Sink<Action>) {
        for (row, actions) in self.0.iter().enumerate() {
            let columns = (cells.bits() >> (SIDE * row)) as usize % (1 << SIDE);
            sink.first(&actions[columns], SIZES[columns].into());
        }
    }
}
