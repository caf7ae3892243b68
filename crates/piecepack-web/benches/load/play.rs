//! Ordinary play. Each table has four people and a spectator, who are all sent the whole object at
//! each change.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::{Seed, Stream};
use serde::Deserialize;
use serde_json::json;

use crate::site::{Link, Outcome, Site};

const TABLES: u32 = 200;
const SEATS: usize = 4;
const SECONDS: u32 = 60;

struct Table {
    links: Vec<Link>,
    /// When the latest move was due.
    due: Mutex<Instant>,
}

#[derive(Deserialize)]
struct Object {
    step: usize,
    legal: Vec<String>,
    waiting_for: Vec<usize>,
}

pub(crate) fn run() -> Outcome<()> {
    let site = Site::start()?;
    let tables = prepare(&site)?;
    let (heard, deliveries) = mpsc::channel();
    for table in &tables {
        for link in &table.links {
            follow(link, Arc::clone(table), heard.clone())?;
        }
    }
    eprintln!("{TABLES} tables and {} streams, for {SECONDS} seconds", tables.len() * (SEATS + 1));
    // Each arrival is an event too, but no move's.
    while deliveries.recv_timeout(Duration::from_secs(1)).is_ok() {}
    let start = Instant::now() + Duration::from_secs(1);
    let answers = thread::scope(|scope| {
        let players = (0..).zip(&tables).map(|(index, table)| {
            let mut stream = Seed::new(index).dice();
            let first = start + Duration::from_micros(stream.below(1_000_000).into());
            scope.spawn(move || play(table, first, &mut stream))
        });
        let players: Vec<_> = players.collect();
        let times = players.into_iter().map(|player| player.join().map_err(|_| "a panic")?);
        times.collect::<Outcome<Vec<_>>>()
    })?;
    thread::sleep(Duration::from_secs(1));

    report("moves answered", answers.concat());
    report("events received", deliveries.try_iter().collect());
    site.peak_memory().inspect(|peak| println!("the server's peak memory: {peak} MB"));
    Ok(())
}

/// Opens the tables, of each game in turn, and fills their records to depths of up to 300 steps.
fn prepare(site: &Site) -> Outcome<Vec<Arc<Table>>> {
    let mut tables = Vec::new();
    for (index, game) in (0..TABLES).zip(piecepack_table::GAMES.iter().cycle()) {
        let links = site.open(json!({ "game": game.name(), "seats": vec!["human"; SEATS] }))?;
        let mut played =
            game.rules(Settings::new().set_players(SEATS)?)?.start(Seed::new(index.into()));
        for _ in 0..index * 300 / TABLES {
            let _ = played.deal() || played.play_bot(&BotSpec::RANDOM)?;
        }
        site.restore(&links[0], played.record().as_bytes())?;
        tables.push(Arc::new(Table { links, due: Instant::now().into() }));
    }
    Ok(tables)
}

/// Opens a stream, and tells how long after each move was due its event came.
fn follow(link: &Link, table: Arc<Table>, heard: mpsc::Sender<Duration>) -> Outcome<()> {
    let mut events = link.follow("")?;
    events.next().ok_or("a stream ended at once")?;
    thread::spawn(move || {
        events.try_for_each(|_| heard.send(table.due.lock().ok()?.elapsed()).ok())
    });
    Ok(())
}

/// Makes a random move each second, and times it from when it was due, so that a stall counts in full.
fn play(table: &Table, first: Instant, stream: &mut Stream) -> Outcome<Vec<Duration>> {
    let (mut object, mut times): (Object, _) = (table.links[0].get("")?, Vec::new());
    for second in 0..SECONDS {
        let seat = &table.links[*object.waiting_for.first().ok_or("a game has ended")?];
        let Object { step, legal, .. } = seat.get(&format!("?since={}", object.step))?;
        let act =
            json!({ "step": step, "action": legal[stream.below(legal.len() as u32) as usize] });

        let due = first + Duration::from_secs(second.into());
        thread::sleep(due.saturating_duration_since(Instant::now()));
        *table.due.lock().map_err(|_| "a panic")? = due;
        object = seat.act(&act)?;
        times.push(due.elapsed());
    }
    Ok(times)
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    let (count, median, high, most) = (times.len(), at(50), at(99), at(100));
    println!(
        "{count} {what}: median {median:.1} ms, 99th percentile {high:.1} ms, most {most:.1} ms"
    );
}
