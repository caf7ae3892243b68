//! How many turns it takes to fetch a dish from anywhere.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use choosy_sushi::{Belt, Direction, Place, Rules, Square};
use piecepack_core::{Finite, Set, Value};

use crate::extremes::{least, most};

/// How many dishes an order has: one of each suit.
pub(super) const ORDER: usize = piecepack_core::Suit::ALL.len();
/// The highest roll, and so the longest walk, slide or push.
pub(super) const REACH: i8 = Value::Five.number() as i8;
/// How many faces a die has.
pub(super) const FACES: f32 = Value::COUNT as f32;
/// A repair costs a little less than its turn, as there is often one that serves two ends.
const REPAIR_TURNS: f32 = 0.95;
/// The chart is finished once no entry improves by this many turns.
const TOLERANCE: f32 = 0.002;

/// How many charts the process keeps: one for each trial of the largest playtest, in 30 MB.
const MOST_KEPT: usize = 256;

/// A row repeats some squares at each end, so that a [`Span`] needs no wrapping.
type Row = [f32; Square::COUNT + SPAN - 1];

/// The squares within a roll either way, and one more to make a multiple of four.
const SPAN: usize = 2 * REACH as usize + 2;

/// A number for each square near some square, from a roll behind it. Read it with [`at`].
pub(super) type Span = [f32; SPAN];

/// The solution of the game with one waiter and one dish, by walks and repairs.
pub(super) struct Chart {
    squares: u8,
    /// By the dish's square and then the waiter's.
    fetch: Box<[Row; Square::COUNT]>,
    onward: Box<[Row; Square::COUNT]>,
    same_tile: Box<[Row; Square::COUNT]>,
    /// `fetch` again, by the waiter's square and then the dish's.
    around: Box<[Row; Square::COUNT]>,
    typical: f32,
}

/// All that a chart depends on: a belt's corners, and how many squares it has.
type Shape = (Set<Place>, u8);

impl Chart {
    /// The chart of this belt. Each thread counts references to its last one apart from the
    /// others, so that a decision touches nothing that threads share.
    #[expect(clippy::redundant_allocation, reason = "the outer count is the thread's own")]
    pub(super) fn of(rules: &Rules, belt: &Belt) -> Rc<Arc<Self>> {
        thread_local!(static LAST: RefCell<Option<(Shape, Rc<Arc<Chart>>)>> = RefCell::default());
        let shape = (rules.corners(), belt.square_count());
        LAST.with_borrow_mut(|last| {
            last.take_if(|(known, _)| *known != shape);
            Rc::clone(&last.get_or_insert_with(|| (shape, Rc::new(Self::shared(shape, belt)))).1)
        })
    }

