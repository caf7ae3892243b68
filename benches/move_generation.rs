//! Move generation in both games: perft, and listing the legal actions of each phase.
//!
//! `cargo bench --bench move_generation [FILTER]`

use criterion::{Criterion, criterion_group, criterion_main};
use piecepack_benches::suites;

mod measure;

fn move_generation(criterion: &mut Criterion) {
    for suite in suites() {
        measure::group(
            criterion,
            &format!("move generation/{}", suite.game),
            suite.move_generation,
        );
    }
}

criterion_group!(benches, move_generation);
criterion_main!(benches);
