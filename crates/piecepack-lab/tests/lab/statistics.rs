//! Intervals and findings, on a game whose truth is known.

use std::num::NonZeroUsize;

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_lab::{Entrant, Plan, Report, Study, Topic, Variation};

use super::lottery::{Lottery, TICKETS};

/// A trial for each edge.
fn run(players: usize, edges: &[u32], games: u64, seed: u64) -> Report {
    let variation = |&edge| {
        Variation::new(
            format!("edge={edge}"),
            Lottery::new(players, edge),
            vec![Entrant::from(BotSpec::RANDOM); players],
        )
        .unwrap()
    };
    let study = Study::new(edges.iter().map(variation).collect()).unwrap();
    study.run(&Plan::new(games, Seed::new(seed)).threads(NonZeroUsize::new(1))).unwrap()
}

fn share(of: impl Iterator<Item = bool>) -> f64 {
    let all: Vec<bool> = of.collect();
    all.iter().filter(|&&holds| holds).count() as f64 / all.len() as f64
}

#[test]
fn on_a_fair_game_intervals_cover_the_truth_and_claims_are_rare() {
    let reports: Vec<_> = (0..1000).map(|seed| run(3, &[0], 200, seed)).collect();
    let truths = [
        ("Wins by order of play", "first", 1.0 / 3.0),
        ("Wins by seat", "seat 2", 1.0 / 3.0),
        ("Wins by bot", "3. random", 1.0 / 3.0),
        ("Endings", "the leader at half-time wins", 1.0 / 3.0),
        ("Length, in steps", "mean", 6.0),
        ("What the bots choose", "heads", 0.5),
        ("Calls", "in games won by seat 1", 1.0 / 3.0),
    ];
    for (title, label, truth) in truths {
        let covered = share(reports.iter().map(|report| {
            let section = report
                .first()
                .sections()
                .into_iter()
                .find(|section| section.title == title)
                .unwrap();
            let [low, high] = section
                .figures
                .iter()
                .find(|figure| figure.label == label)
                .unwrap()
                .estimate
                .interval
                .unwrap();
            (low..=high).contains(&truth)
        }));
        println!("{title}, {label}: covered in {covered}");
        // Three standard errors of a 95% rate over 1,000 runs.
        assert!((0.929..=0.971).contains(&covered), "{title}, {label}: {covered}");
    }
    let false_claims = share(
        reports.iter().map(|report| report.findings().iter().any(|finding| finding.is_claim)),
    );
    println!("a false claim in {false_claims}");
    assert!(false_claims <= 0.05, "{false_claims}");
}

#[test]
fn claims_stay_rare_with_many_comparisons_and_with_few_games() {
    for (players, trials, games) in [(5, 8, 60), (2, 1, 5), (3, 1, 4), (4, 1, 12)] {
        let claims = |seed| {
            run(players, &vec![0; trials], games, seed)
                .findings()
                .iter()
                .any(|finding| finding.is_claim)
        };
        let false_claims = share((0..300).map(claims));
        assert!(false_claims <= 0.06, "{false_claims} with {players} players");
    }
}

#[test]
fn a_planted_bias_is_found_in_the_order_of_play_and_not_in_the_seats() {
    // The starter wins 28 of 68, or 41%.
    let reports: Vec<_> = (0..100).map(|seed| run(3, &[8], 1000, seed)).collect();
    let rate =
        |topic| {
            share(reports.iter().map(|report| {
                report.findings().iter().any(|one| one.is_claim && one.topic == topic)
            }))
        };
    println!("found in {}", rate(Topic::Order));
    assert!(rate(Topic::Order) >= 0.95 && rate(Topic::Seats) <= 0.06);
    let text = &reports[0].findings()[0].text;
    assert!(
        text.starts_with("The order of play matters: the first player wins 4")
            && text.ends_with("against a fair 33.3%, among `random` bots."),
        "{text}"
    );
}

