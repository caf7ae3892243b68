//! The path of `hard` pulled straight, for a screen that is too short for its bends.

use choosy_sushi::Place;
use piecepack_core::{Finite, Set};

use super::canvas::Canvas;
use super::scene::Scene;
use crate::{Picture, Tint};

const SQUARE_WIDTH: usize = 4;
const TILES_ACROSS: usize = Picture::WIDTH / (2 * SQUARE_WIDTH);
/// A tile's number, and then numbers and dishes for the way out, and for the way back.
const BAND_HEIGHT: usize = 5;

pub(super) fn draw(scene: &Scene<'_>) -> Picture {
    let mut canvas = Canvas::default();
    for place in Set::<Place>::all() {
        let x = place.index() % TILES_ACROSS * 2 * SQUARE_WIDTH;
        let y = place.index() / TILES_ACROSS * BAND_HEIGHT;
        let number = place.number();
        match scene.rules.corners().contains(place) {
            true => canvas.write(x, y, Tint::Strong, &format!("╔{number:═^6}╗")),
            false => canvas.write(x, y, Tint::Faint, &format!("┌{number:─^6}┐")),
        };
        let [out, on, back, home] = place.squares();
        for (square, half, number_row, dish_row) in
            [(out, 0, 1, 2), (on, 1, 1, 2), (home, 0, 4, 3), (back, 1, 4, 3)]
        {
            let x = x + 1 + half * SQUARE_WIDTH;
            scene.write_label(&mut canvas, x, y + number_row, square);
            scene.write_dish(&mut canvas, x, y + dish_row, square);
        }
    }
    let mut picture = Picture::new();
    canvas.print(&mut picture);
    let key = "The path, pulled straight. ╔═╗ is a corner tile, and P2 is seat 2's waiter.";
    picture.line().add(Tint::Faint, key);
    picture
}
