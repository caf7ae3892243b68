//! What to do with a turn: deliver, monitor, move, run the belt or repair it.

use choosy_sushi::{Action, Belt, Dish, Place, Shift, Square};
use piecepack_core::{Finite, Game, Seat, Set};

use super::chart::{FACES, REACH, REPAIR_TURNS, least, pushed, walked};
use super::heuristic::{Care, Heuristic};
use super::knowledge::Whereabouts;
use super::patience::{gives_way, spite};
use super::rival::Rival;
use super::tour::Tour;

/// What a turn lost by a lone rival is worth, against a turn of the seat's own. It is above 1
/// because the rival's guessed setback is spread over dishes that it does not want.
const HINDRANCE: f32 = 1.6;
/// The turns that a `monitor` saves when there is no end of dishes to find.
const MONITOR_WORTH: f32 = 1.9;
/// With this many looks to go it saves half of that, as most of its looks would be spare.
const MONITOR_HALF: f32 = 2.6;
/// With more looks to go than this, nothing beats a `monitor` often enough to be worth pricing.
const MANY_LOOKS: f32 = 4.0;
/// With a memory this weak, picking dishes up finds an order sooner than looking does.
const POOR_MEMORY: f32 = 0.5;
/// A `run` is charged this much more than a `move`, for breaking up the belt.
const RUN_TOLL: f32 = 0.02;

/// The prices of the ways to spend a turn.
pub(super) struct Turn<'a> {
    heuristic: &'a Heuristic<'a>,
    belt: &'a Belt,
    waiter: Square,
}

/// The position as it stands, which a repair or a slide is measured against.
struct Standing<'a> {
    tour: Tour<'a>,
    rivals: [Option<Rival>; 3],
}

impl<'a> Turn<'a> {
    pub(super) fn new(heuristic: &'a Heuristic<'a>, waiter: Square) -> Self {
        Self { heuristic, belt: heuristic.knowledge.view.belt(), waiter }
    }

    pub(super) fn price(&self, offer: &mut dyn FnMut(Action, f32)) {
        let Heuristic { needs, knowledge, memory, care, .. } = self.heuristic;
        // Looking again at a forgotten dish would not make it stick.
        let fresh = (needs.doubtful - knowledge.view.known()).len() as f32;
        let trust = ((memory - POOR_MEMORY) / (1.0 - POOR_MEMORY)).max(0.0);
        let looks = needs.looks * trust * fresh / needs.doubtful.len().max(1) as f32;
        if looks > MANY_LOOKS && *care != Care::Survey {
            return offer(Action::Monitor, 0.0);
        }
        let standing = self.standing();
        let mut best = f32::MAX;
        let mut offer = |action, price| {
            offer(action, price);
            best = least(best, price);
            if *care == Care::Survey { f32::MAX } else { best }
        };
        if looks > 0.0 {
            let turns = standing.tour.turns_by_looking(needs, &knowledge.squares, self.waiter);
            offer(Action::Monitor, 1.0 + turns - MONITOR_WORTH * looks / (looks + MONITOR_HALF));
        }
        let mut bound = if needs.all().is_empty() {
            offer(Action::Deliver, 0.0)
        } else {
            let arrive = |by| {
                let square = self.belt.step(self.waiter, by);
                standing.tour.turns_on_arrival(needs, square, self.belt.dish(square))
            };
            offer(Action::Move, 1.0 + walked(arrive))
        };
        if self.belt.has_chain() {
            bound = offer(Action::Run, 1.0 + RUN_TOLL + self.run(&standing));
        }
        if !gives_way(knowledge.view) && !knowledge.view.repaired().contains(knowledge.seat) {
            self.repairs(&standing, bound, offer);
        }
    }

    pub(super) fn price_slides(&self, most: u8, offer: &mut dyn FnMut(Action, f32)) {
        self.slides(&self.standing(), most, |action, _, price| offer(action, price));
    }

