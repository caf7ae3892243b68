//! A scene's board in text: tiles of four cells, or cells of a whole tile.

use std::ops::Range;

use textwrap::core::display_width;

use super::glyph::{Words, glyph, glyphs};
use super::place::letter;
use super::{Piece, Place, Scene, Stack};
use crate::{Picture, Tint};

/// A quarter is a mark for a choice, its top piece, and a mark for more: `*(S↑)+`.
const QUARTER: usize = 6;
/// A whole tile gets up to this much room, which holds four pieces.
const WHOLE: usize = 18;

impl Scene {
    /// How many cells lie along a side of a tile.
    fn cells_a_tile(&self) -> u8 {
        if self.is_of_tiles { 1 } else { 2 }
    }

    fn cell_width(&self) -> usize {
        let shared = (Picture::WIDTH - 4) / usize::from(self.size().0.max(1)) - 1;
        if self.is_of_tiles { shared.clamp(QUARTER, WHOLE) } else { QUARTER }
    }

    /// A board that is too wide for the screen is cut into bands, one below another.
    pub(super) fn draw_board(&self, picture: &mut Picture, marked: &[Place]) {
        let ((columns, rows), side) = (self.size(), self.cells_a_tile());
        let tile_width = usize::from(side) * self.cell_width() + 1;
        let band = side * ((Picture::WIDTH - rows.to_string().len() - 1) / tile_width) as u8;
        for first in (0..columns).step_by(band.into()) {
            self.draw_band(picture, first..columns.min(first + band), marked);
        }
    }

    fn draw_band(&self, picture: &mut Picture, columns: Range<u8>, marked: &[Place]) {
        let (rows, side, width) = (self.size().1, self.cells_a_tile(), self.cell_width());
        let digits = rows.to_string().len();
        let tiles: Vec<_> =
            columns.clone().step_by(side.into()).map(|x| x..columns.end.min(x + side)).collect();
        let rule = |picture: &mut Picture, [left, middle, right]: [&str; 3]| {
            let edges: Vec<_> = tiles.iter().map(|x| "─".repeat(width * x.len())).collect();
            let line = format!("{:digits$}{left}{}{right}", "", edges.join(middle));
            picture.line().add(Tint::Faint, line);
        };

        picture.line().add(Tint::Faint, " ".repeat(digits));
        for column in columns.clone() {
            let edge = if column % side == 0 { " " } else { "" };
            picture.add(Tint::Faint, format!("{edge}{:^width$}", letter(column)));
        }
        rule(picture, ["┌", "┬", "┐"]);
        for row in (0..rows).rev() {
            for line in 0..usize::from(2 / side) {
                let number = if line == 0 { (row + 1).to_string() } else { String::new() };
                picture.line().add(Tint::Faint, format!("{number:>digits$}│"));
                for tile in &tiles {
                    for place in tile.clone().map(|column| Place::at(column, row)) {
                        self.draw_cell(picture, &place, line, marked.contains(&place));
                    }
                    picture.add(Tint::Faint, "│");
                }
            }
            if row % side == 0 {
                rule(picture, if row == 0 { ["└", "┴", "┘"] } else { ["├", "┼", "┤"] });
            }
        }
    }

    fn draw_cell(&self, picture: &mut Picture, place: &Place, line: usize, is_marked: bool) {
        let width = self.cell_width();
        let Some(stack) = self.at(place) else {
            picture.add(Tint::Plain, " ".repeat(width));
            return;
        };
        let (words, is_first) = (std::mem::take(&mut self.shown(stack).0[line]), line == 0);
        let (tint, mark) =
            if is_marked && is_first { (Tint::Marked, '*') } else { (Tint::Plain, ' ') };
        let room = width - 2 - words.iter().map(|(_, word)| display_width(word)).sum::<usize>();
        picture.add(tint, mark);
        words.into_iter().for_each(|(tint, word)| _ = picture.add(tint, word));
        let more = if is_first && self.is_listed(stack) { '+' } else { ' ' };
        picture.add(Tint::Plain, format_args!("{:room$}{more}", ""));
    }

    /// Whether it gets a line of its own: an area, or a cell with more than the board can show.
    pub(super) fn is_listed(&self, stack: &Stack) -> bool {
        stack.place.cell().is_none() || !stack.note.is_empty() || !self.shown(stack).1
    }

    /// The lines of a cell, and whether they show all of it. A whole tile has its face on the first
    /// line, and what is on it on the second.
    fn shown(&self, stack: &Stack) -> ([Words; 2], bool) {
        let bare = || (Tint::Faint, " ·  ".to_owned());
        if !self.is_of_tiles {
            let top = stack.pieces.last().copied().map_or_else(bare, glyph);
            return ([vec![top], Vec::new()], stack.pieces.len() <= 1 && stack.seen_by.is_empty());
        }
        let is_tile =
            |piece: &Piece| matches!(piece, Piece::Tile(_) | Piece::TileBack | Piece::KnownTile(_));
        let tile = stack.pieces.iter().rposition(is_tile);
        let mut first = vec![tile.map_or_else(bare, |at| glyph(stack.pieces[at]))];
        first.extend(stack.witnesses().map(|words| (Tint::Faint, format!(" {words}"))));
        let mut lines = [first, glyphs(&stack.pieces[tile.map_or(0, |at| at + 1)..])];
        let mut is_whole = tile.is_none_or(|at| at == 0);
        for (number, line) in lines.iter_mut().enumerate() {
            while line.iter().map(|(_, word)| display_width(word)).sum::<usize>()
                > self.cell_width() - 2
            {
                // The tile stays, and so do the pieces on top.
                line.remove(if number == 0 { line.len() - 1 } else { 0 });
                is_whole = false;
            }
        }
        (lines, is_whole)
    }
}

impl Stack {
    pub(super) fn witnesses(&self) -> Option<String> {
        let seats: Vec<_> = self.seen_by.iter().map(|seat| seat.to_string()).collect();
        (!seats.is_empty()).then(|| format!("seen by {}", seats.join(",")))
    }
}
