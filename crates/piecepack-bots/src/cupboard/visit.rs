//! The Guest's choices, by expectimax over the next few rolls.

use piecepack_core::{Finite, Game, Seat, Set};
use under_the_cupboard::{Action, Cell, Colour, Phase, Rules, TileColour, View};

use super::outlook::Outlook;
use super::paths::{DISTANCES, JUMP, either_die, lines, reach};
use super::prices::{Prices, cube_points};
use super::ranking::Ranking;
use super::weights::Weights;
use crate::extremes::{least, most};
use crate::processor::accelerated;

/// The most pairs of tiles that can be a move apart: three of each colour in all twelve lines.
const MOST_LINKS: f32 = 108.0;
/// The chance of getting out after a move that finds no elephant: a base, a part for the links that
/// are left, a part for the elephants, and a part for the links of the present tile.
const ESCAPE: [f32; 4] = [-0.28, 1.33, 0.72, 0.015];
/// How many cubes are gathered on the way to the next elephant.
const CUBES_TO_EXIT: f32 = 2.32;
/// The chance of surviving a stay at that elephant: a base, and parts for links and elephants.
const ENCORE: [f32; 3] = [0.16, 0.83, -0.14];
/// The cubes that such a stay brings on a full grid, and the share of the other elephants.
const ENCORE_CUBES: f32 = 10.78;
const ENCORE_ELEPHANTS: f32 = 0.027;
/// The width of the curve from a lead to a chance of winning, in [`Outlook::doubt`]s.
const WIDTH: f32 = 3.0;
/// In the last round leaving settles the game, so the curve is a step, narrower than a tie-break.
const LAST_WIDTH: f32 = 0.0001;
/// The width that a guess at the rest of the visit adds, as a share of what it is to bring.
const GUESS_WIDTH: f32 = 1.06;
/// A little worth for points as such, so that a settled game is still played sensibly.
const POINT_WORTH: f32 = 0.002;

/// A move is close if it falls short of the best by at most this share of what the best gains over
/// expulsion: by a guess alone, and after a look ahead.
const CLOSE: [f32; 2] = [0.3, 0.15];
/// A gain this small is under two percentage points of the chance to win, and earns no further look.
const TRIFLE: f32 = 0.03;
/// Far more than two moves differ in worth.
const OUTLASTED: f32 = 16.0;

/// What stays the same through a visit.
pub(super) struct Visit {
    blue: Set<Cell>,
    prices: Prices,
    /// The points of each cell's cube.
    cubes: [f32; Cell::COUNT],
    /// What landing on each cell does to the Guest's lead, by handing out an item.
    swings: [f32; Cell::COUNT],
    width: f32,
    point_worth: f32,
    start: Trail,
}

/// What changes as the Guest moves.
#[derive(Clone, Copy)]
struct Trail {
    cubes: Set<Cell>,
    elephants: Set<Cell>,
    elephants_left: f32,
    /// The pairs of cubes that are a move apart.
    links: f32,
    stash: f32,
    /// The Guest's lead if it is expelled, and the worth of that.
    lead: f32,
    expelled: f32,
}

impl Visit {
    #[inline(always)]
    pub(super) fn new(weights: &'static Weights, rules: &Rules, view: &View, guest: Seat) -> Self {
        let (grid, outlook) = (view.grid(), Outlook::new(weights, rules, view, guest, guest));
        let blue = grid.tiles(TileColour::Blue);
        let points = Colour::ALL.map(|one| cube_points(rules.options(), guest, one));
        let cubes = Cell::ALL.map(|cell| grid.cube(cell).map_or(0.0, |one| points[one.index()]));
        let mut swings = [0.0; Cell::COUNT];
        for hopeful in view.seats() - Set::of(guest) {
            for cell in grid.pawns_of(hopeful) {
                if let Some(colour) = grid.cube(cell) {
                    swings[cell.index()] = outlook.item_swing(hopeful, colour.item());
                }
            }
        }
        let links = (grid.cubes() & blue).iter().map(|cell| lines(cell) & (grid.cubes() - blue));
        let start = Trail {
            cubes: grid.cubes(),
            elephants: grid.elephants(),
            elephants_left: grid.elephants().len() as f32,
            links: links.map(Set::len).sum::<usize>() as f32,
            stash: view.stash_points() as f32,
            lead: outlook.lead,
            expelled: 0.0,
        };
        let width = outlook.doubt.map_or(LAST_WIDTH, |doubt| WIDTH * doubt);
        let (prices, point_worth) = (outlook.prices, POINT_WORTH / outlook.prices.stakes);
        let mut visit = Self { blue, prices, cubes, swings, width, point_worth, start };
        visit.start.expelled = visit.worth(start.lead, width);
        visit
    }

    /// Weighs the Guest's choices, looking about this many rolls ahead where it matters.
    #[inline(always)]
    pub(super) fn weigh(&self, view: &View, rolls: u32, ranking: &mut Ranking) {
        let trail = &self.start;
        match view.phase() {
            Phase::Starting { .. } => view.targets().iter().for_each(|cell| {
                // The Guest placed one pawn as a good start, so a short look will do.
                ranking.offer(Action::Start(cell), self.roll(trail, cell, (rolls / 2).max(1)));
            }),
            Phase::Moving { .. } => self.weigh_moves(view.targets(), rolls, ranking),
            Phase::LeavingOrStaying { guest } => {
                ranking.offer(Action::Leave, self.leave(trail));
                let has_won = view.later_rounds() == 0 && trail.lead + trail.stash > 0.0;
                if !has_won && !trail.elephants.is_empty() {
                    ranking.offer(Action::Stay, self.roll(trail, guest.place, rolls.max(1)));
                }
            }
            _ => {}
        }
    }

