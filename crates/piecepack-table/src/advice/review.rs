//! Summing up how one seat's game went.

use piecepack_core::text::counted;
use piecepack_core::{Seat, Set};
use serde::Serialize;

use crate::{Judgement, Table};

/// At most this share of reviews name a mistake in a game that has none.
const FALSE_ALARMS: f64 = 0.05;
/// A smaller gap may be no more than the bot's taste, however many playouts show it.
const LEAST_MISTAKE: f64 = 0.02;

/// How a seat's game went. Chances, and changes in them, are shares of one win.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[expect(missing_docs, reason = "one comment covers several fields")]
pub struct Review {
    pub seat: Seat,
    /// Every choice, in order.
    pub decisions: Vec<Judgement>,
    /// The steps of the choices that were surely worse than another, the costliest first.
    pub mistakes: Vec<usize>,
    /// The seat's share of the win, once the game is over.
    pub result: Option<f64>,
    /// The chance at the start of the record.
    start: f64,
    /// What the mistakes cost.
    cost: f64,
    /// The standard error of the cost.
    standard_error: f64,
    /// What the chance steps gave.
    luck: f64,
    /// What else lies between the start and the end: the other seats' play, and smaller choices.
    rest: f64,
    /// All that in a few sentences.
    pub summary: String,
}

impl Review {
    /// Sums up the judgements of all the seat's [decisions](crate::AnyRecord::decisions), in order.
    pub fn new(table: &dyn Table, seat: Seat, decisions: Vec<Judgement>) -> Self {
        let winners = table.outcome().map(|outcome| outcome.winners());
        let share = |winners: Set<Seat>| match winners.contains(seat) {
            true => 1.0 / winners.len() as f64,
            false => 0.0,
        };
        let result = winners.map(share);
        let end = result.or(decisions.last().map(|last| last.win)).unwrap_or(0.0);
        let start = decisions.first().map_or(end, |first| match first.swings.first() {
            Some(deal) if deal.step < first.step => deal.before[seat.index()].into(),
            _ => first.best_win,
        });
        let mistakes = mistakes(&decisions);
        let (cost, luck) = (cost(&mistakes), luck(&decisions, seat));
        let mut review = Self {
            seat,
            result,
            start,
            cost,
            standard_error: mistakes.iter().fold(0.0, |sum, one| one.error.hypot(sum)),
            luck,
            rest: end - start + cost - luck,
            summary: "This seat has had no choice to make.".to_owned(),
            mistakes: mistakes.iter().map(|one| one.step).collect(),
            decisions,
        };
        if !review.decisions.is_empty() {
            review.summary = review.in_words(end, winners, table.seats().len());
        }
        review
    }

    fn in_words(&self, end: f64, winners: Option<Set<Seat>>, players: usize) -> String {
        let [start, end, cost, luck] =
            [self.start, end, self.cost, self.luck].map(|share| (100.0 * share).round() as i32);
        let ending = match winners.map(|winners| winners.len()) {
            None => format!("stood at {end}% after the last choice"),
            Some(0) if players > 1 => "ended at 0%, as nobody won".to_owned(),
            Some(_) if end == 0 => "ended in a loss".to_owned(),
            Some(1) => "ended in a win".to_owned(),
            Some(_) => format!("ended in a shared win, worth {end}%"),
        };
        let mut text = format!("The chance of winning began at {start}% and {ending}.");
        let others = if players > 1 { "The others' play and smaller" } else { "Smaller" };
        // The rest is taken from the rounded figures, so that they add up.
        for (part, change) in [
            ("Luck with dice and draws".to_owned(), luck),
            ("Clear mistakes".to_owned(), -cost),
            (format!("{others} choices"), end - start + cost - luck),
        ] {
            if change != 0 {
                let verb = if change > 0 { "added" } else { "cost" };
                text += &format!(" {part} {verb} {}.", counted(change.unsigned_abs(), "point"));
            }
        }
        text
    }
}

