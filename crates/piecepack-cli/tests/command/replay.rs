//! `replay`, `perft` and `rules`.

use serde_json::json;

use crate::sandbox::{SHORT_GAMES, Sandbox, json, steps};

const BIDDING: &str = "format = 1\ngame = \"under-the-cupboard\"\n[rules]\nplayers = 2\n---\n";

/// Checks that two records print the same bytes to the `blind` viewers, and others to `sighted`.
fn compare(a: &str, b: &str, blind: &[&str], sighted: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", a);
    sandbox.write(
        "other-name.game",
        b.replace("seed = \"1\"", "seed = \"2\"").replace("random", "human") + "# a note\n",
    );
    for format in ["", " --json"] {
        let shown = |viewer: &str| {
            ["a", "other-name"]
                .map(|name| sandbox.run(&format!("replay {name}.game{viewer}{format}")).ok())
        };
        for viewer in blind {
            let [a, b] = shown(&format!(" --as {viewer}"));
            assert_eq!(a, b);
        }
        for viewer in [format!(" --as {sighted}"), String::new()] {
            let [a, b] = shown(&viewer);
            assert_ne!(a, b);
        }
    }
}

/// The first steps of a record.
fn opening(record: &str, count: usize) -> String {
    let header = record.split_once("\n---\n").unwrap().0;
    format!("{header}\n---\n{}\n", steps(record)[..count].join("\n"))
}

#[test]
fn another_seats_order_changes_no_byte() {
    let sandbox = Sandbox::new();
    sandbox.run("play choosy-sushi --seats random,random --seed 1 --save a.game").ok();
    let whole = sandbox.read("a.game");
    let steps = steps(&whole);
    let record = opening(&whole, steps.iter().position(|step| step.ends_with("pick")).unwrap());
    // The suns of seats 1 and 2 are drawn at steps 0 and 4.
    let mut suns = (0..6).map(|value| format!("* order S{value}"));
    let unwanted = suns.find(|sun| sun != steps[0] && sun != steps[4]).unwrap();
    compare(&record, &record.replace(steps[4], &unwanted), &["1", "table"], "2");
}

#[test]
fn another_seats_secret_pick_changes_no_byte() {
    let stacks: String =
        (1..=16).rev().map(|disc| format!("1 stack {disc} {}\n", 1 + disc % 2)).collect();
    let bought = format!("{BIDDING}* divider 1\n{stacks}2 bid 0\n1 pass\n1 bid 0\n");
    compare(
        &format!("{bought}1 honey 3\n"),
        &format!("{bought}1 honey 15\n"),
        &["2", "TABLE"],
        "1",
    );
}

#[test]
fn each_visit_is_drawn_with_its_path_and_each_division_is_told_whole() {
    let sandbox = Sandbox::new();
    let played =
        sandbox.run("play under-the-cupboard --seats easy,easy --seed 1 --save a.game").ok();
    let (replayed, record) = (sandbox.run("replay a.game").ok(), sandbox.read("a.game"));
    let steps = steps(&record);
    let cell = |verb| steps.iter().find_map(|step| step[2..].strip_prefix(verb)).unwrap();
    for shown in [&played, &replayed] {
        assert_eq!(shown.matches("The Guest's path").count(), 4, "{shown}");
        let rows: Vec<_> = shown.split("The Guest's path").next().unwrap().lines().collect();
        for (verb, footprint) in [("start ", "in"), ("go ", "1")] {
            let [column, row] = *cell(verb).as_bytes() else { panic!() };
            let row = rows[rows.len() - 7 + usize::from(row - b'1')];
            let tile = &row[7 + 11 * usize::from(column - b'a')..][..3];
            assert_eq!(tile.trim().trim_end_matches('+'), footprint, "{shown}");
        }
    }
    assert_eq!(played.matches("divided the honey into stacks of").count(), 4, "{played}");
    assert!(!played.contains("put the 1 on"), "{played}");
}

#[test]
fn a_trace_has_a_line_for_each_position() {
    let sandbox = Sandbox::new();
    sandbox.run("play under-the-cupboard --seats random,random --seed 1 --save a.game").ok();
    let trace: Vec<_> = sandbox.run("replay a.game --trace").ok().lines().map(json).collect();
    let record = sandbox.read("a.game");
    assert_eq!(trace.len(), steps(&record).len() + 1);
    assert_eq!(
        trace[0],
        json!({"to_act": "chance", "legal": ["divider 1", "divider 2"], "weights": [1, 1]})
    );
    for (line, step) in trace.iter().zip(steps(&record)) {
        let (actor, action) = step.split_once(' ').unwrap();
        assert!(line["legal"].as_array().unwrap().contains(&action.into()));
        assert_eq!(line.get("weights").is_some(), actor == "*");
    }
    let end = json(&sandbox.run("replay a.game --as table --json").ok());
    let last =
        json!({"to_act": null, "legal": [], "winners": end["winners"], "scores": end["scores"]});
    assert_eq!(trace.last(), Some(&last));
}

#[test]
fn perft_counts_sequences_of_exactly_the_depth() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", BIDDING);
    // Two dividers, then two stacks for each disc.
    assert_eq!(sandbox.run("perft a.game 5").ok(), "32\n");
    assert_eq!(sandbox.run("perft a.game 0").ok(), "1\n");
}

#[test]
fn a_printed_rules_file_reads_back() {
    let sandbox = Sandbox::new();
    for game in SHORT_GAMES {
        let file = sandbox.run(&format!("rules {game} --set players=4")).ok();
        assert!(file.contains("\nplayers = 4\n"));
        sandbox.write("rules.toml", &file);
        let name = game.split(' ').next().unwrap().to_uppercase();
        assert_eq!(sandbox.run(&format!("rules {name} --rules rules.toml")).ok(), file);
    }
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", BIDDING);
    let has_colour = |variables: &[&str]| {
        let mut command = sandbox.command("replay a.game");
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", BIDDING);
    for args in [
        "--help",
        "rules choosy-sushi",
        "replay a.game",
        "replay a.game --json",
        "replay a.game --trace",
        "perft a.game 1",
        "play choosy-sushi --seed 1",
        "play choosy-sushi --seed 1 --seats random,random",
        "playtest under-the-cupboard --seats random,random --games 1 --seed 1",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert_eq!(crate::sandbox::Run::from(output).ok(), "", "{args}");
    }
}
