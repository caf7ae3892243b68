//! What is on disk, and what comes back from it.

use std::fs::{self, File};
use std::io::Write;

use piecepack_web::Server;
use serde_json::json;

use crate::client::{CUPBOARD, SPECTATOR, SUSHI, Site, Table};

#[test]
fn an_early_pick_outlives_a_restart_and_is_played_in_its_place() {
    let mut site = Site::new();
    let (table, seats, step) = site.open_at_picks();
    let (&last, others) = seats.split_last().unwrap();
    let pick = site.object(&table, last)["legal"][1].take();
    let before = site.act(&table, last, &step, &pick).ok();
    assert_eq!((&before["early"], &before["legal"]), (&pick, &json!([])));
    assert_eq!(before["waiting_for"], json!(others));

    site.restart(|_| {});
    assert_eq!(site.object(&table, last), before);
    for &seat in others {
        site.act(&table, seat, &step, &site.object(&table, seat)["legal"][0]).ok();
    }
    assert!(site.read(&table, "game").contains(&format!("\n{last} {}\n", pick.as_str().unwrap())));
    assert_ne!(site.object(&table, last)["early"], pick);
}

#[test]
fn a_line_that_a_crash_cut_short_is_dropped() {
    let mut site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let (seat, before) = site.decision(&table);
    site.restart(|site| {
        let mut record = File::options().append(true).open(site.file(&table, "game")).unwrap();
        write!(record, "{seat} start 1").unwrap();
    });
    assert_eq!(site.object(&table, seat), before);
}

#[test]
fn a_damaged_table_stops_no_other_and_comes_back_once_it_is_mended() {
    let mut site = Site::new();
    let (table, sound) = (site.open_for_humans(SUSHI, 2), site.open_for_humans(CUPBOARD, 2));
    let before = site.object(&table, 1);
    for ending in ["game", "table"] {
        let whole = site.read(&table, ending);
        for damaged in
            ["", "\0\0\0", &whole.replace("format = 1", "format = 9").replace(": 1", ": 9")]
        {
            site.restart(|site| fs::write(site.file(&table, ending), damaged).unwrap());
            site.get(&table, 1, "").refused(500, "damaged");
            assert_eq!(site.read(&table, ending), damaged);
            site.object(&sound, 1);
        }
        fs::write(site.file(&table, ending), whole).unwrap();
        assert_eq!(site.object(&table, 1), before);
    }
}

#[test]
fn a_table_whose_files_are_deleted_acknowledges_no_more_steps() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let (seat, object) = site.decision(&table);
    for (ending, status, cause) in [("game", 500, "record"), ("table", 404, "no such table")] {
        fs::remove_file(site.file(&table, ending)).unwrap();
        site.act(&table, seat, &object["step"], &object["legal"][0]).refused(status, cause);
    }
}

#[test]
fn a_second_server_cannot_have_the_folder() {
    let site = Site::new();
    let error = Server::start(site.config.clone()).unwrap_err();
    assert!(error.to_string().contains("another server"), "{error}");
}

#[test]
fn a_data_folder_of_format_1_opens_whole() {
    let mut site = Site::new();
    site.restart(|site| site.copy_sample("format-1"));
    let tokens = [
        "a717930311ca6eab0c0fc4830c68b278",
        "ca9bc2a25b66907350fc6bb81ad7687d",
        "db55a1b396c309ce97b987ab4cb3f06f",
    ]
    .map(|token| Some(token.to_owned()));
    let table = Table { id: "2feb1e505e95b5e41189".to_owned(), tokens: tokens.into() };
    let object = site.object(&table, 3);
    assert_eq!((&object["early"], &object["seats"][2]["name"]), (&json!("honey 7"), &json!("Zoë")));
    assert_eq!((&object["clock"], &object["seeded"]), (&json!(600), &json!(true)));
    assert_eq!(site.object(&table, SPECTATOR)["waiting_for"], json!([1, 2]));
}
