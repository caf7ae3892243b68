//! Property tests over whole games. Needs the feature `proptest`.
//!
//! Each rule crate's `strategy::rules()` gives its options, and [`games`] plays from there.
//! Runs are seeded, so they repeat. Set `PROPTEST_CASES=100000` for a long run, and
//! `PROPTEST_RNG_SEED` to a number for other games.

use std::path::Path;
use std::{env, fs};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestError, TestRunner};

use crate::conformance::wander;
use crate::{Game, Record, Seed};

/// Games of up to `max_steps` random steps, under any of `rules`. A failure shrinks to the shortest
/// start of its game that still fails, and then to simpler options.
pub fn games<G: Game>(
    rules: impl Strategy<Value = G>,
    max_steps: usize,
) -> impl Strategy<Value = Record<G>> {
    // Other options make another game, whose length can be cut once more.
    (0..=max_steps, rules, 0..=max_steps, any::<u64>().no_shrink()).prop_map(
        move |(steps, rules, cut, seed)| wander(&rules, Seed::new(seed), steps.min(2 * cut)),
    )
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

/// Runs `property` on `cases` of `games`, and answers the reason and the shrunken record of a
/// failure, if there is one.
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
        Err(TestError::Fail(reason, record)) => Some((reason.to_string(), record)),
        Err(TestError::Abort(reason)) => panic!("the property test gave up: {reason}"),
    }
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
