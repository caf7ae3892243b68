//! How many turns a seat needs to fill its tray.

use choosy_sushi::{Dish, Square};
use piecepack_core::Finite;

use super::chart::{Chart, ORDER, Span};
use super::knowledge::Whereabouts;
use super::needs::Needs;
use super::weights::PlayWeights;
use crate::extremes::{least, most};

/// A need with more leads than this could be anywhere, so its legs count as typical.
const FEW_LEADS: usize = 3;

/// The best round of the needed dishes from each one that could come first.
pub(super) struct Tour<'a> {
    chart: &'a Chart,
    weights: &'a PlayWeights,
    needs: &'a Needs,
    /// What it is worth to stand on the tile of a stop, where no repair can part the two.
    safety: f32,
    /// The squares worth heading for, and the turns left once the dish there has been picked up.
    stops: [Square; Dish::COUNT],
    after: [f32; Dish::COUNT],
    len: usize,
    /// For each need that could come first, the turns of travel from it through all the others.
    rest: [f32; ORDER],
}

impl<'a> Tour<'a> {
    pub(super) fn new(
        chart: &'a Chart,
        weights: &'a PlayWeights,
        needs: &'a Needs,
        squares: &Whereabouts,
    ) -> Self {
        let rest = if needs.all().len() > 1 {
            rounds(chart, weights, needs, squares)
        } else {
            [0.0; ORDER]
        };
        let is_last = needs.all().len() == 1;
        let safety = if is_last { weights.same_tile_as_last_dish } else { weights.same_tile };
        let mut tour = Self {
            chart,
            weights,
            needs,
            safety,
            stops: *squares,
            after: [0.0; Dish::COUNT],
            len: 0,
            rest,
        };
        for (need, rest) in needs.next().iter().zip(rest) {
            let if_found = rest + weights.look_turns * (needs.looks - need.looks);
            for lead in need.leads {
                let (square, mut after) = (squares[lead.index()], if_found);
                if need.count > 1 {
                    after +=
                        (1.0 - needs.chance(lead)) * weights.look_turns * need.looks_after_miss;
                    for other in need.leads.iter().filter(|&other| other != lead) {
                        after +=
                            needs.chance(other) * chart.fetch(square, 0, squares[other.index()]);
                    }
                }
                (tour.stops[tour.len], tour.after[tour.len]) = (square, after);
                tour.len += 1;
            }
        }
        tour
    }

    /// The turns left for a waiter who starts a turn on this square.
    #[inline]
    pub(super) fn turns(&self, waiter: Square) -> f32 {
        self.turns_after(|stop| stop, waiter)
    }

    /// A quick guess at the same once the dishes have been carried to other squares. It follows
    /// each first stop, and takes the way on from there to be as long as before.
    #[inline(always)]
    pub(super) fn turns_after(&self, carry: impl Fn(Square) -> Square, waiter: Square) -> f32 {
        let [turns] = self.best_stop(|stop| {
            let stop = carry(stop);
            ([self.chart.fetch(waiter, 0, stop)], [self.chart.same_tile(waiter, stop)])
        });
        turns
    }

    /// That guess for each distance that some of the dishes could slide.
    #[inline(always)]
    pub(super) fn turns_after_slides(
        &self,
        is_moved: impl Fn(Square) -> bool,
        waiter: Square,
    ) -> Span {
        let chart = self.chart;
        self.best_stop(|stop| match is_moved(stop) {
            true => (*chart.fetch_near(waiter, stop), *chart.approaches(stop, waiter).1),
            false => ([chart.fetch(waiter, 0, stop); _], [chart.same_tile(waiter, stop); _]),
        })
    }

    /// The [`turns`](Self::turns) from each square near `waiter`.
    #[inline(always)]
    pub(super) fn turns_near(&self, waiter: Square) -> Span {
        self.best_stop(|stop| {
            let (fetch, same_tile) = self.chart.approaches(waiter, stop);
            (*fetch, *same_tile)
        })
    }

