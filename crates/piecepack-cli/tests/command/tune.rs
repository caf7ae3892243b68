//! `tune`.

use crate::sandbox::{Sandbox, json};

const TUNE: &str = "tune under-the-cupboard --seats random,random --seed 1";
const SEARCH: &str = "--games 1500 --try points.honey=0..1000 --try divider=next --want score>200";

#[test]
fn the_rules_file_gives_the_reported_measures_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    let run = |threads| {
        sandbox.run(&format!("{TUNE} {SEARCH} --json --out a.toml --threads {threads}")).ok()
    };
    let text = run(1);
    assert_eq!(text, run(3));
    let tuning = json(&text);
    assert!(tuning["met"] == true && tuning["changes"].as_array().unwrap().len() == 1, "{text}");
    assert!(sandbox.read("a.toml").starts_with("# Every wish is met with `points.honey="));

    let (games, seed) =
        (&tuning["confirmation"]["games"], tuning["confirmation"]["seed"].as_str().unwrap());
    let again = format!(
        "playtest under-the-cupboard --seats random,random --rules a.toml --games {games} --seed {seed} --json"
    );
    let trial = &json(&sandbox.run(&again).ok())["trials"][0];
    assert_eq!(
        (&trial["measures"], &trial["setup"]["rules"]),
        (&tuning["measures"], &tuning["rules"])
    );
}

#[test]
fn a_missed_wish_is_told_in_the_summary_the_page_and_the_rules_file() {
    let sandbox = Sandbox::new();
    let summary =
        sandbox.run(&format!("{TUNE} {SEARCH} --want draws>90% --out a.toml --html a.html")).ok();
    assert!(
        summary.contains('▲') && summary.lines().all(|line| line.chars().count() <= 80),
        "{summary}"
    );
    for text in [summary, sandbox.read("a.toml"), sandbox.read("a.html")] {
        assert!(text.contains("No rules were found that meet every wish."), "{text}");
    }
    assert!(sandbox.read("a.html").contains("<code>draws&#62;90%</code> is not met"));
}

#[test]
fn a_bad_search_is_refused_before_any_game_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", "cash = 5");
    let cases = [
        ("--try income", "expected KEY=A,B,… or KEY=LO..HI"),
        ("--try incom=1..5", "the nearest is `income`"),
        ("--try income=0..999", "from 0 to 100, not 999"),
        ("--try income=9..1", "put the lower number first"),
        ("--try income=1..x", "not the text `1..x`"),
        ("--try divider=next,nobody", "not the text `nobody`"),
        ("--try Rules.CASH=3", "tried twice"),
        ("--try players=2..4", "the seats decide it"),
        ("--want steps", "expected NAME<X or NAME>X"),
        ("--want steps<NaN", "expected NAME<X or NAME>X"),
        ("--want steps<=9", "leave out the `=`"),
        ("--want luck<3", "The names are order_gap, "),
        ("--want draws<3", "a percentage with its `%`"),
        ("--want steps<3%", "give a plain number"),
        ("--rules old.toml", "named twice"),
        ("--html absent/a.html", "cannot write it"),
    ];
    // So many games that a search which started would never end.
    let args = format!("{TUNE} --games 999999999999 --out old.toml --try cash=1..9 --want steps<9");
    for (flags, cause) in cases {
        sandbox.run(&format!("{args} {flags}")).fails(1, cause);
    }
    sandbox
        .run(&format!("{TUNE} {SEARCH} --out old.toml --want chooses_bed<5%"))
        .fails(1, "chooses_bid");
    assert_eq!((sandbox.file_count(), sandbox.read("old.toml").as_str()), (1, "cash = 5"));
}
