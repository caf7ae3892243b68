//! `playtest`.

use piecepack_core::Seed;

use crate::sandbox::{SHORT_GAMES, Sandbox, json, steps};

#[test]
fn the_json_is_the_same_bytes_for_any_threads() {
    let sandbox = Sandbox::new();
    for game in SHORT_GAMES {
        let args =
            format!("playtest {game} --seats random,random,random --games 333 --seed 8 --json");
        let [one, two, seven] =
            [1, 2, 7].map(|n| sandbox.run(&format!("{args} --threads {n}")).ok());
        assert!(one == two && one == seven, "{one}{two}{seven}");
        let report = json(&one);
        for key in ["wins", "wins_by_seat", "wins_by_order"] {
            let wins = report[key].as_array().unwrap().iter().map(|wins| wins.as_f64().unwrap());
            assert_eq!((wins.sum::<f64>() + report["draws"].as_f64().unwrap()).round(), 333.0);
        }
    }
}

#[test]
fn each_game_is_the_one_that_play_plays_from_its_seed() {
    for game in SHORT_GAMES {
        let sandbox = Sandbox::new();
        let length = |number| {
            let seed = Seed::new(8).series()(number);
            sandbox
                .run(&format!("play {game} --seats random,random --seed {seed} --save {number}"))
                .ok();
            steps(&sandbox.read(&number.to_string())).len()
        };
        let args = format!("playtest {game} --seats random,random --games 3 --seed 8 --json");
        assert_eq!(json(&sandbox.run(&args).ok())["steps"], (0..3).map(length).sum::<usize>());
    }
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_run() {
    let sandbox = Sandbox::new();
    let args = "playtest under-the-cupboard --seats random,random --games 20";
    let first = sandbox.run(args).ok();
    let seed = first.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert_eq!(sandbox.run(&format!("{args} --seed {seed}")).ok(), first);
}

const CUPBOARD: &str = "playtest under-the-cupboard --seats greedy,random,random --seed 8";

#[test]
fn shards_merge_into_the_bytes_of_one_run() {
    let sandbox = Sandbox::new();
    let args = format!("{CUPBOARD} --games 50 --vary cash=5,50 --json");
    for part in 1..=3 {
        sandbox.write(
            &part.to_string(),
            sandbox.run(&format!("{args} --shard {part}/3 --csv {part}.csv")).ok(),
        );
    }
    let whole = sandbox.run(&format!("{args} --html whole.html --csv whole.csv --threads 3")).ok();
    assert_eq!(sandbox.run("merge 3 1 2 --json --html merged.html").ok(), whole);
    assert_eq!(sandbox.read("merged.html"), sandbox.read("whole.html"));
    let rows = |file: &str| sandbox.read(file).split_once('\n').unwrap().1.to_owned();
    assert_eq!(["1.csv", "2.csv", "3.csv"].map(rows).concat(), rows("whole.csv"));
    sandbox.run("merge 3 1").fails(1, "it lacks part 2/3");
    sandbox.run("merge 1 2 3 --html 2").fails(1, "named twice");
}

#[test]
fn trials_rank_by_any_measure_either_way_and_parts_do_too() {
    let sandbox = Sandbox::new();
    let args = "playtest under-the-cupboard --seats random,random --games 60 --seed 1 --vary points.honey=5,0,50";
    sandbox.write("whole", sandbox.run(&format!("{args} --json")).ok());
    for (flag, order) in
        [("--rank score", [0, 5, 50]), ("--rank=-score", [50, 5, 0]), ("--rank -score", [50, 5, 0])]
    {
        let labels = order.map(|points| format!("points.honey={points}"));
        let report = json(&sandbox.run(&format!("{args} {flag} --json")).ok());
        let figures = report["overview"]["figures"].as_array().unwrap();
        assert!(figures.iter().map(|figure| &figure["label"]).eq(&labels), "{figures:?}");
        assert_eq!(report["trials"][0]["measures"]["score"]["value"], figures[1]["value"]);

        let summary = sandbox.run(&format!("{args} {flag}")).ok();
        let rows: Vec<_> =
            summary.lines().filter(|line| line.get(1..9) == Some(". points")).collect();
        assert!(rows.iter().map(|row| row.split(' ').nth(1).unwrap()).eq(&labels), "{summary}");
        assert!(rows[0].contains(['▲', '▼']) && !rows[1].contains(['▲', '▼']), "{summary}");
        assert_eq!(sandbox.run(&format!("merge whole {flag}")).ok(), summary);
    }
    sandbox.run("merge whole --rank chooses_nothing").fails(1, "chooses_bid");
}

#[test]
fn a_trial_with_no_reading_is_not_compared_in_the_ranking() {
    let args = "playtest under-the-cupboard --seats random,random --games 4 --seed 1 --json";
    let report =
        Sandbox::new().run(&format!("{args} --vary rounds=1,2 --rank expulsions_round_2")).ok();
    let ranking = &json(&report)["findings"][0]["text"];
    assert!(
        ranking.as_str().unwrap().ends_with("No other trial has a reading of it."),
        "{ranking}"
    );
}

#[test]
fn any_game_of_a_run_can_be_saved_and_replayed() {
    let sandbox = Sandbox::new();
    let saves = "--save longest=long.game --save 2:7=seventh.game --save 1:lopsided=wide.game";
    sandbox.run(&format!("{CUPBOARD} --games 20 --vary cash=5,50 --csv all.csv {saves}")).ok();
    let text = sandbox.read("all.csv");
    let rows: Vec<_> =
        csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    let number = |row: &csv::StringRecord, column: usize| row[column].parse::<u64>().unwrap();
    assert_eq!(rows.len(), 40);
    let longest = rows.iter().rev().max_by_key(|row| number(row, 4)).unwrap();
    let widest = rows.iter().step_by(2).rev().max_by_key(|row| number(row, 7)).unwrap();
    for (file, row) in [("long.game", longest), ("seventh.game", &rows[13]), ("wide.game", widest)]
    {
        let replayed = json(&sandbox.run(&format!("replay {file} --json")).ok());
        assert_eq!(replayed["step"], number(row, 4), "{file}");
        assert_eq!(
            replayed["scores"],
            serde_json::json!([10, 12, 14].map(|column| number(row, column)))
        );
        assert!(sandbox.read(file).contains(&format!("seed = \"{}\"", &row[3])));
    }
}

#[test]
fn a_combos_name_stays_text_in_the_page_and_the_csv() {
    let sandbox = Sandbox::new();
    let combos = "combos=[{name='<img src=x>',items=['onion'],bonus=1},{name='=1+1',items=['head'],bonus=1}],[]";
    let mut command =
        sandbox.command(&format!("{CUPBOARD} --games 5 --html a.html --csv a.csv --vary"));
    crate::sandbox::Run::from(command.arg(combos).output().unwrap()).ok();
    let page = sandbox.read("a.html");
    assert!(
        !page.contains("<img") && !page.contains("<script") && page.contains("&#60;img src=x&#62;")
    );
    let text = sandbox.read("a.csv");
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let cells: Vec<String> = reader
        .records()
        .flat_map(|row| row.unwrap().iter().map(str::to_owned).collect::<Vec<_>>())
        .collect();
    assert!(
        cells.iter().any(|cell| cell.ends_with(": =1+1"))
            && cells.iter().all(|cell| !cell.starts_with(['=', '+', '@']))
    );
}

#[test]
fn a_bad_run_is_refused_before_any_game_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{CUPBOARD} --games 1 --html old.html")).ok();
    let old = sandbox.read("old.html");
    let cases = [
        (
            "--vary cash=5,501",
            1,
            "--vary: `cash=501`: `cash` must be a whole number from 0 to 500, not 501",
        ),
        ("--vary csah=5", 1, "the nearest is `cash`"),
        ("--vary cash", 1, "expected KEY=A,B"),
        ("--vary cash=1,2 --vary CASH=3", 1, "varied twice"),
        ("--vary cash=1,2 --vary rules.cash=3,4", 1, "varied twice, here and in `cash`"),
        ("--vary rules.points.item=1,2 --vary points={item=3}", 1, "varied twice"),
        ("--vary points={item=1,honey=1} --vary points.item=3,4", 1, "varied twice"),
        (
            "--vary cash=1,2 --rank last_guest",
            1,
            "nearest is `last_guest_wins`. The names are order_gap, ",
        ),
        ("--rank steps", 2, "--vary"),
        ("--checkpoint absent/kept", 1, "absent/kept: cannot write it"),
        ("--checkpoint .", 1, "not a regular file"),
        ("--vary players=2,3", 1, "give every seat the same bot"),
        ("--shard 4/3", 2, "expected I/N"),
        ("--save best=a.game", 1, "`longest`, `shortest`, `lopsided` or `closest`, not `best`"),
        ("--save 2:longest=a.game", 1, "a trial from 1 to 1"),
        ("--save 1=old.html", 1, "never overwritten"),
        ("--csv old.html", 1, "named twice"),
        ("--csv absent/a.csv", 1, "absent/a.csv: cannot write it"),
    ];
    for (flags, code, cause) in cases {
        // So many games that a run which started would never end.
        sandbox
            .run(&format!("{CUPBOARD} --games 999999999999 --html old.html {flags}"))
            .fails(code, cause);
    }
    sandbox.run(&format!("{CUPBOARD} --games 0")).fails(2, "--games");
    sandbox
        .run("playtest choosy-sushi --games 9 --seats random,random --shard 1/2")
        .fails(2, "--seed");
    sandbox
        .run("playtest choosy-sushi --games 9 --ladder random,human")
        .fails(1, "cannot seat a `human`");
    sandbox.run("playtest choosy-sushi --games 9 --ladder greedy").fails(1, "two bots or more");
    assert_eq!((sandbox.file_count(), sandbox.read("old.html")), (1, old));
}

