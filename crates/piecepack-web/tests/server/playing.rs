//! Opening a table, and playing it to the end.

use piecepack_core::{Seed, Viewer};
use serde_json::{Value, json};

use crate::client::{CUPBOARD, SPECTATOR, SUSHI, Site, Table, at_once};

#[test]
fn a_bot_has_no_token_and_options_are_taken() {
    let site = Site::new();
    let table = site.open(json!({
        "game": CUPBOARD, "seats": ["human", "easy", "human"], "names": ["<b>Ann</b>", "", " Bo "],
        "rules": { "cash": 33, "points.nectar": 7 }, "clock": 600,
    }));
    assert_eq!(table.tokens.iter().map(Option::is_some).collect::<Vec<_>>(), [true, false, true]);
    let object = site.object(&table, 3);
    assert_eq!((&object["seat"], &object["clock"]), (&json!(3), &json!(600)));
    assert_eq!(object["seeded"], false);
    assert_eq!(object["rules"]["cash"], 33);
    assert_eq!(object["rules"]["points"]["nectar"], 7);
    assert_eq!(object["seats"][0]["name"], "<b>Ann</b>");
    assert_eq!(object["seats"][1]["level"], "easy");
    assert_eq!(object["seats"][2]["name"], "Bo");
    assert_eq!(site.object(&site.open_for_humans(SUSHI, 2), 2)["seeded"], true);
}

#[test]
fn a_bad_opening_is_refused_by_its_cause() {
    let site = Site::new();
    for (change, cause) in [
        (json!({ "game": "chess" }), "choosy-sushi"),
        (json!({ "seats": ["human"] }), "1 seat"),
        (json!({ "seats": ["human", "gready"] }), "greedy"),
        (json!({ "seats": ["human", "cmd:true"] }), "command line"),
        (json!({ "seats": ["human", "search:ms=2001"] }), "ms=2000"),
        (json!({ "seats": ["human", "search:iterations=20001"] }), "iterations=20000"),
        (json!({ "rules": { "players": 3 } }), "players"),
        (json!({ "rules": { "turn_limt": 3 } }), "turn_limit"),
        (json!({ "names": ["Ann"] }), "`names` has 1"),
        (json!({ "names": ["a\u{1b}[2J", ""] }), "printable"),
        (json!({ "names": ["x".repeat(25), ""] }), "24"),
        (json!({ "clock": 1_209_601 }), "1 to 1209600"),
        (json!({ "seed": -1 }), "`seed`"),
        (json!({ "sead": 1 }), "unknown field"),
    ] {
        let mut opening = json!({ "game": SUSHI, "seats": ["human", "human"] });
        opening.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        site.try_open(opening).refused(400, cause);
    }
    site.request("POST /api/tables", &[], "{").refused(400, "body");
    assert_eq!(std::fs::read_dir(&site.config.data).unwrap().count(), 1, "only the lock");
}

#[test]
fn each_wrong_request_has_its_status_and_changes_nothing() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    (1..=2).for_each(|arriving| _ = site.object(&table, arriving));
    let (seat, before) = site.decision(&table);
    let (step, action) = (&before["step"], &before["legal"][0]);
    let stranger = Table { id: table.id.clone(), tokens: vec![Some("0".repeat(32))] };

    site.call(&table, seat, "POST /actions", json!({ "action": action })).refused(400, "step");
    site.get(&table, seat, "?since=x").refused(400, "since");
    site.act(&table, SPECTATOR, step, action).refused(401, "token");
    site.get(&stranger, 1, "").refused(401, "no seat");
    site.get(&table, seat, "/record").refused(403, "over");
    site.get(&table, seat, "/steps?secrets=true").refused(403, "over");
    site.request("GET /api/tables/..%2F.lock", &[], "").refused(404, "no such table");
    site.request("GET /page/..%2FCargo.toml", &[], "").refused(404, "no such file");
    site.call(&table, seat, "DELETE /actions", Value::Null).refused(405, "method");
    site.act(&table, 3 - seat, step, action).refused(409, "no decision");
    site.act(&table, seat, &json!(999), action).refused(409, "no step 999");
    site.call(&table, seat, "POST /rematch", Value::Null).refused(409, "over");
    site.act(&table, seat, step, &json!("pick")).refused(422, "");
    assert_eq!(site.object(&table, seat), before);
}

