//! `position`, `--at`, and positions wherever a record goes.

use std::collections::BTreeSet;

use crate::sandbox::{SHORT_GAMES, Sandbox, json, steps};

/// Seat 1 is in the middle of a look.
pub(crate) const SUSHI: &str =
    include_str!("../../../piecepack-table/tests/samples/format-2-choosy-sushi.game");

const MADE_UP: &str = "made up";

#[test]
fn every_command_goes_on_from_a_position_in_every_phase() {
    for game in SHORT_GAMES {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("play {game} --seats easy,easy --seed 3 --save whole.game")).ok();
        let whole = sandbox.read("whole.game");
        let (steps, mut verbs) = (steps(&whole), BTreeSet::new());
        let trace = sandbox.run("replay whole.game --trace").ok();
        let is_new =
            |(_, step): &(usize, &&str)| verbs.insert(step.split(' ').nth(1).unwrap().to_owned());
        for (at, _) in steps.iter().enumerate().filter(is_new).chain([(steps.len(), &"")]) {
            let position = sandbox.run(&format!("position whole.game --at {at}")).ok();
            sandbox.write("rest.game", format!("{position}{}\n", steps[at..].join("\n")));
            assert!(
                sandbox.run("replay rest.game --trace").ok().lines().eq(trace.lines().skip(at))
            );
            // Its bots and dice go on as they did.
            sandbox.write("rest.game", position);
            sandbox.run(&format!("play --resume rest.game --save {at}.game")).ok();
            assert_eq!(crate::sandbox::steps(&sandbox.read(&format!("{at}.game"))), steps[at..]);

            sandbox.write(
                "seen.game",
                sandbox.run(&format!("position whole.game --at {at} --as 1")).ok(),
            );
            let view = |args: &str| {
                json(&sandbox.run(&format!("replay {args} --as 1 --json")).ok())["view"].take()
            };
            assert_eq!(view("seen.game"), view(&format!("whole.game --at {at}")));
            assert_eq!(sandbox.run("perft seen.game 2").code, Some(0));
            sandbox
                .feed(
                    "play --resume seen.game --seats human,easy",
                    &b"log\nundo\nscore\nhelp\n"[..],
                )
                .ok();
        }
    }
}

#[test]
fn at_is_as_if_the_record_ended_there() {
    let sandbox = Sandbox::new();
    sandbox.write("whole.game", SUSHI);
    sandbox.write("cut.game", SUSHI.split_once("2 move").unwrap().0);
    for args in [
        "replay",
        "replay --as 2",
        "replay --json",
        "replay --trace",
        "advise --seed 1 --bot greedy",
        "position",
    ] {
        let cut = sandbox.run(&format!("{args} cut.game")).ok();
        assert_eq!(sandbox.run(&format!("{args} whole.game --at 1")).ok(), cut);
        assert_ne!(sandbox.run(&format!("{args} whole.game --at 7")).ok(), cut);
        let past = sandbox.run(&format!("{args} whole.game --at 8"));
        past.fails(1, "whole.game: --at 8 is past the end of the record, which has 7 steps");
    }
}

#[test]
fn a_position_invents_no_seed_and_no_secret() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", SUSHI.replace("seed = \"7\"\n", ""));
    assert!(!sandbox.run("position a.game").ok().contains("seed"));
    let seen = sandbox.run("position a.game --as 1").ok();
    sandbox.write("seen.game", &seen);
    assert_eq!(sandbox.run("position seen.game").ok(), seen);
    assert_eq!(sandbox.run("position seen.game --as 1").ok(), seen);
    sandbox.run("position a.game --as 3").fails(1, "a seat from 1 to 2 or `table`");
}

#[test]
fn records_that_a_seat_cannot_tell_apart_give_it_one_position() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", SUSHI);
    // Another seed, and two dishes swapped that nobody has seen.
    let other =
        SUSHI.replace("\"7\"", "\"8\"\nseats = [\"human\", \"hard\"]").replace("C3 C4", "C4 C3");
    sandbox.write("b.game", other);
    let position = |args: String| sandbox.run(&format!("position {args}")).ok();
    assert_ne!(position("a.game".into()), position("b.game".into()));
    for viewer in ["1", "2", "table"] {
        assert_eq!(
            position(format!("a.game --as {viewer}")),
            position(format!("b.game --as {viewer}"))
        );
    }
}

#[test]
fn what_was_made_up_for_a_seat_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", SUSHI);
    for viewer in ["1", "2"] {
        let seen = sandbox.run(&format!("position a.game --at 0 --as {viewer}")).ok();
        sandbox.write(&format!("{viewer}.game"), seen);
    }
    // The look shows seat 1 a value that the file does not give.
    sandbox.write("looked.game", sandbox.read("1.game") + "1 look 27\n");
    for args in ["advise 1.game --bot greedy", "replay 1.game --as 1", "replay 2.game --as table"] {
        sandbox.run(args).ok();
    }
    for args in [
        "advise 2.game --bot greedy",
        "replay 2.game --as 1",
        "replay 2.game --json",
        "position 2.game --as 1",
        "position looked.game",
        "replay looked.game --as 1",
    ] {
        sandbox.run(args).fails(0, MADE_UP);
    }
}

#[test]
fn a_seats_position_is_played_from_that_seat() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", SUSHI);
    sandbox.write("2.game", sandbox.run("position a.game --at 3 --as 2").ok());
    let out = sandbox.feed("play --resume 2.game", &b"undo\nlog\nwalk +3\nundo\n"[..]).ok();
    let out = out.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        "You are seat 2",
        "The game starts from a position. The secrets that the position left unknown have been dealt",
        "There is no choice to take back yet",
        "nothing to tell since the position",
        "The last choice is taken back",
    ] {
        assert!(out.contains(words), "no {words:?} in {out}");
    }
}

#[test]
fn a_puzzle_is_played_from_the_seat_to_act() {
    let sandbox = Sandbox::new();
    let start = "format = 2\ngame = 'under-the-cupboard'\n";
    sandbox.write("puzzle.game", format!("{start}[position]\ndivider = 3\n---\n"));
    assert!(sandbox.feed("play --resume puzzle.game", &b"quit\n"[..]).ok().contains("are seat 3"));
    sandbox.write("whole.game", format!("{start}---\n* divider 3\n"));
    assert!(sandbox.feed("play --resume whole.game", &b"quit\n"[..]).ok().contains("are seat 1"));
}
