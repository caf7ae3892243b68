//! The host may put other files in a table's place at any time, and the table goes on from them.

use std::fs;
use std::path::Path;

use piecepack_web::Server;
use serde_json::{Value, json};

use crate::client::{SPECTATOR, SUSHI, Site, Table};

/// As an editor or rsync does.
fn replace(path: &Path, text: &str) {
    let copy = path.with_extension("copy");
    fs::write(&copy, text).unwrap();
    fs::rename(copy, path).unwrap();
}

/// As `cp` does.
fn overwrite(path: &Path, text: &str) {
    fs::write(path, text).unwrap();
}

/// Makes some moves, and checks that each is in the file once it is answered.
fn play(site: &Site, table: &Table, moves: usize) {
    for _ in 0..moves {
        let (seat, object) = site.decision(table);
        let step = site.act(table, seat, &object["step"], &object["legal"][0]).ok()["step"].take();
        let record = site.read(table, "game");
        assert_eq!(record.split_once("\n---\n").unwrap().1.lines().count(), step);
    }
}

#[test]
fn steps_go_to_a_copy_that_has_taken_the_records_name_and_streams_go_on() {
    let mut site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let mut events = site.follow(&table, SPECTATOR, "?since=0");
    replace(&site.file(&table, "game"), &site.read(&table, "game"));
    play(&site, &table, 5);
    let before = site.object(&table, 1);
    events.until(|object| object["step"] == before["step"]);
    site.restart(|_| {});
    assert_eq!(site.object(&table, 1), before);
}

#[test]
fn an_older_record_takes_the_game_back_and_ends_the_streams_that_were_past_it() {
    for restore in [replace, overwrite] {
        let site = Site::new();
        let table = site.open_for_humans(SUSHI, 2);
        site.object(&table, 2);
        let (old, then) = (site.read(&table, "game"), site.object(&table, 1));
        play(&site, &table, 5);
        let (seat, later) = site.decision(&table);
        let mut events = site.follow(&table, seat, "?since=0");
        events.text();

        restore(&site.file(&table, "game"), &old);
        site.act(&table, seat, &later["step"], &later["legal"][0]).refused(409, "no step");
        assert_eq!(site.object(&table, 1), then);
        assert_eq!(events.count_to_end(), 0);
        play(&site, &table, 5);
    }
}

#[test]
fn an_early_pick_is_forgotten_when_the_record_goes_back_before_it() {
    let site = Site::new();
    let (table, seats, step) = site.open_at_picks();
    let last = *seats.last().unwrap();
    site.act(&table, last, &step, &site.object(&table, last)["legal"][1]).ok();
    let record = site.read(&table, "game");
    let before_bids = record.lines().take_while(|line| !line.contains(" bid "));
    let before_bids: String = before_bids.flat_map(|line| [line, "\n"]).collect();
    assert!(before_bids.len() < record.len());

    replace(&site.file(&table, "game"), &before_bids);
    assert_eq!(site.object(&table, last)["early"], Value::Null);
    assert!(!site.read(&table, "table").contains("honey"));
    site.play_until(&table, "honey");
}

#[test]
fn a_restored_seating_is_read_and_not_written_over() {
    for restore in [replace, overwrite] {
        let site = Site::new();
        let table =
            site.open(json!({ "game": SUSHI, "seats": ["human", "human"], "names": ["Ann", ""] }));
        restore(&site.file(&table, "table"), &site.read(&table, "table").replace("Ann", "Amy"));
        let object = site.call(&table, 2, "PATCH /seats/2", json!({ "name": "Bo" })).ok();
        assert_eq!(object["seats"][0]["name"], "Amy");
        assert!(site.read(&table, "table").contains("Amy"));
    }
}

/// Windows does not let a folder be moved while its files are open.
#[cfg(unix)]
#[test]
fn a_whole_folder_can_be_restored_and_is_then_locked_again() {
    let site = Site::with(|config| config.data.push("tables"));
    let (data, backup) = (&site.config.data, site.config.data.with_extension("backup"));
    let table = site.open_for_humans(SUSHI, 2);
    let then = site.object(&table, 1);
    fs::create_dir(&backup).unwrap();
    for file in fs::read_dir(data).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), backup.join(file.file_name())).unwrap();
    }
    play(&site, &table, 3);

    fs::rename(data, data.with_extension("old")).unwrap();
    site.get(&table, 1, "").refused(404, "no such table");
    fs::rename(backup, data).unwrap();
    assert_eq!(site.object(&table, 1), then);
    play(&site, &table, 3);
    let error = Server::start(site.config.clone()).unwrap_err();
    assert!(error.to_string().contains("another server"), "{error}");
}
