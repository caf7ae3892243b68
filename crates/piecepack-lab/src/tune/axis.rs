//! One option that may change, and the values that it may take.

use std::collections::BTreeSet;

use piecepack_core::Stream;
use piecepack_core::text::Quoted;

/// An option's values, of which one is the value that it has already.
#[derive(Debug, Clone)]
pub(super) struct Axis {
    pub(super) key: String,
    pub(super) values: Vec<String>,
    /// The index of the value that changes nothing.
    pub(super) home: usize,
    /// Whether the values are rising numbers, so that neighbours are alike.
    is_ordered: bool,
    /// The values that are tried first, each with the one before it on the way from home.
    pub(super) landmarks: Vec<(usize, usize)>,
}

impl Axis {
    /// Values with no order, after the one that changes nothing.
    pub(super) fn of_words(key: String, words: Vec<String>) -> Self {
        let landmarks = (1..=words.len()).map(|index| (index, 0)).collect();
        let values = [String::new()].into_iter().chain(words).collect();
        Self { key, values, home: 0, is_ordered: false, landmarks }
    }

    /// `None` unless each entry is a whole number or a range `LO..HI` of them.
    pub(super) fn of_numbers(
        key: &str,
        entries: &[String],
        now: i64,
    ) -> Result<Option<Self>, String> {
        let mut numbers = BTreeSet::from([i128::from(now)]);
        for entry in entries {
            let (low, high) = entry.split_once("..").unwrap_or((entry, entry));
            let high = high.strip_prefix('=').unwrap_or(high);
            let [Ok(low), Ok(high)] = [low, high].map(|end| end.trim().parse::<i64>()) else {
                return Ok(None);
            };
            if low > high {
                return Err(format!("{} is empty; put the lower number first", Quoted(entry)));
            }
            let start = i128::from(now.clamp(low, high));
            numbers.extend(round_numbers(start, high.into()));
            numbers.extend(round_numbers(-start, -i128::from(low)).map(|number| -number));
        }
        let home = numbers.range(..i128::from(now)).count();
        let below = distances(home).map(|(to, from)| (home - to, home - from));
        let above = distances(numbers.len() - 1 - home).map(|(to, from)| (home + to, home + from));
        Ok(Some(Self {
            key: key.to_owned(),
            values: numbers.iter().map(i128::to_string).collect(),
            home,
            is_ordered: true,
            landmarks: below.chain(above).collect(),
        }))
    }

    /// How large a change this value is, from 0 to 1.
    pub(super) fn distance(&self, index: usize) -> f64 {
        match self.is_ordered {
            true => index.abs_diff(self.home) as f64 / self.values.len() as f64,
            false => f64::from(index != self.home) / 2.0,
        }
    }

    /// Whether it is a changed number, with none further on.
    pub(super) fn is_at_an_end(&self, index: usize) -> bool {
        self.is_ordered && index != self.home && (index == 0 || index + 1 == self.values.len())
    }

    /// For each landmark, how much of the way to it from the one before this value has come.
    pub(super) fn progress(&self, index: usize) -> impl Iterator<Item = f64> {
        self.landmarks.iter().map(move |&(to, from)| match self.is_ordered {
            true => ((index as f64 - from as f64) / (to as f64 - from as f64)).clamp(0.0, 1.0),
            false => f64::from(index == to),
        })
    }

    /// The value that is this part of the way from home to `index`. Words have none between.
    pub(super) fn part_way(&self, index: usize, part: f64) -> usize {
        let between = self.home as f64 + part * (index as f64 - self.home as f64);
        if self.is_ordered { between.round() as usize } else { self.home }
    }

    /// A value to try in place of this one: any at all, or as often a number that is near.
    pub(super) fn step(&self, index: usize, rng: &mut Stream) -> usize {
        let count = self.values.len();
        if !self.is_ordered || rng.happens(0.5) {
            return rng.below(count as u32) as usize;
        }
        let reach = 1 + rng.below((index.abs_diff(self.home) / 2).max(2) as u32) as usize;
        if rng.happens(0.5) { index.saturating_sub(reach) } else { (index + reach).min(count - 1) }
    }
}

/// From `start` up to `end`: every number at first, and then round ones, in steps of at most a tenth
/// of the way so far. So even the widest range has under a thousand.
fn round_numbers(start: i128, end: i128) -> impl Iterator<Item = i128> {
    std::iter::successors(Some(start), move |&number| {
        let most = ((number - start) / 10).max(1);
        let power = 10_i128.pow(most.ilog10());
        let step = power * [5, 2].into_iter().find(|times| times * power <= most).unwrap_or(1);
        (number < end).then(|| ((number.div_euclid(step) + 1) * step).min(end))
    })
}

/// How far from home the landmarks are among so many values, each with the one before it.
fn distances(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let parts: &[usize] = if count > 40 { &[16, 5, 2, 1] } else { &[5, 2, 1] };
    let distances: BTreeSet<_> = parts.iter().map(|&parts| count.div_ceil(parts)).collect();
    let distances = distances.into_iter().filter(|&distance| distance > 0);
    distances.scan(0, |before, distance| Some((distance, std::mem::replace(before, distance))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(entries: &[&str], now: i64) -> Vec<String> {
        let entries: Vec<_> = entries.iter().map(|&entry| entry.to_owned()).collect();
        Axis::of_numbers("key", &entries, now).unwrap().unwrap().values
    }

    #[test]
    fn a_range_has_its_ends_every_near_number_and_only_round_far_ones() {
        assert_eq!(values(&["9", "-1..2"], 5), ["-1", "0", "1", "2", "5", "9"]);
        let wide = values(&["0..999"], 10);
        let has = |number: i32| wide.contains(&number.to_string());
        assert!((0..=30).chain([100, 500, 999]).all(has) && !has(501) && wide.len() < 100);
        assert!(values(&[&format!("{}..{}", i64::MIN, i64::MAX)], 0).len() < 2000);
    }
}
