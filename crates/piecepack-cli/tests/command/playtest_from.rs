//! `playtest --from`.

use crate::sandbox::{Sandbox, json, steps};

/// Seat 2 is on the last visit of a game of three.
const CUPBOARD: &str =
    include_str!("../../../piecepack-table/tests/samples/format-2-under-the-cupboard.game");
const RUN: &str = "playtest under-the-cupboard --games 12 --seed 1";
const SEATS: &str = "--seats easy,easy,random";

fn sandbox() -> Sandbox {
    let (sandbox, whole) =
        (Sandbox::new(), CUPBOARD.replace("players = 3", "players = 3\ncash = 50"));
    sandbox.write("a.game", whole.split_once("2 go c1").unwrap().0);
    sandbox.write("b.game", whole.split_once("2 go d1").unwrap().0);
    sandbox.write("over.game", whole);
    sandbox
}

#[test]
fn games_go_on_from_the_end_of_the_file_and_can_be_saved() {
    let sandbox = sandbox();
    let out = sandbox
        .run(&format!("{RUN} {SEATS} --from b.game --save 2=2.game --full --html a.html"))
        .ok();
    assert!(out.contains("Every game starts from one position, with seat 2 to act."), "{out}");
    assert!(
        out.contains("Where each game starts")
            && sandbox.read("a.html").contains("first_divider = 1")
    );
    assert!(!out.contains("order of play") && !out.contains("half-time"), "{out}");
    let view =
        |args: &str| json(&sandbox.run(&format!("replay {args} --json")).ok())["view"].take();
    assert_eq!(view("2.game --at 0"), view("b.game"));
    // It is the game that `play` plays from its position and seed.
    sandbox.write("start.game", sandbox.run("position 2.game --at 0").ok());
    sandbox.run("play --resume start.game --save again.game").ok();
    assert_eq!(steps(&sandbox.read("again.game")), steps(&sandbox.read("2.game")));
}

#[test]
fn options_go_over_those_of_the_file() {
    let sandbox = sandbox();
    sandbox.write("house.toml", "points.item = 1\n");
    let changes = "--from a.game --json --rules house.toml --set points.honey=2";
    for trials in [&format!("{SEATS} --vary points.nectar=3,30"), "--ladder random,easy,greedy"] {
        let report = json(&sandbox.run(&format!("{RUN} {changes} {trials}")).ok());
        let setup = &report["trials"][1]["setup"];
        let rules = &setup["rules"];
        assert_eq!(
            [&rules["cash"], &rules["points"]["item"], &rules["points"]["honey"]],
            [50, 1, 2]
        );
        assert_eq!(setup["start"]["seat"], 2);
    }
}

#[test]
fn what_does_not_fit_the_file_is_refused() {
    let sandbox = sandbox();
    for (args, cause) in [
        ("a.game --seats easy,easy", "a.game: it has 3 players, but the playtest has 2 seats"),
        ("a.game --ladder --set players=4", "its position is for 3 players, not 4"),
        (
            "a.game --seats easy,easy,easy --vary cash=50,20",
            "with `cash=20`, it does not fit these options: `cash`: seat 2 has 40",
        ),
        ("over.game --ladder", "its game is over"),
        ("a.game --ladder --csv a.game", "named twice"),
        ("none.game --ladder", "none.game: cannot open it"),
    ] {
        sandbox.run(&format!("{RUN} --from {args}")).fails(1, cause);
    }
    let other = sandbox.run("playtest choosy-sushi --games 1 --ladder --from a.game");
    other.fails(1, "it is a game of under-the-cupboard, not of choosy-sushi");
}

#[test]
fn parts_and_checkpoints_of_other_positions_do_not_mix() {
    let sandbox = sandbox();
    let run = |args: &str| sandbox.run(&format!("{RUN} {SEATS} --json {args}"));
    let whole = run("--from a.game --checkpoint run").ok();
    sandbox.write("1.json", run("--from a.game --shard 1/2").ok());
    sandbox.write("2.json", run("--from a.game --shard 2/2").ok());
    assert_eq!(sandbox.run("merge 1.json 2.json --json").ok(), whole);
    assert_eq!(run("--from a.game --checkpoint run").ok(), whole);
    assert_eq!(json(&whole)["format"], 2);
    for other in ["--from b.game", "--set cash=50"] {
        let cause = "differ in the position that they start from";
        run(&format!("{other} --checkpoint run")).fails(1, cause);
        sandbox.write("2.json", run(&format!("{other} --shard 2/2")).ok());
        sandbox.run("merge 1.json 2.json").fails(1, cause);
    }
}