#[test]
fn options_that_only_share_a_table_can_be_varied_together() {
    for first in ["points={honey=7},{honey=8}", "rules.points.honey=7,8"] {
        let args = format!("{CUPBOARD} --games 1 --json --vary {first} --vary points.item=3,4");
        let points =
            &json(&Sandbox::new().run(&args).ok())["trials"][2]["setup"]["rules"]["points"];
        assert_eq!([&points["honey"], &points["item"]], [8, 3]);
    }
}

#[test]
fn with_few_games_only_a_gain_has_an_interval_below_zero() {
    let mut below_zero = std::collections::BTreeSet::new();
    for (game, seed) in SHORT_GAMES.into_iter().flat_map(|game| (1..7).map(move |n| (game, n))) {
        let games = 2 + seed % 3;
        let args =
            format!("playtest {game} --seats greedy,easy --games {games} --seed {seed} --json");
        let report = json(&Sandbox::new().run(&args).ok());
        for section in report["trials"][0]["sections"].as_array().unwrap() {
            let mut figures = section["figures"].as_array().unwrap().iter();
            if figures.any(|figure| figure["interval"][0].as_f64().is_some_and(|low| low < 0.0)) {
                below_zero.insert(section["title"].as_str().unwrap().to_owned());
            }
        }
    }
    assert_eq!(Vec::from_iter(below_zero), ["Squares that a repair gains"]);
}

#[test]
fn the_summary_fits_80_columns() {
    for flags in [
        "--seats greedy,easy --full",
        "--ladder random,easy,normal",
        "--seats greedy,greedy --vary players=2,4 --full",
    ] {
        for game in SHORT_GAMES {
            let summary =
                Sandbox::new().run(&format!("playtest {game} --games 12 --seed 1 {flags}")).ok();
            assert!(
                summary.contains('█') && summary.lines().all(|line| line.chars().count() <= 80),
                "{summary}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn no_output_replaces_the_rules_or_the_file_that_standard_output_goes_to() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", "cash = 5");
    sandbox
        .run(&format!("{CUPBOARD} --games 2 --rules rules.toml --csv ./rules.toml"))
        .fails(1, "named twice");
    sandbox.write("log", "earlier\n");
    let log = std::fs::File::options().append(true).open(sandbox.path("log")).unwrap();
    let mut command = sandbox.command(&format!("{CUPBOARD} --games 2 --csv /dev/stdout --json"));
    assert!(command.stdout(log).status().unwrap().success());
    let log = sandbox.read("log");
    assert_eq!(
        log.lines().map(|line| &line[..2]).collect::<Vec<_>>(),
        ["ea", "tr", "1,", "1,", "{\""]
    );
}
