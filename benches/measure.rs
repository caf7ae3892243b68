//! Timing workloads under criterion.

use criterion::{Criterion, Throughput};
use piecepack_benches::Workload;

pub(crate) fn group(
    criterion: &mut Criterion,
    name: &str,
    workloads: impl IntoIterator<Item = Workload>,
) {
    let mut group = criterion.benchmark_group(name);
    for mut workload in workloads {
        group.throughput(Throughput::Elements(workload.count));
        group.bench_function(&workload.name, |bencher| bencher.iter(&mut workload.run));
    }
}
