//! A grid of characters to draw boxes and labels on, in any order.

use std::collections::BTreeMap;

use crate::{Picture, Tint};

const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;

/// The character that joins each combination of the four directions.
const JOINS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

#[derive(Clone, Copy)]
enum Mark {
    Lines(usize),
    Letter(char, Tint),
}

/// Marks by (row, column).
#[derive(Default)]
pub(super) struct Canvas(BTreeMap<(usize, usize), Mark>);

impl Canvas {
    /// Writes text over whatever is there, and answers the column after it.
    pub(super) fn write(&mut self, x: usize, y: usize, tint: Tint, text: &str) -> usize {
        self.0
            .extend(text.chars().zip(x..).map(|(letter, x)| ((y, x), Mark::Letter(letter, tint))));
        x + text.chars().count()
    }

    /// Copies a picture, with its top left corner here.
    pub(super) fn paste(&mut self, x: usize, y: usize, picture: &Picture) {
        for (line, y) in picture.lines().zip(y..) {
            line.iter().fold(x, |x, span| self.write(x, y, span.tint, &span.text));
        }
    }

    /// Draws a box whose far sides lie `width` and `height` away. It joins the lines that it meets
    /// and leaves text alone.
    pub(super) fn frame(&mut self, x: usize, y: usize, width: usize, height: usize) {
        for row in [y, y + height] {
            for column in x..x + width {
                self.join(column, row, RIGHT);
                self.join(column + 1, row, LEFT);
            }
        }
        for column in [x, x + width] {
            for row in y..y + height {
                self.join(column, row, DOWN);
                self.join(column, row + 1, UP);
            }
        }
    }

    fn join(&mut self, x: usize, y: usize, direction: usize) {
        if let Mark::Lines(lines) = self.0.entry((y, x)).or_insert(Mark::Lines(0)) {
            *lines |= direction;
        }
    }

    /// Adds the rows that have a mark to a picture.
    pub(super) fn print(&self, picture: &mut Picture) {
        let (mut row, mut next_column) = (None, 0);
        for (&(y, x), &mark) in &self.0 {
            if row.replace(y) != Some(y) {
                picture.line();
                next_column = 0;
            }
            if x > next_column {
                picture.add(Tint::Plain, " ".repeat(x - next_column));
            }
            match mark {
                Mark::Lines(lines) => picture.add(Tint::Faint, JOINS[lines]),
                Mark::Letter(letter, tint) => picture.add(tint, letter),
            };
            next_column = x + 1;
        }
    }
}
