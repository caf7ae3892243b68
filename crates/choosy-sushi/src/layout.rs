//! The shape of the belt on the table.

use piecepack_core::text::Quoted;
use piecepack_core::{Compass, Finite, Set};

use crate::Place;

/// Where each tile lies, as (column, row) from tile 0, with rows counting southwards.
pub(crate) type Path = [(i8, i8); Place::COUNT];

/// The ring of `standard` and `easy`, 7 wide and 5 high.
pub(crate) const RING: &str = "EEEEEESSSSWWWWWWNNN";

/// Why letters are no layout. Each message goes on from the option's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LayoutError {
    #[error("must have only the letters N, E, S and W, not {}", Quoted(&.0.to_string()))]
    Letter(char),
    #[error("must have 19 letters, one for each step from tile 0 to tile 19, not {0}")]
    Length(usize),
    #[error("puts tile {1} on top of tile {0}")]
    Overlap(usize, usize),
    #[error(
        "makes tile {1} touch tile {0}; tiles three or more apart may not touch, even at a corner"
    )]
    Touch(usize, usize),
}

/// Follows upper-case letters from tile 0.
pub(crate) fn walk(letters: &str) -> Result<Path, LayoutError> {
    let mut path = vec![(0, 0)];
    let (mut x, mut y) = (0, 0);
    for letter in letters.chars() {
        let is_named = |way: &Compass| way.to_string().starts_with(letter);
        let way =
            Compass::STRAIGHT.into_iter().find(is_named).ok_or(LayoutError::Letter(letter))?;
        let (east, north) = way.offset();
        (x, y) = (x + east, y - north);
        path.push((x, y));
    }
    Path::try_from(path).map_err(|path| LayoutError::Length(path.len() - 1))
}

/// An open path must leave room for the waiters on both sides.
pub(crate) fn check_room(path: &[(i8, i8)]) -> Result<(), LayoutError> {
    for (later, &(x, y)) in path.iter().enumerate() {
        for (earlier, &(other_x, other_y)) in path[..later].iter().enumerate().rev() {
            match x.abs_diff(other_x).max(y.abs_diff(other_y)) {
                0 => return Err(LayoutError::Overlap(earlier, later)),
                1 if later - earlier >= 3 => return Err(LayoutError::Touch(earlier, later)),
                _ => {}
            }
        }
    }
    Ok(())
}

/// The bends: tiles whose two neighbours share neither a row nor a column.
pub(crate) fn corners(path: &Path, is_ring: bool) -> Set<Place> {
    let is_bend = |place: &Place| {
        let (at, last) = (place.index(), Place::COUNT - 1);
        let (before, after) = (path[(at + last) % Place::COUNT], path[(at + 1) % Place::COUNT]);
        (is_ring || (1..last).contains(&at)) && before.0 != after.0 && before.1 != after.1
    };
    Set::all().iter().filter(is_bend).collect()
}
