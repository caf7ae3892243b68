//! Grids, views and states as plain text.

use std::fmt;

use piecepack_core::{Actor, Finite, Seat, Set, Viewer, text};

use crate::{Cell, Colour, Grid, State, TileColour, View};

/// The cubes, in the order of [`Colour::ALL`].
pub(crate) const CUBES: [&str; Colour::COUNT] = ["red", "yel", "brn", "blu", "grn"];
pub(crate) const COLUMNS: &str = "     a       b       c       d       e       f   ";

/// Whether a tile is blue, and its cube, its pawn and whether it has an elephant.
pub(crate) type Contents = (bool, Option<Colour>, Option<Seat>, bool);

/// The letters of the columns, and then the rows. The Guest on its visit is at `guest`.
pub(crate) fn rows(contents: impl Fn(Cell) -> Contents, guest: Option<Cell>) -> Vec<String> {
    let tile = |&cell: &Cell| {
        let (is_blue, cube, pawn, has_elephant) = contents(cell);
        let figure = match pawn {
            _ if guest == Some(cell) => "@".to_owned(),
            Some(seat) => seat.to_string(),
            None => if has_elephant { "E" } else { " " }.to_owned(),
        };
        let (open, close) = if is_blue { ('[', ']') } else { ('(', ')') };
        format!(" {open}{} {figure}{close}", cube.map_or("   ", |colour| CUBES[colour.index()]))
    };
    let rows = Cell::ALL.chunks(Cell::SIDE.into()).zip(1..);
    let rows =
        rows.map(|(row, number)| format!("{number}{}", row.iter().map(tile).collect::<String>()));
    std::iter::once(COLUMNS.to_owned()).chain(rows).collect()
}

fn draw(f: &mut fmt::Formatter<'_>, grid: &Grid, guest: Option<Cell>) -> fmt::Result {
    let contents = |cell| {
        let is_blue = grid.tile(cell) == TileColour::Blue;
        (is_blue, grid.cube(cell), grid.pawn(cell), grid.elephants().contains(cell))
    };
    rows(contents, guest).iter().try_for_each(|row| writeln!(f, "{}", row.trim_end()))
}

/// `(yel E)` is a red tile with a yellow cube and an elephant, and `[grn 2]` a blue one with a green
/// cube and a pawn of seat 2.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, self, None)
    }
}

/// The stacks, the will or the [`Grid`] with the Guest as `@`, and then what each seat has.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (stack, discs) in self.stacks().filter(|(_, discs)| !discs.is_empty()) {
            writeln!(f, "Stack {stack}: {}", listed(discs))?;
        }
        match self.guest().filter(|_| self.to_act().is_some()) {
            Some(guest) => {
                draw(f, self.grid(), self.guest_cell())?;
                writeln!(
                    f,
                    "Seat {guest} is the Guest, with a stash worth {}.",
                    self.stash_points()
                )?;
            }
            None if self.will() > 0 => writeln!(f, "Nimskill's will is {}.", self.will())?,
            None => {}
        }
        for seat in self.seats() {
            let (cash, score) = (self.cash(seat), self.score(seat).total());
            write!(
                f,
                "Seat {seat}: score {score}; cash {cash}; honey {}; items {}",
                listed(self.hand(seat)),
                listed(self.items(seat))
            )?;
            self.pick(seat).map_or(Ok(()), |disc| write!(f, "; picked {disc}"))?;
            writeln!(f)?;
        }
        let (round, phase) = (self.round(), self.phase().name());
        match self.to_act() {
            Some(Actor::Seat(seat)) => {
                write!(f, "Next: seat {seat}, in the phase `{phase}` of round {round}.")
            }
            Some(Actor::Chance) => {
                write!(f, "Next: chance, in the phase `{phase}` of round {round}.")
            }
            None => write!(f, "The game is over."),
        }
    }
}

fn listed<T: Finite + fmt::Display>(things: Set<T>) -> String {
    if things.is_empty() { "none".to_owned() } else { text::list(things, "and") }
}

/// As the referee's [`View`], with every secret.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        View::new(self, Viewer::Referee).fmt(f)
    }
}
