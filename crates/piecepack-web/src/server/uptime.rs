//! When a folder's server has been running. No other time counts against a player or a table.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::seating::milliseconds;

/// How often a running server notes the time.
pub(crate) const BEAT: Duration = Duration::from_millis(500);
/// After a longer silence the process was suspended, or its computer was asleep.
const LONGEST_SILENCE: u64 = 3 * BEAT.as_millis() as u64;
/// Older runs are forgotten, and so count as downtime.
const MOST_RUNS: usize = 1000;

/// The start and the end of each run, in order, in milliseconds since 1970.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Uptime(Vec<(u64, u64)>);

impl Uptime {
    /// For a folder with no tables, where nobody can have lost any time.
    pub(crate) fn unbroken() -> Self {
        Self(vec![(0, milliseconds(SystemTime::now()))])
    }

    pub(crate) fn start_run(&mut self, now: SystemTime) {
        let now = milliseconds(now);
        self.0.drain(..self.0.len().saturating_sub(MOST_RUNS - 1));
        self.0.push((now, now));
    }

    /// Notes that the server is running.
    pub(crate) fn beat(&mut self, now: SystemTime) {
        let time = milliseconds(now);
        // The system's clock may have been set back.
        self.0.retain(|&(start, _)| start <= time);
        match self.0.last_mut() {
            Some((_, end)) if time.saturating_sub(*end) <= LONGEST_SILENCE => *end = time,
            _ => self.start_run(now),
        }
    }

    /// How long the server was down between `then` and the last beat.
    pub(crate) fn downtime_since(&self, then: SystemTime) -> Duration {
        let (mut counted_to, mut down) = (milliseconds(then), 0);
        for &(start, end) in &self.0 {
            down += start.saturating_sub(counted_to);
            counted_to = counted_to.max(start).max(end);
        }
        Duration::from_millis(down)
    }
}

#[cfg(test)]
mod tests {
    use std::time::UNIX_EPOCH;

    use super::*;

    #[test]
    fn a_silence_is_downtime_and_a_clock_that_is_set_back_is_not() {
        let at = |seconds| UNIX_EPOCH + Duration::from_secs(seconds);
        let mut uptime = Uptime::default();
        for second in [100, 101, 102, 110, 111, 500, 112, 113, 133] {
            uptime.beat(at(second));
        }
        let down = [90, 101, 105, 111, 133].map(|then| uptime.downtime_since(at(then)).as_secs());
        assert_eq!(down, [38, 28, 25, 20, 0]);
    }
}
