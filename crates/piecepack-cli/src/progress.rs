//! Progress on standard error. It shows only on a terminal, and is wiped when dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for a known number of games, of which an earlier run has `done` some.
pub(crate) fn games(done: u64, games: u64) -> ProgressBar {
    let bar = ProgressBar::new(games).with_position(done);
    bar.reset_eta();
    styled(bar, "{bar:30} {human_pos} of {human_len} games, {eta} left")
}

/// A bar for the decisions of a review.
pub(crate) fn decisions(count: usize) -> ProgressBar {
    styled(ProgressBar::new(count as u64), "{bar:30} {pos} of {len} decisions, {eta} left")
}

/// A count of sequences, with no known end.
pub(crate) fn sequences() -> ProgressBar {
    styled(ProgressBar::no_length(), "{spinner} {human_pos} sequences so far, in {elapsed}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
