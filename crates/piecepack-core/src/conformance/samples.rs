//! Samples must be hard to tell from the truth.
//!
//! Each trial stops a random game, and stands it among twins that one seat cannot tell from it. If
//! `sample` is right, the true game is each of them with a known chance: that with which random play
//! would have made its choices. That allows for what random play gives away by its number of actions.
//! Bets are placed on which is true, at fair odds. No fair bet is likely to grow a stake very much.

use std::collections::BTreeMap;

use serde_json::Value;

use super::wander::{kinds, wander};
use super::{Fault, difference};
use crate::{Actor, Game, Record, Seed, Session, Viewer};

const TWINS: u64 = 4;
const TRIALS_A_GAME: u64 = 40;
const FEWEST_TRIALS: u64 = 400;
/// A trial costs as much as its steps, so none goes further than this.
const MOST_STEPS: usize = 200;
/// The chance that a right `sample` is blamed is below this.
const FALSE_ALARMS: f64 = 1e-6;
/// The shares of its stake that each bettor risks, for or against.
const RISKS: [f64; 6] = [-0.9, -0.4, -0.15, 0.15, 0.4, 0.9];

/// The bets that a field has some value in the true game, or that it is like the twins' there.
#[derive(Default)]
struct Bets {
    /// The logarithm of each bettor's stake.
    stakes: [f64; RISKS.len()],
    found: f64,
    expected: f64,
    /// A trial that shows it.
    trial: u64,
}

impl Bets {
    /// `scores` run from 0 to 1, and the true game's comes first.
    fn place(&mut self, trial: u64, scores: impl Iterator<Item = f64> + Clone, chances: &[f64]) {
        let expected: f64 = scores.clone().zip(chances).map(|(score, chance)| score * chance).sum();
        let found = scores.take(1).sum::<f64>();
        for (stake, risk) in self.stakes.iter_mut().zip(RISKS) {
            *stake += (risk * (found - expected)).ln_1p();
        }
        (self.found, self.expected, self.trial) =
            (self.found + found, self.expected + expected, trial);
    }

    fn best(&self) -> f64 {
        self.stakes.into_iter().fold(0.0, f64::max)
    }
}

/// Checks more games for a larger `games`. `longest` is the length of a long game.
pub(super) fn check_samples<G: Game>(rules: &G, games: u64, longest: usize) -> Result<(), Fault> {
    let stopped = |trial: u64| {
        let mut stream = Seed::new(trial).thought(crate::Seat::FIRST, 0);
        // Early steps come up more often, since secrets are soon shown in many games.
        let late = stream.below(longest.min(MOST_STEPS) as u32);
        let steps = 1 + if stream.happens(0.5) { late } else { stream.below(late) } as usize;
        let seat = rules.seats().draw(|count| stream.below(count));
        (wander(rules, Seed::new(trial), steps), seat.unwrap_or(crate::Seat::FIRST))
    };
    let mut bets = BTreeMap::<(String, Option<String>), Bets>::new();
    for trial in 0..games.saturating_mul(TRIALS_A_GAME).max(FEWEST_TRIALS) {
        let (record, seat) = stopped(trial);
        let session = Session::resume(record, Seed::new(0));
        let twins = (0..TWINS).map(|twin| session.sample(seat, Seed::new(trial * TWINS + twin)));
        let Some(twins) = twins.collect::<Option<Vec<_>>>() else { continue };
        let all: Vec<_> = [&session].into_iter().chain(&twins).map(Session::record).collect();
        if all.iter().all(|game| game.state() == all[0].state()) {
            continue;
        }
        let weights: Vec<_> = all.iter().map(|game| log_chance_of_choices(game)).collect();
        let chances: Vec<_> = weights
            .iter()
            .map(|own| weights.iter().map(|it| (it - own).exp()).sum::<f64>().recip())
            .collect();
        let views: Vec<_> = all
            .iter()
            .map(|it| difference::json(&rules.view(it.state(), Viewer::Referee)))
            .collect();
        difference::fields(&views.iter().collect::<Vec<_>>(), "", &mut |field, values| {
            let are =
                |value: &Value| values.iter().map(|&it| f64::from(it == value)).collect::<Vec<_>>();
            let likeness =
                values.iter().map(|it| (are(it).iter().sum::<f64>() - 1.0) / TWINS as f64);
            bets.entry((field.to_owned(), None)).or_default().place(trial, likeness, &chances);
            for (_, value) in
                values.iter().enumerate().filter(|(at, it)| !values[..*at].contains(it))
            {
                let bet = bets.entry((field.to_owned(), Some(value.to_string()))).or_default();
                bet.place(trial, are(value).into_iter(), &chances);
            }
        });
    }
    let too_much = ((bets.len() * RISKS.len()) as f64 / FALSE_ALARMS).ln();
    let best = bets.iter().max_by(|a, b| a.1.best().total_cmp(&b.1.best()));
    let Some(((field, value), bet)) = best.filter(|(_, bet)| bet.best() > too_much) else {
        return Ok(());
    };
    let how = value.as_ref().map_or("like that of the samples".to_owned(), Clone::clone);
    let problem = format!(
        "`sample` deals with the wrong chances: in the true games `{field}` was {how} {:.0} times, where the samples lead one to expect {:.0}",
        bet.found, bet.expected
    );
    Err(Fault::new(&stopped(bet.trial).0, usize::MAX, problem))
}

/// The logarithm of the chance that [`wander`] makes the choices of this game.
fn log_chance_of_choices<G: Game>(record: &Record<G>) -> f64 {
    let choices = record.replay().filter(|(_, step)| step.actor != Actor::Chance);
    let ways = choices.map(|(state, step)| {
        let legal = record.rules().legal(&state);
        let kinds = kinds::<G>(&legal);
        kinds.len() * kinds.iter().find(|kind| kind.contains(&step.action)).map_or(1, |it| it.len())
    });
    -ways.map(|ways| (ways as f64).ln()).sum::<f64>()
}