#[test]
fn a_request_that_is_sent_many_times_at_once_plays_once() {
    let site = Site::new();
    let table = site.open_for_humans(CUPBOARD, 2);
    let (seat, object) = site.decision(&table);
    let act = || site.act(&table, seat, &object["step"], &object["legal"][0]).status;
    let mut statuses = at_once(&[(); 6], |()| act());
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409]);
    assert_eq!(site.object(&table, seat)["step"], object["step"].as_u64().unwrap() + 1);
}

#[test]
fn picks_that_are_sent_at_once_all_land() {
    let site = Site::new();
    let (table, seats, step) = site.open_at_picks();
    let picks = at_once(&seats, |&seat| {
        let pick = site.object(&table, seat)["legal"][0].take();
        site.act(&table, seat, &step, &pick).ok();
        site.act(&table, seat, &step, &pick).refused(409, "");
        format!("\n{seat} {}\n", pick.as_str().unwrap())
    });
    let record = site.read(&table, "game");
    assert!(picks.iter().all(|pick| record.matches(pick).count() == 1), "{picks:?} in {record}");
}

#[test]
fn a_stream_that_was_opened_with_since_sends_each_entry_once() {
    let site = Site::new();
    let table = site.open(json!({ "game": CUPBOARD, "seats": ["normal", "random"], "seed": 1 }));
    let (mut events, mut log) = (site.follow(&table, SPECTATOR, "?since=0"), Vec::new());
    loop {
        let object = events.until(|_| true);
        assert_eq!(object["since"], log.len());
        log.extend(object["log"].as_array().unwrap().clone());
        if object["to_act"].is_null() {
            break;
        }
    }
    assert_eq!(site.object(&table, SPECTATOR)["log"], json!(log));
}

#[test]
fn a_finished_game_gives_its_record_its_secrets_and_one_rematch() {
    let site = Site::new();
    let table = site.open(json!({ "game": CUPBOARD, "seats": ["human", "human"], "seed": 2 }));
    for seat in [1, 2] {
        site.call(&table, seat, &format!("PATCH /seats/{seat}"), json!({ "player": "normal" }))
            .ok();
    }
    let end = site.follow(&table, 1, "").until(|object| object["to_act"].is_null());

    let record = site.get(&table, SPECTATOR, "/record").text;
    let replayed = piecepack_table::read(record.as_bytes(), Seed::new(0)).unwrap().table;
    let mut json = Vec::new();
    replayed.write_json(Viewer::Seat("1".parse().unwrap()), 0, &mut json).unwrap();
    let observation: Value = serde_json::from_slice(&json).unwrap();
    assert!(observation["winners"].is_array());
    for (key, value) in observation.as_object().unwrap() {
        assert_eq!(&end[key], value, "{key}");
    }
    let steps = |query| site.get(&table, SPECTATOR, query).ok();
    assert_ne!(steps("/steps?secrets=true"), steps("/steps"));

    let rematch = |seat| site.call(&table, seat, "POST /rematch", Value::Null).ok()["id"].take();
    let id = rematch(1);
    assert_eq!((rematch(2), site.object(&table, 2)["rematch"].take()), (id.clone(), id.clone()));
    let next = Table { id: id.as_str().unwrap().to_owned(), tokens: table.tokens.clone() };
    let object = site.object(&next, 2);
    assert_eq!(
        (&object["seeded"], &object["seats"][1]["player"]),
        (&json!(false), &json!("human"))
    );
}

#[test]
fn a_hint_is_legal_even_for_an_early_pick() {
    let site = Site::new();
    let (table, seats, _) = site.open_at_picks();
    for seat in seats {
        let (hint, object) = (site.get(&table, seat, "/hint").ok(), site.object(&table, seat));
        assert!(object["legal"].as_array().unwrap().contains(&hint["action"]), "{hint}");
    }
}
