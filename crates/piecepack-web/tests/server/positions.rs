//! Tables that are opened from a record or a position.

use std::collections::HashSet;
use std::fs;

use piecepack_bots::BotSpec;
use piecepack_core::{Seat, Seed, Snapshot, Viewer};
use serde_json::{Value, json};

use crate::client::{CUPBOARD, SPECTATOR, SUSHI, Site, Table};

/// Seat 2's order and every dish's value are unknown, and one more turn ends the game.
pub(crate) const LAST_TURN: &str = include_str!("../positions/last-turn.game");
const MOUSEHOLE: &str = include_str!("../positions/mousehole.game");

/// A game among `greedy`, after at most so many steps.
fn played(game: &str, steps: usize) -> Box<dyn piecepack_table::Table> {
    let rules = piecepack_table::find(game)
        .unwrap()
        .rules(piecepack_core::options::Settings::new().set_seats(2))
        .unwrap();
    let (mut table, bot) = (rules.start(Seed::new(5)), "greedy".parse::<BotSpec>().unwrap());
    while table.step() < steps && (table.deal() || table.play_bot(&bot).unwrap()) {}
    table
}

fn opening(record: &str) -> Value {
    json!({ "record": record, "seats": ["human", "human"] })
}

fn finish(site: &Site, table: &Table) {
    while site.object(table, SPECTATOR)["winners"].is_null() {
        let (seat, object) = site.decision(table);
        site.act(table, seat, &object["step"], &object["legal"][0]).ok();
    }
}

fn rematch(site: &Site, table: &Table) -> Table {
    let answer = site.call(table, 1, "POST /rematch", Value::Null).ok();
    Table { id: answer["id"].as_str().unwrap().to_owned(), tokens: table.tokens.clone() }
}

#[test]
fn a_record_and_its_position_go_on_as_the_game_did() {
    let site = Site::new();
    for game in [SUSHI, CUPBOARD] {
        let whole = played(game, usize::MAX);
        let steps: Vec<_> =
            (0..whole.step()).filter_map(|at| whole.recorded().step_line(at)).collect();
        for cut in [whole.step() - 40, whole.step()] {
            let part = played(game, cut);
            let position = part.position(Viewer::Referee).unwrap();
            for (text, skipped) in [(part.record(), 0), (position, cut)] {
                let table = site.open(json!({ "record": text, "seats": ["greedy", "greedy"] }));
                let end = site.follow(&table, SPECTATOR, "").until(|it| it["winners"].is_array());
                assert_eq!(end["seeded"], true);
                let download = site.get(&table, SPECTATOR, "/record").text;
                let lines: Vec<_> = download.split_once("---\n").unwrap().1.lines().collect();
                assert_eq!(lines, steps[skipped..], "{game} from step {cut}");
            }
        }
    }
}

#[test]
fn the_table_object_reads_as_a_snapshot() {
    let site = Site::new();
    let table = site.open(opening(MOUSEHOLE));
    let read = |seat| -> Snapshot<under_the_cupboard::Rules> {
        serde_json::from_str(&site.get(&table, seat, "").text).unwrap()
    };
    let record: piecepack_core::Record<under_the_cupboard::Rules> = MOUSEHOLE.parse().unwrap();
    let (snapshot, seen) = (read(1), record.perspective(Seat::new(1).unwrap()));
    assert_eq!((snapshot.view, snapshot.legal), (seen.view(), seen.legal()));
    finish(&site, &table);
    let end = read(SPECTATOR);
    assert!(end.outcome.is_some() && end.step > 0 && end.log.len() == end.step);

    let table = site.open_for_humans(SUSHI, 3);
    let (seat, object) = site.decision(&table);
    let snapshot: Snapshot<choosy_sushi::Rules> = serde_json::from_value(object.clone()).unwrap();
    assert_eq!(snapshot.to_act, Seat::new(seat as u8).map(Into::into));
    assert_eq!(json!(snapshot.view), object["view"]);
}

#[test]
fn a_rematch_starts_from_the_same_position_with_unknown_secrets_dealt_anew() {
    let mut site = Site::new();
    let seeded = LAST_TURN.replace("[rules]", "seed = \"1\"\n[rules]");
    let mut table = site.open(opening(&(seeded + "1 monitor\n")));
    let start = site.get(&table, 1, "/steps").ok()["start"].take();
    assert_eq!(start["turns"], 9);
    let mut orders = HashSet::new();
    for _ in 0..4 {
        orders.insert(site.object(&table, 2)["view"]["seats"][1]["order"].to_string());
        finish(&site, &table);
        site.restart(|_| {});
        table = rematch(&site, &table);
        let object = site.object(&table, 1);
        assert_eq!((&object["view"], &object["seeded"]), (&start, &json!(true)));
    }
    // There are 625 orders.
    assert!(orders.len() > 1);
}

#[test]
fn the_rematch_of_a_record_with_no_position_is_a_new_game() {
    let site = Site::new();
    let table = site.open(opening(&played(CUPBOARD, usize::MAX).record()));
    assert_eq!(site.get(&table, 1, "/steps").ok()["start"]["round"], 1);
    let next = rematch(&site, &table);
    let object = site.object(&next, 1);
    assert_eq!((&object["view"]["round"], &object["seeded"]), (&json!(1), &json!(false)));
    assert!(site.read(&next, "table").contains("\"format\": 1"));
}

