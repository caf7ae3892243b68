//! Signals, faults and checkpoints: what is kept, and what is left running.

use std::fs::{self, File};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGKILL, SIGTERM};
use nix::unistd::Pid;

use crate::sandbox::{BINARY, Run, Sandbox, json, steps};

/// Plays the first legal action. While there is a file `trouble`, the fourth bot to start runs that
/// instead. Its child shares the command's standard error, so a test that reads that to its end
/// returns only once both are gone.
const BOT: &str = r#"sleep 600 >/dev/null &
echo >> starts
if [ -e trouble ] && [ $(wc -l < starts) = 4 ]; then . ./trouble; fi
while IFS= read -r line; do
    rest=${line#*'"legal":["'}
    printf '%s\n' "${rest%%'"'*}"
done"#;
const HANG: &str = "trap '' HUP INT TERM; echo $$ > hanging; sleep 600";

const PLAYTEST: &str = "playtest choosy-sushi --set turn_limit=4 --games 6 --json \
                        --seats cmd:./bot,greedy --bot-timeout 600";

fn with_bot(trouble: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    // Another process writes it, since a file that we have open for writing cannot be run.
    let install = r#"printf '#!/bin/sh\n%s\n' "$0" > bot; chmod +x bot"#;
    assert!(sandbox.program("sh").args(["-c", install, BOT]).status().unwrap().success());
    sandbox.write("trouble", trouble);
    sandbox
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    assert!((0..12_000).any(|_| is_so() || (sleep(Duration::from_millis(10)), false).1));
}

fn read_or_empty(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap_or_default()
}

fn until_it_hangs(sandbox: &Sandbox, command: &mut Command) -> Child {
    let child = command.spawn().unwrap();
    wait_until(|| read_or_empty(sandbox, "hanging").ends_with('\n'));
    child
}

pub(crate) fn send(child: &Child, signal: Signal) {
    nix::sys::signal::kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
}

fn end(child: Child, signal: Signal) -> Run {
    send(&child, signal);
    child.wait_with_output().unwrap().into()
}

fn has_draft(sandbox: &Sandbox) -> bool {
    let mut files = fs::read_dir(sandbox.path("")).unwrap();
    files.any(|file| file.unwrap().file_name().to_string_lossy().starts_with('.'))
}

#[test]
fn ctrl_c_ends_a_review_with_nothing_half_said() {
    let sandbox = with_bot(HANG);
    sandbox
        .run("play choosy-sushi --seats random,random --set turn_limit=20 --seed 1 --save a.game")
        .ok();
    let mut review =
        sandbox.command("review a.game --as 1 --threads 1 --bot cmd:./bot --bot-timeout 600");
    let run = end(until_it_hangs(&sandbox, &mut review), SIGINT);
    run.fails(130, "the review is not finished");
    assert_eq!(run.out, "");
}

#[test]
fn each_signal_reports_the_finished_games_even_with_nowhere_to_print() {
    for (signal, can_print) in [(SIGINT, true), (SIGTERM, true), (SIGHUP, true), (SIGHUP, false)] {
        let sandbox = with_bot(HANG);
        let flags = "--threads 1 --on-fault forfeit --csv a.csv --html a.html --save 2=a.game";
        let mut command = sandbox.command(&format!("{PLAYTEST} {flags}"));
        let mut child = until_it_hangs(&sandbox, &mut command);
        if !can_print {
            drop((child.stdout.take(), child.stderr.take()));
        }
        let run = end(child, signal);
        assert_eq!(run.code, Some(130), "{run:?}");
        if can_print {
            run.fails(130, "the report has the first 3 of 6 games");
            assert_eq!([&json(&run.out)["games"], &json(&run.out)["forfeits"]], [3, 0]);
        }
        assert_eq!(sandbox.read("a.csv").lines().count(), 4);
        assert!(sandbox.read("a.html").contains("3 games (stopped short of 6)"));
        assert!(steps(&sandbox.read("a.game")).len() > 30 && !has_draft(&sandbox));
        let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions();
        assert_eq!(mode("a.csv"), mode("trouble"));
    }
}

#[test]
fn a_stop_or_a_fault_ends_a_tuning_with_its_best_rules_so_far_and_no_claim() {
    let args = "tune choosy-sushi --set turn_limit=4 --seats cmd:./bot,greedy --bot-timeout 600 \
                --try delivery=sure --want draws<50% --threads 1 --out a.toml --json";
    let (hanging, failing) = (with_bot(HANG), with_bot("kill $!; exit 3"));
    let stopped = end(until_it_hangs(&hanging, &mut hanging.command(args)), SIGINT);
    let failed = failing.run(args);
    stopped.fails(130, "the search ended after 3 games");
    failed.fails(1, "game 4");
    for (sandbox, run) in [(hanging, stopped), (failing, failed)] {
        assert_eq!([&json(&run.out)["met"], &json(&run.out)["stopped"]], [false, true]);
        assert!(
            sandbox.read("a.toml").starts_with("# The search was stopped") && !has_draft(&sandbox)
        );
    }
}

#[test]
fn a_stop_does_not_wait_for_a_grid_of_slow_bots() {
    let sandbox = Sandbox::new();
    let values: Vec<_> = (1..=256).map(|cash| cash.to_string()).collect();
    let args = "playtest under-the-cupboard --seats search:ms=600000,greedy --games 9 --checkpoint";
    let child = sandbox.command(&format!("{args} kept --vary cash={}", values.join(","))).spawn();
    wait_until(|| sandbox.path("kept").exists());
    end(child.unwrap(), SIGTERM).fails(130, "the first 0 of 9 games; run it again to go on");
}

#[test]
fn a_stop_does_not_wait_for_a_slow_game_to_be_played_again_or_save_a_hurried_one() {
    // The fourth bot is the one that plays a game again.
    let sandbox = with_bot(HANG);
    let args = PLAYTEST.replace("--games 6", "--games 3 --seed 7 --save 2=a.game");
    let run = end(until_it_hangs(&sandbox, &mut sandbox.command(&args)), SIGTERM);
    run.fails(130, "It is `--save 1:2=FILE` with `--seed 7`");
    assert_eq!(json(&run.out)["games"], 3);

    // The program starts in at least one of the two games, and so shows that signals are caught by now.
    let args = "playtest choosy-sushi --seats search:ms=600000,cmd:./bot --save 1=a.game";
    sandbox.write("starts", "");
    let child = sandbox.command(&format!("{args} --games 2 --threads 2 --seed 1")).spawn().unwrap();
    wait_until(|| !sandbox.read("starts").is_empty());
    end(child, SIGTERM).fails(130, "a.game: not saved");
    assert!(!sandbox.path("a.game").exists());
}

#[test]
fn a_stop_does_not_wait_for_a_slow_bot_in_play_or_save_its_hurried_choice() {
    let sandbox = Sandbox::new();
    let args = "play choosy-sushi --seats search:ms=600000,search:ms=600000 --seed 1 --save a.game";
    let child = sandbox.command(args).spawn().unwrap();
    wait_until(|| read_or_empty(&sandbox, "a.game").contains("* order"));
    // The first real choice now takes ten minutes, so the file comes to rest.
    let mut saved = String::new();
    while saved != sandbox.read("a.game") {
        saved = sandbox.read("a.game");
        sleep(Duration::from_secs(1));
    }
    assert!(end(child, SIGTERM).ok().contains("The game is saved."));
    assert_eq!(sandbox.read("a.game"), saved);
}

#[test]
fn under_nohup_a_hangup_stops_nothing() {
    let sandbox = with_bot("echo > hanging; until [ -e go ]; do sleep 0.01; done");
    // On two threads, two bots could start at once, and neither count itself the fourth.
    let args = PLAYTEST.split(' ').chain(["--threads", "1"]);
    let child = until_it_hangs(&sandbox, sandbox.program("nohup").arg(BINARY).args(args));
    send(&child, SIGHUP);
    sandbox.write("go", "");
    assert_eq!(json(&Run::from(child.wait_with_output().unwrap()).ok())["games"], 6);
}

#[test]
fn no_program_outlives_any_command_however_it_ends() {
    let play = "play choosy-sushi --seats cmd:./bot,cmd:./bot --save b.game --bot-timeout 600";
    let advise = "advise a.game --bot cmd:./bot --bot-timeout 600";
    for (args, code) in [(PLAYTEST, 130), (play, 0), (advise, 130)] {
        for (signal, code) in [(SIGTERM, Some(code)), (SIGKILL, None)] {
            let sandbox = with_bot(HANG);
            sandbox.write("starts", "\n\n\n");
            sandbox.write("a.game", "format = 1\ngame = 'under-the-cupboard'\n---\n* divider 1\n");
            let args = args.replace("--games 6", "--games 6 --threads 1");
            let run = end(until_it_hangs(&sandbox, &mut sandbox.command(&args)), signal);
            assert_eq!(run.code, code, "{args}: {run:?}");
        }
    }
}

#[test]
fn only_a_second_ctrl_c_quits_at_once_and_it_leaves_no_program_or_draft() {
    // Nobody reads standard error, so once the bot has filled it the command cannot say goodbye.
    let sandbox = with_bot(&format!("yes >&2 & sleep 0.5; {HANG}"));
    let args = format!("{PLAYTEST} --threads 1 --csv a.csv");
    let mut child = until_it_hangs(&sandbox, &mut sandbox.command(&args));
    for signal in [SIGTERM, SIGHUP, SIGTERM] {
        send(&child, signal);
        sleep(Duration::from_millis(100));
    }
    wait_until(|| sandbox.path("a.csv").exists());
    assert_eq!(child.try_wait().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        send(&child, SIGINT);
        sleep(Duration::from_millis(100));
    }
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(!has_draft(&sandbox));
}

#[test]
fn a_bot_that_fails_costs_only_its_own_game() {
    let args = format!("{PLAYTEST} --threads 1 --csv a.csv");
    let sandbox = with_bot("exit 3");
    let run = sandbox.run(&args);
    run.fails(1, "game 4, `cmd:./bot` in seat 2: it ended before it answered");
    run.fails(1, "The report has the first 3 of 6 games");
    assert_eq!(
        (json(&run.out)["games"].as_u64(), sandbox.read("a.csv").lines().count()),
        (Some(3), 4)
    );

    let sandbox = with_bot("exit 3");
    let mut unread = sandbox.command(&args).spawn().unwrap();
    drop(unread.stdout.take());
    assert_eq!(unread.wait().unwrap().code(), Some(1));

    let report = json(&with_bot("exit 3").run(&format!("{args} --on-fault forfeit")).ok());
    assert_eq!([&report["games"], &report["forfeits"]], [6, 1]);
    assert_eq!(report["wins"], serde_json::json!([0.0, 1.0]));
}

#[test]
fn after_a_kill_or_a_stop_the_same_command_gives_the_bytes_of_an_unbroken_run() {
    let ladder = PLAYTEST.replace("--seats cmd:./bot,greedy", "--ladder random,cmd:./bot,greedy");
    let commands = [
        (PLAYTEST.to_owned(), SIGKILL, 3),
        (format!("{PLAYTEST} --vary variant=standard,hard"), SIGKILL, 10),
        (format!("{ladder} --seed 4 --shard 2/2"), SIGTERM, 4),
    ];
    for (args, signal, games_left) in commands {
        let args = format!("{args} --csv a.csv --html a.html --save longest=a.game");
        let (sandbox, kept) = (with_bot(HANG), format!("{args} --checkpoint kept"));
        let child = until_it_hangs(&sandbox, &mut sandbox.command(&format!("{kept} --threads 1")));
        sandbox.run(&kept).fails(1, "kept: another run is using it");
        let first = 1 + 2 * usize::from(games_left == 3);
        wait_until(|| sandbox.read("kept").contains(&format!(r#""draws":{{"games":{first},"#)));
        end(child, signal);
        assert!(!has_draft(&sandbox));

        let before = sandbox.read("kept");
        sandbox.run(&format!("{kept} --set players=2 --on-fault forfeit")).fails(1, "another run");
        assert_eq!(sandbox.read("kept"), before);

        let finish = |sandbox: &Sandbox, args: &str| {
            let run = sandbox.run(args);
            assert_eq!(run.code, Some(0), "{run:?}");
            [run.out, sandbox.read("a.csv"), sandbox.read("a.html"), sandbox.read("a.game")]
        };
        let resumed = finish(&sandbox, &format!("{kept} --threads 3"));
        // Four bots before, and one for `--save`.
        assert_eq!(sandbox.read("starts").len(), 4 + games_left + 1);
        assert_eq!(finish(&sandbox, &kept), resumed);
        let seed = format!(" --seed {}", json(&resumed[0])["seed"].as_str().unwrap());
        assert_eq!(finish(&with_bot(""), &(args.replace(" --seed 4", "") + &seed)), resumed);
    }
}

#[test]
fn a_checkpoint_has_rows_only_if_its_first_run_wrote_them() {
    let sandbox = Sandbox::new();
    let args = "playtest under-the-cupboard --seats random,random --games 9 --checkpoint kept";
    sandbox.run(&format!("{args} --csv kept")).fails(1, "named twice");
    sandbox.run(args).ok();
    sandbox.run(&format!("{args} --csv a.csv")).fails(1, "kept: its run wrote no CSV");
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_and_no_kill() {
    let sandbox = Sandbox::new();
    let limited = |args: &str| {
        let mut command = sandbox.program("sh");
        command.args(["-c", r#"ulimit -f 100; exec "$0" "$@""#, BINARY]).args(args.split(' '));
        command
    };
    let args = "playtest under-the-cupboard --seats random,random --games 2000 --seed 1 --json";
    let run = Run::from(limited(&format!("{args} --csv a.csv")).output().unwrap());
    run.fails(1, "a.csv: cannot write the rows: File too large");
    assert!(json(&run.out)["games"].as_u64() > Some(0) && sandbox.file_count() == 0);

    let kept = format!("{args} --csv /dev/stdout --checkpoint kept");
    Run::from(limited(&kept).output().unwrap()).fails(1, "kept: cannot write it: File too large");
    assert_eq!(sandbox.run(&kept).ok(), sandbox.run(&format!("{args} --csv /dev/stdout")).ok());

    let mut play = limited("play choosy-sushi --seats random,random --seed 1");
    let output = play.stdout(File::create(sandbox.path("log")).unwrap()).output().unwrap();
    Run::from(output).fails(1, "cannot write to standard output");
}

#[test]
fn a_later_release_reports_a_checkpoint_and_saves_no_game_of_its_own() {
    let sandbox = Sandbox::new();
    let run = "playtest choosy-sushi --seats greedy,greedy --games 4 --checkpoint kept --csv a.csv";
    let report = sandbox.run(run).ok();
    let rows = sandbox.read("a.csv");
    sandbox.write("kept", sandbox.read("kept").replacen(env!("CARGO_PKG_VERSION"), "0.0.9", 1));
    sandbox.write("a.csv", "");
    let later = sandbox.run(&format!("{run} --save 1=one.game"));
    assert_eq!((&later.out, sandbox.read("a.csv")), (&report, rows));
    later.fails(1, "release `0.0.9` played its games");
    assert!(!sandbox.path("one.game").exists());
}

#[test]
fn a_stopped_hunt_for_exploits_reports_how_far_it_got_and_ends_its_bots() {
    let sandbox = with_bot(HANG);
    let hunt = "exploits choosy-sushi --set turn_limit=4 --bot cmd:./bot --bot-timeout 600 --json \
                --html a.html";
    let run = end(until_it_hangs(&sandbox, &mut sandbox.command(hunt)), SIGINT);
    run.fails(130, "the report has 1 of 5000 games");
    assert!(json(&run.out)["stopped"] == true && sandbox.read("a.html").contains("was stopped"));
}

#[test]
fn a_program_that_cannot_start_is_an_error_and_no_forfeit() {
    let sandbox = Sandbox::new();
    sandbox.write("reads", "read -r question; exit 3");
    let run = |bot: &str| {
        let mut command =
            sandbox.command("playtest choosy-sushi --games 4 --on-fault forfeit --json");
        Run::from(command.args(["--seats", &format!("cmd:{bot},greedy")]).output().unwrap())
    };
    run("./missing").fails(1, "cannot start `./missing`");
    run("./reads").fails(1, "cannot start `./reads`");
    run("sh missing").fails(1, "never read its input");
    assert_eq!(json(&run("sh reads").ok())["forfeits"], 4);
}

#[test]
fn too_few_file_handles_cost_no_bot_a_game() {
    let sandbox = with_bot("");
    let args = format!("{PLAYTEST} --on-fault forfeit --seed 1 --threads 16")
        .replace("--games 6", "--games 32");
    let mut limited = sandbox.program("sh");
    limited.args(["-c", r#"ulimit -n 32; exec "$0" "$@""#, BINARY]).args(args.split_whitespace());
    assert_eq!(Run::from(limited.output().unwrap()).ok(), sandbox.run(&args).ok());
}

#[test]
fn time_for_which_the_run_is_suspended_costs_no_bot_a_game() {
    // The bot answers only once the run has been woken, long after its limit by the clock.
    let sandbox = with_bot("echo $$ > hanging; until [ -e woken ]; do sleep 0.01; done");
    let args = format!("{PLAYTEST} --threads 1 --on-fault forfeit").replace("600", "3");
    let child = until_it_hangs(&sandbox, &mut sandbox.command(&args));
    send(&child, Signal::SIGSTOP);
    sleep(Duration::from_millis(3200));
    send(&child, Signal::SIGCONT);
    sleep(Duration::from_millis(100));
    sandbox.write("woken", "");
    assert_eq!(json(&Run::from(child.wait_with_output().unwrap()).ok())["forfeits"], 0);
}
