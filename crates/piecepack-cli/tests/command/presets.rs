//! `--preset`. Its values are read from `rules`, so that they may change.

use serde_json::Value;

use crate::sandbox::{Sandbox, json};

const GAME: &str = "under-the-cupboard";

/// What `rules` says that `balanced` sets, as flags.
fn spelled_out(sandbox: &Sandbox, players: usize) -> String {
    let (file, start) =
        (sandbox.run(&format!("rules {GAME}")).ok(), format!("#   for {players} players: "));
    let listed = file.lines().find_map(|line| line.strip_prefix(&start)).unwrap();
    let pairs = listed.split(", ").filter(|&pair| pair != "nothing");
    pairs.fold(format!("--set players={players}"), |flags, pair| flags + " --set " + pair)
}

/// The rules of each trial.
fn played(sandbox: &Sandbox, flags: &str) -> Vec<Value> {
    let report = sandbox.run(&format!("playtest {GAME} --games 1 --json {flags}")).ok();
    let trials = json(&report)["trials"].take();
    trials.as_array().unwrap().iter().map(|trial| trial["setup"]["rules"].clone()).collect()
}

fn seats(players: usize) -> String {
    format!("--seats {}", vec!["random"; players].join(","))
}

#[test]
fn a_preset_is_what_rules_lists_for_however_many_play() {
    let sandbox = Sandbox::new();
    let rules = |flags: &str| sandbox.run(&format!("rules {GAME} {flags}")).ok();
    let varied =
        played(&sandbox, &format!("--preset balanced {} --vary players=2,3,4,5", seats(2)));
    for players in 2..=5 {
        let flags = spelled_out(&sandbox, players);
        sandbox.write("a.toml", format!("players = {players}"));
        for count in [&format!("--set players={players}"), "--rules a.toml", &seats(players)] {
            assert_eq!(rules(&format!("--preset Balanced {count}")), rules(&flags));
        }
        assert_eq!(
            varied[players - 2],
            played(&sandbox, &format!("{flags} {}", seats(players)))[0]
        );
    }
    assert_eq!(rules("--preset balanced"), rules(&spelled_out(&sandbox, 3)));
    assert_ne!(rules("--preset balanced"), rules("--set players=3"));
}

#[test]
fn a_rules_file_and_flags_go_over_a_preset_which_goes_over_a_record() {
    let sandbox = Sandbox::new();
    let rules = |flags: &str| sandbox.run(&format!("rules {GAME} {flags}")).ok();
    sandbox.write("few.toml", "cash = 77\npoints.item = 8");
    assert_eq!(
        rules("--preset balanced --rules few.toml"),
        rules(&format!("{} --set cash=77 --set points.item=8", spelled_out(&sandbox, 3)))
    );

    let (flags, more) = (spelled_out(&sandbox, 3), "--set last_elephants=7 --set points.item=77");
    assert_eq!(rules(&format!("{more} --preset balanced")), rules(&format!("{flags} {more}")));

    sandbox.write("a.game", format!("format = 1\ngame = \"{GAME}\"\nrules.will_power = 37\n---\n"));
    let from = |flags: &str| played(&sandbox, &format!("--from a.game {} {flags}", seats(3)));
    assert_eq!(from("--preset balanced"), from(&flags));
}

#[test]
fn a_file_that_would_cancel_the_preset_is_refused() {
    let sandbox = Sandbox::new();
    let rules = |flags: &str| sandbox.run(&format!("rules {GAME} {flags}")).ok();
    let all = rules("--set players=2");
    let files = [
        all.clone(),
        all.replace("players = 2", "").replace("income = 0", ""),
        rules("--set players=2 --set income=20"),
        "last_elephants = 2\nincome = 5\npoints = { item = 9 }".to_owned(),
    ];
    for file in files {
        sandbox.write("a.toml", file);
        for (command, flags) in [
            ("play", "--seats random,random"),
            ("rules", "--set players=2"),
            ("print", "--set players=2 --html kit.html"),
            ("playtest", "--seats random,random --games 1"),
            ("exploits", "--set players=2 --games 1"),
            ("tune", "--seats random,random --try cash=50 --want steps>1"),
        ] {
            let run = format!("{command} {GAME} --preset balanced --rules a.toml {flags}");
            sandbox.run(&run).fails(1, "would cancel the preset `balanced`");
            sandbox.run(&run).fails(1, "`points.item`");
        }
    }
    sandbox.write("a.toml", rules("--preset balanced --set cash=77"));
    assert_eq!(rules("--preset balanced --rules a.toml"), sandbox.read("a.toml"));
    // A comparison may take each of the preset's options back to its default.
    let vary = "--vary last_elephants=1,2 --vary income=20,0 --vary points.item=25,8";
    assert_eq!(played(&sandbox, &format!("--preset balanced {} {vary}", seats(2))).len(), 8);
}

#[test]
fn a_table_changes_only_the_keys_that_it_names() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "points.item = 30");
    for flags in [
        "--rules a.toml --set points={nectar=5}",
        "--set points={item=30} --set points={nectar=5}",
        "--rules a.toml --vary points={nectar=5},{nectar=6}",
        "--vary points.item=30,31 --vary points={nectar=5},{nectar=6}",
        "--vary points={item=30},{item=31} --vary points={nectar=5},{nectar=6}",
    ] {
        let points = &played(&sandbox, &format!("{} {flags}", seats(2)))[0]["points"];
        assert_eq!([&points["item"], &points["nectar"]], [30, 5], "{flags}");
    }
}

#[test]
fn a_record_has_the_options_and_not_the_name() {
    let sandbox = Sandbox::new();
    let play = format!("play {GAME} {} --seed 1", seats(4));
    sandbox.run(&format!("{play} --preset balanced --save a.game")).ok();
    sandbox.run(&format!("{play} {} --save b.game", spelled_out(&sandbox, 4))).ok();
    assert_eq!(sandbox.read("a.game"), sandbox.read("b.game"));
    sandbox.run("play --resume a.game --preset balanced").fails(2, "--preset");
}

#[test]
fn a_kit_names_its_preset_and_the_number_of_players() {
    let sandbox = Sandbox::new();
    let kit = |flags| {
        sandbox.run(&format!("print {GAME} --html kit.html {flags}")).ok();
        sandbox.read("kit.html")
    };
    let (balanced, usual) = (kit("--preset balanced --set players=4"), kit("--set players=4"));
    assert!(balanced.contains("<code>balanced</code>") && balanced.contains("play, for 4 players"));
    assert!(!usual.contains("balanced") && usual.contains("play, for 2 to 5 players"));
}

#[test]
fn an_unknown_preset_is_answered_with_the_games_own() {
    let sandbox = Sandbox::new();
    for (command, flags) in [
        ("play", "--seed 1"),
        ("rules", "--set players=2"),
        ("print", "--html kit.html"),
        ("playtest", "--ladder --games 1"),
        ("exploits", "--games 1"),
        ("tune", "--seats random,random --try players=2 --want steps>1"),
    ] {
        let run = |game| sandbox.run(&format!("{command} {game} --preset fair {flags}"));
        run(GAME).fails(1, "under-the-cupboard has `balanced`");
        run("choosy-sushi")
            .fails(1, "--preset: unknown preset `fair`; for 2 players, choosy-sushi has `brisk`");
    }
    assert_eq!(sandbox.file_count(), 0);
}
