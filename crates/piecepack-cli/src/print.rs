//! `piecepack print`.

use std::path::PathBuf;

use piecepack_files::{Kind, Output, check_distinct};
use piecepack_table::Catalogue;

use crate::args::Options;
use crate::failure::Failure;
use crate::output;

#[derive(Debug, clap::Args)]
#[command(mut_arg("bot_timeout", |timeout| timeout.hide(true)))]
#[command(mut_arg("bot_observation", |flag| flag.hide(true)))]
pub(crate) struct Args {
    /// The game
    game: String,
    /// Write the kit to this file, as one self-contained web page
    #[arg(long, value_name = "FILE")]
    html: PathBuf,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(args: &Args, games: &Catalogue) -> Result<(), Failure> {
    let rules = args.options.rules(games.find(&args.game)?)?;
    check_distinct(args.options.rules.iter().chain([&args.html]))?;
    output::finish(Output::open(&args.html, Kind::Kit)?, rules.kit())
}
