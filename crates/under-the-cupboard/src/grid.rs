//! The tiles of the mousehole, and what stands on them.

use std::fmt;

use piecepack_core::{Finite, Pawn, Pips, Seat, Set, Side, Sides, TwoDice};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Cell, Colour, Cubes};

/// The colour that a tile shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TileColour {
    /// As every tile starts.
    Red,
    /// Flipped.
    Blue,
}

impl TileColour {
    /// Both colours.
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];

    /// The colour of the tile's other side.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }

    #[inline]
    const fn side(self) -> Side {
        match self {
            Self::Red => Side::Down,
            Self::Blue => Side::Up,
        }
    }
}

impl fmt::Display for TileColour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Red => "red",
            Self::Blue => "blue",
        })
    }
}

/// The mousehole's 36 tiles, with their cubes, pawns and elephants. It serializes as a list of
/// `{cell, tile, cube, pawn, elephant}`, in the order of the cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid {
    tiles: Sides<Cell>,
    cubes: [Option<Colour>; Cell::COUNT],
    /// The cells whose entry in `cubes` is `Some`.
    with_cube: Set<Cell>,
    /// There is a seat for each colour.
    pawns: [Set<Cell>; Colour::COUNT],
    /// The union of `pawns`.
    with_pawn: Set<Cell>,
    elephants: Set<Cell>,
}

impl Grid {
    pub(crate) const BARE: Self = Self {
        tiles: Sides::DOWN,
        cubes: [None; Cell::COUNT],
        with_cube: Set::EMPTY,
        pawns: [Set::EMPTY; Colour::COUNT],
        with_pawn: Set::EMPTY,
        elephants: Set::EMPTY,
    };

    /// The colour of the tile on `cell`.
    #[inline]
    pub fn tile(&self, cell: Cell) -> TileColour {
        match self.tiles.side(cell) {
            Side::Down => TileColour::Red,
            Side::Up => TileColour::Blue,
        }
    }

    /// The cells whose tiles show this colour.
    #[inline]
    pub fn tiles(&self, colour: TileColour) -> Set<Cell> {
        self.tiles.lying(colour.side())
    }

    /// The cube on `cell`, if it has one.
    #[inline]
    pub fn cube(&self, cell: Cell) -> Option<Colour> {
        self.cubes[cell.index()]
    }

    /// The cells that have a cube.
    #[inline]
    pub fn cubes(&self) -> Set<Cell> {
        self.with_cube
    }

    /// Whose pawn stands on `cell`, if one does.
    #[inline]
    pub fn pawn(&self, cell: Cell) -> Option<Seat> {
        if !self.with_pawn.contains(cell) {
            return None;
        }
        Set::matching(|seat| self.pawns_of(seat).contains(cell)).first()
    }

    /// The cells that hold a pawn of `seat`.
    #[inline]
    pub fn pawns_of(&self, seat: Seat) -> Set<Cell> {
        self.pawns.get(seat.index()).copied().unwrap_or_default()
    }

    /// Every pawn, the Guest's included, in seat order.
    pub fn pawns(&self) -> impl Iterator<Item = Pawn<Cell>> {
        let of = |seat| self.pawns_of(seat).iter().map(move |place| Pawn { seat, place });
        Seat::ALL.into_iter().flat_map(of)
    }

    /// The cells that hold an elephant.
    #[inline]
    pub fn elephants(&self) -> Set<Cell> {
        self.elephants
    }

    /// The cells with no pawn and no elephant.
    #[inline]
    pub fn vacant(&self) -> Set<Cell> {
        Set::all() - self.with_pawn - self.elephants
    }

    /// Where a Guest on `from` could land with this roll. If there is no such cell, it is expelled.
    #[inline]
    pub fn reachable(&self, from: Cell, dice: TwoDice) -> Set<Cell> {
        // The lower die is a 6 only on a double 6.
        if dice.low() == Pips::Six {
            return Set::all() - Set::of(from);
        }
        let landings = self.with_cube & self.tiles(self.tile(from).other());
        (from.away(dice.low()) | from.away(dice.high())) & landings
    }

