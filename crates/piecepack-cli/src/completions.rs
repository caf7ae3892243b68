//! `piecepack completions`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use clap::Arg;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use piecepack_bots::BotSpec;
use piecepack_table::Catalogue;

use crate::failure::Failure;
use crate::{command, program};

pub(crate) fn run(shell: Shell, games: &Catalogue) -> Result<(), Failure> {
    // Only completions list the games, bots and presets. The real parser takes any word there, so
    // that our own error can suggest the nearest name.
    let offer = |arg: Arg| match arg.get_id().as_str() {
        "game" => arg
            .value_parser(PossibleValuesParser::new(games.games().iter().map(|game| game.name()))),
        "seats" => arg.value_parser(PossibleValuesParser::new(["human"].into_iter().chain(bots()))),
        "bot" | "ladder" => arg.value_parser(PossibleValuesParser::new(bots())),
        "preset" => arg.value_parser(PossibleValuesParser::new(presets(games))),
        _ => arg,
    };
    let mut command = command::parser(games).mut_subcommands(|command| command.mut_args(offer));
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program::name(), &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn bots() -> impl Iterator<Item = &'static str> {
    BotSpec::LEVELS.iter().map(|level| level.0).chain(BotSpec::NAMES.iter().copied())
}

fn presets(games: &Catalogue) -> BTreeSet<&'static str> {
    games.games().iter().flat_map(|game| game.presets()).map(|(name, ..)| name).collect()
}