    /// A chart takes milliseconds to solve, so all threads share the newest ones.
    fn shared(shape: Shape, belt: &Belt) -> Arc<Self> {
        type Slot = Arc<OnceLock<Arc<Chart>>>;
        static KEPT: Mutex<VecDeque<(Shape, Slot)>> = Mutex::new(VecDeque::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let found = kept.iter().position(|(known, _)| *known == shape);
        let slot = found.and_then(|at| kept.remove(at)).map_or_else(Slot::default, |kept| kept.1);
        kept.push_front((shape, Arc::clone(&slot)));
        kept.truncate(MOST_KEPT);
        // Only the threads that want this chart wait while it is solved.
        drop(kept);
        Arc::clone(slot.get_or_init(|| Arc::new(Self::new(shape.0, belt))))
    }

    /// The turns until a waiter, first shifted `by` up to a roll, has picked up a dish.
    #[inline]
    pub(super) fn fetch(&self, waiter: Square, by: i8, dish: Square) -> f32 {
        self.fetch[usize::from(dish.number())][column(waiter, by)]
    }

    /// The same for a dish on each square of the belt, in order.
    #[inline]
    pub(super) fn around(&self, waiter: Square) -> &[f32] {
        &self.around[usize::from(waiter.number())][REACH as usize..][..self.squares.into()]
    }

    /// The same for a dish on each square near `dish`.
    #[inline]
    pub(super) fn fetch_near(&self, waiter: Square, dish: Square) -> &Span {
        span(&self.around, waiter, dish)
    }

    /// [`fetch`](Self::fetch) and [`same_tile`](Self::same_tile) from each square near `waiter`.
    #[inline]
    pub(super) fn approaches(&self, waiter: Square, dish: Square) -> (&Span, &Span) {
        (span(&self.fetch, dish, waiter), span(&self.same_tile, dish, waiter))
    }

    /// The turns for a waiter who has just taken another dish, and so has a free walk.
    #[inline]
    pub(super) fn onward(&self, waiter: Square, dish: Square) -> f32 {
        self.onward[usize::from(dish.number())][column(waiter, 0)]
    }

    /// 1 if a waiter is on the tile of a dish, and otherwise 0.
    #[inline]
    pub(super) fn same_tile(&self, waiter: Square, dish: Square) -> f32 {
        self.same_tile[usize::from(dish.number())][column(waiter, 0)]
    }

    /// The mean of [`onward`](Self::onward) over the whole belt.
    pub(super) fn typical(&self) -> f32 {
        self.typical
    }

    /// Value iteration, down from the cost of walking one square at a time.
    fn new(corners: Set<Place>, belt: &Belt) -> Self {
        let squares: Vec<_> = (0..belt.square_count()).filter_map(Square::new).collect();
        let pairs = || squares.iter().flat_map(|&dish| squares.iter().map(move |&at| (at, dish)));
        let blank = || Box::new([[0.0; _]; Square::COUNT]);
        let mut chart = Self {
            squares: belt.square_count(),
            fetch: blank(),
            onward: blank(),
            same_tile: blank(),
            around: blank(),
            typical: 0.0,
        };
        for (waiter, dish) in pairs() {
            let [ahead, behind] = Direction::ALL.map(|way| belt.distance(waiter, dish, way));
            chart.set(waiter, dish, 1.0 + f32::from(ahead.min(behind)));
            for by in -REACH..=REACH {
                chart.same_tile[usize::from(dish.number())][column(waiter, by)] =
                    f32::from(belt.step(waiter, by).place() == dish.place());
            }
        }
        let (mut after_push, mut gain) = ([blank(), blank()], f32::INFINITY);
        while gain > TOLERANCE {
            gain = 0.0;
            for (waiter, dish) in pairs() {
                for (table, way) in after_push.iter_mut().zip(Direction::ALL) {
                    table[usize::from(dish.number())][column(waiter, 0)] =
                        pushed(way, |by| chart.fetch(waiter, by, dish));
                }
            }
            for (waiter, dish) in pairs() {
                let left = |by| {
                    if belt.step(waiter, by) == dish { 0.0 } else { chart.fetch(waiter, by, dish) }
                };
                let mut best = 1.0 + walked(left);
                let moved = Set::of(waiter.place()) | Set::of(dish.place());
                for corner in corners {
                    let tiles = if moved.contains(corner) { Set::all() } else { moved };
                    for tile in tiles - Set::of(corner) {
                        let [waiter, dish] = [waiter, dish].map(|it| it.after_repair(corner, tile));
                        let is_back = belt.away_from(corner, waiter) == Direction::Backward;
                        let row = &after_push[usize::from(is_back)][usize::from(dish.number())];
                        best = best.min(REPAIR_TURNS + row[column(waiter, 0)]);
                    }
                }
                gain = gain.max(chart.fetch(waiter, 0, dish) - best);
                chart.set(waiter, dish, best);
            }
        }
        for (waiter, dish) in pairs() {
            let turns = walked(|by| chart.fetch(waiter, by, dish));
            chart.onward[usize::from(dish.number())][column(waiter, 0)] = turns;
            for by in -REACH..=REACH {
                chart.around[usize::from(waiter.number())][column(dish, by)] =
                    chart.fetch(waiter, 0, belt.step(dish, by));
            }
            chart.typical += turns / (squares.len() * squares.len()) as f32;
        }
        chart
    }

    fn set(&mut self, waiter: Square, dish: Square, turns: f32) {
        let lap = usize::from(self.squares);
        let row = &mut self.fetch[usize::from(dish.number())];
        row.iter_mut().skip(column(waiter, 0) % lap).step_by(lap).for_each(|entry| *entry = turns);
    }
}

#[inline]
fn span(table: &[Row; Square::COUNT], row: Square, middle: Square) -> &Span {
    let row = &table[usize::from(row.number())];
    &row[column(middle, -REACH)..][..SPAN].as_chunks().0[0]
}

/// The entry for the square that is `by` on from the middle.
#[inline]
pub(super) fn at(span: &Span, by: i8) -> f32 {
    span[(REACH + by) as usize]
}

#[inline]
fn column(waiter: Square, by: i8) -> usize {
    usize::from(waiter.number()) + (REACH + by) as usize
}

/// The mean over the roll of the least `cost` in reach either way.
#[inline]
pub(super) fn walked(cost: impl Fn(i8) -> f32) -> f32 {
    let mut best = cost(0);
    let mut sum = best;
    for by in 1..=REACH {
        best = least(best, least(cost(by), cost(-by)));
        sum += best;
    }
    sum / FACES
}

/// The mean over the roll of the worst `cost` that a rival can push a waiter to.
#[inline]
pub(super) fn pushed(way: Direction, cost: impl Fn(i8) -> f32) -> f32 {
    let mut worst = cost(0);
    let mut sum = worst;
    for by in 1..=REACH {
        worst = most(worst, cost(by * way.sign()));
        sum += worst;
    }
    sum / FACES
}

#[cfg(test)]
mod tests {
    use piecepack_core::options::Settings;
    use piecepack_core::{Game, Viewer};

    use super::*;

    #[test]
    fn each_belt_is_solved_once_whatever_threads_ask_and_in_whatever_order() {
        let chart = |options: &str| {
            let rules: Rules = options.parse::<Settings>().unwrap().build().unwrap();
            Arc::clone(&Chart::of(&rules, rules.view(&rules.start(), Viewer::Table).belt()))
        };
        let [ring, path, ring_again] = ["", "variant = 'hard'", "players = 3"].map(chart);
        let elsewhere = std::thread::spawn(move || chart("variant = 'hard'")).join().unwrap();
        assert!(Arc::ptr_eq(&ring, &ring_again) && Arc::ptr_eq(&path, &elsewhere));
        assert_eq!((ring.squares, path.squares), (40, 80));
    }
}
