//! The JSON of phases and events, which web pages and bots read. The model checks the rest of a view.

use piecepack_core::Viewer;
use serde_json::json;
use under_the_cupboard::Phase;

use crate::script::{Script, seat};

#[test]
fn a_phase_serializes_with_its_name_and_seats_from_1() {
    let mut game = Script::new("");
    game.until(|view| matches!(view.phase(), Phase::Bidding(_))).play("2 pass; 3 bid 4");
    let bidding = json!({
        "name": "bidding", "stack": 1, "seat": 1, "high": { "seat": 3, "amount": 4 },
        "bidders": [1, 3], "buyers": [],
    });
    assert_eq!(json!(game.view())["phase"], bidding);

    let view = json!(Script::visit("").play("* roll 2 3").view());
    let moving = json!({ "name": "moving", "guest": { "seat": 1, "place": "a1" }, "dice": [2, 3] });
    assert_eq!((&view["phase"], &view["viewer"]), (&moving, &json!("table")));
    assert_eq!(view["targets"], json!(["d1", "a4"]));
}

#[test]
fn an_event_serializes_as_its_facts_in_order() {
    let mut game = Script::visit("");
    game.play("* roll 1 1; 1 go b1");
    let facts = json!([
        { "kind": "moved", "seat": 1, "from": "a1", "to": "b1" },
        { "kind": "item_taken", "seat": 2, "item": "onion", "from": null },
        { "kind": "cube_stashed", "seat": 1, "colour": "yellow" },
    ]);
    let last = game.0.perspective(Viewer::Table).log().last().unwrap();
    assert_eq!(json!(last.event), json!({ "facts": facts }));
}

#[test]
fn a_view_knows_its_viewer_and_lists_every_pawn() {
    let view = Script::visit("").0.perspective(seat(2)).view();
    assert_eq!(view.viewer(), seat(2).into());
    let pawns: Vec<_> =
        view.grid().pawns().map(|pawn| format!("{} {}", pawn.seat, pawn.place)).collect();
    assert_eq!(pawns, ["1 a1", "2 b1", "2 a2", "2 f6", "3 b3", "3 d6", "3 e6"]);
}

#[test]
fn a_seat_serializes_whether_it_has_picked_and_the_pick_if_the_viewer_knows_it() {
    let mut game = Script::dealt("", &[&[1, 2], &[3, 4], &[5]]);
    let view = json!(game.play("1 honey 2; 2 honey 3").0.perspective(seat(2)).view());
    let picks = [0, 1, 2].map(|at| [&view["seats"][at]["picked"], &view["seats"][at]["pick"]]);
    assert_eq!(json!(picks), json!([[true, null], [true, 3], [false, null]]));
}

#[test]
fn a_grid_prints_as_a_position_reads_it() {
    use piecepack_core::{Game, TwoDice, Viewer};

    let rules = under_the_cupboard::Rules::default();
    let rows = format!("(red 2) [grn E] () () () (yel 1)\n{}", "()()()()()()\n".repeat(5));
    let read = |grid: &str| {
        rules
            .parse_state(&format!("[position]\nphase = 'rolling'\nguest = 1\ngrid = '''{grid}'''"))
            .unwrap()
    };
    let drawn = rules.view(&read(&rows), Viewer::Table).grid().to_string();
    assert!(drawn.contains("\n1 (red 2) [grn E] (     )"), "{drawn}");
    assert!(read(&drawn) == read(&rows) && read(&rows).to_string().contains("(yel @)"));
    assert_eq!(" 5  2".parse::<TwoDice>().unwrap().to_string(), "2 5");
    assert!(["2", "2 7", "1 2 3"].iter().all(|dice| dice.parse::<TwoDice>().is_err()));
}
