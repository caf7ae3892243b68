//! Property tests over whole games. Needs the feature `proptest`.
//!
//! Each rule crate's `strategy::rules()` gives its options, and [`games`] plays from there.
//! Runs are seeded, so they repeat. Set `PROPTEST_CASES=100000` for a long run, and
//! `PROPTEST_RNG_SEED` to a number for other games.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::{env, fs};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestError, TestRunner};

use crate::conformance::wander::wander_on;
use crate::{Game, Record, Seed, SetupError, Stream};

/// Games of up to `max_steps` random steps, under any of `rules`. A failure shrinks to a shorter
/// game and to simpler options.
pub fn games<G: Game>(
    rules: impl Strategy<Value = G>,
    max_steps: usize,
) -> impl Strategy<Value = Record<G>> {
    guided_games(rules, max_steps, |_, _| None)
}

/// Like [`games`], for a game that random steps seldom finish. In half of the games, seats mostly
/// play what `guide` suggests, if it suggests anything.
pub fn guided_games<G: Game>(
    rules: impl Strategy<Value = G>,
    max_steps: usize,
    guide: fn(&G, &G::State) -> Option<G::Action>,
) -> impl Strategy<Value = Record<G>> {
    games_from(rules.prop_map(Record::new), max_steps, guide)
}

/// Like [`guided_games`], but each game goes on from one of `starts`, such as a position.
#[doc(hidden)]
pub fn games_from<G: Game>(
    starts: impl Strategy<Value = Record<G>>,
    max_steps: usize,
    guide: fn(&G, &G::State) -> Option<G::Action>,
) -> impl Strategy<Value = Record<G>> {
    (0..=max_steps, starts, any::<(u64, bool)>().no_shrink()).prop_map(
        move |(steps, start, (seed, is_guided))| {
            wander_on(start, Seed::new(seed), steps, |rules, state, stream| {
                if is_guided && stream.below(8) > 0 { guide(rules, state) } else { None }
            })
        },
    )
}

/// The state after a few random steps from `state`, which lead a strategy into every phase.
#[doc(hidden)]
pub fn after_steps<G: Game>(rules: &G, mut state: G::State, steps: usize, seed: u64) -> G::State {
    let mut stream = Seed::new(seed).dice();
    for _ in 0..steps {
        let Some(action) = stream.pick_kind_first(&rules.legal(&state)) else { break };
        rules.play_unchecked(&mut state, action);
    }
    state
}

/// Records with no steps, that start from a setup of any of these rules.
#[doc(hidden)]
pub fn starts<G: Game, S: std::fmt::Debug>(
    setups: impl Strategy<Value = (G, S)>,
    set_up: fn(&G, &S, &mut Stream) -> Result<G::State, SetupError>,
) -> impl Strategy<Value = Record<G>> {
    (setups, any::<u64>().no_shrink()).prop_map(move |((rules, setup), seed)| {
        let state = set_up(&rules, &setup, &mut Seed::new(seed).dice());
        state.and_then(|state| Record::from_state(rules, state)).expect("the setup is valid")
    })
}

/// A seeded configuration for `cases` cases, unless the environment asks for another count or seed.
pub fn config(cases: u32) -> Config {
    let asked = Config::default();
    Config {
        cases: if env::var_os("PROPTEST_CASES").is_some() { asked.cases } else { cases },
        rng_seed: if asked.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1)
        } else {
            asked.rng_seed
        },
        failure_persistence: None,
        ..asked
    }
}

/// Runs `property` on `cases` of `games`, and answers the reason and the record of a failure,
/// if there is one. The record is the shortest start of its game that fails.
///
/// # Panics
///
/// If the property rejects too many games.
pub fn find_failure<G: Game>(
    games: impl Strategy<Value = Record<G>>,
    cases: u32,
    property: impl Fn(&Record<G>) -> TestCaseResult,
) -> Option<(String, Record<G>)> {
    let config = Config { max_shrink_iters: 2000, ..config(cases) };
    match TestRunner::new(config).run(&games, |record| property(&record)) {
        Ok(()) => None,
        Err(TestError::Fail(reason, record)) => {
            first_failure(&record, property).or(Some((reason.to_string(), record)))
        }
        Err(TestError::Abort(reason)) => panic!("the property test gave up: {reason}"),
    }
}

/// Shrinking bisects the length, which misses a short start that fails when a longer one passes.
fn first_failure<G: Game>(
    record: &Record<G>,
    property: impl Fn(&Record<G>) -> TestCaseResult,
) -> Option<(String, Record<G>)> {
    let mut start = record.clone();
    start.truncate(0);
    for step in record.steps() {
        match panic::catch_unwind(AssertUnwindSafe(|| property(&start))) {
            Ok(Err(TestCaseError::Fail(reason))) => return Some((reason.to_string(), start)),
            Err(_) => return Some(("the property panicked, as printed above".to_owned(), start)),
            Ok(_) => start.push(step.actor, step.action).ok()?,
        }
    }
    None
}

/// Asserts that `property` holds for `cases` of `games`.
///
/// # Panics
///
/// On a failure, whose record it saves as `proptest-regressions/TEST.game` for `piecepack replay`.
#[track_caller]
pub fn assert_games<G: Game>(
    games: impl Strategy<Value = Record<G>>,
    cases: u32,
    property: impl Fn(&Record<G>) -> TestCaseResult,
) {
    let Some((reason, record)) = find_failure(games, cases, property) else { return };
    let test = std::thread::current()
        .name()
        .unwrap_or(G::NAME)
        .replace(|c: char| !c.is_alphanumeric(), "_");
    let folder = Path::new("proptest-regressions");
    let path = folder.join(format!("{test}.game"));
    let saved = fs::create_dir_all(folder).and_then(|()| fs::write(&path, record.to_string()));
    match saved.and_then(|()| path.canonicalize()) {
        Ok(path) => panic!("{reason}\nThe game is saved as {}:\n{record}", path.display()),
        Err(error) => panic!("{reason}\nThe game could not be saved ({error}):\n{record}"),
    }
}
