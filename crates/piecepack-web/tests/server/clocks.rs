//! When a clock starts, what it does when it runs out, and that its deadline lasts.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::client::{CUPBOARD, SPECTATOR, SUSHI, Site, Table};

const HOUR: u64 = 60 * 60;
const DAY: u64 = 24 * HOUR;

fn open(site: &Site, clock: u64) -> Table {
    site.open(json!({ "game": SUSHI, "seats": ["human", "human"], "clock": clock }))
}

/// Moves the start of the present decision into the past. The server must be stopped.
fn backdate_decision(site: &Site, table: &Table, seconds: u64) {
    let mut seating: Value = serde_json::from_str(&site.read(table, "table")).unwrap();
    let opened = &mut seating["opened"]["unix_milliseconds"];
    *opened = json!(opened.as_u64().unwrap() - 1000 * seconds);
    fs::write(site.file(table, "table"), seating.to_string()).unwrap();
}

pub(crate) fn let_time_pass(site: &mut Site, table: &Table, seconds: u64) {
    site.restart(|site| {
        backdate_decision(site, table, seconds);
        site.backdate_stop(Duration::ZERO);
    });
}

fn hours_left(site: &Site, table: &Table) -> u64 {
    let deadline = site.object(table, SPECTATOR)["deadline"].as_u64().unwrap();
    (deadline + HOUR / 2 - UNIX_EPOCH.elapsed().unwrap().as_secs()) / HOUR
}

#[test]
fn downtime_comes_off_no_clock_however_often_the_server_stops() {
    let mut site = Site::new();
    let table = open(&site, DAY);
    site.call(&table, 1, "POST /clock", json!({})).ok();
    site.restart(|site| {
        backdate_decision(site, &table, 15 * HOUR + 11 * DAY);
        site.backdate_stop(Duration::from_secs(11 * DAY));
    });
    assert_eq!(hours_left(&site, &table), 9);
    site.restart(|_| {});
    assert_eq!(hours_left(&site, &table), 9);

    // Release 0.2 leaves the file empty, and a power cut may leave it cut short.
    for unknown in ["", "[[0,17"] {
        site.restart(|site| fs::write(site.config.data.join(".lock"), unknown).unwrap());
        assert_eq!(hours_left(&site, &table), 24);
    }
}

#[test]
fn a_running_server_keeps_noting_the_time() {
    let site = Site::new();
    // Windows lets nobody read a locked file.
    let noted = || fs::metadata(site.config.data.join(".lock")).unwrap().modified().unwrap();
    let first = noted();
    site.wait_for(|| noted() > first);
}

#[test]
fn the_clock_starts_when_every_person_has_come_or_one_says_to() {
    let site = Site::new();
    let (patient, hasty) = (open(&site, 600), open(&site, 600));
    for table in [&patient, &hasty] {
        let object = site.object(table, 1);
        assert_eq!(
            (&object["deadline"], &object["seats"][1]["awaited"]),
            (&json!(null), &json!(true))
        );
        assert_eq!(site.object(table, SPECTATOR)["deadline"], json!(null));
    }
    let mut events = site.follow(&patient, 1, "");
    site.object(&patient, 2);
    events.until(|object| object["deadline"].is_u64());

    site.call(&hasty, SPECTATOR, "POST /clock", json!({})).refused(401, "token");
    assert!(site.call(&hasty, 1, "POST /clock", json!({})).ok()["deadline"].is_u64());
    let untimed = site.open_for_humans(SUSHI, 2);
    site.object(&untimed, 2);
    site.call(&untimed, 1, "POST /clock", json!({})).refused(409, "no clock");
}

#[test]
fn the_clock_of_a_rematch_waits_too() {
    let site = Site::new();
    let table = open(&site, 600);
    for seat in [1, 2] {
        site.call(&table, seat, &format!("PATCH /seats/{seat}"), json!({ "player": "normal" }))
            .ok();
    }
    site.follow(&table, 1, "").until(|object| object["winners"].is_array());
    let id = site.call(&table, 1, "POST /rematch", json!({})).ok()["id"].take();
    let rematch = Table { id: id.as_str().unwrap().to_owned(), ..table };
    assert_eq!(site.object(&rematch, 1)["deadline"], json!(null));
    assert!(site.object(&rematch, 2)["deadline"].is_u64());
}

