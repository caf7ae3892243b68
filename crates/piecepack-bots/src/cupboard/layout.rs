//! Laying out the mousehole: tiles, pawns and elephants.
//!
//! Each choice adds up a few traits of a cell, with weights that were tuned in play.

use piecepack_core::{Finite, Game, Pips, Seat, Set};
use under_the_cupboard::{Action, Cell, Colour, Grid, Rules, TileColour, View};

use super::outlook::Outlook;
use super::paths::{DISTANCES, lines, opposite, reach};
use super::prices::{Prices, cube_points};
use super::ranking::Ranking;
use super::weights::Weights;

/// What a flip gains for each blue tile one or two away, for each three away, and for an uneven
/// count of the first two. The Guest wants mixed lines, and a Hopeful plain ones.
const GUEST_FLIP: [f32; 3] = [-1.0, -1.23, -0.098];
const HOPEFUL_FLIP: [f32; 3] = [1.0, 0.42, -0.087];

/// Weights for the [`traits`] of a cell. The Guest's first pawn seeks a safe start.
const FIRST_START: [f32; 7] = [0.56, 0.1, 10.0, -0.14, 0.0, 0.0, 0.0];
/// Its others fill the remote cells, where the Hopefuls would hide elephants.
const SPARE_START: [f32; 7] = [-0.98, -0.32, -1.55, -0.89, 0.0, -0.61, 0.11];
/// How likely the Guest is to land on a Hopeful's pawn.
const AMBUSH: [f32; 7] = [0.13, 0.0, 1.0, 0.2, 0.086, -0.099, -0.15];
/// How hard an elephant is to reach, and to go on from.
const HIDEOUT: [f32; 7] = [-1.0, -0.25, -4.08, -0.78, -1.73, -1.41, 0.2];
/// What a pawn is worth, as a share of the stakes, just for being in the Guest's way.
const NUISANCE: f32 = 0.076;
/// What is left of an item's worth to a seat that already lies in wait for it.
const SECOND_AMBUSH: f32 = 0.15;

#[inline(always)]
pub(super) fn flip(view: &View, seat: Seat, ranking: &mut Ranking) {
    static MERITS: [FlipMerits; 2] = [flip_merits(HOPEFUL_FLIP), flip_merits(GUEST_FLIP)];
    let merits = &MERITS[usize::from(view.guest() == Some(seat))];
    let blue = view.grid().tiles(TileColour::Blue);
    for cell in view.targets() {
        let [one, two, three] = DISTANCES.map(|(pips, _)| (cell.away(pips) & blue).len());
        ranking.offer(Action::Flip(cell), merits[one][two][three]);
    }
}

/// The merit of a flip, by how many blue tiles are one, two and three away.
type FlipMerits = [[[f32; 3]; 5]; 5];

const fn flip_merits([near, far, uneven]: [f32; 3]) -> FlipMerits {
    let (mut merits, mut at) = ([[[0.0; 3]; 5]; 5], 0);
    while at < 5 * 5 * 3 {
        let (one, two, three) = (at / 15, at / 3 % 5, at % 3);
        let gap = one as f32 - two as f32;
        merits[one][two][three] =
            near * (one + two) as f32 + far * three as f32 + uneven * gap * gap;
        at += 1;
    }
    merits
}

/// The Guest wants a safe start. A Hopeful waits where the Guest will come, for the best item.
#[inline(always)]
pub(super) fn pawn(
    weights: &'static Weights,
    rules: &Rules,
    view: &View,
    seat: Seat,
    ranking: &mut Ranking,
) {
    let (grid, Some(guest)) = (view.grid(), view.guest()) else { return };
    let placed = grid.pawns_of(seat);
    let cubes = cube_worths(rules, guest);

    if seat == guest {
        let weights = if placed.is_empty() { FIRST_START } else { SPARE_START };
        for cell in view.targets() {
            ranking
                .offer(Action::Pawn(cell), dot(traits(&cubes, grid, guest, cell, placed), weights));
        }
        return;
    }
    let outlook = Outlook::new(weights, rules, view, guest, seat);
    let prizes = Colour::ALL.map(
        #[inline(always)]
        |colour| {
            let is_second = placed.iter().any(|other| grid.cube(other) == Some(colour));
            let share = if is_second { SECOND_AMBUSH } else { 1.0 };
            share * outlook.item_swing(seat, colour.item()) + NUISANCE * outlook.prices.stakes
        },
    );
    for cell in view.targets() {
        let Some(colour) = grid.cube(cell) else { continue };
        let ambush = dot(traits(&cubes, grid, guest, cell, placed), AMBUSH);
        ranking.offer(Action::Pawn(cell), prizes[colour.index()] * ambush);
    }
}

/// An elephant is the only way out, so it goes where the Guest is least likely to come.
#[inline(always)]
pub(super) fn elephant(rules: &Rules, view: &View, ranking: &mut Ranking) {
    let (grid, Some(guest)) = (view.grid(), view.guest()) else { return };
    let cubes = cube_worths(rules, guest);
    for cell in view.targets() {
        let merit = dot(traits(&cubes, grid, guest, cell, grid.elephants()), HIDEOUT);
        ranking.offer(Action::Elephant(cell), merit);
    }
}

/// What a cube of each colour is worth to the Guest, in average cubes.
fn cube_worths(rules: &Rules, guest: Seat) -> [f32; Colour::COUNT] {
    let average = Prices::new(rules.options()).cube.max(1.0);
    Colour::ALL.map(|colour| cube_points(rules.options(), guest, colour) / average)
}

/// A cell's ways in by a 1, 2, 4 or 5, and by a 3; the chance of a move from it; its cube, in
/// average cubes; the chance of a move to a pawn of the Guest; and how many of `fellows` share a
/// line with it, on the other colour and on its own.
#[inline(always)]
fn traits(
    cubes: &[f32; Colour::COUNT],
    grid: &Grid,
    guest: Seat,
    cell: Cell,
    fellows: Set<Cell>,
) -> [f32; 7] {
    let ways = lines(cell) & opposite(grid, cell);
    let across = ways & cell.away(Pips::Three);
    let cube = grid.cube(cell).map_or(0.0, |colour| cubes[colour.index()]);
    [
        (ways - across).len() as f32,
        across.len() as f32,
        reach(cell, ways),
        cube,
        reach(cell, ways & grid.pawns_of(guest)),
        (ways & fellows).len() as f32,
        ((lines(cell) - ways) & fellows).len() as f32,
    ]
}

#[inline(always)]
fn dot<const N: usize>(traits: [f32; N], weights: [f32; N]) -> f32 {
    traits.into_iter().zip(weights).map(|(amount, weight)| amount * weight).sum()
}
