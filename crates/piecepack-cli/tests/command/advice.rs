//! `advise`, `hint` and levels.

use crate::sandbox::{Sandbox, json};

const QUICK: &str = "--bot search:iterations=200";

/// Seat 1 is to start a turn, having looked at square 1. The games differ in seat 2's order, in
/// dishes that seat 1 has not seen, and in their seeds.
pub(crate) fn sushi(seed: u8, rival: u8, swapped: bool) -> String {
    let mut text = format!("format = 1\ngame = 'choosy-sushi'\nseed = {seed}\n---\n");
    for value in [0, rival] {
        text.extend("SMCA".chars().map(|suit| format!("* order {suit}{value}\n")));
    }
    let values = if swapped { [0, 5, 4, 3, 2, 1] } else { [0, 1, 2, 3, 4, 5] };
    text.extend(
        "SMCA".chars().flat_map(|suit| values.map(|value| format!("* dish {suit}{value}\n"))),
    );
    text + "1 start 0\n2 start 20\n* roll 5\n* roll 0\n1 monitor\n* roll 1\n1 look 1\n2 monitor\n* roll 0\n"
}

#[test]
fn records_that_the_seat_cannot_tell_apart_get_the_same_advice() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", sushi(1, 1, false));
    sandbox.write("b.game", sushi(2, 4, true));
    let auction =
        "format = 1\ngame = 'under-the-cupboard'\n[rules]\nplayers = 2\n---\n* divider 1\n"
            .to_owned()
            + &(1..=16)
                .rev()
                .map(|disc| format!("1 stack {disc} {}\n", 1 + disc % 2))
                .collect::<String>()
            + "2 bid 0\n1 pass\n1 bid 0\n";
    sandbox.write("c.game", auction.clone() + "1 honey 1\n");
    sandbox.write("d.game", auction + "1 honey 15\n");
    for files in [["a", "b"], ["c", "d"]] {
        for flags in [
            format!("{QUICK} --json"),
            QUICK.to_owned(),
            "--bot greedy:memory=0.5 --json".to_owned(),
        ] {
            let [one, other] =
                files.map(|file| sandbox.run(&format!("advise {file}.game --seed 7 {flags}")).ok());
            assert_eq!(one, other);
        }
    }
}

#[test]
fn advice_ranks_legal_actions_and_gives_exact_odds() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", sushi(1, 1, false));
    let advice = json(&sandbox.run(&format!("advise a.game {QUICK} --json")).ok());
    let legal = json(&sandbox.run("replay a.game --as 1 --json").ok())["legal"].clone();
    let actions = advice["actions"].as_array().unwrap();
    assert_eq!(advice["action"], actions[0]["action"]);
    assert!(
        actions.len() > 1 && actions.is_sorted_by(|a, b| a["win"].as_f64() >= b["win"].as_f64())
    );
    for one in actions {
        assert!(
            legal.as_array().unwrap().contains(&one["action"]) && one["visits"].as_u64() > Some(0),
            "{one}"
        );
    }
    assert_eq!(advice["odds"].as_object().unwrap().len(), 24);
    assert_eq!(advice["odds"]["1"], serde_json::json!([1.0, 0.0, 0.0, 0.0, 0.0, 0.0]));
    assert_eq!(advice["odds"]["2"], serde_json::json!([0.0, 0.2, 0.2, 0.2, 0.2, 0.2]));

    let again = format!("advise a.game {QUICK} --json --seed {}", advice["seed"].as_str().unwrap());
    assert_eq!(json(&sandbox.run(&again).ok()), advice);
}

#[test]
fn advice_needs_a_seat_to_act_and_a_good_bot() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", sushi(1, 1, false) + "1 move\n");
    sandbox
        .run("advise a.game")
        .fails(1, "a.game: no seat has a choice to make: the next step is a roll");
    sandbox
        .run("advise a.game --bot serch")
        .fails(1, "--bot: unknown bot `serch`; the nearest is `search`");
}

#[test]
fn a_hint_suggests_a_choice_and_changes_nothing() {
    let sandbox = Sandbox::new();
    let play = |file: &str, input: &str| {
        sandbox.feed(&format!("play choosy-sushi --seed 3 --save {file}"), input.as_bytes()).ok()
    };
    let shown = play("hinted.game", "hint\n12\nmove\n");
    play("plain.game", "12\nmove\n");
    assert!(
        ["\nStart on square ", "Type `start ", "%  start "].iter().all(|part| shown.contains(part)),
        "{shown}"
    );
    assert_eq!(sandbox.read("hinted.game"), sandbox.read("plain.game"));
}

#[test]
fn a_level_names_the_bots_of_a_new_or_a_resumed_game() {
    let sandbox = Sandbox::new();
    sandbox.run("play choosy-sushi --save a.game").ok();
    assert!(sandbox.read("a.game").contains(r#"seats = ["human", "greedy"]"#));
    assert!(sandbox.run("play --resume a.game --level HARD").ok().contains("(level hard)"));
    assert!(sandbox.read("a.game").contains(r#"seats = ["human", "search"]"#));
    sandbox.run("play choosy-sushi --level tough").fails(2, "easy, normal, hard");
}