#[test]
fn a_seat_can_be_handed_over_just_when_it_has_run_out_of_time() {
    let mut site = Site::with(|config| config.patience = Duration::ZERO);
    let table = open(&site, 600);
    let step = site.call(&table, 2, "POST /clock", json!({})).ok()["step"].take();
    let hand_over =
        |site: &Site| site.call(&table, 2, "PATCH /seats/1", json!({ "player": "normal" }));
    hand_over(&site).refused(409, "run out of time");

    let_time_pass(&mut site, &table, 600);
    let object = site.follow(&table, 2, "").until(|object| object["step"] != step);
    let late = &object["seats"][0];
    assert_eq!((&late["player"], &late["timed_out"]), (&json!("human"), &json!(true)));
    assert_eq!(late["stand_ins"], json!([{ "step": step, "by": "clock" }]));
    assert_eq!(object["waiting_for"], json!([2]), "it is no longer the late seat's turn");
    hand_over(&site).ok();
}

#[test]
fn a_deadline_outlasts_a_restart_and_falls_though_nobody_looks() {
    let mut site = Site::with(|config| config.idle = Duration::from_millis(50));
    let table = open(&site, 14 * DAY);
    let before = site.call(&table, 1, "POST /clock", json!({})).ok();
    let_time_pass(&mut site, &table, 13 * DAY);
    assert_eq!(hours_left(&site, &table), 24);
    assert_eq!(site.object(&table, 1)["step"], before["step"]);

    let_time_pass(&mut site, &table, DAY);
    site.wait_for(|| site.read(&table, "game").contains("\n1 start"));
}

#[test]
fn a_deadline_falls_after_its_table_has_left_memory() {
    let site = Site::with(|config| config.idle = Duration::from_millis(50));
    let table = open(&site, 2);
    site.call(&table, 1, "POST /clock", json!({})).ok();
    site.wait_for(|| site.read(&table, "game").contains("\n1 start"));
}

#[test]
fn neither_an_undo_nor_a_spell_as_a_bot_wins_time() {
    let mut site = Site::new();
    let table = open(&site, 600);
    site.call(&table, 1, "POST /clock", json!({})).ok();
    let_time_pass(&mut site, &table, 500);
    let before = site.object(&table, 1);
    let after = site.act(&table, 1, &before["step"], &before["legal"][0]).ok();
    assert!(after["deadline"].as_u64() >= before["deadline"].as_u64().map(|then| then + 490));
    let undone = site.call(&table, 1, "POST /undo", json!({ "step": after["step"] })).ok();
    assert_eq!(undone["deadline"], before["deadline"]);

    let reseat = |player| site.call(&table, 1, "PATCH /seats/1", json!({ "player": player })).ok();
    assert_eq!(reseat("search:ms=2000")["deadline"], json!(null));
    let back = reseat("human");
    assert!(back["step"] != before["step"] || back["deadline"] == before["deadline"], "{back}");
}

#[test]
fn the_clocks_own_move_cannot_be_taken_back() {
    let mut site = Site::new();
    let table = site.open(json!({ "game": CUPBOARD, "seats": ["human", "human"], "clock": 600 }));
    site.call(&table, 1, "POST /clock", json!({})).ok();
    let (seat, before) = site.decision(&table);
    let_time_pass(&mut site, &table, 600);
    let after = site.follow(&table, seat, "").until(|object| object["step"] != before["step"]);
    assert_eq!((&after["to_act"], &after["can_undo"]), (&json!(seat), &json!(false)));
    site.call(&table, seat, "POST /undo", json!({ "step": after["step"] })).refused(409, "run out");
}

#[test]
fn a_data_folder_with_a_long_clock_opens_whole() {
    let mut site = Site::new();
    site.restart(|site| site.copy_sample("format-2-clock"));
    let tokens = vec![None, Some("617043067ced3a5c190a9a38e35f76c4".to_owned()), None];
    let object = site.object(&Table { id: "5b43674d439c2ee79c8e".to_owned(), tokens }, 2);
    let keys = ["step", "clock", "undos", "deadline"].map(|key| &object[key]);
    assert_eq!(json!(keys), json!([37, 14 * DAY, 1, null]));
    assert_eq!(object["seats"][0]["stand_ins"], json!([{ "step": 36, "by": "bot" }]));
    assert_eq!(object["seats"][2]["awaited"], true);
}
