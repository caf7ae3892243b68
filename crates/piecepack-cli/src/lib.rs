//! The `piecepack` command, for any [`Catalogue`] of games.
//!
//! ```no_run
//! use piecepack_cli::Catalogue;
//!
//! fn main() -> std::process::ExitCode {
//!     // Add a game of your own with `.with::<Rules>()`.
//!     piecepack_cli::run(Catalogue::built_in())
//! }
//! ```

mod advise;
mod args;
mod command;
mod completions;
mod data;
mod entropy;
mod failure;
mod interrupt;
mod lab;
mod layout;
mod list;
mod output;
mod palette;
mod perft;
mod play;
mod position;
mod print;
mod program;
mod progress;
mod record;
mod replay;
mod review;
mod rules;
mod screen;
mod seats;
mod serve;
mod setup;

use std::process::ExitCode;

pub use piecepack_table::Catalogue;

use command::Command;
use failure::Failure;

/// Does what this process's arguments ask, with these games, and answers the exit status.
///
/// Call it once, from `main`: it takes over signals and the standard streams. Help and messages
/// call the program by the name that it was started under.
pub fn run(games: Catalogue) -> ExitCode {
    interrupt::survive_the_file_size_limit();
    match command::parse(&games)
        .map_err(Failure::Usage)
        .and_then(|command| dispatch(command, &games))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn dispatch(command: Command, games: &Catalogue) -> Result<(), Failure> {
    match command {
        Command::Play(args) => play::run(&args, games),
        Command::Serve(args) => serve::run(&args, games),
        Command::Replay(args) => replay::run(&args, games),
        Command::Position(args) => position::run(&args, games),
        Command::Advise(args) => advise::run(&args, games),
        Command::Review(args) => review::run(&args, games),
        Command::Print(args) => print::run(&args, games),
        Command::Perft(args) => perft::run(&args, games),
        Command::Playtest(args) => lab::playtest::run(&args, games),
        Command::Exploits(args) => lab::exploits::run(&args, games),
        Command::Merge(args) => lab::playtest::merge(&args, games),
        Command::Report(args) => lab::report::run(&args, games),
        Command::Tune(args) => lab::tune::run(&args, games),
        Command::Learn(args) => lab::learn::run(&args, games),
        Command::Completions { shell } => completions::run(shell, games),
        Command::Rules(args) => rules::run(&args, games),
    }
}
