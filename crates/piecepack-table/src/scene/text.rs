//! A scene in text.

use std::ops::Range;

use piecepack_core::text::Escaped;
use piecepack_core::{Finite, Names, Suit};
use textwrap::core::display_width;

use super::place::letter;
use super::{Piece, Place, Scene, Stack};
use crate::{Picture, Tint};

/// A cell is a mark for a choice, its top piece, and a mark for more: `*(S↑)+`.
const CELL_WIDTH: usize = 6;
/// Two cells and the line beside them.
const TILE_WIDTH: usize = 2 * CELL_WIDTH + 1;

impl Scene {
    /// The board, the areas and a legend, with a star at each place that is `marked`.
    pub(super) fn picture(&self, names: &Names, marked: &[Place]) -> Picture {
        let mut picture = Picture::new();
        let (columns, rows) = self.size();
        let digits = rows.to_string().len();
        // A board that is too wide for the screen is cut into bands, one below another.
        let band = 2 * ((Picture::WIDTH - digits - 1) / TILE_WIDTH) as u8;
        for first in (0..columns).step_by(band.into()) {
            self.draw_band(&mut picture, first..columns.min(first + band), marked);
        }
        for stack in self.stacks.iter().filter(|stack| stack.is_listed()) {
            flow(&mut picture, Picture::line, stack.words(names, marked.contains(&stack.place)));
        }
        flow(&mut picture, Picture::aside, self.legend(!marked.is_empty()));
        picture
    }

    fn draw_band(&self, picture: &mut Picture, columns: Range<u8>, marked: &[Place]) {
        let rows = self.size().1;
        let digits = rows.to_string().len();
        let tiles: Vec<_> = columns.clone().step_by(2).map(|x| x..columns.end.min(x + 2)).collect();
        let rule = |picture: &mut Picture, [left, middle, right]: [&str; 3]| {
            let edges: Vec<_> = tiles.iter().map(|x| "─".repeat(CELL_WIDTH * x.len())).collect();
            let line = format!("{:digits$}{left}{}{right}", "", edges.join(middle));
            picture.line().add(Tint::Faint, line);
        };

        picture.line().add(Tint::Faint, " ".repeat(digits));
        for column in columns.clone() {
            let edge = if column % 2 == 0 { " " } else { "" };
            picture.add(Tint::Faint, format!("{edge}{:^CELL_WIDTH$}", letter(column)));
        }
        rule(picture, ["┌", "┬", "┐"]);
        for row in (0..rows).rev() {
            picture.line().add(Tint::Faint, format!("{:>digits$}│", row + 1));
            for tile in &tiles {
                for place in tile.clone().map(|column| Place::at(column, row)) {
                    match self.at(&place) {
                        Some(stack) => stack.draw_cell(picture, marked.contains(&place)),
                        None => _ = picture.add(Tint::Plain, " ".repeat(CELL_WIDTH)),
                    }
                }
                picture.add(Tint::Faint, "│");
            }
            if row % 2 == 0 {
                rule(picture, if row == 0 { ["└", "┴", "┘"] } else { ["├", "┼", "┤"] });
            }
        }
    }

    /// Explains the first piece of each kind, and the marks that are in use.
    fn legend(&self, has_marks: bool) -> Vec<(Tint, String)> {
        let mut pieces: Vec<Piece> = Vec::new();
        for piece in self.stacks.iter().flat_map(|stack| &stack.pieces) {
            if pieces.iter().all(|&known| meaning(known) != meaning(*piece)) {
                pieces.push(*piece);
            }
        }
        let explain = |piece| format!("{} {}", glyph(piece).1.trim(), meaning(piece));
        let mut entries: Vec<_> = pieces.into_iter().map(explain).collect();
        if self.stacks.iter().any(|stack| stack.place.cell().is_some() && stack.is_listed()) {
            entries.push("+ more, listed below the board".to_owned());
        }
        entries.extend(has_marks.then(|| "* can be chosen".to_owned()));
        entries.into_iter().map(|entry| (Tint::Faint, entry + " ")).collect()
    }
}

impl Stack {
    /// Whether it gets a line of its own: an area, or a cell with more than the board can show.
    fn is_listed(&self) -> bool {
        self.place.cell().is_none() || self.pieces.len() > 1 || !self.note.is_empty()
    }

    fn draw_cell(&self, picture: &mut Picture, is_marked: bool) {
        let empty = || (Tint::Faint, " ·  ".to_owned());
        let (tint, top) = self.pieces.last().copied().map_or_else(empty, glyph);
        let (mark_tint, mark) = if is_marked { (Tint::Marked, '*') } else { (Tint::Plain, ' ') };
        let more = if self.is_listed() { '+' } else { ' ' };
        picture.add(mark_tint, mark).add(tint, top).add(Tint::Plain, more);
    }

