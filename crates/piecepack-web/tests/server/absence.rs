//! A player who has left does not stall the table.

use std::fs::File;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::client::{CUPBOARD, SPECTATOR, SUSHI, Site, Table};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn make_old(site: &Site, table: &Table, age: Duration) {
    for ending in ["game", "table"] {
        let file = File::options().write(true).open(site.file(table, ending)).unwrap();
        file.set_modified(SystemTime::now() - age).unwrap();
    }
}

#[test]
fn a_seat_is_handed_to_a_bot_and_taken_back() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let (seat, before) = site.decision(&table);
    let reseat = |player| {
        site.call(&table, seat, &format!("PATCH /seats/{seat}"), json!({ "player": player })).ok()
    };
    assert_eq!(reseat("easy")["legal"], json!([]));
    site.follow(&table, seat, "").until(|object| object["step"] != before["step"]);
    let holder = &reseat("human")["seats"][seat - 1];
    assert_eq!(holder["player"], "human");
    assert_eq!(holder["stand_ins"], json!([{ "step": before["step"], "by": "bot" }]));
}

#[test]
fn a_seat_that_leaves_is_a_bots_for_good_and_the_last_to_leave_takes_the_files() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let leave = |seat| site.call(&table, seat, "DELETE ", json!(null));
    leave(SPECTATOR).refused(401, "token");
    leave(1).ok();
    site.get(&table, 1, "").refused(401, "no seat");
    let object = site.follow(&table, 2, "").until(|object| object["waiting_for"] == json!([2]));
    assert_eq!(
        (&object["seats"][0]["level"], &object["seats"][0]["human"]),
        (&json!("normal"), &json!(false))
    );

    assert_eq!(object["seats"][0]["stand_ins"][0]["by"], "bot");

    leave(2).ok();
    site.get(&table, SPECTATOR, "").refused(404, "no such table");
    assert!(!site.file(&table, "game").exists() && !site.file(&table, "table").exists());
}

#[test]
fn only_a_table_that_nobody_has_touched_for_long_enough_is_removed() {
    let mut site = Site::new();
    let timed =
        site.open(json!({ "game": SUSHI, "seats": ["human", "human"], "clock": 1_209_600 }));
    site.call(&timed, 1, "POST /clock", json!({})).ok();
    let [old, young] = [4, 2].map(|days| (site.open_for_humans(SUSHI, 2), DAY * days));
    let tables = [old, young, (timed, DAY * 4)];
    let age = |site: &Site| tables.iter().for_each(|(table, age)| make_old(site, table, *age));
    let kept = |site: &Site| tables.each_ref().map(|(table, _)| site.file(table, "game").exists());
    site.restart(age);
    assert_eq!(kept(&site), [true; 3]);
    site.config.keep = Some(DAY * 3);
    site.restart(|_| {});
    site.wait_for(|| !kept(&site)[0]);
    site.restart(|_| {});
    assert_eq!(kept(&site), [false, true, true]);
}

#[test]
fn downtime_does_not_age_a_table() {
    let mut site = Site::with(|config| config.keep = Some(DAY * 3));
    let tables = [14, 12, 11].map(|days| (site.open_for_humans(SUSHI, 2), DAY * days));
    site.restart(|site| {
        tables.iter().for_each(|(table, age)| make_old(site, table, *age));
        site.backdate_stop(DAY * 10);
    });
    let kept = |site: &Site| tables.each_ref().map(|(table, _)| site.file(table, "game").exists());
    site.wait_for(|| !kept(&site)[0]);
    site.restart(|_| {});
    assert_eq!(kept(&site), [false, true, true]);
}

#[test]
fn a_friends_time_starts_when_they_come_or_a_rival_starts_it() {
    let site = Site::with(|config| config.patience = Duration::ZERO);
    for (seat, start) in [(1, "GET "), (2, "POST /clock")] {
        let table = site.open_for_humans(SUSHI, 2);
        let hand_over = || site.call(&table, 2, "PATCH /seats/1", json!({ "player": "normal" }));
        hand_over().refused(409, "once it has come");
        site.call(&table, seat, start, json!({})).ok();
        hand_over().ok();
    }
}

