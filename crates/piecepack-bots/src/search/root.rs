//! Sharing the playouts among the root's candidates, by successive halving.

use std::time::Instant;

use piecepack_core::{Game, Seat, Stream};

use super::budget::{Budget, HAS_CLOCK, Hurry};
use super::playout::{Counsel, Playouts, World};
use crate::advice::Comparison;
use crate::{Advice, Appraisal, Decision, Guide};

/// How many standard errors a candidate must gain on the rule of thumb's choice to displace it.
const CAUTION: f64 = 0.7;
/// The same, where the guide expects no choice to be much better than another.
const MINOR_CAUTION: f64 = 2.5;
/// A search that may stop early first tries this many worlds. A guide's first playouts may be short
/// ones, which all agree.
const FEWEST_WORLDS: u32 = 24;
/// After that, a candidate is beaten once it lacks this many standard errors of gaining a trifle...
const BEATEN: f64 = 2.0;
const TRIFLE: f64 = 0.003;
/// ...and has won once it has gained this many.
const SURE: f64 = 2.5;
/// The square of a gain that a guide's playouts may have missed so far.
const DOUBT: f64 = 0.002;
/// A word of a decision's stream that no search reaches. The worlds from there on are fresh ones.
const FRESH_WORLDS: u64 = 1 << 60;

pub(super) struct Root<'a, G: Game, H> {
    playouts: Playouts<'a, G, H>,
    seat: Seat,
    stream: Stream,
    /// The first is the baseline: it plays in every world, and the others are measured against it.
    candidates: Vec<Candidate<G::Action>>,
    caution: f64,
    /// No new world is tried once the playouts have taken so many steps.
    most_steps: f64,
    /// If it may stop early: the square of a gain that might have been missed so far.
    doubt: Option<f64>,
}

struct Candidate<A> {
    action: A,
    visits: u32,
    wins: f64,
    /// The sum of its gains on the baseline, world by world, and of their squares.
    gains: f64,
    squares: f64,
}

impl<A> Candidate<A> {
    /// The mean gain on the baseline, less `caution` standard errors.
    fn merit(&self, caution: f64) -> f64 {
        let visits = f64::from(self.visits.max(1));
        let mean = self.gains / visits;
        let variance = (self.squares / visits - mean * mean).max(0.0);
        mean - caution * (variance / (visits - 1.0).max(1.0)).sqrt()
    }

    /// The least and the most that its gain is likely to be.
    fn bounds(&self, doubt: f64) -> [f64; 2] {
        let visits = f64::from(self.visits.max(1));
        let mean = self.gains / visits;
        let error = ((self.squares - visits * mean * mean).max(0.0) + doubt).sqrt() / visits;
        [mean - SURE * error, mean + BEATEN * error]
    }
}

impl<'a, G: Game, H: Guide<G>> Root<'a, G, H> {
    /// There must be an action.
    pub(super) fn new(
        counsel: Counsel<'a, H>,
        decision: &'a Decision<'_, G>,
        actions: Vec<G::Action>,
        has_favourite: bool,
    ) -> Self {
        let candidate =
            |action| Candidate { action, visits: 0, wins: 0.0, gains: 0.0, squares: 0.0 };
        Self {
            playouts: Playouts::new(
                counsel,
                decision.rules(),
                decision.view(),
                Some(decision.seat()),
            ),
            seat: decision.seat(),
            stream: decision.thought(),
            candidates: actions.into_iter().map(candidate).collect(),
            caution: match (has_favourite, counsel.0.is_minor(decision.rules(), decision.view())) {
                (false, _) => 0.0,
                (true, false) => CAUTION,
                (true, true) => MINOR_CAUTION,
            },
            most_steps: f64::INFINITY,
            doubt: None,
        }
    }

    pub(super) fn within(self, most_steps: f64) -> Self {
        Self { most_steps, ..self }
    }

    /// Lets it drop the candidates that are beaten, and stop once one is left. Its ranking of the
    /// others is then rough.
    pub(super) fn settling(self) -> Self {
        // Random playouts end in a whole win or none, so a few that agree prove little.
        Self { doubt: Some(if self.caution > 0.0 { DOUBT } else { 1.0 }), ..self }
    }

    pub(super) fn run(mut self, budget: Budget, hurry: Option<&Hurry>) -> Advice<G::Action> {
        self.spend(budget, hurry);
        self.advice()
    }