    /// In how many of 36 throws a Guest on `from` would have no move, and be expelled.
    pub fn risk(&self, from: Cell) -> u32 {
        let stuck = TwoDice::ALL.into_iter().filter(|&dice| self.reachable(from, dice).is_empty());
        stuck.map(TwoDice::weight).sum()
    }

    #[inline]
    pub(crate) fn flip(&mut self, cell: Cell) {
        self.tiles.lay(cell, TileColour::Blue.side());
    }

    /// Takes all of a seat's pawns off the grid.
    #[inline]
    pub(crate) fn lift_pawns(&mut self, seat: Seat) {
        self.with_pawn = self.with_pawn - std::mem::take(&mut self.pawns[seat.index()]);
    }

    #[inline]
    pub(crate) fn put_cube(&mut self, cell: Cell, colour: Colour) {
        self.cubes[cell.index()] = Some(colour);
        self.with_cube.insert(cell);
    }

    #[inline]
    pub(crate) fn take_cube(&mut self, cell: Cell) -> Option<Colour> {
        self.with_cube.remove(cell);
        self.cubes[cell.index()].take()
    }

    #[inline]
    pub(crate) fn put_pawn(&mut self, pawn: Pawn<Cell>) {
        self.pawns[pawn.seat.index()].insert(pawn.place);
        self.with_pawn.insert(pawn.place);
    }

    #[inline]
    pub(crate) fn lift_pawn(&mut self, pawn: Pawn<Cell>) {
        self.pawns[pawn.seat.index()].remove(pawn.place);
        self.with_pawn.remove(pawn.place);
    }

    #[inline]
    pub(crate) fn put_elephant(&mut self, cell: Cell) {
        self.elephants.insert(cell);
    }

    /// Takes the elephant on `cell`, and answers whether there was one.
    #[inline]
    pub(crate) fn take_elephant(&mut self, cell: Cell) -> bool {
        let found = self.elephants.contains(cell);
        self.elephants.remove(cell);
        found
    }

    /// Clears the grid, and puts its cubes back in `bank`.
    pub(crate) fn clear(&mut self, bank: &mut Cubes) {
        // Counting in the bytes of one word keeps each cube from waiting on the one before it.
        let counts: u64 =
            self.cubes.iter().map(|cube| cube.map_or(0, |colour| 1 << (8 * colour.index()))).sum();
        bank.append(&mut Cubes::from_fn(|colour| counts.to_le_bytes()[colour.index()]));
        *self = Self::BARE;
    }
}

#[derive(Serialize, Deserialize)]
struct Tile {
    cell: Cell,
    tile: TileColour,
    cube: Option<Colour>,
    pawn: Option<Seat>,
    elephant: bool,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(Cell::ALL.map(|cell| Tile {
            cell,
            tile: self.tile(cell),
            cube: self.cube(cell),
            pawn: self.pawn(cell),
            elephant: self.elephants.contains(cell),
        }))
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (tiles, mut grid) = (Vec::<Tile>::deserialize(deserializer)?, Self::BARE);
        if !tiles.iter().map(|tile| tile.cell).eq(Cell::ALL) {
            return Err(serde::de::Error::custom("a grid lists every cell, from a1 to f6"));
        }
        for Tile { cell, tile, cube, pawn, elephant } in tiles {
            grid.tiles.lay(cell, tile.side());
            cube.into_iter().for_each(|colour| grid.put_cube(cell, colour));
            if let Some(seat) = pawn {
                Colour::of(seat)
                    .ok_or_else(|| serde::de::Error::custom("no game has a sixth seat"))?;
                grid.put_pawn(Pawn { seat, place: cell });
            }
            if elephant {
                grid.put_elephant(cell);
            }
        }
        Ok(grid)
    }
}