    /// Looks one roll further at a time, for as long as several moves are [`CLOSE`].
    #[inline(always)]
    fn weigh_moves(&self, targets: Set<Cell>, rolls: u32, ranking: &mut Ranking) {
        // A jump has so many choices that each gets less thought.
        let is_jump = targets.len() > lines(Cell::ALL[0]).len();
        let rolls = if is_jump && rolls > 1 { rolls - 1 } else { rolls };
        let mut close = targets;
        for depth in 0..=rolls {
            let (mut worths, mut best) = ([0.0; Cell::COUNT], f32::MIN);
            for cell in close {
                worths[cell.index()] = self.land(self.start, cell, depth);
                best = most(best, worths[cell.index()]);
            }
            let gain = (best - self.start.expelled).abs();
            let floor = best - CLOSE[depth.min(1) as usize] * gain;
            let kept: Set<Cell> =
                close.iter().filter(|cell| worths[cell.index()] >= floor).collect();
            if depth == rolls || kept.len() == 1 || gain < TRIFLE {
                close.iter().for_each(|cell| ranking.offer(Action::Go(cell), worths[cell.index()]));
                return;
            }
            // A move that is dropped ranks below every move that outlasts it.
            let penalty = (rolls - depth) as f32 * OUTLASTED;
            for cell in close - kept {
                ranking.offer(Action::Go(cell), worths[cell.index()] - penalty);
            }
            close = kept;
        }
    }

    /// The worth of ending the round with this lead: about -1 for a sure loss, 1 for a sure win.
    #[inline(always)]
    fn worth(&self, lead: f32, width: f32) -> f32 {
        lead / (lead * lead + width * width).sqrt() + self.point_worth * lead
    }

    #[inline(always)]
    fn leave(&self, trail: &Trail) -> f32 {
        self.worth(trail.lead + trail.stash, self.width)
    }

    #[inline(always)]
    fn landings(&self, trail: &Trail, from: Cell) -> Set<Cell> {
        let cubes = trail.cubes & lines(from);
        if self.blue.contains(from) { cubes - self.blue } else { cubes & self.blue }
    }

    #[inline(always)]
    fn land(&self, mut trail: Trail, cell: Cell, rolls: u32) -> f32 {
        if trail.cubes.contains(cell) {
            trail.cubes.remove(cell);
            trail.links -= self.landings(&trail, cell).len() as f32;
            trail.stash += self.cubes[cell.index()];
            if self.swings[cell.index()] != 0.0 {
                trail.lead += self.swings[cell.index()];
                trail.expelled = self.worth(trail.lead, self.width);
            }
        }
        if !trail.elephants.contains(cell) {
            return self.roll(&trail, cell, rolls);
        }
        trail.elephants.remove(cell);
        trail.elephants_left -= 1.0;
        trail.stash += self.prices.elephant;
        most(self.leave(&trail), self.roll(&trail, cell, rolls))
    }

    #[inline(always)]
    fn roll(&self, trail: &Trail, from: Cell, rolls: u32) -> f32 {
        match rolls {
            _ if trail.elephants.is_empty() => trail.expelled,
            0 => self.guess(trail, from, self.landings(trail, from)),
            _ => accelerated(
                #[inline(always)]
                || self.look_ahead(trail, from, rolls),
            ),
        }
    }

    #[inline(always)]
    fn look_ahead(&self, trail: &Trail, from: Cell, rolls: u32) -> f32 {
        let landings = self.landings(trail, from);
        let mut ways = [(f32::MIN, 0); DISTANCES.len()];
        for (way, (pips, faces)) in ways.iter_mut().zip(DISTANCES) {
            for cell in from.away(pips) & landings {
                *way = (most(way.0, self.land(*trail, cell, rolls - 1)), faces);
            }
        }
        for (high, low) in [(0, 1), (1, 2), (0, 1)] {
            if ways[high].0 < ways[low].0 {
                ways.swap(high, low);
            }
        }
        // The Guest takes the best distance that either die allows.
        let (mut worth, mut faces) = (0.0, 0);
        for (best, more) in ways {
            worth += (either_die(faces + more) - either_die(faces)) * best;
            faces += more;
        }
        let exit = trail.lead + trail.stash + self.prices.elephant + self.prices.cube;
        let jump = most(self.worth(exit, self.width), ways[0].0);
        worth + JUMP * jump + (1.0 - JUMP - either_die(faces)) * trail.expelled
    }

    /// The better of two plans: to leave by the next elephant, or to stay there and go on.
    #[inline(always)]
    fn guess(&self, trail: &Trail, from: Cell, landings: Set<Cell>) -> f32 {
        let Prices { cube, elephant, .. } = self.prices;
        let (links, others) = (trail.links / MOST_LINKS, trail.elephants_left - 1.0);
        let herd = others / (others + 1.5);
        let (moves, exits) = (reach(from, landings), reach(from, landings & trail.elephants));
        let later =
            ESCAPE[0] + ESCAPE[1] * links + ESCAPE[2] * herd + ESCAPE[3] * landings.len() as f32;
        let escape = JUMP + exits + (moves - exits) * later.clamp(0.0, 1.0);
        let gain = |haul: f32| {
            self.worth(trail.lead + trail.stash + haul, self.width + GUESS_WIDTH * haul)
                - trail.expelled
        };
        let near = elephant + CUBES_TO_EXIT * cube;
        let far = near + ENCORE_CUBES * links * cube + ENCORE_ELEPHANTS * others * elephant;
        let encore = least(ENCORE[0] + ENCORE[1] * links + ENCORE[2] * herd, 1.0);
        trail.expelled + escape * most(gain(near), encore * gain(far))
    }
}
