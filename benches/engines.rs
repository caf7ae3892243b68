//! Move generation, play and playouts for both games.
//!
//! `cargo bench --bench engines [FILTER]`

use std::hint::black_box;

use criterion::{
    BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main, measurement::WallTime,
};
use piecepack_core::conformance::wander;
use piecepack_core::{Game, Seed};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// Positions from games that visit every kind of action, each with the action played there.
fn positions<G: Game>(rules: &G) -> Vec<(G::State, G::Action)> {
    let games: Vec<_> = (0..8).map(|game| wander(rules, Seed::new(game), 500)).collect();
    games
        .iter()
        .flat_map(|record| record.replay().map(|(state, step)| (state, step.action)))
        .collect()
}

fn steps<G: Game>(group: &mut Group<'_>, rules: &G) {
    let positions = positions(rules);
    group.throughput(Throughput::Elements(positions.len() as u64));
    let mut list = Vec::new();
    group.bench_function("list", |bencher| {
        bencher.iter(|| {
            for (state, _) in &positions {
                list.clear();
                rules.actions(state, |action, _| list.push(action));
                black_box(&list);
            }
        });
    });
    group.bench_function("play", |bencher| {
        bencher.iter(|| {
            for &(mut state, action) in &positions {
                black_box((rules.play(&mut state, action).is_ok(), &state));
            }
        });
    });
}

fn playouts<G: Game>(group: &mut Group<'_>, rules: &G) {
    const STEPS: u64 = 100_000;
    let (mut state, mut stream) = (rules.start(), Seed::new(1).dice());
    group.throughput(Throughput::Elements(STEPS));
    group.bench_function("playout", |bencher| {
        bencher.iter(|| {
            let mut left = STEPS;
            while left > 0 {
                match rules.draw(&state, |total| stream.below(total)) {
                    Some(action) => {
                        rules.play_unchecked(&mut state, action);
                        left -= 1;
                    }
                    None => state = rules.start(),
                }
            }
        });
    });
}

fn game<G: Game + Default>(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(G::NAME);
    steps(&mut group, &G::default());
    playouts(&mut group, &G::default());
}

criterion_group!(engines, game::<choosy_sushi::Rules>, game::<under_the_cupboard::Rules>);
criterion_main!(engines);