#[test]
fn a_deleted_rematch_is_offered_no_more_and_another_can_be_opened() {
    let site = Site::new();
    let table = site.open(json!({ "game": SUSHI, "seats": ["human", "normal"] }));
    site.call(&table, 1, "PATCH /seats/1", json!({ "player": "normal" })).ok();
    site.follow(&table, 1, "").until(|object| object["winners"].is_array());
    for _ in 0..2 {
        let id = site.call(&table, 1, "POST /rematch", json!({})).ok()["id"].take();
        assert_eq!(site.object(&table, SPECTATOR)["rematch"], id);
        let rematch = Table { id: id.as_str().unwrap().to_owned(), tokens: table.tokens.clone() };
        site.call(&rematch, 1, "DELETE ", json!(null)).ok();
        assert_eq!(site.object(&table, SPECTATOR)["rematch"], json!(null));
    }
}

#[test]
fn like_names_are_told_apart_and_head_a_record_that_reads_back() {
    let site = Site::new();
    let names = ["Sam", "sam", "You", ""];
    let table = site.open(json!({ "game": SUSHI, "seats": vec!["normal"; 4], "names": names }));
    let end = site.follow(&table, SPECTATOR, "").until(|object| object["winners"].is_array());
    assert_eq!(end["seats"][1]["name"], "sam (2)");
    let record = site.get(&table, SPECTATOR, "/record").text;
    let comments = "# Seat 1: Sam (1)\n# Seat 2: sam (2)\n# Seat 3: You (3)\nformat";
    assert!(record.starts_with(comments), "{record}");
    let again = site.object(&site.open(json!({ "record": record })), SPECTATOR);
    assert_eq!((&again["step"], &again["winners"]), (&end["step"], &end["winners"]));
}

#[test]
fn a_rival_may_hand_over_only_a_seat_that_stalls_and_only_to_normal() {
    let mut site = Site::new();
    let table = site.open_for_humans(SUSHI, 3);
    let (seat, before) = site.decision(&table);
    let (rival, third) = (seat % 3 + 1, (seat + 1) % 3 + 1);
    let ask =
        |site: &Site, by, of, change| site.call(&table, by, &format!("PATCH /seats/{of}"), change);
    let normal = || json!({ "player": "normal" });
    site.config.patience = Duration::from_secs(3600);
    site.restart(|_| {});
    ask(&site, rival, seat, normal()).refused(409, "3600 seconds");

    site.config.patience = Duration::ZERO;
    site.restart(|_| {});
    ask(&site, SPECTATOR, seat, normal()).refused(401, "token");
    ask(&site, rival, seat, json!({ "player": "random" })).refused(403, "normal");
    ask(&site, rival, seat, json!({ "name": "Loser" })).refused(403, "normal");
    site.object(&table, third);
    ask(&site, rival, third, normal()).refused(409, "waiting");
    ask(&site, rival, 4, normal()).refused(404, "no such seat");
    ask(&site, rival, seat, normal()).ok();
    site.follow(&table, rival, "").until(|object| object["step"] != before["step"]);
}

#[test]
fn a_bot_takes_a_decision_that_outlasts_the_clock_and_the_seat_stays_human() {
    let site = Site::new();
    let table = site.open(json!({ "game": SUSHI, "seats": ["human", "human"], "clock": 1 }));
    site.object(&table, 2);
    let has_started = |entry: &serde_json::Value| entry["actor"] == 2;
    let object = site
        .follow(&table, 1, "")
        .until(|object| object["log"].as_array().unwrap().iter().any(has_started));
    assert_eq!(object["seats"][1]["player"], "human");
}

#[test]
fn a_bot_does_the_rest_of_a_run_of_placings_and_no_more() {
    let site = Site::new();
    let table = site.open_for_humans(CUPBOARD, 2);
    let (seat, object) = site.decision(&table);
    assert_eq!(object["placing"], true);
    site.call(&table, seat, "POST /rest", json!({ "step": object["step"] })).ok();
    let is_past = |now: &serde_json::Value| now["step"].as_u64() > Some(16);
    assert_eq!(site.follow(&table, seat, "").until(is_past)["step"], 17);

    let (bidder, object) = site.decision(&table);
    assert_eq!(object["placing"], false);
    let rest = site.call(&table, bidder, "POST /rest", json!({ "step": object["step"] }));
    rest.refused(422, "not a run of placings");
}
