//! The rules of Claim Jumpers.

use piecepack_core::tabletop::{Board, Dealer, Kind, Parts, Piece, Place, Tabletop, TabletopGame};
use piecepack_core::{Coin, Compass, Finite, Game, Outcome, Seat, Set, Suit, Value};

pub(crate) type Cell = piecepack_core::Cell<4, 4>;
pub(crate) type Table = Tabletop<Rules>;

piecepack_core::options! {
    pub(crate) struct Rules {
        /// How many seats play.
        players: usize = 2, Integer(2, 4);
        /// How many turns each seat has.
        rounds: usize = 9, Integer(1, 30);
    }
}

piecepack_core::actions! {
    pub(crate) enum Move {
        Peek(Cell) = "peek CELL",
        Stake(Coin, Cell) = "stake COIN CELL",
        Swap(Cell, Cell) = "swap CELL NEIGHBOUR",
        Dig(Cell) = "dig CELL",
        Pass = "pass",
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Default, serde::Serialize, serde::Deserialize,
)]
pub(crate) struct Counters {
    pub(crate) turns: usize,
}

impl Parts for Rules {
    const NAME: &str = "claim-jumpers";
    const BOARD: Board = Board::Tiles;
    type Cell = Cell;
    type Move = Move;
    type Counters = Counters;
}

piecepack_core::tabletop_game!(Rules);

impl TabletopGame for Rules {
    fn set_up(&self, table: &mut Dealer<Self>) -> Option<()> {
        table.deal(Place::Box, Kind::Tile, Set::<Cell>::all())?;
        for (seat, corner) in self.seats().iter().zip([0, 15, 3, 12]) {
            table.bring(Coin::of_suit(Suit::of(seat)?), Place::Hand(seat))?;
            table.deal(Place::Hand(seat), Kind::Coin, [Place::Box; 2])?;
            table.put(Piece::pawn(seat), Cell::ALL[corner]);
        }
        table.roll(Piece::die(Seat::FIRST));
        Some(())
    }

    fn turn(&self, table: &Table) -> Option<Seat> {
        let turns = table.counters.turns;
        (turns < self.rounds * self.players).then(|| Seat::ALL[turns % self.players])
    }

    fn moves(&self, table: &Table, seat: Seat, mut each: impl FnMut(Move)) {
        let here: Set<_> = table.cell(Piece::pawn(seat)).into_iter().collect();
        let open = table.cells_with(Kind::Tile) - (table.cells_with(Kind::Pawn) - here);
        let reached = open & in_line(here, table.value(Piece::die(seat)).map_or(0, Value::number));
        let seen = |cell| table.top(cell, Kind::Tile).is_some_and(|it| table.has_seen(seat, it));
        reached.iter().filter(|&cell| !seen(cell)).for_each(|cell| each(Move::Peek(cell)));
        for coin in table.at(Place::Hand(seat)).filter_map(|it| table.coin(it)) {
            reached.iter().for_each(|cell| each(Move::Stake(coin, cell)));
        }
        for cell in reached {
            let neighbours = open & (in_line(Set::of(cell), 1) - Set::of(cell));
            neighbours.iter().for_each(|other| each(Move::Swap(cell, other)));
        }
        (reached & table.cells_with(Kind::Coin)).iter().for_each(|cell| each(Move::Dig(cell)));
        each(Move::Pass);
    }

    fn apply(&self, table: &mut Dealer<Self>, seat: Seat, chosen: Move) -> Option<()> {
        if let Move::Peek(to) | Move::Stake(_, to) | Move::Swap(to, _) | Move::Dig(to) = chosen {
            table.put(Piece::pawn(seat), to);
        }
        match chosen {
            Move::Peek(cell) => table.peek(seat, table.top(cell, Kind::Tile)?),
            Move::Stake(coin, cell) => table.find(coin).map(|coin| table.put(coin, cell))?,
            Move::Swap(a, b) => table.swap(table.top(a, Kind::Tile)?, table.top(b, Kind::Tile)?),
            Move::Dig(cell) => dig(table, cell)?,
            Move::Pass => {}
        }
        table.counters.turns += 1;
        match self.turn(table) {
            Some(next) => table.roll(Piece::die(next)),
            None => table.cells_with(Kind::Coin).iter().try_for_each(|cell| dig(table, cell))?,
        }
        Some(())
    }

    fn result(&self, table: &Table) -> Outcome {
        let worth = |piece| table.tile(piece).map_or(0, |tile| i32::from(tile.value().number()));
        Outcome::highest(self.seats().iter().map(|it| table.at(Place::Tray(it)).map(worth).sum()))
    }
}

/// The cells up to so many steps from these, along a row or a column.
fn in_line(from: Set<Cell>, steps: u8) -> Set<Cell> {
    let line = |way| (0..steps).fold(from, |cells, _| cells | cells.shifted(way));
    line(Compass::North) | line(Compass::East) | line(Compass::South) | line(Compass::West)
}

/// The highest coin on a tile wins it, and of equal ones the earliest.
fn dig(table: &mut Dealer<Rules>, cell: Cell) -> Option<()> {
    let (tile, mut best) = (table.top(cell, Kind::Tile)?, None::<Coin>);
    table.flip(tile);
    for coin in table.at(cell).filter(|piece| piece.kind() == Kind::Coin) {
        table.show(coin);
        best = best.filter(|best| Some(best.value()) >= table.value(coin)).or(table.coin(coin));
        table.put(coin, Place::Box);
    }
    table.put(tile, Place::Tray(Seat::ALL[best?.suit().index()]));
    Some(())
}