    fn standing(&self) -> Standing<'a> {
        let (view, me) = (self.heuristic.knowledge.view, self.heuristic.knowledge.seat);
        // The fuller a rival's tray, the more it matters.
        let menace = |seat: Seat| ((1 + view.served(seat).len()).pow(2)) as f32;
        let others = view.seats() - Set::of(me);
        // The bystanders gain as much from a rival's setback, and pay nothing for it.
        let worth =
            HINDRANCE * spite(view) / others.len() as f32 / others.iter().map(menace).sum::<f32>();
        let mut others = others.iter();
        let rivals = std::array::from_fn(|_| {
            others.next().and_then(|seat| self.heuristic.rival(seat, worth * menace(seat)))
        });
        Standing { tour: self.heuristic.tour(), rivals }
    }

    /// The mean over the roll of the best slide's price.
    fn run(&self, standing: &Standing<'_>) -> f32 {
        let mut by_roll = [f32::MAX; REACH as usize + 1];
        self.slides(standing, REACH as u8, |_, distance, price| {
            by_roll[usize::from(distance)] = least(by_roll[usize::from(distance)], price);
        });
        let best_so_far = by_roll.into_iter().scan(f32::MAX, |best, price| {
            *best = least(*best, price);
            Some(*best)
        });
        best_so_far.sum::<f32>() / FACES
    }

    /// Calls `each` with `stay` and every slide of up to `most` squares, its distance and its price.
    fn slides(&self, standing: &Standing<'_>, most: u8, mut each: impl FnMut(Action, u8, f32)) {
        let Heuristic { rules, chart, needs, knowledge, .. } = self.heuristic;
        let beside = self.belt.dish(self.waiter);
        let unchanged = standing.tour.turns_on_arrival(needs, self.waiter, beside);
        each(Action::Stay, 0, unchanged);
        for &way in rules.options().belt.directions() {
            for chain in self.belt.chains(way, rules.options().split_chains) {
                let line =
                    (0..chain.length as i8).map(|at| self.belt.step(chain.rear, at * way.sign()));
                let moved: Set<Dish> = line.filter_map(|square| self.belt.dish(square)).collect();
                let mut squares = knowledge.squares;
                let before = self.delays(standing, moved, &squares);
                for by in
                    (1..=most.min(chain.room) as i8).filter_map(|by| Shift::new(by * way.sign()))
                {
                    let mut beside = beside.filter(|&dish| !moved.contains(dish));
                    for dish in moved {
                        let square = &mut squares[dish.index()];
                        *square = self.belt.step(*square, way.sign());
                        beside = if *square == self.waiter { Some(dish) } else { beside };
                    }
                    let turns = if (moved & needs.leads).is_empty() {
                        unchanged
                    } else {
                        Tour::new(chart, needs, &squares).turns_on_arrival(
                            needs,
                            self.waiter,
                            beside,
                        )
                    };
                    let setback = self.delays(standing, moved, &squares) - before;
                    each(Action::Slide(chain.rear, by), by.distance(), turns - setback);
                }
            }
        }
    }

    fn delays(&self, standing: &Standing<'_>, dishes: Set<Dish>, squares: &Whereabouts) -> f32 {
        let rivals = standing.rivals.iter().flatten();
        rivals.map(|rival| rival.delay(self.heuristic.chart, dishes, rival.waiter, squares)).sum()
    }

    /// Offers the repairs that could cost less than `bound`, which each offer renews.
    fn repairs(
        &self,
        standing: &Standing<'_>,
        mut bound: f32,
        mut offer: impl FnMut(Action, f32) -> f32,
    ) {
        let Heuristic { rules, chart, needs, knowledge, .. } = self.heuristic;
        let mut loads = [Set::<Dish>::EMPTY; Place::COUNT];
        self.belt.dishes().for_each(|(square, dish)| loads[square.place().index()].insert(dish));
        for corner in rules.corners() {
            for tile in Set::all() - Set::of(corner) {
                let moved = loads[corner.index()] | loads[tile.index()];
                let mut squares = knowledge.squares;
                for dish in moved {
                    squares[dish.index()] = squares[dish.index()].after_repair(corner, tile);
                }
                let mut cost = REPAIR_TURNS;
                for rival in standing.rivals.iter().flatten() {
                    let waiter = rival.waiter.after_repair(corner, tile);
                    let dishes = if waiter == rival.waiter { moved } else { rival.dishes };
                    cost += rival.delay(chart, dishes, rival.waiter, &knowledge.squares)
                        - rival.delay(chart, dishes, waiter, &squares);
                }
                let changed;
                let tour = if (moved & needs.leads).is_empty() {
                    &standing.tour
                } else {
                    changed = Tour::new(chart, needs, &squares);
                    &changed
                };
                let waiter = self.waiter.after_repair(corner, tile);
                if cost + tour.turns(waiter, 0) <= bound {
                    let turns =
                        pushed(self.belt.away_from(corner, waiter), |by| tour.turns(waiter, by));
                    bound = offer(Action::Repair(corner, tile), cost + turns);
                }
            }
        }
    }
}
