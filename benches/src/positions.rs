//! Single calls, on every position of the games that the tests check against traces.

use std::collections::BTreeMap;
use std::fs;
use std::hint::black_box;
use std::path::Path;

use piecepack_core::{Game, Listing, Record, Seat, Seed, Viewer, perft};

use crate::Workload;

struct Position<G: Game> {
    rules: &'static G,
    state: G::State,
    action: G::Action,
    /// The seat to act, or seat 1 while chance acts.
    viewer: Viewer,
}

pub(crate) fn calls<G: Game>() -> Vec<Workload> {
    let games = stored_games::<G>();
    let mut workloads =
        vec![play(positions(games)), view(positions(games)), sample(positions(games))];
    for record in games {
        let mut name = format!("sample, {} players", record.rules().players());
        if let Some(variant) = serde_json::json!(record.rules().options())["variant"].as_str() {
            name += &format!(", {variant}");
        }
        if workloads.iter().all(|known| known.name != name) {
            workloads.push(Workload { name, ..sample(positions(std::slice::from_ref(record))) });
        }
    }
    workloads.push(read(games));
    workloads
}

pub(crate) fn move_generation<G: Game>() -> Vec<Workload> {
    let games = stored_games::<G>();
    let mut phases = BTreeMap::<_, Vec<_>>::new();
    for position in positions(games) {
        let view = serde_json::json!(position.rules.view(&position.state, Viewer::Table));
        phases
            .entry(view["phase"]["name"].as_str().unwrap_or_default().to_owned())
            .or_default()
            .push(position);
    }
    let mut workloads = vec![count_tree(games), list("list", positions(games))];
    workloads.extend(
        phases.into_iter().map(|(phase, positions)| list(&format!("list, {phase}"), positions)),
    );
    workloads
}

/// They live as long as the benchmark does.
fn stored_games<G: Game>() -> &'static [Record<G>] {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../crates/{}/tests/games", G::NAME));
    let table = fs::read_to_string(folder.join("perft.tsv")).expect("the stored games are listed");
    let files = table.lines().skip(1).filter_map(|row| row.split('\t').next());
    let read = |file| {
        fs::read_to_string(folder.join(file))
            .expect("the game is stored")
            .parse()
            .expect("it is valid")
    };
    files.map(read).collect::<Vec<_>>().leak()
}

fn positions<G: Game>(games: &'static [Record<G>]) -> Vec<Position<G>> {
    let of_game = |record: &'static Record<G>| {
        record.replay().map(|(state, step)| {
            let viewer = step.actor.seat().unwrap_or(Seat::FIRST).into();
            Position { rules: record.rules(), state, action: step.action, viewer }
        })
    };
    games.iter().flat_map(of_game).collect()
}

/// Calls `call` on each item, and round again until a run is long enough to time.
fn each<T: 'static>(name: &str, items: Vec<T>, mut call: impl FnMut(&T) + 'static) -> Workload {
    let laps = 5000_usize.div_ceil(items.len());
    Workload::new(name, laps * items.len(), move || {
        (0..laps).for_each(|_| black_box(&items).iter().for_each(&mut call))
    })
}

fn list<G: Game>(name: &str, positions: Vec<Position<G>>) -> Workload {
    let mut listing = Listing::new();
    each(name, positions, move |at| {
        at.rules.list(&at.state, &mut listing);
        black_box(&listing);
    })
}

fn play<G: Game>(positions: Vec<Position<G>>) -> Workload {
    each("checked play, on a copy", positions, |at| {
        let mut state = at.state;
        black_box((at.rules.play(&mut state, at.action).is_ok(), &state));
    })
}

fn view<G: Game>(positions: Vec<Position<G>>) -> Workload {
    each("view", positions, |at| _ = black_box(&at.rules.view(&at.state, at.viewer)))
}

fn sample<G: Game>(positions: Vec<Position<G>>) -> Workload {
    let views =
        positions.iter().map(|at| (at.rules, at.rules.view(&at.state, at.viewer))).collect();
    let mut stream = Seed::new(1).dice();
    each("sample", views, move |(rules, view)| _ = black_box(&rules.sample(view, &mut stream)))
}

fn count_tree<G: Game>(games: &'static [Record<G>]) -> Workload {
    let starts: Vec<_> = positions(games).into_iter().step_by(97).collect();
    let count =
        move || starts.iter().filter_map(|at| perft(at.rules, &at.state, 3, |_| true)).sum::<u64>();
    Workload::new("perft, a sequence of depth 3", count() as usize, move || _ = black_box(count()))
}

fn read<G: Game>(games: &[Record<G>]) -> Workload {
    let texts: Vec<String> = games.iter().map(Record::to_string).collect();
    let steps = games.iter().map(|record| record.steps().len()).sum();
    Workload::new("reading a record, a step", steps, move || {
        texts.iter().for_each(|text| {
            _ = black_box(text.parse::<Record<G>>().expect("it was just written"))
        });
    })
}
