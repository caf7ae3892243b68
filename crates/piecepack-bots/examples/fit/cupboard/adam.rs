//! Gradient descent, by Adam with weight decay.

/// Each step shrinks the weights by this share of its size, which keeps the networks smooth.
const SHRINK: f32 = 0.01;

/// For each weight, the running means of its slope and of the square of that.
#[derive(Default)]
pub(crate) struct Adam(Vec<(f32, f32)>);

impl Adam {
    /// Moves each weight against its slope, by about `size`.
    pub(crate) fn step(&mut self, weights: &mut [&mut [f32]], slopes: &[&mut [f32]], size: f32) {
        self.0.resize(weights.iter().map(|run| run.len()).sum(), (0.0, 1.0));
        let mut moments = &mut self.0[..];
        for (weights, slopes) in weights.iter_mut().zip(slopes) {
            let own;
            (own, moments) = moments.split_at_mut(weights.len());
            for ((weight, &slope), (mean, square)) in weights.iter_mut().zip(&**slopes).zip(own) {
                // The tiny terms keep unused weights clear of subnormal numbers, which are slow.
                *mean += 0.1 * (slope + 1e-20 - *mean);
                *square += 0.01 * (slope * slope + 1e-6 - *square);
                *weight -= size * (*mean / square.sqrt() + SHRINK * *weight);
            }
        }
    }
}
