//! Every workload under criterion, to compare a change with the run before it.
//!
//! `cargo bench --bench engines [FILTER]`

use criterion::{Criterion, criterion_group, criterion_main};
use piecepack_benches::suites;

mod measure;

fn engines(criterion: &mut Criterion) {
    for suite in suites() {
        let workloads = [suite.playouts, suite.bots, suite.calls, suite.move_generation];
        measure::group(criterion, suite.game, workloads.into_iter().flatten());
    }
}

criterion_group!(benches, engines);
criterion_main!(benches);