/// The more choices are tested, the more standard errors a gap must have. Noise passes `z` of them
/// with a chance below exp(-z² / 2).
///
/// A seat may miss the same better action at one decision after another. That is one mistake.
fn mistakes(decisions: &[Judgement]) -> Vec<&Judgement> {
    let errors = (2.0 * (decisions.len() as f64 / FALSE_ALARMS).ln()).sqrt();
    let is_sure = |one: &&Judgement| one.gain >= LEAST_MISTAKE && one.gain > errors * one.error;
    let sure: Vec<_> = decisions.iter().filter(is_sure).collect();
    let repeats =
        sure.chunk_by(|a, b| a.best == b.best && a.win < b.best_win && b.win < a.best_win);
    let costliest = repeats.filter_map(|run| run.iter().max_by(|a, b| a.gain.total_cmp(&b.gain)));
    let mut mistakes: Vec<_> = costliest.copied().collect();
    mistakes.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    mistakes
}

/// How much of the way from 0 to 1 the mistakes cover. A chance that comes back and is missed again
/// could have been taken only once, so falls from 60% to 40% and from 70% to 50% cost 30 points.
fn cost(mistakes: &[&Judgement]) -> f64 {
    let mut falls: Vec<_> = mistakes.iter().map(|one| (one.win, one.best_win)).collect();
    falls.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut cost, mut covered) = (0.0, 0.0);
    for (low, high) in falls {
        cost += (high - low.max(covered)).max(0.0);
        covered = high.max(covered);
    }
    cost
}

/// The sum of the seat's swings. Luck can give no more than the whole game, so where some seat's
/// sum says more, all are scaled down alike.
fn luck(decisions: &[Judgement], seat: Seat) -> f64 {
    let sums = Seat::ALL.map(Seat::index).map(|at| {
        let swings = decisions.iter().flat_map(|one| &one.swings);
        swings.fold(0.0, |sum, swing| sum + f64::from(swing.after[at] - swing.before[at]))
    });
    sums[seat.index()] / sums.iter().fold(1.0, |most, sum| sum.abs().max(most))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A choice that left `win`, where `best` would have added `gain`.
    fn judged(step: usize, (best, win, gain, error): (&str, f64, f64, f64)) -> Judgement {
        let text = String::new;
        Judgement {
            step,
            action: text(),
            words: text(),
            win,
            best: best.to_owned(),
            best_words: text(),
            best_why: text(),
            best_win: win + gain,
            error,
            gain,
            swings: Vec::new(),
        }
    }

    /// The steps of the mistakes, and their cost in points.
    fn found(choices: &[(&str, f64, f64, f64)]) -> (Vec<usize>, f64) {
        let all: Vec<_> = (0..).zip(choices).map(|(step, &one)| judged(step, one)).collect();
        let mistakes = mistakes(&all);
        (mistakes.iter().map(|one| one.step).collect(), (100.0 * cost(&mistakes)).round())
    }

    #[test]
    fn mistakes_are_the_gaps_that_are_sure_and_matter_with_the_costliest_first() {
        let choices = [
            ("a", 0.1, 0.05, 0.001),
            ("b", 0.3, 0.3, 0.2),
            ("c", 0.3, 0.01, 0.0001),
            ("d", 0.3, 0.2, 0.01),
            ("e", 0.3, -0.2, 0.01),
        ];
        assert_eq!(found(&choices), (vec![3, 0], 25.0));
    }

    #[test]
    fn a_gap_that_stands_out_alone_is_noise_among_many() {
        let mut choices = vec![("a", 0.3, 0.09, 0.03)];
        assert_eq!(found(&choices).0, [0]);
        choices.resize(100, ("a", 0.3, 0.0, 0.03));
        assert_eq!(found(&choices).0, [0; 0]);
    }

    #[test]
    fn a_chance_that_is_missed_again_and_again_counts_once() {
        assert_eq!(found(&[("deliver", 0.6, 0.4, 0.01); 20]), (vec![19], 40.0));
        assert_eq!(found(&[("a", 0.4, 0.2, 0.01), ("b", 0.5, 0.21, 0.01)]), (vec![1, 0], 31.0));
    }
}
