//! Fits Choosy Sushi's weights.
//!
//! The rule of thumb's are fitted to win games, and the others to foretell what happens in them.
//! They start from the round guesses in `start.json`, so every run writes the same file.

mod chances;
mod games;
mod numbers;
mod play;
mod reading;

use piecepack_bots::sushi_fitting::{Network, Weights};
use serde_json::Value;

use numbers::rounded;

pub(crate) const GAMES: u64 = 240_000;
pub(crate) const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/sushi/weights.json");

/// The weights as JSON, after about so many games.
pub(crate) fn fit(games: u64) -> serde_json::Result<String> {
    let mut start: Value = serde_json::from_str(include_str!("start.json"))?;
    start["chances"] = serde_json::to_value(Network::BLANK)?;
    let mut weights: Weights = serde_json::from_value(start)?;
    weights.play = rounded(&play::fit(weights, games * 2 / 3));
    weights.reading = rounded(&reading::fit(weights, games.div_ceil(200)));
    weights.chances = rounded(&chances::fit(weights, games / 3));
    serde_json::to_string(&weights)
}
