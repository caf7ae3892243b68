//! The mousehole as rows of tiles. `(yel E)` is a red tile with a yellow cube and an elephant, and
//! `[grn 2]` a blue one with a green cube and a pawn of seat 2. `@` is the Guest on its visit.

use piecepack_core::notation::NotationError;
use piecepack_core::position::Field;
use piecepack_core::{Finite, Pawn, SetupError};

use crate::drawing::{self, COLUMNS, CUBES};
use crate::{Cell, Colour, Setup};

pub(super) fn write(setup: &Setup) -> Vec<String> {
    let contents = |cell| {
        let pawn = setup.pawns.iter().find(|pawn| pawn.place == cell).map(|pawn| pawn.seat);
        (
            setup.blue.contains(cell),
            setup.cubes.get(&cell).copied(),
            pawn,
            setup.elephants.contains(cell),
        )
    };
    drawing::rows(contents, setup.phase.visitor().map(|guest| guest.place))
}

/// Puts the tiles in the setup, and answers where `@` stands. The line of letters and the rows'
/// numbers may be left out.
pub(super) fn read(grid: &Field, setup: &mut Setup) -> Result<Option<Cell>, SetupError> {
    let is_tiles = |row: &Field| {
        let text = row.text();
        !text.is_empty() && !text.split(' ').eq(COLUMNS.split_whitespace())
    };
    let rows: Vec<Field> = grid.entries().into_iter().filter(is_tiles).collect();
    if !rows.is_empty() && rows.len() != usize::from(Cell::SIDE) {
        return Err(grid.error(format_args!("it has {} rows, not {}", Cell::SIDE, rows.len())));
    }
    let mut visitor = None;
    for (row, cells) in rows.iter().zip(Cell::ALL.chunks(Cell::SIDE.into())) {
        let text = row.text();
        let number = char::from(b'1' + cells[0].row());
        let tiles: Vec<&str> =
            text.strip_prefix(number).unwrap_or(&text).split_inclusive([')', ']']).collect();
        for (tile, &cell) in tiles.iter().zip(cells) {
            read_tile(tile, cell, setup, &mut visitor)
                .map_err(|problem| row.error(format_args!("{cell}: {problem}")))?;
        }
        if tiles.len() != cells.len() {
            return Err(row.error(format_args!(
                "a row has {} tiles, not {}",
                cells.len(),
                tiles.len()
            )));
        }
    }
    Ok(visitor)
}

/// Also reads a tile as the terminal draws it, with a `*` before it or an `R` or a `B` inside.
fn read_tile(
    tile: &str,
    cell: Cell,
    setup: &mut Setup,
    visitor: &mut Option<Cell>,
) -> Result<(), NotationError> {
    let tile = tile.trim_start_matches([' ', '*']);
    let between = |open, close| tile.strip_prefix(open)?.strip_suffix(close);
    let (inside, letter) = match (between('(', ')'), between('[', ']')) {
        (Some(inside), _) => (inside, "r"),
        (_, Some(inside)) => (inside, "b"),
        _ => return Err(NotationError::expected("a red tile in ( ) or a blue one in [ ]", tile)),
    };
    if letter == "b" {
        setup.blue.insert(cell);
    }
    let mut words = inside.split_whitespace().peekable();
    words.next_if_eq(&letter);
    let names = |colour: &Colour| [colour.name(), CUBES[colour.index()]];
    if let Some(colour) = Colour::ALL
        .into_iter()
        .find(|colour| words.peek().is_some_and(|word| names(colour).contains(word)))
    {
        setup.cubes.insert(cell, colour);
        words.next();
    }
    match (words.next(), words.next()) {
        (None, _) => {}
        (Some("e"), None) => setup.elephants.insert(cell),
        (Some("@"), None) if visitor.is_some() => {
            return Err(NotationError::expected("one Guest", "a second @"));
        }
        (Some("@"), None) => *visitor = Some(cell),
        (Some(word), more) => {
            let expected = "a cube (red, yel, brn, blu or grn) and then E, @ or a seat's number";
            let seat = word.parse().ok().filter(|_| more.is_none());
            setup.pawns.push(Pawn {
                seat: seat.ok_or_else(|| NotationError::expected(expected, tile))?,
                place: cell,
            });
        }
    }
    Ok(())
}
