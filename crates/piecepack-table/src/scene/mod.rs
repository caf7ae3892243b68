//! A game's table as pieces at places, from which the terminal and the browser both draw.

mod drawing;
mod glyph;
mod grid;
mod piece;
mod place;
mod tabletop;
mod text;

use std::fmt::Display;

use piecepack_core::{Names, Seat, Set};

use crate::Picture;

pub(crate) use drawing::Drawing;
pub use piece::Piece;
pub use place::Place;
pub(crate) use tabletop::{cells_named, with_counters};

/// What one viewer sees on the table: [`Piece`]s at [`Place`]s.
///
/// A scene has the places that it is told of. Its cells make a board of tiles with north at the
/// top, and its areas stand beside the board in the order that they were first named.
///
/// ```
/// use piecepack_core::{Cell, Compass, Seat, Set, Suit};
/// use piecepack_table::{Piece, Place, Scene};
///
/// let mut scene = Scene::board(Set::<Cell<6, 6>>::all());
/// for cell in Cell::<6, 6>::of_row(0) {
///     scene.put(cell, Piece::CoinSuit(Suit::Moons, Compass::North));
/// }
/// scene.put("Stock", Piece::TileBack).note("Stock", "14 more");
/// scene.put(Place::of(Seat::FIRST, "hand"), Piece::Pawn(Suit::Suns));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Scene {
    stacks: Vec<Stack>,
    /// Whether each cell is a whole tile, and not a quarter of one.
    is_of_tiles: bool,
}

/// All that is at one place.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Stack {
    place: Place,
    /// From the bottom up.
    pieces: Vec<Piece>,
    note: String,
    /// The other seats that have looked at its top tile.
    seen_by: Set<Seat>,
}

impl Scene {
    /// A table with nothing on it.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty board of these cells. Any that are left out are holes in it.
    pub fn board(cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        let mut scene = Self::new();
        for cell in cells {
            scene.stack(cell.into());
        }
        scene
    }

    /// An empty board on which each of these cells has room for a whole tile.
    pub fn tiles(cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self { is_of_tiles: true, ..Self::board(cells) }
    }

    /// Puts a piece on top of those on a cell, or after those in an area.
    pub fn put(&mut self, place: impl Into<Place>, piece: impl Into<Piece>) -> &mut Self {
        self.stack(place.into()).pieces.push(piece.into());
        self
    }

    /// Writes a few words at a place, such as a total. An empty note shows an area with no pieces.
    pub fn note(&mut self, place: impl Into<Place>, note: impl Display) -> &mut Self {
        self.stack(place.into()).note = note.to_string();
        self
    }

    /// The scene in text, with a star at each place that is `marked`, even if it lacked that place.
    pub(crate) fn into_picture(mut self, names: &Names, marked: &[Place]) -> Picture {
        for place in marked {
            self.stack(place.clone());
        }
        self.picture(names, marked)
    }

    fn at(&self, place: &Place) -> Option<&Stack> {
        self.stacks.iter().find(|stack| stack.place == *place)
    }

    /// The index of a place's stack. A place that is new is added, with nothing on it.
    fn index(&mut self, place: Place) -> usize {
        self.stacks.iter().position(|stack| stack.place == place).unwrap_or_else(|| {
            self.stacks.push(Stack {
                place,
                pieces: Vec::new(),
                note: String::new(),
                seen_by: Set::EMPTY,
            });
            self.stacks.len() - 1
        })
    }

    fn stack(&mut self, place: Place) -> &mut Stack {
        let index = self.index(place);
        &mut self.stacks[index]
    }

    /// How many columns and rows its cells span, from `a1`.
    fn size(&self) -> (u8, u8) {
        let cells = self.stacks.iter().filter_map(|stack| stack.place.cell());
        cells.fold((0, 0), |(columns, rows), (x, y)| (columns.max(x + 1), rows.max(y + 1)))
    }
}
