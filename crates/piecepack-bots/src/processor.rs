//! Using the processor's newer instructions, where it has them.

/// Does `work` with wide vectors and one-step bit counts on an x86-64 that has them. The results
/// are the same either way, to the last bit.
///
/// Only what is inlined into `work` gains, so mark it and its callees `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"), attrs(inline(never)))]
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    work()
}
