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

// The WebAssembly in a page has no terminal.
cfg_if::cfg_if! {
    if #[cfg(not(target_family = "wasm"))] {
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
        mod offline;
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
    }
}

use std::process::ExitCode;

pub use piecepack_table::Catalogue;

/// Does what this process's arguments ask, with these games, and answers the exit status.
///
/// Call it once, from `main`: it takes over signals and the standard streams. Help and messages
/// call the program by the name that it was started under.
pub fn run(games: Catalogue) -> ExitCode {
    start(games, false)
}

/// Like [`run`], for a program whose one job is to write an HTML file in which these games can be
/// played with no server.
///
/// Start the program with `cargo run`, since it has Cargo build it again as WebAssembly.
pub fn offline_page(games: Catalogue) -> ExitCode {
    start(games, true)
}

#[cfg(not(target_family = "wasm"))]
fn start(games: Catalogue, is_for_page: bool) -> ExitCode {
    interrupt::survive_the_file_size_limit();
    let command = command::parse(&games, is_for_page).map_err(failure::Failure::Usage);
    match command.and_then(|command| command.run(&games)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

#[cfg(target_family = "wasm")]
fn start(games: Catalogue, _: bool) -> ExitCode {
    piecepack_web::host_in_page(games);
    ExitCode::SUCCESS
}
