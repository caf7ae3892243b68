//! Nobody can have bots finish another person's game.

use std::time::Duration;

use serde_json::{Value, json};

use crate::client::{CUPBOARD, SPECTATOR, SUSHI, Site, Table};
use crate::clocks::let_time_pass;

fn impatient_site() -> Site {
    Site::with(|config| config.patience = Duration::ZERO)
}

fn reseat(site: &Site, table: &Table, (by, seat): (usize, usize), player: &str) -> Value {
    site.call(table, by, &format!("PATCH /seats/{seat}"), json!({ "player": player })).ok()
}

fn leave(site: &Site, table: &Table, seat: usize) {
    site.call(table, seat, "DELETE ", json!(null)).ok();
}

/// The table once it is paused or over.
fn at_rest(site: &Site, table: &Table) -> Value {
    let rests = |object: &Value| object["paused_for"] != json!([]) || object["winners"].is_array();
    site.follow(table, SPECTATOR, "").until(rests)
}

fn wait_for_turn(site: &Site, table: &Table, seat: usize) {
    site.follow(table, seat, "").until(|object| object["waiting_for"][0] == seat);
}

#[test]
fn handing_over_both_seats_pauses_the_game_until_the_other_person_is_back() {
    let mut site = impatient_site();
    let table = site.open_for_humans(SUSHI, 2);
    let step = site.object(&table, 1)["step"].take();
    reseat(&site, &table, (2, 2), "normal");
    reseat(&site, &table, (2, 1), "normal");
    site.restart(|_| {});
    // Neither a look nor a new name is consent.
    site.call(&table, 1, "PATCH /seats/1", json!({ "name": "Ann" })).ok();
    let paused = at_rest(&site, &table);
    assert_eq!((&paused["paused_for"], &paused["step"]), (&json!([1]), &step));

    let back = reseat(&site, &table, (1, 1), "human");
    assert_eq!((&back["paused_for"], &back["step"]), (&json!([]), &step));
    site.act(&table, 1, &step, &back["legal"][0]).ok();
}

#[test]
fn handing_over_a_rival_and_leaving_pauses_the_game_until_they_agree() {
    for game in [SUSHI, CUPBOARD] {
        let site = impatient_site();
        let table = site.open_for_humans(game, 2);
        let (slow, _) = site.decision(&table);
        reseat(&site, &table, (3 - slow, slow), "normal");
        leave(&site, &table, 3 - slow);
        assert_eq!(at_rest(&site, &table)["paused_for"], json!([slow]));
        reseat(&site, &table, (slow, slow), "normal");
        assert!(at_rest(&site, &table)["winners"].is_array());
    }
}

#[test]
fn the_game_waits_for_the_last_of_those_who_did_not_agree() {
    let site = impatient_site();
    let table = site.open_for_humans(SUSHI, 3);
    reseat(&site, &table, (3, 3), "normal");
    for seat in [1, 2] {
        wait_for_turn(&site, &table, seat);
        site.object(&table, 2);
        reseat(&site, &table, (3, seat), "normal");
    }
    assert_eq!(at_rest(&site, &table)["paused_for"], json!([1, 2]));
    leave(&site, &table, 2);
    assert_eq!(at_rest(&site, &table)["paused_for"], json!([1]));
    leave(&site, &table, 1);
    assert!(at_rest(&site, &table)["winners"].is_array());
}

#[test]
fn a_friend_who_has_yet_to_come_keeps_no_bot_playing() {
    let site = impatient_site();
    let table = site.open_for_humans(SUSHI, 3);
    site.object(&table, 1);
    reseat(&site, &table, (2, 2), "normal");
    assert_eq!(reseat(&site, &table, (2, 1), "normal")["paused_for"], json!([1]));
    wait_for_turn(&site, &table, 3);
}

#[test]
fn the_clock_stops_once_nobody_is_playing_and_starts_afresh_after() {
    let exits: [fn(&Site, &Table); 2] = [
        |site, table| leave(site, table, 2),
        |site, table| drop(reseat(site, table, (2, 2), "easy")),
    ];
    for exit in exits {
        let mut site = Site::new();
        let table = site.open(json!({ "game": SUSHI, "seats": ["human", "human"], "clock": 600 }));
        site.call(&table, 2, "POST /clock", json!({})).ok();
        exit(&site, &table);
        let_time_pass(&mut site, &table, 600);
        let paused = at_rest(&site, &table);
        assert_eq!((&paused["paused_for"], &paused["deadline"]), (&json!([1]), &json!(null)));
        let back = reseat(&site, &table, (1, 1), "human");
        assert!(back["deadline"].is_u64() && back["step"] == paused["step"], "{back}");
    }
}

#[test]
fn a_clock_that_everyone_ignores_pauses_the_game() {
    let site = Site::new();
    let table = site.open(json!({ "game": SUSHI, "seats": ["human", "human"], "clock": 1 }));
    site.call(&table, 2, "POST /clock", json!({})).ok();
    assert_eq!(at_rest(&site, &table)["paused_for"], json!([1, 2]));
}

#[test]
fn the_clock_of_someone_alone_with_bots_runs_on() {
    let mut site = Site::new();
    let table = site.open(json!({ "game": SUSHI, "seats": ["human", "easy"], "clock": 600 }));
    site.object(&table, 1);
    let_time_pass(&mut site, &table, 600);
    let is_asked_again = |it: &Value| it["seats"][0]["timed_out"] == true && it["to_act"] == 1;
    assert!(site.follow(&table, SPECTATOR, "").until(is_asked_again)["deadline"].is_u64());
}
