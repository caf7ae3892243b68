//! The position as it stands, which a repair or a slide is measured against.

use choosy_sushi::{Delivery, Square, Variant};
use piecepack_core::{Finite, Game, Seat, Set};

use super::heuristic::Heuristic;
use super::knowledge::Knowledge;
use super::patience::spite;
use super::rival::Rival;
use super::tour::Tour;

/// Moving a needed dish is taken to save at most this many turns after the tour's first stop. So
/// most repairs and slides are ruled out by their first stop, and need no new tour.
const LEEWAY: f32 = 0.5;

/// A seat's own tour, and what its rivals are after.
pub(super) struct Standing<'a> {
    pub(super) heuristic: &'a Heuristic<'a>,
    pub(super) waiter: Square,
    pub(super) tour: Tour<'a>,
    /// What the tour takes from the waiter's square.
    pub(super) turns: f32,
    rivals: [Option<Rival>; 3],
}

impl<'a> Standing<'a> {
    #[inline(always)]
    pub(super) fn new(heuristic: &'a Heuristic<'a>, waiter: Square) -> Self {
        let Knowledge { view, seat: me, .. } = *heuristic.knowledge;
        // The fuller a rival's tray, the more it matters.
        let menace = |seat: Seat| ((1 + view.served(seat).len()).pow(2)) as f32;
        let others = view.seats() - Set::of(me);
        let worth = spite(view, me) / others.iter().map(menace).sum::<f32>();
        let tour = heuristic.tour();
        let mut standing = Self {
            heuristic,
            waiter,
            turns: tour.turns(waiter),
            tour,
            rivals: [const { None }; _],
        };
        for (seat, rival) in others.iter().zip(&mut standing.rivals) {
            let share = worth * menace(seat) * heuristic.hindrance(seat);
            if let Some(waiter) = view.belt().waiter(seat).filter(|_| share > 0.0) {
                rival.insert(Rival::idle(waiter)).guess(
                    heuristic.chart,
                    heuristic.knowledge,
                    heuristic.needs,
                    seat,
                    share,
                );
            }
        }
        standing
    }

    /// Those that are worth hindering.
    #[inline]
    pub(super) fn rivals(&self) -> impl Iterator<Item = &Rival> {
        self.rivals.iter().flatten()
    }

    /// The square of each lead, with its share of the [`LEEWAY`].
    #[inline]
    pub(super) fn leads(&self) -> impl Iterator<Item = (Square, f32)> {
        let Heuristic { needs, knowledge, .. } = *self.heuristic;
        // A tour of one dish ends at its first stop.
        let leeway = if needs.leads.single().is_some() { 0.0 } else { LEEWAY };
        needs
            .leads
            .iter()
            .map(move |lead| (knowledge.squares[lead.index()], leeway * needs.chance(lead)))
    }
}

impl Heuristic<'_> {
    /// What it is worth, in the seat's own turns, to put a rival's dish a turn further away.
    fn hindrance(&self, rival: Seat) -> f32 {
        let Knowledge { view, weights, seat, .. } = *self.knowledge;
        let (options, dishes) = (self.rules.options(), view.served(rival).len());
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
}

#[cfg(test)]
mod tests {
    use choosy_sushi::{Action, Phase, Rules};
    use piecepack_core::{Seed, Session};

    use crate::sushi::heuristic::Care;
    use crate::{Memory, SushiGuide};

    #[test]
    fn the_leeway_seldom_rules_out_the_best_turn() {
        let (guide, rules, mut stream) =
            (SushiGuide::default(), Rules::default(), Seed::new(1).dice());
        let (mut turns, mut misses) = (0, 0);
        for seed in 0..100 {
            let mut session = Session::new(rules.clone(), Seed::new(seed));
            while let Some(seat) = session.advance() {
                let view = session.view(seat);
                let choice = guide
                    .cheapest(&rules, &view, &Memory::PERFECT, Care::Choice, &mut stream)
                    .unwrap();
                if view.phase() == Phase::Turn && choice != Action::Monitor {
                    let all = guide.ranked(&rules, &view);
                    let price = all.iter().find(|(action, _)| *action == choice).unwrap().1;
                    turns += 1;
                    misses += u32::from(price > all[0].1 + 0.01);
                }
                session.play(seat, choice).unwrap();
            }
        }
        assert!(turns > 1000 && 100 * misses < turns, "{misses} of {turns}");
    }
}