    /// The turns by way of the best first stop, from `N` squares at once. `approach` gives the turns
    /// from each to a stop, and whether each is on its tile. A close second is worth a little.
    #[inline(always)]
    fn best_stop<const N: usize>(
        &self,
        approach: impl Fn(Square) -> ([f32; N], [f32; N]),
    ) -> [f32; N] {
        if self.len == 0 {
            return [0.0; N];
        }
        let (mut best, mut second) = ([f32::MAX; N], [f32::MAX; N]);
        for (&stop, after) in self.stops.iter().zip(&self.after).take(self.len) {
            let (fetch, same_tile) = approach(stop);
            for from in 0..N {
                let turns = fetch[from] + after - self.safety * same_tile[from];
                second[from] = least(second[from], most(best[from], turns));
                best[from] = least(best[from], turns);
            }
        }
        for (best, second) in best.iter_mut().zip(second) {
            let closeness = 1.0 - least((second - *best) / self.weights.choice_span, 1.0);
            *best -= self.weights.choice_worth * closeness * closeness;
        }
        best
    }

    /// What is left of `turns` for a waiter who may still pick up the dish on its square.
    #[inline]
    pub(super) fn on_arrival(&self, turns: f32, dish: Option<Dish>) -> f32 {
        let needs = self.needs;
        let Some(dish) = dish.filter(|&dish| needs.leads.contains(dish)) else { return turns };
        let learnt = if needs.doubtful.contains(dish) { self.weights.look_turns } else { 0.0 };
        let stop = needs.next().iter().flat_map(|need| need.leads).position(|lead| lead == dish);
        least(turns - learnt, stop.map_or(turns, |stop| self.after[stop]))
    }

    /// The turns left for a waiter who finds every dish by looking, and only then sets out.
    pub(super) fn turns_by_looking(&self, squares: &Whereabouts, waiter: Square) -> f32 {
        let needs = self.needs;
        let travel = needs.next().iter().zip(self.rest).map(|(need, rest)| {
            rest + needs.mean(need, squares, |square| self.chart.fetch(waiter, 0, square))
        });
        travel.reduce(least).unwrap_or(0.0) + self.weights.look_turns * needs.looks
    }
}

/// For each of two or more needs that could come first, the shortest way on through all the others.
fn rounds(
    chart: &Chart,
    weights: &PlayWeights,
    needs: &Needs,
    squares: &Whereabouts,
) -> [f32; ORDER] {
    let (all, typical) = (needs.all(), chart.typical());
    let mut legs = [[typical; ORDER]; ORDER];
    let foresight = weights.foresight[all.len() - 2];
    if needs.doubtful.is_empty() {
        // Each need is one dish, as it is for most of a game, so there are no means to take.
        let stops = needs.first_leads(squares);
        for (legs, from) in legs.iter_mut().zip(stops) {
            for (leg, to) in legs.iter_mut().zip(stops) {
                *leg += foresight * (chart.onward(from, to) - typical);
            }
        }
    } else {
        let (mut leads, mut count) = ([(0, 0.0, squares[0]); ORDER * FEW_LEADS], 0);
        for (at, need) in all.iter().enumerate().filter(|(_, need)| need.count <= FEW_LEADS) {
            for lead in need.leads {
                leads[count] = (at, needs.chance(lead), squares[lead.index()]);
                count += 1;
            }
        }
        for &(a, first, from) in &leads[..count] {
            for &(b, second, to) in &leads[..count] {
                legs[a][b] += foresight * first * second * (chart.onward(from, to) - typical);
            }
        }
    }
    if needs.in_order {
        return [(1..all.len()).map(|to| legs[to - 1][to]).sum(); ORDER];
    }
    let two =
        |a: usize, b: usize, c: usize| least(legs[a][b] + legs[b][c], legs[a][c] + legs[c][b]);
    let three = |a: usize, b: usize, c: usize, d: usize| {
        least(
            legs[a][b] + two(b, c, d),
            least(legs[a][c] + two(c, b, d), legs[a][d] + two(d, b, c)),
        )
    };
    match all.len() {
        2 => [legs[0][1], legs[1][0], 0.0, 0.0],
        3 => [two(0, 1, 2), two(1, 0, 2), two(2, 0, 1), 0.0],
        _ => [three(0, 1, 2, 3), three(1, 0, 2, 3), three(2, 0, 1, 3), three(3, 0, 1, 2)],
    }
}
