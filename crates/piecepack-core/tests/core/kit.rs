//! The conformance kit passes a sound game and catches each kind of broken one.

use piecepack_core::conformance::{check_game, check_record, check_trace};
use piecepack_core::{Game, Record, perft};

use crate::toy::{Toy, toy};

#[test]
fn a_sound_game_passes() {
    check_game(&toy("players = 3\nprizes = [{ name = 'Cup', worth = 3 }]"), 20, 1000).unwrap();
}

#[test]
fn each_planted_fault_is_named_with_a_record_that_reads() {
    let cases = [
        ("leak", "`tell` has not told it: in a game that is told alike, `[1].secrets["),
        ("chatty", "`tell` has told seat 1 something of step 1|`tell` has told seat 2"),
        ("alike", "`sample` deals with the wrong chances: in the true games `[1].secrets["),
        ("twice", "`step` is listed twice"),
        ("lenient", "`pass` is accepted but not listed"),
        ("skewed", "position 0 draws"),
        ("late", "`step` is listed twice"),
        ("loaded", "position 0 draws Some(Pass)"),
        ("forgetful", "`sample` does not keep to the view of Referee: `[1].secrets[0]` is"),
        ("stubborn", "`recast` does not lead"),
        ("endless", "has not ended"),
    ];
    for (fault, problems) in cases {
        let found = check_game(&toy(&format!("fault = '{fault}'")), 20, 2000).unwrap_err();
        assert!(
            problems.split('|').any(|problem| found.problem.contains(problem)),
            "{fault}: {found}"
        );
        found.record.parse::<Record<Toy>>().unwrap();
    }
}

#[test]
fn a_sample_that_forgets_that_an_ace_is_twice_as_likely_is_caught() {
    let problem = check_game(&toy("fault = 'even'"), 100, 2000).unwrap_err().problem;
    assert!(problem.contains("wrong chances") && problem.contains("` was 1 "), "{problem}");
}

#[test]
fn a_missing_recast_is_found_even_if_the_secret_is_soon_shown() {
    let steps = "* die 1\n* die 2\n1 peek\n1 pass\n2 peek\n2 pass\n1 pass\n2 pass";
    let text = format!("format = 1\ngame = 'toy'\n[rules]\nfault = 'stubborn'\n---\n{steps}");
    let problem = check_record(&text.parse::<Record<Toy>>().unwrap()).unwrap_err().problem;
    assert!(
        problem.starts_with("after 1 steps") || problem.starts_with("after 2 steps"),
        "{problem}"
    );
}

#[test]
fn a_trace_that_differs_or_runs_on_is_a_fault() {
    let record = Record::new(toy(""));
    let problem = check_trace(&record, "* 6 00000000").unwrap_err().problem;
    let line = problem.split('`').nth(3).unwrap();
    check_trace(&record, line).unwrap();
    assert!(
        check_trace(&record, &format!("{line}\n{line}")).unwrap_err().problem.contains("goes on")
    );
}

#[test]
fn perft_counts_each_outcome_once_and_ended_games_as_none() {
    let rules = toy("points.top = 1");
    let count = |depth| perft(&rules, &rules.start(), depth, |_| true).unwrap();
    // After the deal a step ends the game, a gamble has 6 outcomes, and a peek or a pass 4 answers.
    assert_eq!([0, 1, 2, 3, 4].map(count), [1, 6, 36, 36 * 4, 36 * (6 + 4 + 4)]);
    assert_eq!(perft(&rules, &rules.start(), 1000, |_| false), None);
}
