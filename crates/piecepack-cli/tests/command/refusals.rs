//! Bad input names its cause and changes nothing.

use crate::sandbox::Sandbox;

const HEADER: &str = "format = 1\ngame = \"under-the-cupboard\"\n";

#[test]
fn bad_options_name_their_cause_and_save_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "players = 2\nturn_limt = 5\n");
    for (args, cause) in [
        ("sushi", "the nearest is `choosy-sushi`"),
        ("house.toml", "piecepack play --resume house.toml"),
        ("choosy-sushi --set players=9", "--set: `players` must be a whole number from 2 to 4"),
        ("choosy-sushi --set players", "KEY=VALUE"),
        ("choosy-sushi --rules house.toml", "house.toml: line 2: unknown key `turn_limt`"),
        ("choosy-sushi --rules missing.toml", "missing.toml: cannot open it"),
        ("choosy-sushi --seats humn,random", "the nearest is `human`"),
        ("choosy-sushi --seats human", "--seats names 1 seat: `players` must be"),
        ("choosy-sushi --seats human,random --set players=3", "`players` is set to 3"),
    ] {
        let run = sandbox.run(&format!("play {args} --save a.game"));
        run.fails(1, cause);
        assert_eq!((&*run.out, sandbox.file_count()), ("", 1));
    }
    sandbox.run("playtest choosy-sushi --seats human,random --games 1").fails(1, "`human`");
}

#[test]
fn bad_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("paly", "play"),
        ("play", "<GAME>"),
        ("play choosy-sushi --resume a.game", "--resume"),
        ("play choosy-sushi --seed x", "a whole number"),
        ("replay a.game --trace --as 1", "--trace"),
        ("playtest choosy-sushi --seats random,random --games 0", "--games"),
    ] {
        sandbox.run(args).fails(2, cause);
    }
}

#[test]
fn a_bad_record_names_its_file_line_and_cause_and_is_left_alone() {
    let sandbox = Sandbox::new();
    for (record, cause) in [
        (format!("{HEADER}---\n* divider 1\n1 stack 15 1\n"), "a.game: line 5: `1 stack 15 1`: "),
        (format!("{HEADER}sead = 1\n---\n"), "a.game: line 3: unknown key `sead`"),
        (HEADER.replace("under-", "") + "---\n", "a.game: line 2: `game` must be"),
        (HEADER.replace('1', "3") + "---\n", "needs a newer release"),
        (String::new(), "a.game: line 1: expected a line `---`"),
    ] {
        sandbox.write("a.game", &record);
        for args in ["replay a.game", "perft a.game 1", "play --resume a.game"] {
            sandbox.run(args).fails(1, cause);
            assert_eq!(sandbox.read("a.game"), record);
        }
    }
}

#[test]
fn a_seat_that_the_game_lacks_is_refused() {
    let (sandbox, record) = (Sandbox::new(), format!("{HEADER}---\n"));
    sandbox.write("a.game", &record);
    sandbox.run("replay a.game --as 4").fails(1, "a seat from 1 to 3 or `table`");
    sandbox.run("play --resume a.game --seats human,human").fails(1, "the 3 players");
    assert_eq!(sandbox.read("a.game"), record);
}

#[test]
fn a_records_seats_start_no_program_and_do_not_stop_a_replay() {
    let sandbox = Sandbox::new();
    let record = format!("{HEADER}seats = [\"cmd:touch started\", \"oracle\", \"human\"]\n---\n");
    sandbox.write("a.game", &record);
    sandbox.run("replay a.game").ok();
    sandbox.run("play --resume a.game").fails(1, "Give --seats");
    assert_eq!((sandbox.read("a.game"), sandbox.file_count()), (record, 1));
    sandbox.run("play --resume a.game --seats human,random,random").ok();
    assert!(sandbox.read("a.game").contains(r#"seats = ["human", "random", "random"]"#));
}

#[test]
fn a_terminal_escape_in_a_users_text_is_shown_as_text() {
    let sandbox = Sandbox::new();
    for args in ["replay \x1b[2J", "rules \x1b[2J", "rules choosy-sushi --rules \x1b[2J"] {
        sandbox.run(args).fails(1, r"\u{1b}[2J");
    }
    assert!(!sandbox.run("\x1b[2J").err.contains('\x1b'));
    assert!(
        sandbox.feed("play choosy-sushi --seed 1", &b"\x1b[2J\n"[..]).ok().contains(r"\u{1b}[2J")
    );
}
