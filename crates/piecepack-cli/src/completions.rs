//! `piecepack completions`.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;
use piecepack_table::GAMES;

use crate::args::Args;
use crate::failure::Failure;

pub(crate) fn run(shell: Shell) -> Result<(), Failure> {
    // The real parser takes any word for a game, so that a slip can be told the nearest name.
    let offer_games = |arg: Arg| match arg.get_id().as_str() {
        "game" => arg.value_parser(PossibleValuesParser::new(GAMES.iter().map(|game| game.name()))),
        _ => arg,
    };
    let mut command = Args::command().mut_subcommands(|command| command.mut_args(offer_games));
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "piecepack", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
