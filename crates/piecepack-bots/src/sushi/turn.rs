//! What to do with a turn: deliver, monitor, move, run the belt or repair it.

use choosy_sushi::{Action, Belt, Delivery, Dish, Place, Shift, Square, Variant};
use piecepack_core::{Finite, Game, Seat, Set};

use super::chart::{FACES, REACH, least, pushed, walked};
use super::heuristic::{Care, Heuristic};
use super::knowledge::{Knowledge, Whereabouts};
use super::patience::{gives_way, spite};
use super::rival::Rival;
use super::tour::Tour;

/// With more looks to go than this, nothing beats a `monitor` often enough to be worth pricing.
const MANY_LOOKS: f32 = 4.0;
/// With a memory this weak, picking dishes up finds an order sooner than looking does.
const POOR_MEMORY: f32 = 0.5;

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
        let Heuristic { rules, needs, knowledge, memory, care, .. } = self.heuristic;
        let is_sure = rules.options().delivery == Delivery::Sure;
        if needs.all().is_empty() && is_sure {
            return offer(Action::Deliver, 0.0);
        }
        let weights = knowledge.weights;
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
            offer(
                Action::Monitor,
                1.0 + turns - weights.monitor_worth * looks / (looks + weights.monitor_half),
            );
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
            bound = offer(Action::Run, weights.run_turns + self.run(&standing));
        }
        if !gives_way(knowledge.view, knowledge.seat)
            && !knowledge.view.repaired().contains(knowledge.seat)
        {
            self.repairs(&standing, bound, offer);
        }
    }

    pub(super) fn price_slides(&self, most: u8, offer: &mut dyn FnMut(Action, f32)) {
        self.slides(&self.standing(), most, |action, _, price| offer(action, price));
    }

    fn standing(&self) -> Standing<'a> {
        let Knowledge { view, seat: me, .. } = self.heuristic.knowledge;
        // The fuller a rival's tray, the more it matters.
        let menace = |seat: Seat| ((1 + view.served(seat).len()).pow(2)) as f32;
        let others = view.seats() - Set::of(me);
        let worth = spite(view, me) / others.iter().map(menace).sum::<f32>();
        let rival = |seat: Seat| {
            let share = worth * menace(seat) * self.hindrance(seat);
            if share > 0.0 { self.heuristic.rival(seat, share) } else { None }
        };
        let mut others = others.iter();
        let rivals = std::array::from_fn(|_| others.next().and_then(rival));
        Standing { tour: self.heuristic.tour(), rivals }
    }

    /// What it is worth, in the seat's own turns, to put a rival's dish a turn further away.
    fn hindrance(&self, rival: Seat) -> f32 {
        let Knowledge { view, weights, seat, .. } = self.heuristic.knowledge;
        let (options, dishes) = (self.heuristic.rules.options(), view.served(rival).len());
        let Some(usual) = weights.hindrance_by_rivals_tray.get(dishes) else { return 0.0 };
        let factors = [
            (view.seats().len() == 3, weights.hindrance_with_three),
            (view.seats().len() == 4, weights.hindrance_with_four),
            (options.variant == Variant::Easy, weights.hindrance_in_easy[dishes]),
            (options.variant == Variant::Hard, weights.hindrance_in_hard),
            (options.delivery == Delivery::Sure, weights.hindrance_with_sure_delivery),
            (!options.repeat_repair, weights.hindrance_without_repeats),
            (view.repaired().contains(rival), weights.hindrance_if_rival_cannot_repair),
        ];
        let factor: f32 = factors.iter().filter(|(holds, _)| *holds).map(|(_, it)| it).product();
        usual * weights.hindrance_by_own_tray[view.served(seat).len()] * factor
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
                        Tour::new(chart, knowledge.weights, needs, &squares).turns_on_arrival(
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
        let charge = match rules.options().repeat_repair {
            true => knowledge.weights.repair_turns,
            false => knowledge.weights.repair_turns_without_repeats,
        };
        let mut loads = [Set::<Dish>::EMPTY; Place::COUNT];
        self.belt.dishes().for_each(|(square, dish)| loads[square.place().index()].insert(dish));
        let unchanged = standing.tour.turns(self.waiter, 0);
        for corner in rules.corners() {
            for tile in Set::all() - Set::of(corner) {
                let moved = loads[corner.index()] | loads[tile.index()];
                let mut cost = charge;
                for rival in standing.rivals.iter().flatten() {
                    cost += rival.gain_from_repair(chart, &knowledge.squares, moved, corner, tile);
                }
                let waiter = self.waiter.after_repair(corner, tile);
                let changed;
                let (tour, turns) = if !(moved & needs.leads).is_empty() {
                    let mut squares = knowledge.squares;
                    for dish in moved & needs.leads {
                        squares[dish.index()] = squares[dish.index()].after_repair(corner, tile);
                    }
                    changed = Tour::new(chart, knowledge.weights, needs, &squares);
                    (&changed, changed.turns(waiter, 0))
                } else if waiter == self.waiter {
                    (&standing.tour, unchanged)
                } else {
                    (&standing.tour, standing.tour.turns(waiter, 0))
                };
                if cost + turns <= bound {
                    let turns =
                        pushed(self.belt.away_from(corner, waiter), |by| tour.turns(waiter, by));
                    bound = offer(Action::Repair(corner, tile), cost + turns);
                }
            }
        }
    }
}
