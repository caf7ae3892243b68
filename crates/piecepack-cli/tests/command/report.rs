//! `report`, on saved games.

use std::fs;

use crate::sandbox::{Sandbox, json};

const GAME: &str = "under-the-cupboard";

#[test]
fn it_measures_saved_games_as_the_playtest_did() {
    let sandbox = Sandbox::new();
    let saves: String = (1..=6).map(|game| format!(" --save {game}={game}.game")).collect();
    let playtest = format!("playtest {GAME} --seats easy,greedy,random --games 6 --seed 1 --json");
    let played = json(&sandbox.run(&format!("{playtest} --csv played.csv{saves}")).ok());
    let read = json(&sandbox.run("report . --json --csv read.csv --html a.html").ok());
    for key in ["measures", "wins", "wins_by_order", "steps"] {
        assert_eq!(read["trials"][0][key], played["trials"][0][key], "{key}");
    }
    assert_eq!(sandbox.read("read.csv"), sandbox.read("played.csv"));
    assert!(sandbox.read("a.html").contains("6 saved games"));
}

#[test]
fn it_keeps_options_apart_and_says_what_it_left_out() {
    let sandbox = Sandbox::new();
    for (seed, cash) in [(1, 100), (2, 20), (3, 20)] {
        let flags = format!("--seed {seed} --set cash={cash} --save {seed}.game");
        sandbox.run(&format!("play {GAME} --seats greedy,greedy {flags}")).ok();
    }
    sandbox.run(&format!("play {GAME} --seats human,greedy --save open.game")).ok();
    sandbox.run("play choosy-sushi --seats greedy,greedy --save sushi.game").ok();
    fs::copy(sandbox.path("1.game"), sandbox.path("copy.game")).unwrap();
    sandbox.write("torn.game", "format = 1\n");
    sandbox.write("1.table", "{}");
    let report = json(&sandbox.run("report . --json").out);
    let trials = report["trials"].as_array().unwrap().iter();
    let trials: Vec<_> = trials.map(|it| format!("{} {}", it["label"], it["games"])).collect();
    assert_eq!(trials, [r#""cash=20" 2"#, r#""defaults" 1"#]);
    let left_out = report["left_out"].as_object().unwrap().values();
    let names: Vec<_> = left_out.map(|files| files[0].as_str().unwrap()).collect();
    assert_eq!(names, ["sushi.game", "copy.game", "open.game", "torn.game"]);
    assert!(report["findings"].as_array().unwrap().iter().all(|it| it["is_claim"] == false));
    assert_eq!(json(&sandbox.run("report . --game choosy-sushi --json").out)["games"], 1);
    sandbox.run("report open.game").fails(1, "1 unfinished (`open.game`)");
    sandbox.run("report none.game").fails(1, "none.game");
}

#[test]
fn skill_that_keeps_to_one_seat_is_no_edge_of_that_seat() {
    let sandbox = Sandbox::new();
    for seed in 1..=14 {
        let flags = format!("--set rounds=2 --seed {seed} --save {seed}.game");
        sandbox.run(&format!("play {GAME} --seats greedy,random,random {flags}")).ok();
    }
    let said = sandbox.run("report .").ok();
    assert!(said.contains("kept to some seats") && !said.contains("matters"), "{said}");
}
