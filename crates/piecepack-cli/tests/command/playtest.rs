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
