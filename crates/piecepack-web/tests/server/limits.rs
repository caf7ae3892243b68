//! Past each limit there is a clear refusal, and the server goes on.

use std::fs::{self, File};
use std::num::NonZeroU32;
use std::time::Duration;

use serde_json::json;

use crate::client::{SPECTATOR, SUSHI, Site};

const TWO: NonZeroU32 = NonZeroU32::new(2).unwrap();

fn opening() -> serde_json::Value {
    json!({ "game": SUSHI, "seats": ["human", "human"] })
}

/// Waits for what the server does in its own time.
fn eventually(mut is_so: impl FnMut() -> bool) {
    let pause = || std::thread::sleep(Duration::from_millis(10));
    assert!((0..6000).inspect(|_| pause()).any(|_| is_so()));
}

#[test]
fn a_body_has_at_most_64_kib() {
    let site = Site::new();
    let padded = |size: usize| {
        let body = opening().to_string();
        site.request("POST /api/tables", &[], &(" ".repeat(size - body.len()) + &body))
    };
    padded(64 << 10).ok();
    padded((64 << 10) + 1).refused(413, "64 KiB");
}

#[test]
fn deleting_a_table_makes_room_for_another() {
    let mut site = Site::with(|config| config.limits.tables = TWO);
    let (first, _) = (site.open(opening()), site.open(opening()));
    site.try_open(opening()).refused(429, "limit of 2 tables");
    site.restart(|_| {});
    site.try_open(opening()).refused(429, "limit of 2 tables");
    fs::remove_file(site.file(&first, "table")).unwrap();
    site.try_open(opening()).ok();
}

#[test]
fn a_stream_that_is_closed_gives_its_place_back() {
    let site = Site::with(|config| config.limits.streams = TWO);
    let table = site.open(opening());
    let (first, _second) = (site.follow(&table, 1, ""), site.follow(&table, 2, ""));
    let refusal = site.get(&table, SPECTATOR, "/events");
    refusal.refused(429, "limit of 2 open streams");
    assert!(refusal.headers.contains_key("retry-after"));
    drop(first);
    let head = format!("HEAD /api/tables/{}/events", table.id);
    eventually(|| site.request(&head, &[], "").status == 200);
}

#[test]
fn too_many_requests_are_refused() {
    let site = Site::with(|config| config.limits.rate = TWO);
    let mut answers = (0..1000).map(|_| site.request("GET /api/games", &[], ""));
    answers.find(|answer| answer.status != 200).unwrap().refused(429, "2 requests a second");
}

#[test]
fn an_idle_table_leaves_memory_and_comes_back_the_same() {
    let site = Site::with(|config| config.idle = Duration::from_millis(50));
    let table = site.open(opening());
    let before = site.object(&table, 1);
    // A table in memory holds the lock on its record.
    eventually(|| File::open(site.file(&table, "game")).unwrap().try_lock().is_ok());
    assert_eq!(site.object(&table, 1), before);
}

#[test]
fn tables_make_way_in_memory_unless_they_are_watched() {
    let site = Site::with(|config| config.limits.loaded = TWO);
    let tables = [(); 3].map(|()| site.open(opening()));
    let _streams = [site.follow(&tables[0], 1, ""), site.follow(&tables[1], 1, "")];
    site.get(&tables[2], 1, "").refused(429, "limit of 2 tables in play");
}
