//! The server under load on loopback: `cargo bench --bench load`.
//!
//! The server is a process of its own, with the default limits. Each table has four people and a
//! spectator, who are all sent the whole object at each change.

use std::error::Error;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::{Seed, Stream};
use piecepack_web::{Config, Server};
use serde::Deserialize;
use serde_json::{Value, json};

const TABLES: u32 = 200;
const SEATS: usize = 4;
const SECONDS: u32 = 60;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

struct Table {
    id: String,
    /// Each seat's `Authorization` header.
    bearers: Vec<String>,
    /// When the latest move was due.
    due: Mutex<Instant>,
}

#[derive(Deserialize)]
struct Object {
    step: usize,
    legal: Vec<String>,
    waiting_for: Vec<usize>,
}

fn main() -> Outcome<()> {
    if let [_, mode, data] = &env::args().collect::<Vec<_>>()[..]
        && mode == "serve"
    {
        let server = Server::start(Config::new(data))?;
        println!("http://{}/api/tables", server.address());
        return Ok(std::io::stdin().read_to_end(&mut Vec::new()).map(drop)?);
    }
    // Not the system's temporary folder, which may be memory, where a sync is free.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let tables = prepare(data.path())?;
    let mut command = Command::new(env::current_exe()?);
    command.arg("serve").arg(data.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = command.spawn()?;
    let output = server.stdout.take().ok_or("the server has no output")?;
    let url = BufReader::new(output).lines().next().ok_or("the server did not start")??;

    let (heard, deliveries) = mpsc::channel();
    for table in &tables {
        for bearer in table.bearers.iter().map(Some).chain([None]) {
            follow(&url, Arc::clone(table), bearer, heard.clone())?;
        }
    }
    eprintln!("{TABLES} tables and {} streams, for {SECONDS} seconds", tables.len() * (SEATS + 1));
    let start = Instant::now() + Duration::from_secs(1);
    let answers = thread::scope(|scope| {
        let players = (0..).zip(&tables).map(|(index, table)| {
            let (url, mut stream) = (&url, Seed::new(index).dice());
            let first = start + Duration::from_micros(stream.below(1_000_000).into());
            scope.spawn(move || play(url, table, first, &mut stream))
        });
        let players: Vec<_> = players.collect();
        let times = players.into_iter().map(|player| player.join().map_err(|_| "a panic")?);
        times.collect::<Outcome<Vec<_>>>()
    })?;
    thread::sleep(Duration::from_secs(1));

    report("moves answered", answers.concat());
    report("events received", deliveries.try_iter().collect());
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("the server's peak memory: {}", peak.map_or("not known on this system", str::trim));
    drop(server.stdin.take());
    server.wait()?;
    Ok(())
}

fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).build().into()
}

/// Opens the tables, of each game in turn, and fills their records to depths of up to 300 steps.
fn prepare(data: &Path) -> Outcome<Vec<Arc<Table>>> {
    let server = Server::start(Config::new(data))?;
    let (url, mut records) = (format!("http://{}/api/tables", server.address()), Vec::new());
    let mut tables = Vec::new();
    for (index, game) in (0..TABLES).zip(piecepack_table::GAMES.iter().cycle()) {
        let opening = json!({ "game": game.name(), "seats": vec!["human"; SEATS] });
        let answer = agent().post(&url).send(opening.to_string())?.body_mut().read_to_vec()?;
        let answer: Value = serde_json::from_slice(&answer)?;
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let bearer = |seat: usize| format!("Bearer {}", text(&answer["seats"][seat]["token"]));
        let (id, bearers) = (text(&answer["id"]), (0..SEATS).map(bearer).collect());

        let mut played =
            game.rules(Settings::new().set_players(SEATS)?)?.start(Seed::new(index.into()));
        for _ in 0..index * 300 / TABLES {
            let _ = played.deal() || played.play_bot(&BotSpec::RANDOM)?;
        }
        records.push((data.join(format!("{id}.game")), played));
        tables.push(Arc::new(Table { id, bearers, due: Instant::now().into() }));
    }
    drop(server);
    for (path, played) in records {
        played.write_record(&mut fs::File::create(path)?)?;
    }
    Ok(tables)
}

/// Opens a stream, and tells how long after each move was due its event came.
fn follow(
    url: &str,
    table: Arc<Table>,
    bearer: Option<&String>,
    heard: mpsc::Sender<Duration>,
) -> Outcome<()> {
    let request = agent().get(format!("{url}/{}/events", table.id));
    let request = bearer.iter().fold(request, |all, bearer| all.header("authorization", *bearer));
    let lines = BufReader::new(request.call()?.into_body().into_reader()).split(b'\n');
    let mut events = lines.map_while(Result::ok).filter(|line| line.starts_with(b"data:"));
    events.next().ok_or("a stream ended at once")?;
    thread::spawn(move || {
        events.try_for_each(|_| heard.send(table.due.lock().ok()?.elapsed()).ok())
    });
    Ok(())
}

/// Makes a random move each second, and times it from when it was due, so that a stall counts in full.
fn play(url: &str, table: &Table, first: Instant, stream: &mut Stream) -> Outcome<Vec<Duration>> {
    let (agent, url, mut times) = (agent(), format!("{url}/{}", table.id), Vec::new());
    let read = |answer: ureq::http::Response<ureq::Body>| -> Outcome<Object> {
        Ok(serde_json::from_slice(&answer.into_body().read_to_vec()?)?)
    };
    let mut object = read(agent.get(&url).call()?)?;
    for second in 0..SECONDS {
        let bearer = &table.bearers[object.waiting_for.first().ok_or("a game has ended")? - 1];
        let ask = agent.get(format!("{url}?since={}", object.step)).header("authorization", bearer);
        let Object { step, legal, .. } = read(ask.call()?)?;
        let act =
            json!({ "step": step, "action": legal[stream.below(legal.len() as u32) as usize] });

        let due = first + Duration::from_secs(second.into());
        thread::sleep(due.saturating_duration_since(Instant::now()));
        *table.due.lock().map_err(|_| "a panic")? = due;
        let post = agent.post(format!("{url}/actions")).header("authorization", bearer);
        object = read(post.send(act.to_string())?)?;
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