    /// Measures the last of one or two candidates against the first, in worlds that
    /// [`run`](Self::run) never sees.
    pub(super) fn compare(
        mut self,
        budget: Budget,
        hurry: Option<&Hurry>,
    ) -> Comparison<G::Action> {
        self.stream.seek(FRESH_WORLDS);
        self.spend(budget, hurry);
        let (played, other) = (&self.candidates[0], &self.candidates[self.candidates.len() - 1]);
        let worlds = f64::from(played.visits);
        let gain = other.gains / worlds;
        // One world is added in which the choice decides the game, so that a few that happen to
        // agree prove nothing.
        let spread = (other.squares - worlds * gain * gain).max(0.0) + 1.0;
        let error = if other.action == played.action { 0.0 } else { spread.sqrt() / worlds };
        Comparison { win: played.wins / worlds, other: other.action, gain, error }
    }

    fn spend(&mut self, budget: Budget, hurry: Option<&Hurry>) {
        let mut rivals = self.candidates.len() - 1;
        let mut alive = rivals;
        let rounds = 1 + rivals.next_power_of_two().ilog2();
        let (start, mut spent) = (HAS_CLOCK.then(Instant::now), 0);
        for round in 1..=rounds {
            let share = f64::from(round) / f64::from(rounds);
            let has_more = |spent: usize| match (budget, start) {
                (Budget::Time(time), Some(start)) => {
                    start.elapsed().as_secs_f64() < share * time.as_secs_f64()
                }
                (Budget::Iterations(iterations), _) => {
                    (spent as f64) < share * f64::from(iterations)
                }
                _ => (spent as f64) < share * f64::from(H::ITERATIONS),
            };
            while spent == 0
                || (has_more(spent)
                    && (self.playouts.steps as f64) < share * self.most_steps
                    && !hurry.is_some_and(Hurry::is_raised))
            {
                self.try_a_world(alive);
                spent += 1 + rivals;
                let worlds = self.candidates[0].visits;
                if let Some(doubt) =
                    self.doubt.filter(|_| worlds >= FEWEST_WORLDS && worlds.is_multiple_of(4))
                {
                    alive = self.drop_the_beaten(alive, doubt);
                    if alive == 0 || (alive == 1 && self.candidates[1].bounds(doubt)[0] > 0.0) {
                        return;
                    }
                }
            }
            self.rank(alive);
            rivals = rivals.div_ceil(2);
            alive = alive.min(rivals);
        }
    }

    /// The sort is stable, so the shortlist's order breaks ties.
    fn rank(&mut self, rivals: usize) {
        self.candidates[1..=rivals].sort_by(|a, b| b.merit(0.0).total_cmp(&a.merit(0.0)));
    }

    /// Moves back each rival that can hardly gain on the baseline or on the best rival, and answers how
    /// many are left.
    fn drop_the_beaten(&mut self, alive: usize, doubt: f64) -> usize {
        self.rank(alive);
        let rivals = &mut self.candidates[1..=alive];
        let sure = rivals.first().map_or(0.0, |best| best.bounds(doubt)[0].max(0.0));
        let best = rivals.first().map(|best| best.action).filter(|_| sure > 0.0);
        let is_beaten =
            |it: &Candidate<_>| Some(it.action) != best && it.bounds(doubt)[1] < sure + TRIFLE;
        rivals.sort_by_key(is_beaten);
        rivals.partition_point(|it| !is_beaten(it))
    }

    fn try_a_world(&mut self, rivals: usize) {
        let world = World::draw(&self.playouts, self.candidates[0].visits, &mut self.stream);
        let mut baseline = None;
        for candidate in &mut self.candidates[..=rivals] {
            let win = f64::from(self.playouts.play(&world, candidate.action)[self.seat.index()]);
            let gain = win - *baseline.get_or_insert(win);
            candidate.visits += 1;
            candidate.wins += win;
            candidate.gains += gain;
            candidate.squares += gain * gain;
        }
    }

    /// Candidates saw different numbers of worlds, so each one's chance is the baseline's plus its
    /// merit. One that was dropped cannot rank above the choice.
    fn advice(self) -> Advice<G::Action> {
        let base = self.candidates[0].wins / f64::from(self.candidates[0].visits);
        let best = self.candidates.get(1).map_or(0.0, |rival| rival.merit(self.caution).max(0.0));
        let mut ranked: Vec<_> =
            self.candidates.iter().map(|one| (one.merit(self.caution).min(best), one)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let appraise = |(merit, one): (f64, &Candidate<_>)| Appraisal {
            action: one.action,
            win: (base + merit).clamp(0.0, 1.0),
            visits: one.visits,
        };
        Advice::new(ranked.into_iter().map(appraise).collect())
    }
}
