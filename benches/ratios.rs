//! The tables of `docs/performance.md`: our speed as a multiple of a yardstick's.
//!
//! `cargo bench --bench ratios [FILTER]`

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use piecepack_benches::{Suite, Workload, chess, suites};

/// Each figure is the median of this many turns.
const TURNS: usize = 15;
const TURN: Duration = Duration::from_millis(30);

fn main() {
    // `cargo test` runs a benchmark with no `--bench`, and then nothing should be timed.
    if env::args().all(|word| word != "--bench") {
        return;
    }
    let filter = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let mut chess = chess::playouts();
    for mut suite in suites() {
        let game = suite.game;
        let is_wanted = |name: &str| format!("{game} {name}").contains(&filter);

        println!("\n| {game} | million steps a second | chess, million plies a second | ratio |");
        println!("| --- | ---: | ---: | ---: |");
        for workload in suite.playouts.iter_mut().filter(|workload| is_wanted(&workload.name)) {
            let name = workload.name.clone();
            print_rates(&name, in_turn(|| rate(workload), || rate(&mut chess)));
        }
        if is_wanted("playtest") {
            let playtest = Playtest::new(&suite, "random", 30_000_000);
            print_rates(
                "playtest, one thread",
                in_turn(|| playtest.rate(1), || long_turn(&mut chess)),
            );
            let [two, one, ratio] = in_turn(|| playtest.rate(2), || playtest.rate(1));
            println!(
                "| playtest, two threads | {:.0} | one thread: {:.0} | {ratio:.2}× |",
                two / 1e6,
                one / 1e6
            );
        }

        println!("\n| {game} | a second | chess plies for each |\n| --- | ---: | ---: |");
        for workload in suite.bots.iter_mut().filter(|workload| is_wanted(&workload.name)) {
            let [ours, _, ratio] = in_turn(|| rate(workload), || rate(&mut chess));
            println!("| {} | {ours:.0} | {:.0} |", workload.name, 1.0 / ratio);
        }
        if is_wanted("`greedy` games in a playtest") {
            let playtest = Playtest::new(&suite, "greedy", 1_000_000);
            let games_for_each_step = playtest.games as f64 / playtest.steps(1) as f64;
            let [ours, _, ratio] =
                in_turn(|| playtest.rate(1) * games_for_each_step, || long_turn(&mut chess));
            println!("| `greedy` games in a playtest | {ours:.0} | {:.0} |", 1.0 / ratio);
        }

        println!("\n| {game} | ns | drawn steps |\n| --- | ---: | ---: |");
        for workload in suite
            .calls
            .into_iter()
            .chain(suite.move_generation)
            .collect::<Vec<_>>()
            .iter_mut()
            .filter(|workload| is_wanted(&workload.name))
        {
            let [calls, _, ratio] = in_turn(|| rate(workload), || rate(&mut suite.playouts[0]));
            println!("| {} | {:.1} | {:.1} |", workload.name, 1e9 / calls, 1.0 / ratio);
        }
    }
}

fn print_rates(name: &str, [ours, chess, ratio]: [f64; 3]) {
    println!("| {name} | {:.0} | {:.1} | {ratio:.1}× |", ours / 1e6, chess / 1e6);
}

/// The medians of two rates and of their ratio. They take turns, since a machine's speed drifts.
fn in_turn(mut ours: impl FnMut() -> f64, mut yardstick: impl FnMut() -> f64) -> [f64; 3] {
    let turns = [(); TURNS].map(|()| {
        let (theirs, ours) = (yardstick(), ours());
        [ours, theirs, ours / theirs]
    });
    [0, 1, 2].map(|column| {
        let mut figures = turns.map(|turn| turn[column]);
        figures.sort_by(f64::total_cmp);
        figures[TURNS / 2]
    })
}

/// How much of its work a workload does in a second.
fn rate(workload: &mut Workload) -> f64 {
    let (start, mut done) = (Instant::now(), 0);
    while start.elapsed() < TURN {
        (workload.run)();
        done += workload.count;
    }
    done as f64 / start.elapsed().as_secs_f64()
}

/// The yardstick's rate over a turn about as long as a playtest's.
fn long_turn(chess: &mut Workload) -> f64 {
    (0..8).map(|_| rate(chess)).sum::<f64>() / 8.0
}

/// `piecepack playtest` among equal bots, timed from its start to its exit.
struct Playtest {
    binary: PathBuf,
    game: &'static str,
    seats: String,
    games: u64,
}

impl Playtest {
    fn new(suite: &Suite, bot: &str, steps: u64) -> Self {
        let seats = vec![bot; suite.players].join(",");
        let trial = Self { binary: build_binary(), game: suite.game, seats, games: 100 };
        Self { games: steps * trial.games / trial.steps(1), ..trial }
    }

    fn steps(&self, threads: usize) -> u64 {
        let output = Command::new(&self.binary)
            .args(["playtest", self.game, "--seats", &self.seats, "--seed", "1", "--json"])
            .args(["--games", &self.games.to_string(), "--threads", &threads.to_string()])
            .output()
            .expect("the binary starts");
        let report: serde_json::Value =
            serde_json::from_slice(&output.stdout).expect("the playtest reports");
        report["steps"].as_u64().expect("the report counts steps")
    }

    fn rate(&self, threads: usize) -> f64 {
        let start = Instant::now();
        self.steps(threads) as f64 / start.elapsed().as_secs_f64()
    }
}

/// Builds the command as a user would, and answers where it is.
fn build_binary() -> PathBuf {
    let output = Command::new(env!("CARGO"))
        .args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"])
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
        .stderr(Stdio::inherit())
        .output()
        .expect("cargo starts");
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .flatten();
    messages
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .expect("the binary builds")
}
