//! Drawing the mousehole.

use under_the_cupboard::{Cell, Colour, TileColour, View};

use super::wording::tint;
use crate::{Picture, Tint};

/// Draws the tiles, with the viewer's choices marked, and a key to them.
pub(super) fn draw(picture: &mut Picture, view: &View) {
    let is_marked = |cell| view.is_viewers_turn() && view.targets().contains(cell);
    draw_tiles(picture, view, is_marked, &[]);
    picture.aside().add(Tint::Faint, "    (R) red tile  [B] blue tile");
    if Cell::ALL.into_iter().any(is_marked) {
        picture.add(Tint::Faint, "  ").add(Tint::Marked, "*").add(Tint::Faint, " you may choose");
    }
    if !view.grid().cubes().is_empty() || view.guest_cell().is_some() {
        picture.aside().add(Tint::Faint, "    ");
        for colour in Colour::ALL {
            picture.add(tint(colour), format_args!("{} ", abbreviation(colour)));
        }
        picture.add(Tint::Faint, "cubes  E elephant  digit: that seat's pawn  @ Guest");
    }
}

/// Draws the tiles as a visit left them. `path` starts with the tile at which the Guest came in.
pub(super) fn draw_path(picture: &mut Picture, view: &View, path: &[Cell]) {
    draw_tiles(picture, view, |_| false, path);
    let key = "    The Guest's path: `in`, 1, 2 and so on to @. A + marks a return.";
    picture.line().add(Tint::Faint, key);
}

fn draw_tiles(picture: &mut Picture, view: &View, is_marked: impl Fn(Cell) -> bool, path: &[Cell]) {
    picture.line().add(Tint::Faint, "  ");
    for letter in 'a'..='f' {
        picture.add(Tint::Faint, format_args!("  {letter:^9}"));
    }
    for row in Cell::ALL.chunks(Cell::SIDE.into()) {
        picture.line().add(Tint::Faint, format_args!(" {}", row[0].row() + 1));
        for &cell in row {
            picture.add(Tint::Plain, " ");
            if is_marked(cell) {
                picture.add(Tint::Marked, "*");
            } else {
                picture.add(Tint::Plain, " ");
            }
            draw_tile(picture, view, cell, footprint(path, cell));
        }
    }
}

/// The move that first reached `cell`, in up to three columns.
fn footprint(path: &[Cell], cell: Cell) -> Option<String> {
    let first = path.iter().position(|&step| step == cell)?;
    let again = if first < 100 && path[first + 1..].contains(&cell) { "+" } else { "" };
    Some(if first == 0 { format!("in{again}") } else { format!("{first}{again}") })
}

/// Nine columns: `(R yel E)` is a red tile with a yellow cube and an elephant.
fn draw_tile(picture: &mut Picture, view: &View, cell: Cell, footprint: Option<String>) {
    let grid = view.grid();
    let (ground, opening, closing) = match grid.tile(cell) {
        TileColour::Red => (Tint::OnRed, "(R ", ')'),
        TileColour::Blue => (Tint::OnBlue, "[B ", ']'),
    };
    picture.add(ground, opening);
    match (footprint, grid.cube(cell)) {
        (Some(number), _) => picture.add(Tint::Marked, format_args!("{number:^3}")),
        (None, Some(colour)) => picture.add(tint(colour), abbreviation(colour)),
        (None, None) => picture.add(ground, "   "),
    };
    let figure = match grid.pawn(cell) {
        _ if view.guest_cell() == Some(cell) => "@".to_owned(),
        Some(seat) => seat.to_string(),
        None if grid.elephants().contains(cell) => "E".to_owned(),
        None => " ".to_owned(),
    };
    picture.add(ground, format_args!(" {figure}{closing}"));
}

fn abbreviation(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "red",
        Colour::Yellow => "yel",
        Colour::Brown => "brn",
        Colour::Blue => "blu",
        Colour::Green => "grn",
    }
}
