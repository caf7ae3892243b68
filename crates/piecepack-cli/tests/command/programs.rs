//! A user's own program in a seat. The programs here are shell scripts.

use std::collections::BTreeMap;

use crate::sandbox::{Run, Sandbox, json, steps};

/// Keeps each question, and answers with the first legal action.
const FIRST: &str = r#"while IFS= read -r line; do
    printf '%s\n' "$line" >> "$1"
    rest=${line#*'"legal":["'}
    printf '%s\r\n' "${rest%%'"'*}"
done"#;

fn run(sandbox: &Sandbox, script: &str, args: &str) -> Run {
    sandbox.write("bot.sh", script);
    let mut command = sandbox.command(args);
    command.args(["--seats", "greedy,cmd:sh bot.sh 'asked, in order'"]).output().unwrap().into()
}

#[test]
fn a_program_is_told_its_own_observation_with_each_step_once() {
    let sandbox = Sandbox::new();
    run(&sandbox, FIRST, "play choosy-sushi --seed 1 --set turn_limit=30 --save a.game").ok();
    let record = sandbox.read("a.game");
    let (mut log, mut questions) = (Vec::new(), 0);
    for line in sandbox.read("asked, in order").lines() {
        let mut asked = json(line);
        log.extend(asked["log"].as_array().unwrap().clone());
        asked["log"] = log.clone().into();
        let played = &steps(&record)[..asked["step"].as_u64().unwrap() as usize];
        sandbox.write(
            "cut.game",
            format!("{}\n---\n{}\n", record.split("\n---\n").next().unwrap(), played.join("\n")),
        );
        assert_eq!(asked, json(&sandbox.run("replay cut.game --as 2 --json").ok()));
        questions += 1;
    }
    assert!(questions > 10);
}

#[test]
fn a_program_plays_in_a_playtest_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let report = |threads| {
        run(&sandbox, FIRST, &format!("playtest choosy-sushi --set turn_limit=9 --games 4 --seed 1 --json --threads {threads}")).ok()
    };
    assert_eq!(report(1), report(2));
    assert_eq!(json(&report(1))["games"], 4);
}

#[test]
fn a_kept_program_plays_the_same_in_one_process_and_is_told_a_new_number_for_each_game() {
    let args = "playtest choosy-sushi --vary turn_limit=8,9 --games 12 --seed 1 --json --threads 1";
    let games_of_each_process = |flag| {
        let sandbox = Sandbox::new();
        let script = FIRST.replace("'%s\\n' \"$line\"", "'%s %s\\n' $$ \"$line\"");
        let report = run(&sandbox, &script, &format!("{args}{flag}")).ok();
        let mut games = BTreeMap::<_, Vec<_>>::new();
        for line in sandbox.read("asked, in order").lines() {
            let (process, asked) =
                line.split_once(' ').map(|it| (it.0.to_owned(), json(it.1))).unwrap();
            let is_first = asked["log"].as_array().unwrap().len() as u64 == asked["step"];
            games
                .entry(process)
                .or_default()
                .extend(is_first.then(|| asked["game_number"].as_u64()));
        }
        (report, games.into_values().collect::<Vec<_>>())
    };
    let (fresh, kept) = (games_of_each_process(""), games_of_each_process(" --keep-bots"));
    assert_eq!(fresh.0, kept.0);
    assert_eq!(fresh.1, vec![vec![None]; 24]);
    assert_eq!(kept.1, [(1..=24).map(Some).collect::<Vec<_>>()]);
}

#[test]
fn a_program_that_misbehaves_is_named_and_the_saved_game_is_whole() {
    let cases = [
        ("exit 3", "it ended before it answered (exit status: 3)"),
        ("sleep 600; :", "it gave no answer within the limit of 1 second"),
        ("exec >&-; sleep 600; :", "it closed its output before it answered"),
        ("yes | tr -d '\\n'", "it wrote a line longer than the limit of 4 KiB"),
        ("yes 'start 0'", "`start 0`"),
        (
            "read -r line; echo 'start 5'; sleep 600",
            "it answered `start 5`: a waiter starts at a corner",
        ),
        (
            "read -r line; printf 'hello\\033[2J\\n'",
            "it answered `hello\\u{1b}[2J`: unknown action",
        ),
    ];
    for (script, cause) in cases {
        let sandbox = Sandbox::new();
        let played =
            run(&sandbox, script, "play choosy-sushi --seed 1 --save a.game --bot-timeout 1");
        played.fails(1, "`cmd:sh bot.sh 'asked, in order'` in seat 2: ");
        played.fails(1, cause);
        assert!(steps(&sandbox.read("a.game")).len() >= 33);
        sandbox.run("play --resume a.game --seats greedy,greedy").ok();
    }
    run(&Sandbox::new(), "exit 3", "playtest choosy-sushi --games 9")
        .fails(1, "in seat 2: it ended before it answered");
    Sandbox::new()
        .run("play choosy-sushi --seats cmd:./absent,greedy")
        .fails(1, "cannot start `./absent`");
}

#[test]
fn a_record_never_starts_a_program() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.game",
        "format = 1\ngame = 'choosy-sushi'\nseats = ['cmd:touch started', 'greedy']\n---\n",
    );
    sandbox
        .run("play --resume a.game")
        .fails(1, "which only the command line may do. Give --seats");
    assert!(!sandbox.path("started").exists());
}
