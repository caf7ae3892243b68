//! How many turns a seat needs to fill its tray.

use choosy_sushi::{Dish, Square};
use piecepack_core::Finite;

use super::chart::{Chart, least};
use super::knowledge::Whereabouts;
use super::needs::{Needs, ORDER};
use super::weights::PlayWeights;

/// A need with more leads than this could be anywhere, so its legs count as typical.
const FEW_LEADS: usize = 3;

/// The best round of the needed dishes from each one that could come first.
pub(super) struct Tour<'a> {
    chart: &'a Chart,
    weights: &'a PlayWeights,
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
        needs: &Needs,
        squares: &Whereabouts,
    ) -> Self {
        let rest = rounds(chart, weights, needs, squares);
        let is_last = needs.all().len() == 1;
        let safety = if is_last { weights.same_tile_as_last_dish } else { weights.same_tile };
        let mut tour = Self {
            chart,
            weights,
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

    /// The turns left for a waiter who starts a turn `by` squares on from `waiter`.
    #[inline]
    pub(super) fn turns(&self, waiter: Square, by: i8) -> f32 {
        if self.len == 0 {
            return 0.0;
        }
        let (mut best, mut second) = (f32::MAX, f32::MAX);
        for (&stop, after) in self.stops.iter().zip(&self.after).take(self.len) {
            let turns = self.chart.fetch(waiter, by, stop) + after
                - self.safety * self.chart.same_tile(waiter, by, stop);
            second = least(second, -least(-best, -turns));
            best = least(best, turns);
        }
        let closeness = 1.0 - least((second - best) / self.weights.choice_span, 1.0);
        best - self.weights.choice_worth * closeness * closeness
    }

    /// The turns left for a waiter who may still pick up the dish on its square.
    #[inline]
    pub(super) fn turns_on_arrival(
        &self,
        needs: &Needs,
        square: Square,
        dish: Option<Dish>,
    ) -> f32 {
        let turns = self.turns(square, 0);
        let Some(dish) = dish.filter(|&dish| needs.leads.contains(dish)) else { return turns };
        let learnt = if needs.doubtful.contains(dish) { self.weights.look_turns } else { 0.0 };
        let stop = self.stops[..self.len].iter().position(|&stop| stop == square);
        least(turns - learnt, stop.map_or(turns, |stop| self.after[stop]))
    }

    /// The turns left for a waiter who finds every dish by looking, and only then sets out.
    pub(super) fn turns_by_looking(
        &self,
        needs: &Needs,
        squares: &Whereabouts,
        waiter: Square,
    ) -> f32 {
        let travel = needs.next().iter().zip(self.rest).map(|(need, rest)| {
            rest + needs.mean(need, squares, |square| self.chart.fetch(waiter, 0, square))
        });
        travel.reduce(least).unwrap_or(0.0) + self.weights.look_turns * needs.looks
    }
}

/// For each need that could come first, the shortest way on through all the others.
fn rounds(
    chart: &Chart,
    weights: &PlayWeights,
    needs: &Needs,
    squares: &Whereabouts,
) -> [f32; ORDER] {
    let (all, typical) = (needs.all(), chart.typical());
    let mut legs = [[typical; ORDER]; ORDER];
    let foresight = all.len().checked_sub(2).map_or(0.0, |index| weights.foresight[index]);
    if needs.doubtful.is_empty() {
        // Each need is one dish, as it is for most of a game, so there are no means to take.
        let stops = needs.first_leads(squares);
        for (legs, from) in legs.iter_mut().zip(stops) {
            for (leg, to) in legs.iter_mut().zip(stops) {
                *leg += foresight * (chart.onward(from, to) - typical);
            }
        }
    } else {
        let placed = || all.iter().enumerate().filter(|(_, need)| need.count <= FEW_LEADS);
        for (a, from) in placed() {
            for (b, to) in placed().filter(|&(b, _)| a != b) {
                let leg = |start| needs.mean(to, squares, |end| chart.onward(start, end));
                legs[a][b] += foresight * (needs.mean(from, squares, leg) - typical);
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
        4 => [three(0, 1, 2, 3), three(1, 0, 2, 3), three(2, 0, 1, 3), three(3, 0, 1, 2)],
        _ => [0.0; ORDER],
    }
}