#[test]
fn a_comparison_ranks_the_fairest_first_and_claims_only_clear_gaps() {
    let report = run(3, &[TICKETS, 0, 8], 5000, 1);
    assert_eq!(
        report.by_fairness().iter().map(|trial| trial.label()).collect::<Vec<_>>(),
        ["edge=0", "edge=8", "edge=20"]
    );
    let about = |word| report.findings().into_iter().find(|it| it.text.contains(word)).unwrap();
    let (order, ranking) = (about("order of play matters"), about("fairest"));
    let worst = "The order of play matters in 2 of 3 trials, and most with `edge=20`: the first";
    assert!(order.is_claim && order.text.starts_with(worst), "{order:?}");
    assert!(
        ranking.is_claim
            && ranking.text.ends_with("It is clearly fairer than the rest, among `random` bots."),
        "{ranking:?}"
    );

    let twins = run(3, &[8, 8], 500, 1);
    assert_eq!(
        twins.trials()[0].wins_by_order(),
        twins.trials()[1].wins_by_order(),
        "trials share their seeds"
    );
    assert!(twins.findings()[0].text.starts_with("No measure differs at all"));
}

#[test]
fn the_table_marks_what_the_rules_change_and_nothing_else() {
    let mut report = run(3, &[8, TICKETS, 8, 0], 5000, 1);
    report.rank_by("-half_time_leader_wins").unwrap();
    let table = report.comparison().unwrap();
    let marks = |name: &str| {
        let column = table.columns.iter().find(|column| column.name == name).unwrap();
        String::from_iter(column.cells.iter().map(|cell| cell.unwrap().mark.unwrap_or('.')))
    };
    assert_eq!(
        (&table.order[..], &*table.columns[0].name),
        (&[1, 0, 2, 3][..], "half_time_leader_wins")
    );
    assert_eq!(["half_time_leader_wins", "order_gap"].map(marks), [".▲.▼"; 2]);
    assert_eq!(
        ["steps", "draws", "margin", "seat_1_wins", "chooses_heads"].map(marks),
        ["...."; 5]
    );
    let first = &report.findings()[0].text;
    assert!(
        first.starts_with("With `edge=20` the game came out highest. A seat that leads"),
        "{first}"
    );
    assert_eq!(report.findings().iter().filter(|it| it.topic == Topic::Order).count(), 1);
}

#[test]
fn differences_that_are_only_luck_are_seldom_marked() {
    // The starter's edge moves no measure of these, but does change which games are played.
    let unmoved = ["seat_1_wins", "seat_2_wins", "seat_3_wins", "bot_1_wins", "bot_2_wins"];
    let has_false_mark = |seed| {
        let table = run(3, &[0, 10, 30, 60, 99], 60, seed).comparison().unwrap();
        table.columns.iter().any(|column| unmoved.contains(&&*column.name) && column.differs())
    };
    assert!(share((0..100).map(has_false_mark)) <= 0.02);
}

#[test]
fn a_ladder_climbs_only_where_skill_counts() {
    let rungs = |specs: [&str; 2]| specs.map(|spec| spec.parse::<BotSpec>().unwrap());
    let plan = Plan::new(60, Seed::new(1));
    let luck = Study::ladder(
        &Lottery::new(2, 0),
        &rungs(["random", "search:iterations=8"]).map(Entrant::from),
    );
    assert!(
        luck.unwrap().run(&plan).unwrap().findings()[0]
            .text
            .starts_with("Skill shows on 0 of 1 rung.")
    );
    let skill = Study::ladder(
        &under_the_cupboard::Rules::default(),
        &rungs(["random", "greedy"]).map(Entrant::from),
    );
    let report = skill.unwrap().run(&plan).unwrap();
    assert!(report.findings()[0].text.starts_with("Skill shows on 1 of 1 rung."));
    assert_eq!(report.first().seats(), ["greedy", "random", "random"]);
}
