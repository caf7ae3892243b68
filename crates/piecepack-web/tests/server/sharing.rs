//! What one visitor does leaves room for the rest. How soon they are served is the load benchmark's.

use std::fs;

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::{Seed, Viewer};
use serde_json::{Value, json};

use crate::client::{SPECTATOR, SUSHI, Site, at_once};

#[test]
fn spectators_cannot_lock_a_seat_out_of_its_stream() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let _crowd = [(); 100].map(|()| site.follow(&table, SPECTATOR, ""));
    site.get(&table, SPECTATOR, "/events").refused(429, "100 open streams for spectators");
    assert_eq!(site.follow(&table, 1, "").until(|_| true)["seat"], 1);
}

#[test]
fn on_a_full_server_a_seat_takes_the_place_of_a_spectator_or_of_a_seat_with_several() {
    let site = Site::with(|config| config.limits.streams = 3.try_into().unwrap());
    let (crowded, other) = (site.open_for_humans(SUSHI, 2), site.open_for_humans(SUSHI, 3));
    site.object(&crowded, 1);
    let [spectator, _kept, spare] = [SPECTATOR, 1, 1].map(|seat| {
        let mut events = site.follow(&crowded, seat, "");
        events.text();
        events
    });
    let _first = site.follow(&other, 1, "");
    assert_eq!(spectator.count_to_end(), 0);
    let _second = site.follow(&other, 2, "");
    assert_eq!(spare.count_to_end(), 0);
    site.get(&other, 3, "/events").refused(429, "limit of 3 open streams");
}

#[test]
fn a_seat_that_asks_for_many_hints_at_once_gets_nobody_refused() {
    let site = Site::new();
    let tables = [(); 2].map(|()| site.open_for_humans(SUSHI, 2));
    let mut askers = vec![(&tables[0], site.decision(&tables[0]).0); 8];
    askers.push((&tables[1], site.decision(&tables[1]).0));
    let hints = at_once(&askers, |&(table, seat)| site.get(table, seat, "/hint").ok());
    // The tables have one seed, and being paused must not change a search.
    assert!(hints.iter().all(|hint| *hint == hints[0]));
}

#[test]
fn the_pieces_of_a_long_answer_make_up_the_whole() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let mut settings = Settings::new();
    settings.set("turn_limit", "1500").unwrap();
    let rules = piecepack_table::find(SUSHI).unwrap().rules(&settings).unwrap();
    let mut played = rules.start(Seed::new(1));
    while played.deal() || played.play_bot(&BotSpec::RANDOM).unwrap() {}
    assert!(played.step() > 4000, "{}", played.step());
    played
        .recorded()
        .write_appendable(&mut fs::File::create(site.file(&table, "game")).unwrap())
        .unwrap();
    let mut whole = Vec::new();
    played.write_json(Viewer::Table, 0, &mut whole).unwrap();
    let whole: Value = serde_json::from_slice(&whole).unwrap();
    let log = whole["log"].as_array().unwrap();

    // The second time, the start of the log has been kept.
    for since in [0, 0, 1, 128, log.len() - 128, log.len()] {
        let query = format!("?since={since}");
        assert!(site.get(&table, SPECTATOR, &query).ok()["log"] == json!(log[since..]));
        assert!(
            site.follow(&table, SPECTATOR, &query).until(|_| true)["log"] == json!(log[since..])
        );
        let steps = site.get(&table, SPECTATOR, &format!("/steps{query}")).ok();
        let text = |entry: &Value| entry["text"].clone();
        let expected = log[since..].iter().take(500).map(text);
        assert!(steps["steps"].as_array().unwrap().iter().map(text).eq(expected));
    }
    let record = site.get(&table, SPECTATOR, "/record").text;
    assert!(record.len() > 32 << 10 && record == site.read(&table, "game"));
}
