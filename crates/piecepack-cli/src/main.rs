//! The `piecepack` command.

mod advise;
mod args;
mod completions;
mod data;
mod entropy;
mod failure;
mod interrupt;
mod layout;
mod list;
mod palette;
mod perft;
mod play;
mod playtest;
mod position;
mod progress;
mod record;
mod replay;
mod screen;
mod seats;
mod serve;
mod setup;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};
use failure::Failure;

fn main() -> ExitCode {
    interrupt::survive_the_file_size_limit();
    match Args::try_parse().map_err(Failure::Usage).and_then(|args| run(args.command)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Play(args) => play::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Position(args) => position::run(&args),
        Command::Advise(args) => advise::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Playtest(args) => playtest::run(&args),
        Command::Merge(args) => playtest::merge(&args),
        Command::Completions { shell } => completions::run(shell),
        Command::Rules(args) => {
            let rules = args.options.rules(piecepack_table::find(&args.game)?)?;
            Ok(io::stdout().write_all(rules.rules_file().as_bytes())?)
        }
    }
}
