//! A panel claims what all its kinds of player show, and nothing else.

use piecepack_bots::{BotSpec, Guided, Hurry};
use piecepack_core::Seed;
use piecepack_lab::{Gauged, Plan, Report, Study, Topic, Variation, playtest};

use super::hiding::Hiding;
use super::lottery::Lottery;
use crate::panel::Panel;

fn by_panel<G: Guided + Gauged>(rules: G) -> Report {
    let kinds = Panel::WHOLE.kinds(&rules, Seed::new(1), &Hurry::default());
    let study = Study::new(vec![Variation::of_panel(String::new(), rules, kinds)]).unwrap();
    study.run(&Plan::new(10_000, Seed::new(1))).unwrap()
}

#[test]
fn its_interval_holds_the_value_of_going_first_in_a_solved_game_with_a_secret() {
    let report = by_panel(Hiding {});
    let [low, high] = report.first().measures()["first_wins"].interval.unwrap();
    println!("{low} to {high}");
    assert!(low < 2.0 / 3.0 && 2.0 / 3.0 < high && high - low < 0.08, "{low} to {high}");
}

#[test]
fn it_finds_a_planted_edge_of_five_points() {
    // The starter has 25 tickets of 65, or 38.5%.
    let order = &by_panel(Lottery::new(3, 5)).findings()[0];
    println!("{order:?}");
    assert!(order.is_claim && order.topic == Topic::Order, "{order:?}");
}

/// A report with a trial for each row, in which each of two kinds has played with its own edge.
fn staged(edges: &[[u32; 2]]) -> Report {
    let bots = vec![BotSpec::RANDOM.into(); 2];
    let play = |edge, seed| {
        playtest(&Lottery::new(2, edge), &bots, &Plan::new(4000, Seed::new(seed))).unwrap()
    };
    let mut report = play(0, 0);
    let trial = |(number, edges): (u64, &[u32; 2])| {
        let mut kinds =
            (0..2).map(|kind| play(edges[kind], 2 * number + kind as u64).trials.remove(0));
        let (mut whole, strong) = (kinds.next().unwrap(), kinds.next().unwrap().tally);
        let weak = whole.tally.clone();
        whole.tally.merge(&strong);
        whole.tally.panel = vec![weak, strong];
        whole.setup.panel = vec!["weak".to_owned(), "strong".to_owned()];
        whole.setup.label = format!("n={number}");
        whole
    };
    report.trials = (1..).zip(edges).map(trial).collect();
    if edges.len() > 1 {
        report.run.kind = crate::report::Kind::Comparison;
    }
    report
}

fn says(report: &Report, is_claim: bool, words: &str) -> bool {
    report.findings().iter().any(|it| it.is_claim == is_claim && it.text.contains(words))
}

#[test]
fn an_edge_that_one_kind_lacks_is_a_disagreement_and_no_claim() {
    let report = staged(&[[0, 20]]);
    assert!(!says(&report, true, ""), "{:?}", report.findings());
    assert!(says(
        &report,
        false,
        "least among `weak` ones and most among `strong` ones, and grows"
    ));
    let [low, high] = report.first().measures()["first_wins"].interval.unwrap();
    assert!(low < 0.5 && 2.0 / 3.0 < high);
    assert!(says(&staged(&[[40, 10]]), true, "The gap shrinks with skill."));
}

#[test]
fn a_difference_between_trials_is_claimed_only_if_every_kind_shows_it() {
    let report = staged(&[[0, 0], [0, 40]]);
    assert!(
        !says(&report, true, "") && says(&report, false, "Not every kind"),
        "{:?}",
        report.findings()
    );
    assert!(says(&staged(&[[0, 0], [10, 40]]), true, "The difference grows with skill."));
}
