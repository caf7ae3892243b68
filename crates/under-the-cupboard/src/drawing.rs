//! Grids, views and states as plain text.

use std::fmt;

use piecepack_core::{Actor, Finite, Seat, Set, Viewer, text};

use crate::position::phase_name;
use crate::{Cell, Colour, Grid, Points, State, TileColour, View};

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
        draw_view(f, self, |seat| format!("score {}; ", self.score(seat).total()))
    }
}

/// As the referee's [`View`], with every secret. It has no scores, since they depend on the rules.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let view = View::new(self, Viewer::Referee, Points::default(), [0; Seat::COUNT]);
        draw_view(f, &view, |_| String::new())
    }
}

fn draw_view(
    f: &mut fmt::Formatter<'_>,
    view: &View,
    score: impl Fn(Seat) -> String,
) -> fmt::Result {
    for (stack, discs) in view.stacks().filter(|(_, discs)| !discs.is_empty()) {
        writeln!(f, "Stack {stack}: {}", listed(discs))?;
    }
    match view.guest().filter(|_| view.to_act().is_some()) {
        Some(guest) => {
            draw(f, view.grid(), view.guest_cell())?;
            writeln!(f, "Seat {guest} is the Guest.")?;
        }
        None if view.will() > 0 => writeln!(f, "Nimskill's will is {}.", view.will())?,
        None => {}
    }
    for seat in view.seats() {
        let (hand, items) = (listed(view.hand(seat)), listed(view.items(seat)));
        let (score, cash) = (score(seat), view.cash(seat));
        write!(f, "Seat {seat}: {score}cash {cash}; honey {hand}; items {items}")?;
        view.pick(seat).map_or(Ok(()), |disc| write!(f, "; picked {disc}"))?;
        writeln!(f)?;
    }
    let (round, phase) = (view.round(), phase_name(view.phase()));
    match view.to_act() {
        Some(Actor::Seat(seat)) => write!(f, "Next: seat {seat}, `{phase}` in round {round}."),
        Some(Actor::Chance) => write!(f, "Next: chance, `{phase}` in round {round}."),
        None => write!(f, "The game is over."),
    }
}

fn listed<T: Finite + fmt::Display>(things: Set<T>) -> String {
    if things.is_empty() { "none".to_owned() } else { text::list(things, "and") }
}
