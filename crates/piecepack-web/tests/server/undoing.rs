//! Taking a choice back, by the rule that the terminal has.

use serde_json::{Value, json};

use crate::client::{Answer, CUPBOARD, SPECTATOR, SUSHI, Site, Table};

fn undo(site: &Site, table: &Table, seat: usize, step: &Value) -> Answer {
    site.call(table, seat, "POST /undo", json!({ "step": step }))
}

#[test]
fn a_choice_is_taken_back_once_and_stays_so_after_a_restart() {
    let mut site = Site::new();
    let table = site.open_for_humans(CUPBOARD, 2);
    let (seat, before) = site.decision(&table);
    assert_eq!((&before["can_undo"], &before["last_choice"]), (&json!(false), &json!(null)));
    let after = site.act(&table, seat, &before["step"], &before["legal"][0]).ok();
    assert_eq!((&after["can_undo"], &after["last_choice"]), (&json!(true), &before["step"]));
    assert_eq!(site.object(&table, 3 - seat)["can_undo"], false);
    undo(&site, &table, 3 - seat, &after["step"]).refused(409, "");
    undo(&site, &table, SPECTATOR, &after["step"]).refused(401, "token");

    assert_eq!(undo(&site, &table, seat, &after["step"]).ok()["view"], before["view"]);
    undo(&site, &table, seat, &after["step"]).refused(409, "step");
    let repeated = json!({ "step": before["step"], "undos": 0, "action": before["legal"][0] });
    site.call(&table, seat, "POST /actions", repeated).refused(409, "taken back");
    site.restart(|_| {});
    let now = site.object(&table, seat);
    assert_eq!((&now["log"], &now["undos"]), (&before["log"], &json!(1)));
}

#[test]
fn a_choice_that_a_roll_has_followed_stands() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let step = site.play_until(&table, "move");
    let (seat, _) = site.decision(&table);
    let after = site.act(&table, seat, &step, &json!("monitor")).ok();
    assert_eq!(after["can_undo"], false);
    undo(&site, &table, seat, &after["step"]).refused(409, "");
    assert_eq!(site.object(&table, seat)["step"], after["step"]);
}

#[test]
fn an_early_pick_is_taken_back_but_not_a_pick_that_another_has_followed() {
    let site = Site::new();
    let (table, seats, step) = site.open_at_picks();
    let (first, last) = (seats[0], *seats.last().unwrap());
    let pick = |seat| site.act(&table, seat, &step, &site.object(&table, seat)["legal"][0]).ok();
    let now = pick(first)["step"].take();
    assert!(pick(last)["early"].is_string());
    undo(&site, &table, first, &now).refused(409, &format!("seat {last}"));
    assert_eq!(undo(&site, &table, last, &now).ok()["early"], json!(null));
}
