//! No command writes over a file that is somebody's work.

use std::fs;

use crate::sandbox::{Sandbox, steps};

const WRITERS: [&str; 6] = [
    "print under-the-cupboard --html",
    "playtest under-the-cupboard --seats random,random --games 2 --html",
    "playtest under-the-cupboard --seats random,random --games 2 --csv",
    "exploits under-the-cupboard --games 10 --html",
    "tune under-the-cupboard --seats random,random --games 9 --try cash=5 --want steps<9 --html",
    "tune under-the-cupboard --seats random,random --games 9 --try cash=5 --want steps<9 --out",
];
const POSITION: &str = "format = 2\ngame = 'under-the-cupboard'\n[position]\ncash = [40, 60]\n\
                        phase = 'bidding'\nstacks = ['1 2', '3 4']\n";

fn make_read_only(sandbox: &Sandbox, name: &str) {
    let mut permissions = fs::metadata(sandbox.path(name)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path(name), permissions).unwrap();
}

#[test]
fn an_output_replaces_its_own_kind_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.run("play under-the-cupboard --seats random,random --save game").ok();
    sandbox.write("notes", "<!doctype html>\n<p>cash = 5, or more?");
    sandbox.write("sushi", sandbox.run("rules choosy-sushi").ok());
    let kinds = ["kit", "report", "rows", "report", "report", "rules"];
    for (writer, kind) in WRITERS.iter().zip(kinds).chain(WRITERS.iter().zip(kinds)) {
        sandbox.run(&format!("{writer} {kind}")).ok();
    }
    for (writer, own) in WRITERS.iter().zip(kinds) {
        for name in ["game", "notes", "sushi", "kit", "report", "rows", "rules"] {
            if name != own {
                let before = sandbox.read(name);
                sandbox.run(&format!("{writer} {name}")).fails(1, "it exists already, and is not");
                assert_eq!(sandbox.read(name), before);
            }
        }
    }
    for (writer, own) in WRITERS.iter().zip(kinds) {
        make_read_only(&sandbox, own);
        sandbox.run(&format!("{writer} {own}")).fails(1, "it is read-only");
    }
}

/// Resumes a file that must stay as it is, and gives the record of the game that was played on.
fn play_on(content: &[u8], is_read_only: bool, why: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("mine", content);
    if is_read_only {
        make_read_only(&sandbox, "mine");
    }
    let told = sandbox.run("play --resume mine --seats greedy,greedy").ok();
    assert!(told.contains(&format!("mine stays as it is, since {why}")), "{told}");
    let saved = told.lines().find_map(|line| line.strip_prefix("The game is saved in ")).unwrap();
    sandbox.run("play --resume mine --seats greedy,greedy --save copy").ok();
    assert!(steps(&sandbox.read("copy")).len() > 9);
    assert_eq!(fs::read(sandbox.path("mine")).unwrap(), content);
    fs::read_to_string(saved).unwrap()
}

#[test]
fn a_position_is_left_alone_and_its_game_saved_elsewhere() {
    assert!(steps(&play_on(POSITION.as_bytes(), false, "it is a position")).len() > 9);
    assert!(steps(&play_on(POSITION.as_bytes(), true, "it is read-only")).len() > 9);
    let edited_save = "format = 2\ngame = 'under-the-cupboard'\nappended = true\n[rules]\nplayers = 2\n\
        [position]\nphase = 'picking'\nseat = 2\nhands = ['3 4', '5 6']\npicks = ['?']\n---\n";
    play_on(edited_save.as_bytes(), false, "it is a position");
}

#[test]
fn a_comment_in_shift_jis_is_never_rewritten() {
    let header =
        b"format = 1\ngame = 'under-the-cupboard'\nappended = true\n[rules]\nplayers = 2\n";
    let (comment, end) = (&b"# \x8e\xf5\x8e\x69\n"[..], &b"---\n"[..]);
    for parts in [[comment, header, end], [header, end, comment]] {
        play_on(&parts.concat(), false, "a comment in it is not UTF-8");
    }
    let sandbox = Sandbox::new();
    sandbox.write("a", [header, end, &comment[2..]].concat());
    sandbox.write("b", b"cash = 5 # \xe9\nstacks = '\xe9'\n");
    sandbox.run("replay a").fails(1, "line 7: this line is not UTF-8 text; save the file as UTF-8");
    sandbox.run("rules under-the-cupboard --rules b").fails(1, "line 2: this line is not UTF-8");
}
