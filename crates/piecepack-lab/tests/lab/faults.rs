//! Runs in which a bot fails, a stop comes, or the rules contradict themselves.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use piecepack_bots::{Bot, BotError, BotSpec, Decision};
use piecepack_core::Seed;
use piecepack_lab::{Entrant, Part, Plan, Report, Shard, Study, Variation, playtest};

use super::lottery::{Action, Flaw, Lottery};

const SEED: Seed = Seed::new(4);
const RULES: Lottery = Lottery::new(3, 0);

/// Fails at about one choice in twenty, and at the same ones in every run.
struct Flaky;

impl Bot<Lottery> for Flaky {
    fn choose(&mut self, decision: &Decision<'_, Lottery>) -> Result<Action, BotError> {
        let fails = decision.pick(20) == 0;
        if fails { Err(BotError::Failed("oops".to_owned())) } else { Ok(Action::Heads) }
    }
}

fn flaky_study() -> Study<Lottery> {
    let mut entrants = vec![Entrant::from(BotSpec::RANDOM); 3];
    entrants[0] = Entrant::new("flaky", || Box::new(Flaky));
    Study::new(vec![Variation::new("", RULES, entrants).unwrap()]).unwrap()
}

/// The games that fail when played alone, each with its error.
fn failures(games: u64) -> Vec<(u64, String)> {
    let error = |game| Some((game, flaky_study().record(SEED, 1, game).err()?.to_string()));
    (1..=games).filter_map(error).collect()
}

#[test]
fn the_games_before_a_fault_are_reported_on_any_threads() {
    let (game, error) = failures(200).remove(0);
    assert!(game > 2, "the seed must leave some games before the fault");
    let mut rows = Vec::new();
    let before = flaky_study().run_with_csv(&Plan::new(game - 1, SEED), &mut rows).unwrap();
    for threads in [1, 5] {
        let (plan, mut csv) = (Plan::new(200, SEED).threads(NonZeroUsize::new(threads)), vec![]);
        let ending = flaky_study().run_while_able(&plan, Some(&mut csv), None).unwrap();
        assert_eq!(ending.fault.unwrap().to_string(), error);
        assert_eq!((ending.report.trials(), &csv), (before.trials(), &rows));
    }
}

#[test]
fn a_forfeit_is_lost_by_its_bot_and_shared_by_the_others() {
    let (failed, plan, mut csv) = (failures(200), Plan::new(200, SEED).forfeit(true), vec![]);
    let report = flaky_study().run_with_csv(&plan, &mut csv).unwrap();
    let mut wins = 0.0;
    let rows = csv::Reader::from_reader(&*csv).into_records().map(Result::unwrap);
    for (row, game) in rows.zip(1..) {
        let seat_of_flaky = (1 + (game - 1) % 3).to_string();
        if failed.iter().any(|failure| failure.0 == game) {
            assert_eq!((&row[row.len() - 1], &row[7], &row[10]), (&*seat_of_flaky, "", ""));
        } else {
            wins += f64::from(row[6] == seat_of_flaky);
        }
    }
    let trial = report.first();
    assert_eq!((trial.games(), trial.forfeits(), trial.draws()), (200, failed.len() as u64, 0));
    assert_eq!((trial.wins()[0], trial.wins().iter().sum()), (wins, 200.0));
    assert!(report.findings()[0].text.contains(&failed[0].1));

    let part = |number, forfeit| {
        let plan = plan.shard(Shard::new(number, 200).unwrap()).forfeit(forfeit);
        let json = serde_json::to_string(&flaky_study().run(&plan).unwrap()).unwrap();
        Part::read("part", json.as_bytes())
    };
    assert_eq!(Report::merge((1..=200).rev().map(|number| part(number, true))).unwrap(), report);
    let mixed = Report::merge([part(1, true), part(2, false)]).unwrap_err().to_string();
    assert!(mixed.ends_with("whether a bot that fails forfeits"), "{mixed}");
}

#[test]
fn a_stop_ends_the_game_in_hand_and_blames_no_bot() {
    static CHOICES: AtomicU64 = AtomicU64::new(0);
    /// Fails from its hundredth choice on, as a program does once a stop has ended it.
    struct Counting;
    impl Bot<Lottery> for Counting {
        fn choose(&mut self, _: &Decision<'_, Lottery>) -> Result<Action, BotError> {
            let is_ended = CHOICES.fetch_add(1, Relaxed) >= 99;
            if is_ended { Err(BotError::Failed("ended".to_owned())) } else { Ok(Action::Heads) }
        }
    }
    let entrants = vec![Entrant::new("counting", || Box::new(Counting)); 3];
    let grid = Study::new(vec![Variation::new("", RULES, entrants).unwrap(); 256]).unwrap();
    let stop = || CHOICES.load(Relaxed) >= 100;
    let plan = Plan::new(9, SEED).threads(NonZeroUsize::new(1)).stop_when(&stop);
    let report = grid.run(&plan).unwrap();
    assert_eq!(CHOICES.load(Relaxed), 100);
    assert!(report.trials().iter().all(|trial| trial.games() == 0));
}

#[test]
fn rules_that_contradict_themselves_are_an_error_and_no_draw() {
    let cases = [
        (Flaw::DrawsIllegally, "game 1, step 1: the rules are broken: `draw` gave `heads`, which"),
        (Flaw::DrawsNothing, "game 1, step 1: the rules are broken: `draw` gave nothing"),
        (Flaw::HasNoOutcome, "the rules are broken: nobody is to act, but there is no outcome"),
    ];
    for (flaw, cause) in cases {
        for bot in [BotSpec::RANDOM, BotSpec::default()] {
            let (rules, entrants) = (Lottery { flaw: Some(flaw), ..RULES }, vec![bot.into(); 3]);
            let error = playtest(&rules, &entrants, &Plan::new(9, SEED).forfeit(true)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}

/// Needs one of `handles`, which it keeps for its game.
struct Needy(Arc<AtomicU64>, bool);

impl Bot<Lottery> for Needy {
    fn choose(&mut self, _: &Decision<'_, Lottery>) -> Result<Action, BotError> {
        self.1 =
            self.1 || self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok();
        std::thread::yield_now();
        self.1.then_some(Action::Heads).ok_or(BotError::CannotRun("no handle".to_owned()))
    }
}

impl Drop for Needy {
    fn drop(&mut self) {
        self.0.fetch_add(self.1.into(), Relaxed);
    }
}

#[test]
fn a_bot_that_cannot_be_run_plays_alone_and_never_forfeits() {
    let run = |handles, threads| {
        let handles = Arc::new(AtomicU64::new(handles));
        let entrant = Entrant::new("needy", move || Box::new(Needy(handles.clone(), false)));
        let plan = Plan::new(300, SEED).forfeit(true).threads(NonZeroUsize::new(threads));
        playtest(&RULES, &vec![entrant; 3], &plan)
    };
    assert_eq!(run(1, 16).unwrap(), run(1, 1).unwrap());
    assert!(run(0, 16).unwrap_err().to_string().ends_with("no handle"));
}
