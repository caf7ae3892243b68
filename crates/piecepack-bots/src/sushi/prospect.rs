//! How one seat stands at the start of a turn.

use choosy_sushi::{Direction, Dish, Square, View};
use piecepack_core::Set;

use super::chart::{Chart, FACES};
use super::guide::SushiGuide;
use super::inputs::MEASURES;
use super::knowledge::Knowledge;
use super::needs::{Need, Needs};
use super::patience::{gives_way, leads, spite};
use super::tour::Tour;
use crate::Memory;
use crate::extremes::least;

/// How one seat stands, by what it knows itself.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// The turns to a full tray, if nobody gets in the way.
    pub(super) turns: f32,
    /// In the order of [`MEASURES`].
    pub(super) measures: [f32; MEASURES.len()],
}

impl Prospect {
    /// The viewer's, once its waiter is placed.
    pub(super) fn new(guide: &SushiGuide, chart: &Chart, view: &View) -> Option<Self> {
        let knowledge = Knowledge::new(guide, view, &Memory::PERFECT)?;
        let Knowledge { seat, weights, ref squares, .. } = knowledge;
        let (waiter, mut needs) = (view.belt().waiter(seat)?, Needs::new(&knowledge));
        needs.weigh_reading(&knowledge);
        let tour = Tour::new(chart, weights, &needs, squares);
        let turns = least(tour.turns(waiter), tour.turns_by_looking(squares, waiter));
        let to_go = needs.all().len();
        let usual_turns = chart.typical() * to_go as f32 + weights.look_turns * needs.looks;
        let best = |worth: &dyn Fn(Square) -> f32| {
            let means = needs.next().iter().map(|need| needs.mean(need, squares, worth));
            means.reduce(f32::max).unwrap_or(0.0)
        };
        let exposures = needs.next().iter().map(|need| exposure(&knowledge, need));
        let measures = [
            f32::from(to_go == 0),
            f32::from(to_go == 1),
            f32::from(to_go == 2),
            f32::from(to_go == 3),
            needs.looks / 8.0,
            (turns - usual_turns) / 2.0,
            -best(&|dish| chart.typical() - chart.fetch(waiter, 0, dish)) / 2.0,
            best(&|dish| reach(view, waiter, dish)),
            best(&|dish| chart.same_tile(waiter, dish)),
            exposures.sum::<f32>() / needs.next().len().max(1) as f32,
            f32::from(seat == view.seat()),
            f32::from(seat == view.seat().left(view.seats().len())),
            spite(view, seat),
            f32::from(leads(view, seat)),
            f32::from(!gives_way(view, seat) && !view.repaired().contains(seat)),
        ];
        Some(Self { turns, measures })
    }
}

/// The chance that one roll takes a waiter to a dish.
fn reach(view: &View, waiter: Square, dish: Square) -> f32 {
    let [ahead, behind] = Direction::ALL.map(|way| view.belt().distance(waiter, dish, way));
    (1.0 - f32::from(ahead.min(behind)) / FACES).max(0.0)
}

/// The chance that a rival guesses a need among the dishes of its suit that the seat has seen.
fn exposure(knowledge: &Knowledge<'_>, need: &Need) -> f32 {
    let Knowledge { view, seat, .. } = *knowledge;
    let suit = need.leads.first().and_then(|dish| view.suit(dish));
    let dishes = suit.map_or(Set::<Dish>::EMPTY, |suit| knowledge.on_belt(suit));
    let seen = (dishes & view.known()) - view.refused(seat);
    1.0 / (seen | need.leads).len().max(1) as f32
}
