//! Progress on standard error. It shows only on a terminal, and is wiped when dropped.

use std::fmt::Write;
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// A bar for a known number of games, of which an earlier run has `done` some.
pub(crate) fn games(done: u64, games: u64) -> ProgressBar {
    let bar = ProgressBar::new(games).with_position(done);
    bar.reset_eta();
    styled(bar, "{bar:30} {human_pos} of {human_len} games, {eta} left")
}

static STRENGTH: Mutex<String> = Mutex::new(String::new());

/// A bar for a bot that is learning, with what was last told of it.
pub(crate) fn learning() -> ProgressBar {
    let bar = styled(ProgressBar::no_length(), "{bar:30} {percent}%, {eta} left{strength}");
    let strength =
        |_: &ProgressState, out: &mut dyn Write| _ = STRENGTH.lock().map(|it| out.write_str(&it));
    bar.set_style(bar.style().with_key("strength", strength));
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}

pub(crate) fn tell_strength(words: String) {
    let _ = STRENGTH.lock().map(|mut strength| *strength = format!(". It {words}"));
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
