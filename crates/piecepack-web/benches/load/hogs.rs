//! One visitor takes what they can, and another plays beside them.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_core::options::Settings;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::site::{Link, Outcome, Site};

const SUSHI: &str = "choosy-sushi";
const LONG_GAME_STEPS: usize = 30_000;
const MOST_MEGABYTES: u64 = 200;
/// How many decisions the other visitor makes at each of their tables.
const DECISIONS: usize = 6;

/// A name, and how to start it. It gives the connections that it holds and does not read. Its
/// threads end with the server.
pub(crate) type Hog = (&'static str, fn(&Site) -> Outcome<Vec<TcpStream>>);

pub(crate) const ALL: &[Hog] = &[
    ("abandoned", |site| searches(site, false)),
    ("open-tabs", |site| searches(site, true)),
    ("random", random),
    ("hints", hints),
    ("spectators", spectators),
    ("readers", |site| readers(site, 200, &[""])),
    ("crowd", |site| readers(site, 3600, &["", "/events", "/steps", "/record"])),
    ("bodies", bodies),
    ("long-games", long_games),
];

pub(crate) fn run(hogs: Vec<&Hog>) -> Outcome<()> {
    if hogs.is_empty() {
        return Ok(());
    }
    println!("the longest wait in ms for `normal`, `hard` and a hint, and the peak memory");
    let site = Site::start()?;
    let alone = waits(&site)?;
    report("alone", alone, &site);
    let mut failed = Vec::new();
    for &(name, start) in hogs {
        let site = Site::start()?;
        let held = start(&site)?;
        let beside = waits(&site)?;
        if name == "readers" {
            println!("the last reader was cut off after {:.0?} more", until_closed(&held)?);
        }
        report(name, beside, &site);
        let is_slow =
            |(beside, alone): (&Duration, Duration)| *beside > 2 * alone + Duration::from_secs(1);
        if beside.iter().zip(alone).any(is_slow) || site.peak_memory() >= Some(MOST_MEGABYTES) {
            failed.push(name);
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("out of bounds: {failed:?}").into()) }
}

fn report(name: &str, waits: [Duration; 3], site: &Site) {
    let [normal, hard, hint] = waits.map(|wait| wait.as_millis());
    let peak = site.peak_memory().map_or("?".to_owned(), |peak| peak.to_string());
    println!("{name:<12}{normal:>6}{hard:>6}{hint:>6}{peak:>6} MB");
}

/// The longest waits for `normal`, for `hard` and for a hint, in the same games every time.
fn waits(site: &Site) -> Outcome<[Duration; 3]> {
    let mut longest = [Duration::ZERO; 3];
    for game in piecepack_table::GAMES {
        for (index, bot) in ["normal", "hard"].into_iter().enumerate() {
            let opening = json!({ "game": game.name(), "seats": ["human", bot], "seed": 1 });
            let seat = &site.open(opening)?[1];
            let mut asked = Instant::now();
            let mut events = seat.follow("?since=0")?;
            let mut done = None;
            for _ in 0..DECISIONS {
                let (step, action) = loop {
                    let object: Value = serde_json::from_slice(&events.next().ok_or("no event")?)?;
                    if object["legal"][0].is_string() && object["step"].as_u64() > done {
                        break (object["step"].as_u64(), object["legal"][0].clone());
                    }
                };
                longest[index] = longest[index].max(asked.elapsed());
                if bot == "hard" {
                    let asked = Instant::now();
                    seat.get::<IgnoredAny>("/hint")?;
                    longest[2] = longest[2].max(asked.elapsed());
                }
                (asked, done) = (Instant::now(), step);
                seat.act::<IgnoredAny>(&json!({ "step": step, "action": action }))?;
            }
        }
    }
    Ok(longest)
}

/// Ten tables of slow bots, each with a person who leaves every decision to the clock.
fn searches(site: &Site, has_stream: bool) -> Outcome<Vec<TcpStream>> {
    for _ in 0..10 {
        let seats = ["human", "search:ms=2000", "search:ms=2000", "search:ms=2000"];
        let links = site.open(json!({ "game": SUSHI, "seats": seats, "clock": 1 }))?;
        links[1].get::<IgnoredAny>("")?; // The clock starts once the person has come.
        if has_stream {
            listen(&links[1])?;
        }
    }
    thread::sleep(Duration::from_secs(3));
    Ok(Vec::new())
}

/// 900 tables of bots that never think, and so always have a step to save.
fn random(site: &Site) -> Outcome<Vec<TcpStream>> {
    for _ in 0..900 {
        site.open(json!({ "game": SUSHI, "seats": ["random", "random"] }))?;
    }
    Ok(Vec::new())
}

/// A seat that always has 8 requests for a hint open.
fn hints(site: &Site) -> Outcome<Vec<TcpStream>> {
    let links = site.open(json!({ "game": SUSHI, "seats": ["human", "human"], "seed": 1 }))?;
    let seat = links[0].get::<Value>("")?["waiting_for"][0].as_u64().ok_or("nobody is to act")?;
    for seat in vec![links[seat as usize].clone(); 8] {
        thread::spawn(move || while seat.get::<IgnoredAny>("/hint").is_ok() {});
    }
    Ok(Vec::new())
}

/// 100 spectators of a table that never rests, and then a seat of that table.
fn spectators(site: &Site) -> Outcome<Vec<TcpStream>> {
    let links = site.open(json!({ "game": SUSHI, "seats": ["human", "random"], "clock": 1 }))?;
    links[1].get::<IgnoredAny>("")?;
    let restless = site.open(json!({ "game": SUSHI, "seats": ["random", "random"] }))?;
    for _ in 0..100 {
        listen(&links[0])?;
        listen(&restless[0])?;
    }
    links[1].follow("")?.next().ok_or("the seat has no stream")?;
    Ok(Vec::new())
}

/// Requests for these routes of 20 long games, whose answers are never read.
fn readers(site: &Site, count: usize, routes: &[&str]) -> Outcome<Vec<TcpStream>> {
    let tables = open_long_games(site, 20)?;
    let paths = tables.iter().flat_map(|table| routes.iter().map(|route| table.id.clone() + route));
    let paths: Vec<_> = paths.collect();
    let request = |path| format!("GET /api/tables/{path} HTTP/1.1\r\nHost: localhost\r\n\r\n");
    paths.iter().cycle().take(count).map(|path| send(site, &request(path))).collect()
}

/// Requests with headers and a body that are nearly as large as they may be, and never finished.
fn bodies(site: &Site) -> Outcome<Vec<TcpStream>> {
    let (header, body) = ("x".repeat(30_000), " ".repeat(65_000));
    let request = format!(
        "POST /api/tables HTTP/1.1\r\nHost: localhost\r\nPadding: {header}\r\n\
         Content-Length: 65536\r\n\r\n{body}"
    );
    (0..3600).map(|_| send(site, &request)).collect()
}

/// 900 long games, each of which has been asked for.
fn long_games(site: &Site) -> Outcome<Vec<TcpStream>> {
    for table in open_long_games(site, 900)? {
        table.get::<IgnoredAny>(&format!("?since={LONG_GAME_STEPS}"))?;
    }
    Ok(Vec::new())
}

fn open_long_games(site: &Site, count: usize) -> Outcome<Vec<Link>> {
    let rules = piecepack_table::find(SUSHI)?.rules(&Settings::new())?;
    let mut record = Vec::new();
    for seed in 0.. {
        let mut played = rules.start(Seed::new(seed));
        while played.deal() || played.play_bot(&BotSpec::RANDOM)? {}
        if played.step() >= LONG_GAME_STEPS {
            played.recorded().write_appendable(&mut record)?;
            break;
        }
    }
    let open = |_| {
        let table = site.open(json!({ "game": SUSHI, "seats": ["human", "human"] }))?.remove(0);
        site.restore(&table, &record).map(|()| table)
    };
    (0..count).map(open).collect()
}

fn listen(link: &Link) -> Outcome<()> {
    let events = link.follow("?since=0")?;
    thread::spawn(move || events.count());
    Ok(())
}

/// It keeps to the rate limit, so that the server takes on every request.
fn send(site: &Site, request: &str) -> Outcome<TcpStream> {
    thread::sleep(Duration::from_millis(1));
    let mut connection = TcpStream::connect(&site.address)?;
    connection.write_all(request.as_bytes())?;
    Ok(connection)
}

/// How long it takes the server to reset all of these connections.
fn until_closed(connections: &[TcpStream]) -> Outcome<Duration> {
    let start = Instant::now();
    for connection in connections {
        while connection.take_error()?.is_none() {
            if start.elapsed() > Duration::from_secs(60) {
                return Err("a reader that takes nothing is not timed out".into());
            }
            thread::sleep(Duration::from_millis(100));
        }
    }
    Ok(start.elapsed())
}
