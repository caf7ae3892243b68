//! Rules that have been played, and how they stand with the wishes.

use super::space::{Point, Size};
use super::wish::Wish;
use crate::Trial;
use crate::named::ORDER_GAP;

/// What a change of one option costs, as a share that misses its wish. It only parts near equals.
const COST_OF_A_CHANGE: f64 = 0.002;

#[derive(Debug)]
pub(super) struct Candidate {
    pub(super) point: Point,
    pub(super) size: Size,
    /// All its games so far.
    pub(super) trial: Option<Trial>,
    /// One for each wish, once it has played.
    pub(super) standings: Vec<Standing>,
}

/// How rules stand with one wish. Each figure is an [excess](Wish::excess), or a gap between two.
#[derive(Debug, Clone, Copy)]
pub(super) struct Standing {
    /// What was seen.
    seen: f64,
    /// The best guess at the truth.
    pub(super) likely: f64,
    /// How much better and how much worse the truth could be.
    hope: f64,
    fear: f64,
    /// What `fear` would be in the confirmation.
    final_fear: f64,
}

impl Standing {
    /// For rules whose games never give the measure a reading.
    const UNREAD: Self = Self { seen: 1.0, likely: 1.0, hope: 0.0, fear: 0.0, final_fear: 0.0 };

    fn new(wish: &Wish, trial: &Trial, final_games: u64) -> Self {
        let Some(estimate) = wish.estimate(trial) else { return Self::UNREAD };
        let seen = wish.excess(estimate.value);
        let [hope, fear] =
            wish.bounds(trial).map_or([0.5; 2], |[best, worst]| [seen - best, worst - seen]);
        // Luck alone opens a gap of about half the interval's reach, which must not count against
        // rules that have had few games.
        let luck = if wish.name == ORDER_GAP { hope.max(fear) / 2.0 } else { 0.0 };
        let likely =
            (estimate.value.powi(2) - luck.powi(2)).max(0.0).sqrt().copysign(estimate.value);
        let final_fear = fear * (trial.games() as f64 / final_games as f64).sqrt();
        Self { seen, likely: wish.excess(likely), hope, fear, final_fear }
    }

    /// The room that the search aims to leave, so that the confirmation will agree.
    pub(super) fn margin(&self) -> f64 {
        2.5 * self.final_fear
    }
}

/// What the search makes as low as it can: all that the wishes are missed by, and a little for the change.
pub(super) fn loss(excesses: impl Iterator<Item = f64>, size: Size) -> f64 {
    let missed: f64 = excesses.map(|excess| excess.max(0.0)).sum();
    missed + COST_OF_A_CHANGE * (size.options as f64 + size.distance)
}

impl Candidate {
    pub(super) fn new(point: Point, size: Size) -> Self {
        Self { point, size, trial: None, standings: Vec::new() }
    }

    pub(super) fn games(&self) -> u64 {
        self.trial.as_ref().map_or(0, Trial::games)
    }

    pub(super) fn add(&mut self, played: &Trial, wishes: &[Wish], final_games: u64) {
        let trial = self.trial.get_or_insert_with(|| Trial::new(played.setup.clone()));
        trial.tally.merge(&played.tally);
        self.standings =
            wishes.iter().map(|wish| Standing::new(wish, trial, final_games)).collect();
    }

    /// Its [`loss`], by the best guess.
    pub(super) fn loss(&self) -> f64 {
        loss(self.standings.iter().map(|it| it.likely + it.margin()), self.size)
    }

    /// The same, with the doubt counted against it, so that a few lucky games do not put it first.
    /// A wish that it misses counts twice as much as room that it lacks.
    pub(super) fn cautious_loss(&self) -> f64 {
        let excess = |it: &Standing| {
            let excess = it.likely + 0.75 * it.fear;
            excess + it.final_fear + excess.max(0.0)
        };
        loss(self.standings.iter().map(excess), self.size)
    }

    /// Whether the confirmation should find every wish met, despite the luck of its own games and
    /// `doubt` times that of the games so far.
    pub(super) fn is_safe(&self, doubt: f64) -> bool {
        let is_safe =
            |it: &Standing| it.seen + it.final_fear + it.final_fear.hypot(doubt * it.fear) < 0.0;
        self.games() > 0 && self.standings.iter().all(is_safe)
    }

    /// Whether more games could show that it meets every wish, perhaps `with_margin`.
    pub(super) fn has_hope(&self, with_margin: bool) -> bool {
        let margin = |it: &Standing| if with_margin { it.margin() } else { 0.0 };
        self.standings.iter().all(|it| it.seen - it.hope + margin(it) < 0.0)
    }

    /// Whether every measure that is wished for has a reading.
    pub(super) fn is_read(&self, wishes: &[Wish]) -> bool {
        self.trial
            .as_ref()
            .is_some_and(|trial| wishes.iter().all(|wish| wish.estimate(trial).is_some()))
    }
}
