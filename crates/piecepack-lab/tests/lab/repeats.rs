//! Games with no chance in them, among bots that may never vary.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use piecepack_bots::{Bot, BotError, BotSpec, Decision, Guided};
use piecepack_core::notation::NotationError;
use piecepack_core::options::{OptionError, OptionSpec};
use piecepack_core::{Actor, OpenGame, Outcome, Seat, Seed};
use piecepack_lab::exploits::{Hunt, Score, Survey};
use piecepack_lab::{Entrant, Gauged, Part, Plan, Report, Shard, Study, Variation, playtest};
use serde::{Deserialize, Serialize};

const SEED: Seed = Seed::new(2);

/// Each of two seats calls `low` or `high` once, and the higher call wins. A tie goes to seat 1.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Calls {}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct Call(bool);

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 { "high" } else { "low" })
    }
}

impl FromStr for Call {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Ok(Self(text == "high"))
    }
}

impl OpenGame for Calls {
    const NAME: &'static str = "calls";
    const OPTIONS: &'static [OptionSpec] = &[];

    type Options = Self;
    type State = [Option<Call>; 2];
    type Action = Call;
    type Illegal = fmt::Error;

    fn new(options: Self) -> Result<Self, OptionError> {
        Ok(options)
    }

    fn options(&self) -> &Self {
        self
    }

    fn players(&self) -> usize {
        2
    }

    fn start(&self) -> Self::State {
        [None; 2]
    }

    fn to_act(&self, state: &Self::State) -> Option<Actor> {
        state.iter().position(Option::is_none).map(|seat| Seat::ALL[seat].into())
    }

    fn actions(&self, state: &Self::State, mut each: impl FnMut(Call, u32)) {
        if state[1].is_none() {
            [false, true].into_iter().for_each(|call| each(Call(call), 1));
        }
    }

    fn check(&self, state: &Self::State, _: Call) -> Result<(), fmt::Error> {
        state[1].map_or(Ok(()), |_| Err(fmt::Error))
    }

    fn play_unchecked(&self, state: &mut Self::State, call: Call) {
        state[usize::from(state[0].is_some())] = Some(call);
    }

    fn outcome(&self, state: &Self::State) -> Option<Outcome> {
        Some(Outcome::highest([1 + 2 * i32::from(state[0]?.0), 2 * i32::from(state[1]?.0)]))
    }
}

impl Guided for Calls {
    type Guide = ();
}

impl Gauged for Calls {
    type Gauge = ();
}

/// Calls `high` so many times in ten.
struct Caller(u32);

impl Bot<Calls> for Caller {
    fn choose(&mut self, decision: &Decision<'_, Calls>) -> Result<Call, BotError> {
        Ok(Call(decision.pick(10) < self.0))
    }
}

fn run(highs: [u32; 2], plan: &Plan<'_>) -> Report {
    let entrants = highs.map(|high| Entrant::new(high.to_string(), move || Box::new(Caller(high))));
    playtest(&Calls {}, &entrants, plan).unwrap()
}

#[test]
fn games_that_only_repeat_count_once() {
    for (highs, distinct) in
        [([10, 0], "only 2 distinct games"), ([10, 10], "only 1 distinct game.")]
    {
        let (report, two) = (run(highs, &Plan::new(60, SEED)), run(highs, &Plan::new(2, SEED)));
        let findings = report.findings();
        assert!(findings[0].text.contains(distinct), "{findings:?}");
        assert!(findings.iter().all(|finding| !finding.is_claim), "{findings:?}");
        let [many, few] = [report, two].map(|it| it.first().measures()["bot_1_wins"].interval);
        assert!((many.unwrap()[0] - few.unwrap()[0]).abs() < 1e-9 && many.unwrap()[0] < 0.4);
    }
}

#[test]
fn forfeits_that_only_repeat_count_once() {
    struct Quitter;
    impl Bot<Calls> for Quitter {
        fn choose(
            &mut self,
            _: &Decision<'_, Calls>,
        ) -> Result<<Calls as piecepack_core::Game>::Action, BotError> {
            Err(BotError::Failed("no".to_owned()))
        }
    }
    let entrants = [
        Entrant::new("high", || Box::new(Caller(10))),
        Entrant::new("quits", || Box::new(Quitter)),
    ];
    let plan = Plan::new(60, SEED).forfeit(true);
    let findings = playtest(&Calls {}, &entrants, &plan).unwrap().findings();
    assert!(findings.iter().any(|it| it.text.contains("only 2 distinct games")), "{findings:?}");
    assert!(findings.iter().all(|finding| !finding.is_claim), "{findings:?}");
}

#[test]
fn games_that_are_alike_by_luck_all_count() {
    let findings = run([9, 0], &Plan::new(60, SEED)).findings();
    assert!(findings.iter().all(|finding| !finding.text.contains("distinct")), "{findings:?}");
    assert!(findings.iter().any(|finding| finding.text.contains("`9` is the stronger")));
}

#[test]
fn repeats_are_seen_alike_on_any_threads_and_in_any_parts() {
    for highs in [[10, 0], [9, 0]] {
        let plan = Plan::new(40, SEED);
        let part = |number| {
            let report = run(highs, &plan.shard(Shard::new(number, 40).unwrap()));
            Part::read("part", serde_json::to_string(&report).unwrap().as_bytes())
        };
        let merged = Report::merge((1..=40).rev().map(part)).unwrap();
        assert_eq!(merged, run(highs, &plan.threads(NonZeroUsize::new(5))));
    }
}

#[test]
fn a_verdict_is_never_shown_with_an_interval_that_denies_it() {
    // Wilson's interval for 4 of 4 starts at 51%, but a fair coin does that one time in eight.
    let entrants = [Entrant::new("high", || Box::new(Caller(10))), BotSpec::RANDOM.into()];
    let swept = (0..200).map(|seed| playtest(&Calls {}, &entrants, &Plan::new(4, Seed::new(seed))));
    let swept = swept.map(Result::unwrap).find(|report| report.first().wins()[0] == 4.0).unwrap();
    let said = "`high` wins 100.0% against an even 50.0%, but 4 games cannot rule out luck.";
    assert!(swept.findings().iter().any(|finding| finding.text.ends_with(said)));
}

#[test]
fn a_hunt_claims_no_habit_from_a_few_games_played_many_times() {
    let bot: BotSpec = "always:low+random".parse().unwrap();
    let mut hunt = Hunt::new(Survey::take(&Calls {}, &bot, Some(900), SEED, &|| false).unwrap());
    while let Some(round) = hunt.round() {
        let trial = |table: &Vec<BotSpec>| {
            Variation::new("", Calls {}, table.iter().cloned().map(Entrant::from).collect())
                .unwrap()
        };
        let study = Study::new(round.tables.iter().map(trial).collect()).unwrap();
        hunt.tell(&Score::all_of(&study.run(&super::exploits::plan(&round)).unwrap()));
    }
    let verdict = hunt.verdict();
    assert!(
        verdict.exploits.is_empty() && verdict.summary.contains("Neither chance"),
        "{verdict:?}"
    );
    assert!(verdict.unconfirmed[0].text.contains("distinct game"), "{verdict:?}");
}
