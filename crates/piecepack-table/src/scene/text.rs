//! A scene in text.

use piecepack_core::Names;
use piecepack_core::text::Escaped;
use textwrap::core::display_width;

use super::glyph::{glyph, glyphs, meaning};
use super::{Piece, Place, Scene, Stack};
use crate::{Picture, Tint};

impl Scene {
    /// The board, the areas and a legend, with a star at each place that is `marked`.
    pub(super) fn picture(&self, names: &Names, marked: &[Place]) -> Picture {
        let mut picture = Picture::new();
        self.draw_board(&mut picture, marked);
        for stack in self.stacks.iter().filter(|stack| self.is_listed(stack)) {
            flow(&mut picture, Picture::line, stack.words(names, marked.contains(&stack.place)));
        }
        flow(&mut picture, Picture::aside, self.legend(!marked.is_empty()));
        picture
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
        if self.stacks.iter().any(|stack| stack.place.cell().is_some() && self.is_listed(stack)) {
            entries.push("+ more, listed below the board".to_owned());
        }
        entries.extend(has_marks.then(|| "* can be chosen".to_owned()));
        entries.into_iter().map(|entry| (Tint::Faint, entry + " ")).collect()
    }
}

impl Stack {
    fn words(&self, names: &Names, is_marked: bool) -> Vec<(Tint, String)> {
        let wrap = |tint, text: &str| -> Vec<_> {
            let text = Escaped(text).to_string();
            let lines = textwrap::wrap(&text, Picture::WIDTH).into_iter();
            lines.filter(|line| !line.is_empty()).map(|line| (tint, line.into_owned())).collect()
        };
        let mut words = Vec::from_iter(is_marked.then(|| (Tint::Marked, "*".to_owned())));
        words.extend(wrap(Tint::Strong, &(self.place.label(names) + ":")));
        words.extend(glyphs(&self.pieces));
        words.extend(self.witnesses().map(|seats| (Tint::Faint, seats)));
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

#[cfg(test)]
mod tests {
    use piecepack_core::{Cell, LaidCoin, Seat, Set, Suit, SuitedDie, Tile, Viewer};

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
(S↑) coin of suns  [##] tile, face down  /A\ pawn of arms
(4↙) coin of unseen suit  [C5] tile  <A2> die  + more, listed below the board
* can be chosen
";
        assert_eq!(picture.to_string(), expected);
    }

    #[test]
    fn a_whole_tile_shows_its_face_beside_what_is_on_it() {
        let [a1, b1] = ["a1", "b1"].map(|text| text.parse::<Cell<2, 1>>().unwrap());
        let (mut scene, tile) = (Scene::tiles([a1, b1]), "C5".parse::<Tile>().unwrap());
        scene.put(a1, tile).put(a1, Piece::KnownCoin(coin("S3"))).put(a1, Piece::Pawn(Suit::Arms));
        scene.put(b1, Piece::UnknownCoin).put(b1, Piece::KnownTile(tile));
        (0..9).for_each(|_| _ = scene.put("Bag", Piece::UnknownCoin));
        let expected = r"1│*[C5]             │ {C5}            +│
 │ ‹S3›/A\          │                  │
 └──────────────────┴──────────────────┘
b1: (??) {C5}
Bag: (??)×9
";
        let text = scene.picture(&Names::new(Viewer::Table), &[a1.into()]).to_string();
        assert!(text.contains(expected), "{text}");
    }

    #[test]
    fn wide_boards_long_piles_and_odd_names_fit_the_screen() {
        let names = Names::with_names(Viewer::Table, vec!["\x1b[2J\n寿司".repeat(30)]);
        let boards = [
            (Scene::board(Set::<Cell<12, 8, u128>>::all()), 96, 1),
            (Scene::board(Set::<Cell<12, 10, u128>>::all()), 120, 2),
            (Scene::board(Set::<Cell<26, 4, u128>>::all()), 104, 3),
            (Scene::tiles(Set::<Cell<6, 4>>::all()), 24, 1),
            (Scene::tiles(Set::<Cell<24, 1>>::all()), 24, 3),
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
