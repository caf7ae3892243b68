//! Sentences and JSON.

use piecepack_core::{Narrate, Viewer};
use serde_json::json;

use crate::script::{Script, full_tray, seat};

#[test]
fn the_set_up_tells_a_seat_only_its_own_order() {
    let script = Script::dealt("").then("start 1, start 20, roll 3, roll 3, roll 0, roll 2");
    let log = script.told(seat(1), 38);
    assert_eq!(
        [&log[0], &log[4], &log[8]],
        [
            "You drew S0 for an order.",
            "Seat 2 drew a tile of suns for an order.",
            "Square 1 was dealt a dish of suns."
        ]
    );
    assert_eq!(script.told(Viewer::Referee, 7)[0], "Square 32 was dealt A5.");
    let expected = [
        "You started beside square 1.",
        "Seat 2 started beside square 20.",
        "You rolled 3 for the first turn.",
        "Seat 2 rolled 3 for the first turn. That tied you and seat 2.",
        "You rolled 0 for the first turn.",
        "Seat 2 rolled 2 for the first turn. Seat 2 won the first turn.",
    ];
    assert_eq!(log[32..], expected);
    assert_eq!(
        script.0.perspective(seat(1)).log().filter(|step| step.event.is_routine()).count(),
        32
    );
}

#[test]
fn each_step_of_a_turn_is_a_sentence() {
    let cases = [
        (
            "move, roll 2, walk +1, pick, return down",
            "Seat 1 chose to move. Seat 1 rolled 2. Seat 1 walked from 1 to 2. Seat 1 picked up a dish of suns from square 2 and had to refuse it. Seat 1 put a dish of suns back on square 2, face down.",
        ),
        (
            "move, roll 0, stay, pick, roll 1, stay",
            "Seat 1 chose to move. Seat 1 rolled 0. Seat 1 stayed at 1. Seat 1 picked up S0 from square 1 and put it on the tray. Seat 1 rolled 1 to walk on. Seat 1 stayed at 1.",
        ),
        (
            "run, roll 1, stay, skip, monitor, roll 1, look 9",
            "Seat 1 chose to run the belt. Seat 1 rolled 1. Seat 1 left the belt as it was. Seat 1 left the dish on square 1. You chose to monitor the dishes. You rolled 1. You looked at M2 on square 9.",
        ),
        (
            "run, roll 3, slide 1 +2",
            "Seat 1 chose to run the belt. Seat 1 rolled 3. Seat 1 slid the 12 dishes from square 1 by +2.",
        ),
        (
            "repair 0 4, roll 3, walk +2",
            "Seat 1 swapped corner tile 0 with tile 4. That carried seat 1's waiter to 9. Seat 1 rolled 3 for the push. You pushed seat 1's waiter from 9 to 11.",
        ),
        (
            "repair 6 4, roll 3, stay",
            "Seat 1 swapped corner tile 6 with tile 4. Seat 1 rolled 3 for the push. You left seat 1's waiter at 1.",
        ),
    ];
    for (actions, expected) in cases {
        assert_eq!(
            Script::started("").then(actions).told(seat(2), actions.split(',').count()).join(" "),
            expected
        );
    }
    let shown = Script::started("").then("move, roll 2, walk +1, pick, return up");
    assert_eq!(shown.told(Viewer::Table, 1), ["Seat 1 put S1 back on square 2, face up."]);
}

#[test]
fn the_last_step_tells_how_the_game_ended() {
    let last =
        |roll| full_tray("turn_limit = 11").then("deliver").then(roll).told(seat(1), 2).join(" ");
    assert_eq!(last("roll 0"), "You chose to deliver. You rolled 0 and delivered the order!");
    assert_eq!(
        last("roll 4"),
        "You chose to deliver. You rolled 4, which was not the number. That was the last turn allowed, so nobody won."
    );
}

#[test]
fn a_view_serializes_piece_by_piece() {
    let script =
        Script::started("").then("move, roll 1, walk +1, pick, return up, monitor, roll 2, look 3");
    let object = serde_json::to_value(script.0.perspective(seat(2))).unwrap();
    let view = &object["view"];
    assert_eq!(
        (&view["phase"], &view["squares"]),
        (&json!({"name": "look", "left": 1, "looked": [2]}), &json!(40))
    );
    assert_eq!(
        view["dishes"][1],
        json!({"id": 1, "square": 2, "suit": "suns", "value": 1, "face_up": true, "shown": true, "looked_at_by": [], "refused_by": [1]})
    );
    assert_eq!(
        view["seats"][0],
        json!({"seat": 1, "suit": "suns", "waiter": 2, "tray": [], "order": null, "needs": null})
    );
    assert_eq!(view["seats"][1]["order"], json!(["S1", "M1", "C1", "A1"]));
    let last = object["log"].as_array().unwrap().last().unwrap();
    assert_eq!(
        last["event"],
        json!({"seat": 2, "kind": "look", "square": 3, "suit": "suns", "value": 2, "ends_in_draw": false})
    );
}
