//! Figures with their uncertainty.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// How often an interval may miss the truth, and a whole report may hold a false finding.
pub(crate) const RISK: f64 = 0.05;

/// How a figure is to be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// A part of a whole, from 0 to 1, shown as a percentage.
    Share,
    /// An average.
    Mean,
}

impl Unit {
    /// A number in this unit, with about three figures.
    pub fn show(self, number: f64) -> String {
        match (self, number.abs()) {
            // One decimal would round these to a certainty.
            (Self::Share, share @ (..0.0005 | 0.9995..1.0))
                if share > 1e-9 && share < 1.0 - 1e-9 =>
            {
                format!("{:.2}%", (100.0 * number).clamp(0.01, 99.99))
            }
            (Self::Share, _) => format!("{:.1}%", 100.0 * number),
            (Self::Mean, 100.0..) => format!("{number:.0}"),
            (Self::Mean, 10.0..) => format!("{number:.1}"),
            (Self::Mean, _) => format!("{number:.2}"),
        }
    }
}

/// A figure with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What was observed.
    pub value: f64,
    /// The low and the high end, unless there are too few games to tell.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// The figure and its interval, as in `41.2% (39.8% to 42.6%)`.
    pub fn show(&self, unit: Unit) -> String {
        let interval = self.show_interval(unit).map(|interval| format!(" ({interval})"));
        unit.show(self.value) + &interval.unwrap_or_default()
    }

    /// The interval alone, as in `39.8% to 42.6%`.
    #[doc(hidden)]
    pub fn show_interval(&self, unit: Unit) -> Option<String> {
        self.interval.map(|[low, high]| format!("{} to {}", unit.show(low), unit.show(high)))
    }

    /// The same, for a figure that cannot be below zero. The interval holds the truth just as often.
    pub(crate) fn never_negative(self) -> Self {
        Self { interval: self.interval.map(|ends| ends.map(|end| end.max(0.0))), ..self }
    }
}

/// How much each of a trial's games counts as evidence: 1, unless they only repeat a few.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Worth(pub(crate) f64);

impl Worth {
    /// `hits` of `tries`, with Wilson's interval, as one of `comparisons` that must all hold.
    pub(crate) fn share(self, hits: f64, tries: f64, comparisons: usize) -> Option<Estimate> {
        let (value, tries, z) = (hits / tries, tries * self.0, z(comparisons));
        let pull = z * z / tries;
        let reach = z * (value * (1.0 - value) / tries + pull / (4.0 * tries)).sqrt();
        let end = |side: f64| ((value + pull / 2.0 + side * reach) / (1.0 + pull)).clamp(0.0, 1.0);
        // Rounding must not leave a share of none or of all outside its own interval.
        let interval = Some([end(-1.0).min(value), end(1.0).max(value)]);
        (tries > 0.0).then_some(Estimate { value, interval })
    }

    /// Whether `hits` of `tries` is too far from a share of `fair` to be luck, as one of
    /// `comparisons`. Half a hit is forgiven, which keeps a handful of games from making a finding.
    pub(crate) fn is_beyond_luck(
        self,
        hits: f64,
        tries: f64,
        fair: f64,
        comparisons: usize,
    ) -> bool {
        let (hits, tries) = (hits * self.0, tries * self.0);
        (hits - tries * fair).abs() - 0.5 > z(comparisons) * (tries * fair * (1.0 - fair)).sqrt()
    }

    /// As how many these games count.
    pub(crate) fn of(self, games: u64) -> f64 {
        (games as f64 * self.0).round()
    }
}

/// The quantile that leaves a chance of `RISK` that any of `comparisons` misses (Bonferroni).
fn confidence(comparisons: usize) -> f64 {
    1.0 - RISK / 2.0 / comparisons.max(1) as f64
}

/// The same, in standard errors.
fn z(comparisons: usize) -> f64 {
    Normal::standard().inverse_cdf(confidence(comparisons))
}

/// The sums over games of an amount `x` for `y` occasions, such as wrong picks and picks. They are
/// integers, so the order of adding does not matter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sums {
    /// How many games had an occasion.
    pub(crate) games: u64,
    pub(crate) x: i128,
    pub(crate) y: i128,
    pub(crate) xx: i128,
    pub(crate) xy: i128,
    pub(crate) yy: i128,
}

impl Sums {
    #[inline]
    pub(crate) fn add(&mut self, x: i64, y: i64) {
        let (games, x, y) = ((y != 0).into(), i128::from(x), i128::from(y));
        self.merge(&Self { games, x, y, xx: x * x, xy: x * y, yy: y * y });
    }

    /// No real run comes near the limit of a sum, and a forged part must not cause a panic.
    #[inline]
    pub(crate) fn merge(&mut self, other: &Self) {
        self.games = self.games.wrapping_add(other.games);
        self.x = self.x.wrapping_add(other.x);
        self.y = self.y.wrapping_add(other.y);
        self.xx = self.xx.wrapping_add(other.xx);
        self.xy = self.xy.wrapping_add(other.xy);
        self.yy = self.yy.wrapping_add(other.yy);
    }

    /// `x` for each `y`. Occasions within a game are not independent, so the interval comes from
    /// the scatter between games.
    pub(crate) fn estimate(&self, unit: Unit, worth: Worth) -> Option<Estimate> {
        self.estimate_among(unit, worth, 1)
    }

    /// The same, as one of `comparisons` that must all hold.
    pub(crate) fn estimate_among(
        &self,
        unit: Unit,
        worth: Worth,
        comparisons: usize,
    ) -> Option<Estimate> {
        if self.y <= 0 {
            return None;
        }
        let (value, games) = (self.x as f64 / self.y as f64, worth.of(self.games));
        let variance = self.scatter() * games / (games - 1.0) / (self.y as f64).powi(2);
        let interval = match unit {
            Unit::Share => {
                // As many independent tries as would scatter so, but never more than there were.
                let alike = (self.y as f64).powi(2) / self.yy as f64;
                let tries = if variance > 0.0 { value * (1.0 - value) / variance } else { alike };
                let tries = tries.max(alike).min(self.y as f64);
                worth.share(value * tries, tries, comparisons).and_then(|share| share.interval)
            }
            Unit::Mean => StudentsT::new(0.0, 1.0, (games - 1.0).min(1e4)).ok().map(|spread| {
                let reach =
                    spread.inverse_cdf(confidence(comparisons)) * (variance / worth.0).sqrt();
                [value - reach, value + reach]
            }),
        };
        Some(Estimate { value, interval })
    }

    /// The standard deviation of `x`, where each game has one occasion.
    pub(crate) fn deviation(&self) -> Option<f64> {
        (self.games > 1).then(|| (self.scatter() / (self.games - 1) as f64).sqrt())
    }

    /// The sum of each game's squared distance from the overall rate.
    fn scatter(&self) -> f64 {
        let rate = self.x as f64 / self.y as f64;
        (self.xx as f64 - 2.0 * rate * self.xy as f64 + rate * rate * self.yy as f64).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_never_rounded_to_a_certainty() {
        let shown = [0.0, 0.00001, 0.25, 0.9996, 0.99999, 1.0].map(|share| Unit::Share.show(share));
        assert_eq!(shown, ["0.0%", "0.01%", "25.0%", "99.96%", "99.99%", "100.0%"]);
    }
}
