//! Where the tiles and the dishes lie at the start, for the printed kit.

use choosy_sushi::{Belt, Phase, Place, Rules};
use piecepack_core::{Finite, Game, Viewer};

/// Half of a tile's side, in the drawing's units.
const HALF: i32 = 20;

/// From the point of a bend to the next tile's edge, which leaves room for a corner at 45 degrees.
const BEND: i32 = 48;

pub(super) struct Diagram {
    pub(super) view_box: String,
    pub(super) tiles: Vec<Tile>,
    pub(super) dishes: usize,
}

pub(super) struct Tile {
    pub(super) x: i32,
    pub(super) y: i32,
    /// The way that the belt runs, clockwise from east.
    pub(super) degrees: f32,
    pub(super) is_corner: bool,
    pub(super) squares: Vec<Square>,
}

/// A square for dishes, from the middle of a tile that runs east.
pub(super) struct Square {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) has_dish: bool,
    pub(super) is_on_way_back: bool,
}

impl Diagram {
    pub(super) fn new(rules: &Rules) -> Self {
        let belt = dealt_belt(rules);
        let places = (0..Place::COUNT).filter_map(Place::from_index);
        let tiles: Vec<_> = places.map(|place| tile(rules, &belt, place)).collect();
        let span = |along: fn(&Tile) -> i32| {
            let least = tiles.iter().map(along).min().unwrap_or_default() - 3 * HALF;
            (least, tiles.iter().map(along).max().unwrap_or_default() + 3 * HALF - least)
        };
        let ((left, width), (top, height)) = (span(|tile| tile.x), span(|tile| tile.y));
        let view_box = format!("{left} {top} {width} {height}");
        Self { view_box, tiles, dishes: belt.dishes().count() }
    }
}

/// Every deal fills the same squares, so any will do.
fn dealt_belt(rules: &Rules) -> Belt {
    let mut state = rules.start();
    loop {
        let view = rules.view(&state, Viewer::Table);
        match rules.draw(&state, |_| 0) {
            Some(action) if view.phase() != Phase::Start => {
                rules.play_unchecked(&mut state, action)
            }
            _ => return *view.belt(),
        }
    }
}

fn tile(rules: &Rules, belt: &Belt, place: Place) -> Tile {
    let (path, at) = (rules.path(), place.index());
    let step = |from: usize| {
        let (from, to) = (path[from], path[(from + 1) % Place::COUNT]);
        (i32::from(to.0 - from.0), i32::from(to.1 - from.1))
    };
    // An open path has no step from its last tile to its first.
    let last_step = Place::COUNT - if belt.is_double() { 2 } else { 1 };
    let into = step(at.checked_sub(1).unwrap_or(if belt.is_double() { 0 } else { last_step }));
    let out = step(at.min(last_step));
    let squares = place.squares().into_iter().filter(|&square| belt.has(square)).map(|square| {
        let is_on_way_back = square.is_on_way_back();
        let is_ahead = (square.number() % 2 == 1) != is_on_way_back;
        let is_on_right = is_on_way_back || !belt.is_double();
        let [x, y] = [is_ahead, is_on_right].map(|is| if is { HALF / 2 } else { -HALF / 2 });
        Square { x, y, has_dish: belt.dish(square).is_some(), is_on_way_back }
    });
    Tile {
        // A corner is drawn in from the point of its bend.
        x: distance(rules, at, |cell| cell.0) + (out.0 - into.0) * HALF,
        y: distance(rules, at, |cell| cell.1) + (out.1 - into.1) * HALF,
        degrees: ((into.1 + out.1) as f32).atan2((into.0 + out.0) as f32).to_degrees().round(),
        is_corner: rules.corners().contains(place),
        squares: squares.collect(),
    }
}

/// How far along one axis a tile's cell lies. A corner takes more room than its cell, and whole
/// rows and columns make way for it, so that parts of the path that are apart stay apart.
fn distance(rules: &Rules, tile: usize, axis: fn((i8, i8)) -> i8) -> i32 {
    let line_of = |at: usize| axis(rules.path()[at]);
    let is_corner = |at| rules.corners().iter().any(|corner| corner.index() == at);
    let reach = |at| if is_corner(at) { BEND } else { HALF };
    let gap_after = |line: i8| {
        let crossings = (1..Place::COUNT).filter(|&at| {
            line_of(at - 1) != line_of(at) && line_of(at - 1).min(line_of(at)) == line
        });
        crossings.map(|at| reach(at - 1) + reach(at)).max().unwrap_or_default()
    };
    (-(Place::COUNT as i8)..line_of(tile)).map(gap_after).sum()
}
