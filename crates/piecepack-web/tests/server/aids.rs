//! The page is sent what follows from the rules, in the terminal's words.

use piecepack_core::{Seat, Seed};
use serde_json::{Value, json};

use crate::client::{CUPBOARD, SPECTATOR, SUSHI, Site};

const FIVE_REFUSED: &str = include_str!("../positions/five-refused.game");

#[test]
fn the_page_and_the_terminal_agree_on_the_sixth_dish_when_a_rival_has_refused_five() {
    let site = Site::new();
    let table = site.open(json!({ "record": FIVE_REFUSED, "seats": ["human", "human"] }));
    let aids = site.object(&table, 1)["aids"].take();
    let meaning = "it is not in your order, so you would see it and put it back";
    assert_eq!(aids["previews"], json!({ "pick": { "kept": 0.0, "meaning": meaning } }));

    let terminal = piecepack_table::read(FIVE_REFUSED.as_bytes(), Seed::new(0)).unwrap().table;
    let prompt = terminal.prompt(Seat::FIRST).unwrap();
    assert_eq!((&*prompt.choices[0].form, &*prompt.choices[0].meaning), ("pick", meaning));
    assert_eq!(aids["rule"]["text"], prompt.rule);
}

#[test]
fn only_the_seat_that_has_seen_five_moons_deduces_the_sixth() {
    let site = Site::new();
    let table = site.open(json!({ "record": FIVE_REFUSED, "seats": ["human", "human"] }));
    let aids = |seat| site.object(&table, seat)["aids"].take();
    assert_eq!((&aids(1)["deduced"], &aids(1)["needed"]), (&json!({ "11": 5 }), &json!([11])));
    assert_eq!(aids(SPECTATOR)["deduced"], json!({}));
    assert_eq!(aids(2)["deduced"].get("11"), None);
}

#[test]
fn previews_go_only_to_the_seat_with_the_decision_and_steps_have_the_other_aids() {
    for game in [SUSHI, CUPBOARD] {
        let site = Site::new();
        let table = site.open_for_humans(game, 2);
        let verb = if game == SUSHI { "repair" } else { "shields" };
        let has_verb = |action: &Value| action.as_str().unwrap().starts_with(verb);
        let (seat, mut object) = loop {
            let (seat, object) = site.decision(&table);
            let legal = object["legal"].as_array().unwrap();
            if legal.iter().any(has_verb) {
                break (seat, object);
            }
            site.act(&table, seat, &object["step"], legal.last().unwrap()).ok();
        };
        let previews = std::mem::replace(&mut object["aids"]["previews"], json!({}));
        for action in object["legal"].as_array().unwrap().iter().filter(|it| has_verb(it)) {
            assert!(previews[action.as_str().unwrap()].is_object(), "{action}");
        }
        assert!(object["aids"]["question"].take().is_string());
        for other in [SPECTATOR, 3 - seat] {
            let aids = &site.object(&table, other)["aids"];
            assert_eq!([&aids["previews"], &aids["question"]], [&json!({}), &Value::Null]);
        }
        let steps = site.get(&table, seat, "/steps").ok();
        assert_eq!(steps["steps"].as_array().unwrap().last().unwrap()["aids"], object["aids"]);
    }
}
