//! `review`.

use serde_json::Value;

use crate::advice::sushi;
use crate::sandbox::{Sandbox, json};

const QUICK: &str = "--bot search:iterations=200";

/// In the last visit, seat 1 takes an elephant, and could leave with a stash that wins the game.
const LAST_VISIT: &str = r#"format = 2
game = "under-the-cupboard"
rules.players = 2
[position]
phase = "moving"
dice = "1 2"
round = 4
guest = 1
cash = [12, 14]
grid = [
    "1 (    @) [yel E] [grn  ] (red  ) (     ) [red  ]",
    "2 (brn  ) (     ) [     ] (blu 2) (     ) (     )",
    "3 [blu  ] (yel  ) (     ) (brn  ) [grn  ] (     )",
    "4 (     ) (     ) (red  ) [yel  ] (     ) (     )",
    "5 [brn  ] (     ) (     ) (     ) (grn  ) [blu  ]",
    "6 (     ) [red 2] (     ) (     ) (     ) [grn  ]",
]
stash = "2 yellow 1 brown"
---
1 go b1
"#;

fn review(sandbox: &Sandbox, args: &str) -> Value {
    json(&sandbox.run(&format!("review {args} {QUICK} --json")).ok())
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_planted_blunder_is_the_first_mistake() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", format!("{LAST_VISIT}1 stay\n"));
    let found = review(&sandbox, "a.game --as 1");
    let blunder = &found["decisions"][1];
    assert_eq!((&found["mistakes"][0], &blunder["step"]), (&1.into(), &1.into()));
    assert_eq!((&blunder["action"], &blunder["best"]), (&"stay".into(), &"leave".into()));
    assert!(number(&blunder["best_win"]) - number(&blunder["win"]) > 0.9, "{blunder}");
    assert!(number(&found["cost"]) > 0.9 && number(&found["luck"]).abs() < 0.1, "{found}");

    let text = sandbox.run(&format!("review a.game --as 1 {QUICK}")).ok();
    let board = sandbox.run("replay a.game --as 1 --at 1").ok();
    let row = board.lines().find(|line| line.contains("red") && line.contains("grn")).unwrap();
    for part in ["100% │", "Mistake 1, at step 1", "Better: Leave with your stash (`leave`)", row]
    {
        assert!(text.contains(part), "no {part:?} in {text}");
    }

    sandbox.write("b.game", format!("{LAST_VISIT}1 leave\n"));
    let found = review(&sandbox, "b.game --as 1");
    assert_eq!((&found["mistakes"], &found["result"]), (&Value::Array(Vec::new()), &1.0.into()));
}

#[test]
fn a_blunder_stands_out_of_a_whole_game() {
    let sandbox = Sandbox::new();
    let play = "play choosy-sushi --seats greedy,greedy --set variant=easy --set delivery=sure";
    sandbox.run(&format!("{play} --seed 1 --save a.game")).ok();
    // The winner's delivery becomes a wasted turn, and the last that the limit allows.
    let record = sandbox.read("a.game");
    let (before, _) = record.rsplit_once(" deliver").unwrap();
    let seat = &before[before.len() - 1..];
    let steps = crate::sandbox::steps(before);
    let opens_a_turn = |step: &&&str| {
        step.split(' ')
            .nth(1)
            .is_some_and(|verb| ["move", "monitor", "run", "repair"].contains(&verb))
    };
    let limit = format!("turn_limit = {}", steps.iter().filter(opens_a_turn).count() + 1);
    let lines = before.lines().filter(|line| !line.starts_with("turn_limit"));
    let header =
        lines.collect::<Vec<_>>().join("\n").replace("[rules]", &format!("[rules]\n{limit}"));
    sandbox.write("b.game", header + " monitor\n");
    let found = review(&sandbox, &format!("b.game --as {seat}"));
    assert!(found["decisions"].as_array().unwrap().len() > 10);
    assert_eq!(found["mistakes"][0], steps.len() - 1);
}

/// Each seat's review of a whole game among `greedy` bots.
fn reviews_of_a_game(game: &str, players: usize, seed: u64, playouts: u32) -> Vec<Value> {
    let (sandbox, seats) = (Sandbox::new(), vec!["greedy"; players].join(","));
    sandbox.run(&format!("play {game} --seats {seats} --seed {seed} --save a.game")).ok();
    let review = |seat| {
        let args = format!("review a.game --as {seat} --bot search:iterations={playouts} --json");
        json(&sandbox.run(&args).ok())
    };
    (1..=players).map(review).collect()
}

