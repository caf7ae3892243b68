//! Going through one seat's choices, each from what the seat knew then.

use piecepack_bots::{BotError, BotSpec, Decision};
use piecepack_core::{Names, Record, Seat, Seed};
use serde::Serialize;

use crate::{Present, Table};

/// At most this share of reviews name a mistake in a game that has none.
const FALSE_ALARMS: f64 = 0.05;
/// A smaller gap may be no more than the bot's taste, however many playouts show it.
const LEAST_MISTAKE: f64 = 0.02;

/// One choice, beside the best that a bot found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[doc(hidden)]
pub struct Judgement {
    /// How many steps came before it.
    pub step: usize,
    /// What was played, in notation and in words, and the chance of winning after it.
    pub action: String,
    pub words: String,
    pub win: f64,
    /// The same for the bot's choice, or for `action` again if that did as well.
    pub best: String,
    pub best_words: String,
    pub best_why: String,
    pub best_win: f64,
    /// The standard error of `gain`.
    #[serde(rename = "standard_error")]
    pub error: f64,
    /// What the bot's choice gained on `action`. It may be below zero, so noise cancels in a sum.
    #[serde(skip)]
    gain: f64,
}

impl Judgement {
    pub(crate) fn new<G: Present>(
        record: &Record<G>,
        step: usize,
        spec: &BotSpec,
        seed: Seed,
    ) -> Result<Self, BotError> {
        let no_choice = || BotError::Failed(format!("no seat chose step {step}"));
        let played = record.steps().get(step).ok_or_else(no_choice)?.action;
        let before = first_steps(record, step).ok_or_else(no_choice)?;
        let decision = Decision::new(&before, seed).ok_or_else(no_choice)?;
        let compared = spec.compare(&decision, played)?;
        let best = if compared.gain > 0.0 { compared.other } else { played };
        let names = Names::new(decision.seat().into());
        let wording = |action| record.rules().wording(decision.view(), action, &names);
        let better = wording(best);
        Ok(Self {
            step,
            action: played.to_string(),
            words: wording(played).words,
            win: compared.win,
            best: best.to_string(),
            best_words: better.words,
            best_why: better.why,
            best_win: (compared.win + compared.gain.max(0.0)).min(1.0),
            error: compared.error,
            gain: compared.gain,
        })
    }
}

/// The bare start of a record. A position's count of earlier steps is left out, since it would
/// change the bot's guesses and the seat's own copy of the position lacks it.
fn first_steps<G: Present>(record: &Record<G>, steps: usize) -> Option<Record<G>> {
    let (rules, start) = (record.rules().clone(), record.positions().next()?);
    let mut bare = match start == rules.start() {
        true => Record::new(rules),
        false => Record::from_state(rules, start).unwrap_or_else(|_| record.rewound()),
    };
    record.steps()[..steps].iter().try_for_each(|step| bare.push(step.actor, step.action)).ok()?;
    Some(bare)
}

/// How a seat's game went. Chances, and changes in them, are shares of one win.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[doc(hidden)]
pub struct Review {
    pub seat: Seat,
    /// Every choice, in order.
    pub decisions: Vec<Judgement>,
    /// The steps of the choices that were surely worse than another, the costliest first.
    pub mistakes: Vec<usize>,
    /// The seat's share of the win, once the game is over.
    pub result: Option<f64>,
    /// What all its choices cost, against the bot's.
    pub cost: f64,
    /// The rest of the way from the first chance to the last: dice, draws and the other seats.
    pub luck: f64,
    /// The standard error of the cost. That of the luck is a little more.
    #[serde(rename = "standard_error")]
    pub error: f64,
}

impl Review {
    /// Sums up the judgements of all the seat's [decisions](Table::decisions), in order.
    pub fn new(table: &dyn Table, seat: Seat, decisions: Vec<Judgement>) -> Self {
        let share = |winners: piecepack_core::Set<Seat>| match winners.contains(seat) {
            true => 1.0 / winners.len() as f64,
            false => 0.0,
        };
        let result = table.outcome().map(|outcome| share(outcome.winners()));
        // Summing from a plain zero keeps an empty sum from being -0.
        let sum = |part: fn(&Judgement) -> f64| decisions.iter().map(part).fold(0.0, |a, b| a + b);
        let (cost, error) = (sum(|one| one.gain), sum(|one| one.error * one.error).sqrt());
        // The first chance already holds whatever the first choice gained on the bot's.
        let cost = cost - decisions.first().map_or(0.0, |first| first.gain.min(0.0));
        let mistakes = mistakes(&decisions);
        let mut review = Self { seat, decisions, mistakes, result, cost, luck: 0.0, error };
        review.luck = review.span().map_or(0.0, |(first, last)| last - first + cost);
        review
    }

    /// The chance before the first choice, and the result or else the chance after the last.
    pub fn span(&self) -> Option<(f64, f64)> {
        let (first, last) = self.decisions.first().zip(self.decisions.last())?;
        Some((first.best_win, self.result.unwrap_or(last.win)))
    }
}

/// The more choices are tested, the more standard errors a gap must have. Noise passes `z` of them
/// with a chance below exp(-z² / 2).
fn mistakes(decisions: &[Judgement]) -> Vec<usize> {
    let errors = (2.0 * (decisions.len() as f64 / FALSE_ALARMS).ln()).sqrt();
    let is_sure = |one: &&Judgement| one.gain >= LEAST_MISTAKE && one.gain > errors * one.error;
    let mut mistakes: Vec<_> = decisions.iter().filter(is_sure).collect();
    mistakes.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    mistakes.iter().map(|one| one.step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(gaps: &[(f64, f64)]) -> Vec<Judgement> {
        let text = String::new;
        let judge = |(step, &(gain, error))| Judgement {
            step,
            action: text(),
            words: text(),
            win: 0.3,
            best: text(),
            best_words: text(),
            best_why: text(),
            best_win: 0.3 + gain,
            error,
            gain,
        };
        gaps.iter().enumerate().map(judge).collect()
    }

    #[test]
    fn mistakes_are_the_gaps_that_are_sure_and_matter_with_the_costliest_first() {
        let gaps = [(0.05, 0.001), (0.3, 0.2), (0.01, 0.0001), (0.2, 0.01), (-0.2, 0.01)];
        assert_eq!(mistakes(&judged(&gaps)), [3, 0]);
    }

    #[test]
    fn a_gap_that_stands_out_alone_is_noise_among_many() {
        let mut gaps = vec![(0.09, 0.03)];
        assert_eq!(mistakes(&judged(&gaps)), [0]);
        gaps.resize(100, (0.0, 0.03));
        assert_eq!(mistakes(&judged(&gaps)), [0; 0]);
    }
}
