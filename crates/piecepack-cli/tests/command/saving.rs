//! No game is lost.

use std::io::Write;

use crate::sandbox::{BINARY, Run, SHORT_GAMES, Sandbox, await_prompt, steps};

const DIVIDING: &str = "format = 1\ngame = \"under-the-cupboard\"\nseed = 1\n---\n* divider 1\n";

#[test]
fn a_game_cut_at_a_byte_and_resumed_equals_the_game_played_straight_through() {
    for game in SHORT_GAMES {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("play {game} --seats random,random --seed 6 --save whole.game")).ok();
        let whole = sandbox.read("whole.game");
        let start = whole.find("\n---\n").unwrap() + 5;
        for cut in (start..whole.len()).step_by(397).chain([whole.len() - 1, whole.len()]) {
            sandbox.write("cut.game", &whole[..cut]);
            let run = sandbox.run("play --resume cut.game");
            let stump = whole[..cut].rsplit('\n').next().unwrap();
            assert_eq!(run.err.contains(&format!("dropped `{stump}`")), !stump.is_empty());
            assert_eq!((run.code, sandbox.read("cut.game")), (Some(0), whole.clone()));
        }
    }
}

#[test]
fn the_end_of_input_saves_in_the_data_folder_and_says_how_to_resume() {
    let sandbox = Sandbox::new();
    for number in [1, 2] {
        let out = sandbox.feed("play choosy-sushi --seed 1", &b"12\n"[..]).ok();
        let hint = shlex::split(out.lines().last().unwrap()).unwrap();
        assert_eq!(hint[..3], ["piecepack", "play", "--resume"]);
        assert!(hint[3].ends_with(&format!("choosy-sushi-{number}.game")));
        assert!(!cfg!(target_os = "linux") || hint[3].contains("/data/piecepack/"));
        assert!(steps(&sandbox.read(&hint[3])).contains(&"1 start 12"));
    }
}

#[test]
fn save_refuses_to_overwrite_on_the_command_line_and_at_the_prompt() {
    let sandbox = Sandbox::new();
    sandbox.write("old.game", "precious");
    sandbox.run("play choosy-sushi --save old.game").fails(1, "old.game: it exists already");
    let script = &b"save old.game\nsave \"New One.game\"\n12\n"[..];
    assert!(
        sandbox
            .feed("play choosy-sushi --seed 1 --save a.game", script)
            .ok()
            .contains("exists already")
    );
    assert_eq!(sandbox.read("old.game"), "precious");
    let went_on = sandbox.read("a.game");
    assert!(
        went_on.strip_prefix(&sandbox.read("New One.game")).unwrap().starts_with("1 start 12\n")
    );
}

#[test]
fn a_second_writer_is_refused_and_a_killed_one_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", DIVIDING);
    let mut first = sandbox.at_prompt("play --resume a.game");
    sandbox.run("play --resume a.game").fails(1, "a second writer is refused");
    first.stdin.as_mut().unwrap().write_all(b"2\n").unwrap();
    await_prompt(&mut first);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(steps(&sandbox.read("a.game")), ["* divider 1", "1 stack 16 2"]);
    sandbox.run("play --resume a.game").ok();
}

/// Lets `meddle` at the saved game while it waits at a prompt, and then types the last lines.
#[cfg(unix)]
fn meddled(meddle: impl Fn(&Sandbox), typed: &str) -> (Sandbox, Run) {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", DIVIDING);
    let mut child = sandbox.at_prompt("play --resume a.game");
    meddle(&sandbox);
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    (sandbox, child.wait_with_output().unwrap().into())
}

#[cfg(unix)]
#[test]
fn a_file_that_is_removed_or_replaced_by_a_copy_gets_the_whole_game_again() {
    let meddlings: [fn(&Sandbox); 3] = [
        |sandbox| std::fs::remove_file(sandbox.path("a.game")).unwrap(),
        |sandbox| sandbox.write("a.game", sandbox.read("a.game").replace("* divider 1\n", "")),
        |sandbox| {
            sandbox.write("copy", sandbox.read("a.game"));
            std::fs::rename(sandbox.path("copy"), sandbox.path("a.game")).unwrap();
        },
    ];
    let whole = ["* divider 1", "1 stack 16 2", "1 stack 15 1"];
    for meddle in meddlings {
        for (typed, played) in [("quit\n", 1), ("2\n1\n", 3)] {
            let (sandbox, run) = meddled(meddle, typed);
            assert!(run.ok().contains("The game is saved."));
            assert_eq!(steps(&sandbox.read("a.game")), whole[..played]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_now_holds_something_else_is_left_alone_and_the_game_kept_elsewhere() {
    let (sandbox, run) = meddled(|sandbox| sandbox.write("a.game", "precious"), "2\n1\n");
    run.fails(1, "a.game: cannot save the game, since another program has replaced");
    assert!(!run.out.contains("The game is saved"), "{}", run.out);
    assert_eq!(sandbox.read("a.game"), "precious");
    let hint = shlex::split(run.out.lines().last().unwrap()).unwrap();
    assert_eq!(steps(&sandbox.read(&hint[3])), ["* divider 1", "1 stack 16 2"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_at_a_prompt_says_how_to_resume() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.at_prompt("play choosy-sushi --seed 1 --save a.game");
    let _open = child.stdin.take();
    sandbox.program("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(Run::from(child.wait_with_output().unwrap()).ok().ends_with("play --resume a.game\n"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_a_clear_error_that_leaves_the_game_whole() {
    let sandbox = Sandbox::new();
    // A limit on the size of files makes writes fail as they do on a full disk.
    let cramped = |blocks: u32, args: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {args}");
        Run::from(sandbox.program("sh").args(["-c", &script, BINARY]).output().unwrap())
    };
    let new = "play under-the-cupboard --seats random,random --seed 1 --save";
    cramped(0, &format!("{new} a.game")).fails(1, "a.game: cannot save the game");
    assert_eq!(sandbox.file_count(), 0);

    cramped(3, &format!("{new} a.game")).fails(1, "a.game: cannot save the game");
    let saved = sandbox.read("a.game");
    assert!(saved.ends_with('\n'));
    cramped(1, "play --resume a.game").fails(1, "a.game: cannot save the game");
    assert_eq!((sandbox.read("a.game"), sandbox.file_count()), (saved, 1));

    sandbox.run("play --resume a.game").ok();
    sandbox.run(&format!("{new} whole.game")).ok();
    assert_eq!(sandbox.read("a.game"), sandbox.read("whole.game"));
}

#[cfg(target_os = "linux")]
#[test]
fn only_its_owner_can_read_a_saved_game() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.run("play choosy-sushi").ok();
    let saved = sandbox.path("data/piecepack/choosy-sushi-1.game").metadata().unwrap();
    assert_eq!(saved.permissions().mode() & 0o777, 0o600);
}
