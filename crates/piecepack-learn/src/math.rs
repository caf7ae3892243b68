//! Arithmetic that gives the same bits on every machine.
//!
//! Libraries for matrices fuse multiplications with additions where the processor can, and the
//! system's `exp` and `ln` differ in their last bit. Either would change what a seed learns.

/// Does `work` with the widest vectors that the processor has. Only what is inlined into it gains.
#[multiversion::multiversion(
    targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"),
    attrs(inline(never))
)]
#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Adds `amount` times `row` to `sums`.
#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N], amount: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * amount;
    }
}

/// The sum of the products.
#[inline(always)]
pub(crate) fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    total(products([0.0; 16], one, other))
}

/// Adds the products to sixteen running sums, so that the compiler can add that many at a time.
#[inline(always)]
pub(crate) fn products<const N: usize>(
    mut sums: [f32; 16],
    one: &[f32; N],
    other: &[f32; N],
) -> [f32; 16] {
    for (one, other) in one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0) {
        for lane in 0..16 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums
}

/// Kept out of line, or the compiler would narrow the loop that made them, to fit these last steps.
#[inline(never)]
pub(crate) fn total(sums: [f32; 16]) -> f32 {
    let four: [f32; 4] =
        std::array::from_fn(|at| (sums[at] + sums[at + 8]) + (sums[at + 4] + sums[at + 12]));
    (four[0] + four[2]) + (four[1] + four[3])
}

/// Each number, or 0 if it is below that.
#[inline(always)]
pub(crate) fn rectify<const N: usize>(units: &mut [f32; N]) {
    for unit in units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
}

/// `e` to the power `x`, to about six digits, for `x` from -80 to 80.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let twos = x.clamp(-80.0, 80.0) * std::f32::consts::LOG2_E;
    let whole = (twos + 127.5) as u32;
    let rest = (twos - (whole as f32 - 127.0)) * std::f32::consts::LN_2;
    let series =
        [720.0, 120.0, 24.0, 6.0, 2.0, 1.0, 1.0].iter().fold(0.0, |sum, it| sum * rest + 1.0 / it);
    series * f32::from_bits(whole << 23)
}

/// The natural logarithm, to about six digits, of a number above 0.
#[inline(always)]
pub(crate) fn ln(x: f32) -> f32 {
    let twos = (x * std::f32::consts::SQRT_2).to_bits() >> 23;
    let near_one = x * f32::from_bits((254 - twos.min(253)) << 23);
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let series = [7.0, 5.0, 3.0, 1.0].iter().fold(0.0, |sum, it| sum * ratio * ratio + 2.0 / it);
    series * ratio + (twos as f32 - 127.0) * std::f32::consts::LN_2
}

/// Shifts log odds so that they are the logarithms of chances that add up to 1.
#[inline(always)]
pub(crate) fn normalise(odds: &mut [f32]) {
    let best = odds.iter().fold(f32::MIN, |best, &it| if it > best { it } else { best });
    let shift = best + ln(odds.iter().map(|it| exp(it - best)).sum());
    odds.iter_mut().for_each(|it| *it -= shift);
}

#[cfg(test)]
mod tests {
    #[test]
    fn powers_and_logarithms_have_five_digits() {
        for x in (-700..700).map(|tenths| tenths as f32 / 10.0) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 2e-5, "{x}");
            assert!((super::ln(x.exp()) - x).abs() < 2e-5, "{x}");
        }
    }
}