#[test]
fn one_seats_good_luck_is_the_others_bad_luck_and_the_parts_add_up() {
    for (game, players) in [("choosy-sushi", 2), ("under-the-cupboard", 3)] {
        let reviews = reviews_of_a_game(game, players, 4, 100);
        let luck: Vec<_> = reviews.iter().map(|review| number(&review["luck"])).collect();
        assert!(luck.iter().sum::<f64>().abs() < 0.01 && luck[0] != 0.0, "{luck:?}");
        for review in &reviews {
            let [start, luck, cost, rest, result] =
                ["start", "luck", "cost", "rest", "result"].map(|key| number(&review[key]));
            assert!(luck.abs() <= 1.0 && (0.0..=1.0).contains(&cost), "{luck} and {cost}");
            assert!((start + luck - cost + rest - result).abs() < 1e-9);
        }
    }
}

#[test]
fn records_that_the_seat_cannot_tell_apart_get_the_same_review_on_any_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", sushi(1, 1, false));
    sandbox.write("b.game", sushi(2, 4, true));
    // The referee's position has the seed and a count of earlier steps. The seat's has neither.
    sandbox.write("c.game", sandbox.run("position a.game").ok() + "1 move\n");
    sandbox.write("d.game", sandbox.run("position b.game --as 1").ok() + "1 move\n");
    for files in [[("a", 1), ("b", 3)], [("c", 1), ("d", 2)]] {
        for flags in [&format!("{QUICK} --json"), QUICK] {
            let [one, other] = files.map(|(file, threads)| {
                sandbox.run(&format!("review {file}.game --as 1 --threads {threads} {flags}")).ok()
            });
            assert_eq!(one, other);
        }
    }
}

#[test]
fn a_rivals_hidden_pick_changes_no_review() {
    let sandbox = Sandbox::new();
    sandbox.run("play under-the-cupboard --seats greedy,greedy,greedy --seed 1 --save a.game").ok();
    let record = sandbox.read("a.game");
    let (auction, sets) = record.split_once("\n1 honey ").unwrap();
    let own_pick = sets.lines().nth(1).unwrap();
    sandbox.write("a.game", format!("{auction}\n"));
    let legal = json(&sandbox.run("replay a.game --as 1 --json").ok())["legal"].clone();
    let [one, other] = [0, 1].map(|pick| {
        let pick = legal[pick].as_str().unwrap();
        sandbox.write("b.game", format!("{auction}\n1 {pick}\n{own_pick}\n"));
        review(&sandbox, "b.game --as 2")
    });
    assert_eq!(one, other);
    let last = one["decisions"].as_array().unwrap().last().unwrap();
    assert!(last["action"].as_str().unwrap().starts_with("honey"));
}

#[test]
fn later_steps_change_no_judgement_of_an_earlier_choice() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", sushi(1, 1, false));
    let [all, early] = ["", " --at 37"]
        .map(|at| review(&sandbox, &format!("a.game --as 1{at}"))["decisions"].clone());
    let (all, early) = (all.as_array().unwrap(), early.as_array().unwrap());
    assert!(!early.is_empty() && early.len() < all.len() && all.starts_with(early));
}

#[test]
fn a_gap_that_few_playouts_cannot_prove_is_no_mistake() {
    let sandbox = Sandbox::new();
    sandbox
        .run("play choosy-sushi --seats random,random --set turn_limit=60 --seed 1 --save a.game")
        .ok();
    sandbox.write("b.game", format!("{LAST_VISIT}1 stay\n"));
    for file in ["a", "b"] {
        let found =
            sandbox.run(&format!("review {file}.game --as 1 --bot search:iterations=2 --json"));
        assert_eq!(json(&found.ok())["mistakes"], Value::Array(Vec::new()));
    }
}

#[test]
fn a_review_needs_a_seat_of_the_game_but_no_choice() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", LAST_VISIT);
    assert!(sandbox.run("review a.game --as 2").ok().contains("no choice to make"));
    sandbox.run("review a.game").fails(2, "--as <SEAT>");
    for seat in ["3", "table"] {
        sandbox.run(&format!("review a.game --as {seat}")).fails(1, "a seat from 1 to 2, not");
    }
    sandbox.run("review a.game --as 1 --bot serch").fails(1, "--bot: unknown bot `serch`");
}
