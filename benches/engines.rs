//! Every workload under criterion, to compare a change with the run before it.
//!
//! `cargo bench --bench engines [FILTER]`

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use piecepack_benches::suites;

fn engines(criterion: &mut Criterion) {
    for suite in suites() {
        let mut group = criterion.benchmark_group(suite.game);
        for mut workload in suite.playouts.into_iter().chain(suite.bots).chain(suite.calls) {
            group.throughput(Throughput::Elements(workload.count));
            group.bench_function(&workload.name, |bencher| bencher.iter(&mut workload.run));
        }
    }
}

criterion_group!(benches, engines);
criterion_main!(benches);