#[test]
fn secrets_that_were_dealt_outlive_a_restart() {
    let mut site = Site::new();
    let table = site.open(opening(LAST_TURN));
    let before = site.object(&table, 2);
    site.restart(|_| {});
    assert_eq!(site.object(&table, 2), before);
}

#[test]
fn a_stream_ends_if_the_record_is_replaced_by_another_position() {
    let site = Site::new();
    let table = site.open(opening(MOUSEHOLE));
    let mut stream = site.follow(&table, SPECTATOR, "?since=0");
    stream.text();
    let draft = site.file(&table, "draft");
    fs::write(&draft, site.read(&table, "game").replace("cash = [12", "cash = [13")).unwrap();
    fs::rename(draft, site.file(&table, "game")).unwrap();
    assert_eq!(site.object(&table, 1)["view"]["seats"][0]["cash"], 13);
    assert_eq!(stream.count_to_end(), 0);
}

#[test]
fn a_records_seats_serve_if_none_are_given_but_never_start_a_program() {
    let site = Site::new();
    let seated =
        |rival| LAST_TURN.replace("[rules]", &format!("seats = ['human', '{rival}']\n[rules]"));
    let table = site.open(json!({ "record": seated("random") }));
    assert_eq!(site.object(&table, 1)["seats"][1]["player"], "random");
    for (rival, cause) in [("cmd:true", "cmd:"), ("search:ms=9000", "at most")] {
        site.try_open(json!({ "record": seated(rival) })).refused(400, cause);
        let table = site.open(opening(&seated(rival)));
        assert!(!site.read(&table, "game").contains(rival));
    }
    site.try_open(json!({ "record": LAST_TURN })).refused(400, "give `seats`");
}

#[test]
fn what_is_given_beside_a_record_must_agree_with_it() {
    let site = Site::new();
    let beside = |record: &str, key: &str, value: Value| {
        let mut request = opening(record);
        request[key] = value;
        request
    };
    let refuses =
        |key, value, cause| site.try_open(beside(LAST_TURN, key, value)).refused(400, cause);
    refuses("rules", json!({}), "its own rules");
    refuses("game", json!(CUPBOARD), "the record is of choosy-sushi");
    refuses("seats", json!(["human"]), "names 1 seat, but the record has 2");
    refuses("names", json!(["Ann"]), "`names` has 1");
    site.open(beside(LAST_TURN, "game", json!(SUSHI)));

    let record = site.read(&site.open(beside(LAST_TURN, "seed", json!(3))), "game");
    assert!(record.contains("seed = \"3\""));
    site.open(beside(&record, "seed", json!(3)));
    site.try_open(beside(&record, "seed", json!(4))).refused(400, "its own seed");
}

#[test]
fn a_bad_record_is_refused_with_its_line_and_cause_and_leaves_no_file() {
    let site = Site::new();
    let refuses =
        |record: String, status, cause| site.try_open(opening(&record)).refused(status, cause);
    let step_line = format!("line {}: `2 move`", LAST_TURN.lines().count() + 1);
    refuses(LAST_TURN.to_owned() + "2 move", 400, &step_line);
    refuses(LAST_TURN.replace("turns = 9", "turns = -9"), 400, "line 10: `turns`");
    refuses(String::new(), 400, "expected a line `---`");
    refuses(LAST_TURN.replace("S3 ", &format!("S3{}", " ".repeat(16 << 10))), 400, "16 KiB");
    refuses(LAST_TURN.to_owned() + &"#\n".repeat(32 << 10), 413, "64 KiB");
    assert_eq!(fs::read_dir(&site.config.data).unwrap().count(), 1, "only the lock");
}

#[test]
fn comments_are_dropped_and_a_last_line_needs_no_ending() {
    let site = Site::new();
    let record = LAST_TURN.replace("[rules]", "appended = true # <b>\n[rules]");
    let table = site.open(opening(&(record + "# \u{1b}[2J\n1 monitor")));
    assert!(site.read(&table, "game").contains("---\n1 monitor\n"));
    assert!(!(site.read(&table, "game") + &site.read(&table, "table")).contains('#'));
}

#[test]
fn a_data_folder_of_format_2_opens_whole() {
    let mut site = Site::new();
    site.restart(|site| site.copy_sample("format-2"));
    let table = Table {
        id: "a85b4ecfd4b203057da4".to_owned(),
        tokens: vec![Some("6bef723d6c82b37005e8441e392a3331".to_owned()), None],
    };
    assert_eq!(site.object(&table, 1)["step"], 2);
    finish(&site, &table);
    let object = site.object(&rematch(&site, &table), 1);
    assert_eq!((&object["step"], &object["view"]["turns"]), (&json!(0), &json!(9)));
}

#[test]
fn a_pasted_record_is_described_without_opening_a_table() {
    let site = Site::new();
    let read = |record: &str| {
        let json = [("Content-Type", "application/json")];
        site.request("POST /api/records", &json, &json!({ "record": record }).to_string())
    };
    let pasted = read(MOUSEHOLE).ok();
    assert_eq!(pasted["game"], CUPBOARD);
    assert!(pasted["to_act"].is_u64(), "{pasted}");
    let seats = "format = 1\ngame = 'choosy-sushi'\nseats = ['cmd:true', 'human']\n---\n";
    assert_eq!(read(seats).ok()["players"], json!([null, "human"]));
    read("format = 2\ngame = \"choosy-sushi\"\n---\n1 run").refused(400, "line 4");
}