    fn words(&self, names: &Names, is_marked: bool) -> Vec<(Tint, String)> {
        let wrap = |tint, text: &str| -> Vec<_> {
            let text = Escaped(text).to_string();
            let lines = textwrap::wrap(&text, Picture::WIDTH).into_iter();
            lines.filter(|line| !line.is_empty()).map(|line| (tint, line.into_owned())).collect()
        };
        let mut words = Vec::from_iter(is_marked.then(|| (Tint::Marked, "*".to_owned())));
        words.extend(wrap(Tint::Strong, &(self.place.label(names) + ":")));
        words.extend(self.pieces.iter().copied().map(glyph));
        words.extend(wrap(Tint::Plain, &self.note));
        words
    }
}

/// Writes words with spaces between, on as many lines as they need, each begun by `new_line`.
fn flow(
    picture: &mut Picture,
    new_line: fn(&mut Picture) -> &mut Picture,
    words: Vec<(Tint, String)>,
) {
    let mut room = 0;
    for (tint, word) in words {
        let width = display_width(&word);
        if width < room {
            picture.add(Tint::Plain, ' ');
            room -= width + 1;
        } else {
            new_line(picture);
            room = Picture::WIDTH.saturating_sub(width);
        }
        picture.add(tint, word);
    }
}

/// A piece in four columns.
fn glyph(piece: Piece) -> (Tint, String) {
    const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
    let tint = |suit: Suit| [Tint::Red, Tint::Plain, Tint::Green, Tint::Blue][suit.index()];
    match piece {
        Piece::Tile(tile) => (tint(tile.suit()), format!("[{tile}]")),
        Piece::TileBack => (Tint::Plain, "[##]".to_owned()),
        Piece::CoinSuit(suit, way) => (tint(suit), format!("({suit}{})", ARROWS[way.index()])),
        Piece::CoinValue(value, way) => (Tint::Plain, format!("({value}{})", ARROWS[way.index()])),
        Piece::Die(die) => (tint(die.suit()), format!("<{die}>")),
        Piece::Pawn(suit) => (tint(suit), format!("/{suit}\\ ")),
    }
}

fn meaning(piece: Piece) -> String {
    match piece {
        Piece::Tile(_) => "tile".to_owned(),
        Piece::TileBack => "tile, face down".to_owned(),
        Piece::CoinSuit(suit, _) => format!("coin of {}", suit.name()),
        Piece::CoinValue(..) => "coin, value up".to_owned(),
        Piece::Die(_) => "die".to_owned(),
        Piece::Pawn(suit) => format!("pawn of {}", suit.name()),
    }
}

#[cfg(test)]
mod tests {
    use piecepack_core::{Cell, LaidCoin, Seat, Set, SuitedDie, Tile, Viewer};

    use super::*;

    fn coin(text: &str) -> LaidCoin {
        text.parse().unwrap()
    }

    #[test]
    fn a_picture_shows_every_piece_and_only_the_side_that_is_up() {
        let cell = |text: &str| text.parse::<Cell<4, 3>>().unwrap();
        let mut scene = Scene::board(Set::all() - Set::from_iter([cell("d3")]));
        scene.put(cell("a1"), coin("S3/down/N")).put(cell("b3"), coin("M4/up/SW"));
        scene.put(cell("c2"), Piece::TileBack).put(cell("c2"), Piece::Pawn(Suit::Arms));
        scene.put("Stock", "C5".parse::<Tile>().unwrap()).note("Stock", "9 more");
        scene.put(Place::of(Seat::FIRST, "hand"), "A2".parse::<SuitedDie>().unwrap());
        scene.note(Place::of(Seat::ALL[1], "hand"), "");
        let names = Names::new(Seat::FIRST.into());
        let picture = scene.picture(&names, &[cell("a1").into(), "Stock".into()]);
        let expected = r"    a     b      c     d
 ┌────────────┬────────────┐
3│  ·    (4↙) │  ·         │
 ├────────────┼────────────┤
2│  ·     ·   │ /A\ +  ·   │
1│*(S↑)   ·   │  ·     ·   │
 └────────────┴────────────┘
c2: [##] /A\
* Stock: [C5] 9 more
Your hand: <A2>
Seat 2's hand:
(S↑) coin of suns  [##] tile, face down  /A\ pawn of arms  (4↙) coin, value up
[C5] tile  <A2> die  + more, listed below the board  * can be chosen
";
        assert_eq!(picture.to_string(), expected);
    }

    #[test]
    fn wide_boards_long_piles_and_odd_names_fit_the_screen() {
        let names = Names::with_names(Viewer::Table, vec!["\x1b[2J\n寿司".repeat(30)]);
        let boards = [
            (Scene::board(Set::<Cell<12, 8, u128>>::all()), 96, 1),
            (Scene::board(Set::<Cell<12, 10, u128>>::all()), 120, 2),
            (Scene::board(Set::<Cell<26, 4, u128>>::all()), 104, 3),
        ];
        for (mut scene, cells, bands) in boards {
            for tile in Set::<Tile>::all() {
                scene.put(Place::of(Seat::FIRST, "pile"), tile);
            }
            let text = scene.picture(&names, &[]).to_string();
            assert!(text.lines().all(|line| display_width(line) <= Picture::WIDTH), "{text}");
            assert_eq!((text.matches('·').count(), text.matches('┌').count()), (cells, bands));
            assert!(text.contains("[A5]") && !text.contains('\x1b'), "{text}");
        }
    }
}
