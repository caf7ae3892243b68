//! A bare `play --resume`. Only on Linux can a test move the data folder to a known place.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::positions::SUSHI;
use crate::sandbox::Sandbox;

const CUPBOARD: &str = "format = 1\ngame = \"under-the-cupboard\"\nseed = \"987654\"\n---\n";
const FINISHED: &str =
    include_str!("../../../piecepack-table/tests/samples/format-2-under-the-cupboard.game");

fn save(sandbox: &Sandbox, name: &str, hours_ago: u64, text: &str) {
    fs::create_dir_all(sandbox.path("data/piecepack")).unwrap();
    let name = format!("data/piecepack/{name}");
    sandbox.write(&name, text);
    let time = SystemTime::now() - Duration::from_secs(3600 * hours_ago);
    File::open(sandbox.path(&name)).unwrap().set_modified(time).unwrap();
}

/// The name in the row that is marked.
fn taken(out: &str) -> &str {
    out.lines().find(|row| row.starts_with("> ")).unwrap().rsplit(' ').next().unwrap()
}

#[test]
fn the_newest_unfinished_game_that_is_free_is_taken() {
    let sandbox = Sandbox::new();
    save(&sandbox, "done.game", 2, FINISHED);
    save(&sandbox, "bad\x1b[2J\n.game", 3, &format!("{CUPBOARD}1 secret\n"));
    save(&sandbox, "mine.game", 4, SUSHI);
    save(&sandbox, "old.game", 5, CUPBOARD);
    let mut busy = sandbox.at_prompt("play choosy-sushi");
    let out = sandbox.run("play --resume").ok();
    busy.kill().unwrap();
    busy.wait().unwrap();
    let rows: Vec<_> = out.lines().skip(1).take(5).collect();
    let states = [
        "skipped: in use",
        " finished",
        "skipped: cannot be opened",
        "unfinished, 7 steps",
        "unfinished, 0 steps",
    ];
    assert!(rows.iter().zip(states).all(|(row, state)| row.contains(state)), "{out}");
    assert!(rows[3].starts_with("> 4 hours ago") && rows[3].ends_with(" mine.game"), "{out}");
    assert!(out.contains("mine.game stays as it is, since it is a position"), "{out}");
    assert!(!out.contains('\x1b') && !out.contains("987654") && !out.contains("1 secret"), "{out}");
    assert_eq!(sandbox.read("data/piecepack/old.game"), CUPBOARD);

    for args in ["play under-the-cupboard --resume", "play --resume under-the-cupboard"] {
        let out = sandbox.run(args).ok();
        assert!(taken(&out) == "old.game" && !out.contains("mine.game"), "{out}");
    }
}

#[test]
fn a_long_list_is_cut_short_but_has_the_game_that_is_taken() {
    let sandbox = Sandbox::new();
    (1..=11).for_each(|age| save(&sandbox, &format!("{age}.game"), age, FINISHED));
    save(&sandbox, "old.game", 99, CUPBOARD);
    let out = sandbox.run("play --resume").ok();
    assert!(taken(&out) == "old.game" && out.contains("  and 3 more"), "{out}");
}

#[test]
fn with_nothing_to_resume_it_says_how_to_start() {
    let sandbox = Sandbox::new();
    sandbox.run("play --resume").fails(1, "there is no saved game in ");
    save(&sandbox, "done.game", 1, FINISHED);
    sandbox.run("play --resume").fails(1, "there is no game to go on with in ");
    sandbox.run("play choosy-sushi --resume").fails(1, "Start one with `play choosy-sushi`");
}
