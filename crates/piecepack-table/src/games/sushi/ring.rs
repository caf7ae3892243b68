//! The ring of `standard` and `easy`, with the seats in its middle.

use choosy_sushi::{Place, Square};
use piecepack_core::{Seat, Set};

use super::canvas::Canvas;
use super::notes::{Note, notes};
use super::scene::Scene;
use crate::{Picture, Tint};

const TILE_WIDTH: usize = 11;
const LAST_COLUMN: i8 = 6;

// The free middle of the ring, clear of the waiters at its sides.
const MIDDLE_LEFT: usize = TILE_WIDTH + 6;
const MIDDLE_WIDTH: usize = 44;
const MIDDLE_ROWS: std::ops::Range<usize> = 5..13;

pub(super) fn draw(scene: &Scene<'_>) -> Picture {
    let mut canvas = Canvas::default();
    for (place, &(column, row)) in Set::<Place>::all().iter().zip(scene.rules.path()) {
        // Row 0 of the canvas is for waiters at the top corners. The rest stand on the frame
        // or inside it, to save lines.
        let (x, y) = (column as usize * TILE_WIDTH, 1 + row as usize * 3);
        scene.draw_tile(&mut canvas, x, y, TILE_WIDTH, place);
        let [first, second, ..] = place.squares();
        // Clockwise runs right and down on two sides of the ring, and left and up on the others.
        let squares = if place.number() < 10 { [first, second] } else { [second, first] };
        for (half, square) in squares.into_iter().enumerate() {
            let waiters = waiter_label(scene, scene.waiters_at(square));
            let (number, dish, waiter) = match (column, row) {
                (_, 0) => (
                    (x + 1 + 5 * half, y + 1),
                    (x + 2 + 5 * half, y + 2),
                    if matches!(column, 0 | LAST_COLUMN) {
                        (x + 2 + 5 * half, y - 1, '▼')
                    } else {
                        (x + 2 + 5 * half, y + 3, '▲')
                    },
                ),
                (_, 4) => (
                    (x + 1 + 5 * half, y + 2),
                    (x + 2 + 5 * half, y + 1),
                    (x + 2 + 5 * half, y + 3, '▲'),
                ),
                (0, _) => (
                    (x + 1, y + 1 + half),
                    (x + 6, y + 1 + half),
                    (x + TILE_WIDTH + 1, y + 1 + half, '◀'),
                ),
                _ => ((x + 6, y + 1 + half), (x + 2, y + 1 + half), (x - 4, y + 1 + half, '▶')),
            };
            write_number(scene, &mut canvas, number, square);
            scene.write_dish(&mut canvas, dish.0, dish.1, square);
            if let Some(label) = waiters {
                let (x, y, arrow) = waiter;
                let label = if arrow == '▶' {
                    format!("{label:>3}{arrow}")
                } else {
                    format!("{arrow}{label}")
                };
                canvas.write(x, y, Tint::Strong, &label);
            }
        }
    }
    let left_over = fill_middle(scene, &mut canvas);
    let mut picture = Picture::new();
    canvas.print(&mut picture);
    for note in left_over {
        note.add_to(&mut picture);
    }
    picture
}

/// Writes the seats and as many notes as fit, and answers the other notes.
fn fill_middle(scene: &Scene<'_>, canvas: &mut Canvas) -> Vec<Note> {
    const KEY: &str = "+ is clockwise";
    canvas.write(MIDDLE_LEFT + MIDDLE_WIDTH - KEY.len(), MIDDLE_ROWS.start, Tint::Faint, KEY);
    let mut middle = scene.panel();
    let mut left_over = Vec::new();
    for note in notes(scene, "[ ]") {
        let lines = textwrap::wrap(&note.text, MIDDLE_WIDTH);
        if middle.height() + lines.len() > MIDDLE_ROWS.len() {
            left_over.push(note);
            continue;
        }
        for line in lines {
            middle.line().add(note.tint(), line);
        }
    }
    canvas.paste(MIDDLE_LEFT, MIDDLE_ROWS.start, &middle);
    left_over
}

fn write_number(scene: &Scene<'_>, canvas: &mut Canvas, (x, y): (usize, usize), square: Square) {
    if scene.is_choosable(square) {
        canvas.write(x, y, Tint::Marked, &format!("{:>4}", format!("[{square}]")));
    } else {
        canvas.write(x, y, Tint::Faint, &format!("{square:>3}"));
    }
}

/// Up to three characters for the waiters beside one square: `you`, `P2`, `1+2`, `134` or `all`.
fn waiter_label(scene: &Scene<'_>, seats: Set<Seat>) -> Option<String> {
    let numbers: Vec<String> = seats.iter().map(|seat| seat.to_string()).collect();
    Some(match numbers.len() {
        0 => return None,
        1 if seats.first() == scene.me() => "you".to_owned(),
        1 => format!("P{}", numbers.concat()),
        2 => numbers.join("+"),
        3 => numbers.concat(),
        _ => "all".to_owned(),
    })
}
