//! `learn`, and the seats that play by its file.

use std::fs;

use crate::advice::sushi;
use crate::sandbox::{Sandbox, json};

const LEARN: &str = "learn choosy-sushi --set turn_limit=12 --games 40";

#[test]
fn a_seed_writes_the_same_bytes_and_report_on_any_threads() {
    let sandbox = Sandbox::new();
    let learn = |flags: &str| {
        let report = sandbox.run(&format!("{LEARN} --out a.bot --json {flags}")).ok();
        (report, fs::read(sandbox.path("a.bot")).unwrap())
    };
    let (report, bytes) = learn("--seed 1 --threads 1");
    assert!(learn("--seed 1 --threads 3") == (report.clone(), bytes.clone()));
    assert_eq!([&json(&report)["games"], &json(&report)["bytes"]], [40, bytes.len()]);
}

#[test]
fn it_says_that_it_lost_to_a_guide() {
    let said = Sandbox::new().run("learn under-the-cupboard --games 20 --seed 1 --out a.bot").ok();
    assert!(said.contains("It lost to `") && !said.contains("beat `normal`"), "{said}");
    assert_eq!(said.matches("% to").count(), said.matches("an equal").count(), "{said}");
}

#[test]
fn its_file_plays_guides_a_search_and_gives_its_policy() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEARN} --seed 1 --out a:b.bot")).ok();
    let seats = "learned:a:b.bot,search:iterations=8:guide=a:b.bot";
    let playtest = format!("playtest choosy-sushi --set turn_limit=12 --games 4 --seats {seats}");
    assert!(sandbox.run(&playtest).ok().contains("learned:a:b.bot"));

    let policies = [sushi(1, 1, false), sushi(2, 4, true)].map(|game| {
        sandbox.write("a.game", game.replace("---", "[rules]\nturn_limit = 12\n---"));
        json(&sandbox.run("advise a.game --bot learned:a:b.bot --json").ok())["policy"].clone()
    });
    let legal = json(&sandbox.run("replay a.game --as 1 --json").ok())["legal"].clone();
    let chance = |action: &serde_json::Value| policies[0][action.as_str().unwrap()].as_f64();
    let total: f64 = legal.as_array().unwrap().iter().map(|it| chance(it).unwrap()).sum();
    assert!((total - 1.0).abs() < 1e-4, "{total}");
    assert_eq!(policies[0], policies[1], "the games look the same to the seat");
}

#[test]
fn a_file_that_cannot_serve_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEARN} --seed 1 --out a.bot")).ok();
    sandbox.write("cut.bot", &fs::read(sandbox.path("a.bot")).unwrap()[..5000]);
    sandbox.write("notes.txt", "mine");
    for (game, seats, cause) in [
        ("under-the-cupboard", "learned:a.bot,greedy", "learned `choosy-sushi`, not"),
        ("choosy-sushi", "search:guide=a.bot,greedy,greedy", "learned with 2 players, not 3"),
        ("choosy-sushi", "learned:cut.bot,greedy", "damaged"),
        ("choosy-sushi", "learned:notes.txt,greedy", "not a bot that `learn` wrote"),
        ("choosy-sushi", "learned:none.bot,greedy", "none.bot"),
    ] {
        sandbox.run(&format!("playtest {game} --games 2 --seats {seats}")).fails(1, cause);
        sandbox.run(&format!("play {game} --seats {seats}")).fails(1, cause);
    }
    sandbox.run(&format!("{LEARN} --out notes.txt")).fails(1, "notes.txt");
    assert_eq!(sandbox.read("notes.txt"), "mine");
}

#[test]
fn a_record_never_opens_a_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEARN} --seed 1 --out a.bot")).ok();
    let game = "choosy-sushi --set turn_limit=12 --seed 1 --save a.game";
    sandbox.run(&format!("play {game} --seats human,learned:a.bot")).ok();
    sandbox.run("play --resume a.game").fails(1, "--seats");
    sandbox.run("play --resume a.game --seats human,learned:a.bot").ok();
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_it_has_learned() {
    use nix::sys::signal::Signal::SIGINT;

    // Nothing says when the first round is over, so it is given longer until it has learned.
    let sandbox = Sandbox::new();
    let stopped_after = |seconds| {
        let learn = "learn choosy-sushi --set turn_limit=12 --seconds 9000 --out a.bot";
        let child = sandbox.command(learn).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_secs(seconds));
        crate::stopping::send(&child, SIGINT);
        crate::sandbox::Run::from(child.wait_with_output().unwrap())
    };
    let mut runs = [1, 4, 16, 64].into_iter().map(stopped_after);
    runs.find(|_| sandbox.path("a.bot").exists()).unwrap().fails(130, "kept what it had learned");
    sandbox.run("play choosy-sushi --set turn_limit=12 --seats learned:a.bot,random").ok();
}

#[test]
fn it_claims_no_win_where_nobody_won() {
    let learn = "learn choosy-sushi --set turn_limit=1 --games 1000 --seed 1 --out a.bot";
    let said = Sandbox::new().run(learn).ok();
    assert!(said.contains("nobody won") && !said.contains("It beat"), "{said}");
}

#[test]
fn a_bot_is_never_swapped_for_another_in_silence() {
    let sandbox = Sandbox::new();
    let playtest = "playtest choosy-sushi --set turn_limit=12 --games 2 --seed 1 --seats";
    for part in 1..=2 {
        sandbox.run(&format!("{LEARN} --seed {part} --out a.bot")).ok();
        let played =
            sandbox.run(&format!("{playtest} learned:a.bot,random --json --shard {part}/2"));
        sandbox.write(&format!("{part}.json"), played.ok());
    }
    sandbox.run("merge 1.json 2.json").fails(1, "differ in the bots");
    let seats = "search:guide=a.bot,search:guide=a.bot";
    sandbox.run(&format!("{playtest} {seats} --vary players=2,3")).fails(1, "2 players, not 3");
    sandbox.run("learn under-the-cupboard --games 1 --out a.bot").fails(1, "of this game");
}
