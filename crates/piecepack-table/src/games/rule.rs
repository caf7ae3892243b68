//! The rule for one phase of a game.

use serde::Serialize;

/// The terminal shows the text at a prompt, and the browser shows it under its title.
#[derive(Serialize)]
pub(super) struct Rule {
    pub(super) title: &'static str,
    pub(super) text: String,
}
