//! The winding path of `hard`, with the seats below it.

use std::cmp::Ordering;

use choosy_sushi::{Place, Square};
use piecepack_core::{Finite, Set};

use super::canvas::Canvas;
use super::notes::notes;
use super::scene::Scene;
use super::strip;
use crate::{Picture, Tint};

const TILE_WIDTH: usize = 13;
/// How many tiles fit across a picture. A wider path is cut into strips.
const STRIP: usize = (Picture::WIDTH - 1) / TILE_WIDTH;

pub(super) fn draw(scene: &Scene<'_>) -> Picture {
    let (spots, turned) = arrange(scene.rules.path());
    let mut picture = Picture::new();
    if turned {
        picture.line().add(Tint::Faint, "North is to the left.");
    }
    for strip in 0..=spots.iter().map(|&(column, _)| column / STRIP).max().unwrap_or(0) {
        if strip > 0 {
            picture.line().add(Tint::Faint, "Further to the right:");
        }
        let mut canvas = Canvas::default();
        for place in
            Set::<Place>::all().iter().filter(|place| spots[place.index()].0 / STRIP == strip)
        {
            let (column, row) = spots[place.index()];
            let (x, y) = (column % STRIP * TILE_WIDTH, row * 3);
            scene.draw_tile(&mut canvas, x, y, TILE_WIDTH, place);
            for (quarter, square) in quarters(&spots, place).into_iter().enumerate() {
                let (x, y) = (x + 1 + quarter % 2 * 6, y + 1 + quarter / 2);
                scene.write_label(&mut canvas, x, y, square);
                scene.write_dish(&mut canvas, x + 3, y, square);
            }
        }
        canvas.print(&mut picture);
    }
    picture.aside().add(Tint::Faint, "+ is rising numbers. P2 is seat 2's waiter, P+ several.");
    let mut seats = scene.panel();
    for note in notes(scene, ">") {
        note.add_to(&mut seats);
    }
    let mut straight = strip::draw(scene);
    straight.append(&seats);
    picture.append(&seats);
    picture.or_briefly(&straight)
}

/// Each tile's (column, row) from the top left. A tall path is laid on its side, to save lines.
fn arrange(path: &[(i8, i8)]) -> (Vec<(usize, usize)>, bool) {
    let from_edge = |numbers: Vec<i8>| {
        let least = numbers.iter().copied().min().unwrap_or(0);
        numbers.into_iter().map(|number| usize::from(number.abs_diff(least))).collect::<Vec<_>>()
    };
    let columns = from_edge(path.iter().map(|spot| spot.0).collect());
    let rows = from_edge(path.iter().map(|spot| spot.1).collect());
    let (right, bottom) =
        (columns.iter().copied().max().unwrap_or(0), rows.iter().copied().max().unwrap_or(0));
    let turned = bottom > right.max(STRIP);
    let spots =
        columns.into_iter().zip(rows).map(|(x, y)| if turned { (y, right - x) } else { (x, y) });
    (spots.collect(), turned)
}

/// A tile's squares in reading order. The way out keeps to the left of the path.
fn quarters(spots: &[(usize, usize)], place: Place) -> [Square; 4] {
    let entry = place.index().max(1);
    let (from, to) = (spots[entry - 1], spots[entry]);
    let [out, on, back, home] = place.squares();
    match (to.0.cmp(&from.0), to.1.cmp(&from.1)) {
        (Ordering::Greater, _) => [out, on, home, back],
        (Ordering::Less, _) => [back, home, on, out],
        (_, Ordering::Greater) => [home, out, back, on],
        _ => [on, back, out, home],
    }
}
