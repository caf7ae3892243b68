//! The game at the prompt, with piped input.

use std::io::{self, Read};

use crate::sandbox::{SHORT_GAMES, Sandbox, json, steps};

const DIVIDING: &str = "format = 1\ngame = \"under-the-cupboard\"\nseed = 1\n---\n* divider 1\n";

/// The transcript and the steps, after `input` is given to the divider of the first auction.
fn divide(input: impl AsRef<[u8]>) -> (String, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", DIVIDING);
    let out = sandbox.feed("play --resume a.game", input.as_ref()).ok();
    (out, steps(&sandbox.read("a.game"))[1..].iter().map(|&step| step.to_owned()).collect())
}

#[test]
fn a_script_of_real_choices_plays_a_whole_game_for_one_human_or_two() {
    const SEED: &str = "7654321987";
    for game in SHORT_GAMES {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("play {game} --seats random,random --seed {SEED} --save bots")).ok();
        let (record, trace) = (sandbox.read("bots"), sandbox.run("replay bots --trace").ok());
        for (seats, humans) in [("human,random", &["1"][..]), ("human,human", &["1", "2"])] {
            let script: String = (steps(&record).iter().zip(trace.lines()))
                .filter(|(_, line)| json(line)["legal"].as_array().unwrap().len() > 1)
                .filter_map(|(step, _)| {
                    step.split_once(' ').filter(|(who, _)| humans.contains(who))
                })
                .map(|(_, action)| format!("{action}\n"))
                .collect();
            let args = format!("play {game} --seats {seats} --seed {SEED} --save {seats}");
            let out = sandbox.feed(&args, script.as_bytes()).ok();
            assert_eq!(steps(&sandbox.read(seats)), steps(&record));
            assert!(
                out.find(SEED).unwrap() > out.rfind("seat 1> ").unwrap(),
                "the seed comes last"
            );
            assert_eq!(out.lines().find(|line| line.chars().count() > 80), None);
        }
    }
}

#[test]
fn a_slip_gets_its_reason_and_the_same_prompt() {
    let (out, played) = divide("stack 16 9\nhepl\n");
    let parts: Vec<&str> = out.split("\nseat 1> ").collect();
    let prompt = parts[0].rsplit("\n\n").next().unwrap();
    assert!(parts[1].ends_with(prompt) && parts[2].ends_with(prompt), "{out}");
    assert!(parts[2].contains("Unknown word `hepl`; the nearest is `help`."), "{out}");
    assert!(played.is_empty());
}

#[test]
fn commands_play_nothing_and_never_show_the_seed() {
    for game in SHORT_GAMES {
        let sandbox = Sandbox::new();
        let args = format!("play {game} --seed 7654321987 --save");
        sandbox.run(&format!("{args} quiet.game")).ok();
        let script = &b"help\nrules\nboard\nscore\nlog\nsave\nundo\nquit\n1\n"[..];
        let out = sandbox.feed(&format!("{args} a.game"), script).ok();
        assert_eq!(sandbox.read("a.game"), sandbox.read("quiet.game"));
        assert!(
            out.contains("save [FILE]") && !out.contains("Unknown") && !out.contains("7654321987")
        );
        assert_eq!(out.lines().find(|line| line.chars().count() > 80), None);
    }
}

#[test]
fn undo_takes_back_choices_as_far_as_the_last_roll() {
    let (out, played) = divide("1\n2\nundo\nundo\nundo\n3\n");
    assert_eq!(played, ["1 stack 16 3"]);
    assert!(out.contains("There is no choice to take back"), "{out}");
}

#[test]
fn auto_finishes_one_run_of_placings_and_no_more() {
    let (out, played) = divide("1\nauto\nauto\n");
    let own: Vec<_> = played.iter().filter(|step| step.starts_with("1 ")).collect();
    assert!(own.len() == 16 && own.iter().all(|step| step.starts_with("1 stack")), "{own:?}");
    assert!(out.contains("`auto` only finishes a run of placings"), "{out}");
}

#[test]
fn untidy_input_reads_as_clean() {
    let untidy = "\u{feff}  STACK\t16  2 # a comment\r\n\r\n# another\r\n1\u{a0}\r\n14 3";
    let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [untidy.as_bytes(), &utf16] {
        assert_eq!(divide(input).1, ["1 stack 16 2", "1 stack 15 1", "1 stack 14 3"]);
    }
}

#[test]
fn endless_input_is_refused_by_name_with_the_game_saved() {
    for (byte, limit) in
        [(b'x', "line 2: the line is longer than the limit of 4 KiB"), (b'\n', "10000 lines")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("a.game", DIVIDING);
        let run = sandbox.feed("play --resume a.game", b"2\n".chain(io::repeat(byte)));
        run.fails(1, limit);
        assert!(run.out.ends_with("play --resume a.game\n"));
        assert_eq!(steps(&sandbox.read("a.game")), ["* divider 1", "1 stack 16 2"]);
    }
}

#[test]
fn a_slip_is_answered_in_terms_of_this_decision() {
    let (out, played) = divide("yes\n999\nstack 16 9\nq\n1\n");
    assert!(out.contains("Unknown word `yes`; type `stack` or `help`."), "{out}");
    assert_eq!(out.matches(": this game has stacks 1 to 3.").count(), 2, "{out}");
    assert!(played.is_empty(), "`q` quits");
}

#[test]
fn placings_that_the_picture_shows_are_not_told_one_by_one() {
    let (out, _) = divide("auto\n");
    assert!(out.contains("came up for sale") && !out.contains("put the 15"), "{out}");
}
