//! `piecepack completions`.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;
use piecepack_bots::BotSpec;
use piecepack_table::GAMES;

use crate::args::Args;
use crate::failure::Failure;

pub(crate) fn run(shell: Shell) -> Result<(), Failure> {
    // The real parser takes any word for a game or a bot, so that a slip can be told the nearest name.
    let offer = |arg: Arg| match arg.get_id().as_str() {
        "game" => arg.value_parser(PossibleValuesParser::new(GAMES.iter().map(|game| game.name()))),
        "seats" => arg.value_parser(PossibleValuesParser::new(["human"].into_iter().chain(bots()))),
        "bot" | "ladder" => arg.value_parser(PossibleValuesParser::new(bots())),
        _ => arg,
    };
    let mut command = Args::command().mut_subcommands(|command| command.mut_args(offer));
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "piecepack", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn bots() -> impl Iterator<Item = &'static str> {
    BotSpec::LEVELS.iter().map(|level| level.0).chain(BotSpec::NAMES.iter().copied())
}
