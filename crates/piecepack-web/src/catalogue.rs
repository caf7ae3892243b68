//! What a front page needs to offer a table.

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::{Seed, Viewer};
use piecepack_table::{Catalogue, Entry};
use serde_json::{Value, json};

use crate::refusal::Refusal;

pub(crate) fn describe_all(
    games: &Catalogue,
    has_board: fn(&str) -> bool,
) -> Result<Value, Refusal> {
    let games = games.games().iter().map(|&game| describe(game, has_board(game.name())));
    let games = games.collect::<Result<Vec<_>, _>>()?;
    let levels: Vec<_> = BotSpec::LEVELS.iter().map(|level| level.0).collect();
    Ok(json!({ "games": games, "levels": levels }))
}

fn describe(game: &dyn Entry, own_board: bool) -> Result<Value, Refusal> {
    let rules = game.rules(&Settings::new());
    let rules = rules.map_err(|cause| Refusal::fault("a game refuses its defaults", cause))?;
    let mut table = rules.start(Seed::new(0));
    while !own_board && table.deal() {}
    let start = table.json_parts(Viewer::Table, false).map_err(Refusal::unwritten)?;
    Ok(json!({
        "name": game.name(),
        "title": game.title(),
        "introduction": table.introduction(),
        "options": game.options(),
        "defaults": start.rules,
        "presets": presets(game)?,
        "players": rules.players(),
        "own_board": own_board,
        "cover": (!own_board).then_some(start.aids),
    }))
}

/// Each preset for each number of players, with every option, so that a table needs no name for it.
fn presets(game: &dyn Entry) -> Result<Vec<Value>, Refusal> {
    let describe = |(name, players, _)| {
        let rules = game.rules(Settings::new().set_preset(name).set_seats(players));
        let rules = rules.map_err(|cause| Refusal::fault("a game refuses its preset", cause))?;
        let rules: Value = serde_json::from_str(&rules.to_json()).unwrap_or_default();
        Ok(json!({ "name": name, "players": players, "rules": rules }))
    };
    game.presets().into_iter().map(describe).collect()
}
