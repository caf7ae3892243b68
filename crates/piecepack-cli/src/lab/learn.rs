//! `piecepack learn`.

use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::time::Duration;

use piecepack_lab::Goal;
use piecepack_table::Catalogue;

use super::job::{Common, Forms};
use crate::failure::Failure;
use crate::progress;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    common: Common,
    /// The file to write the bot to. Seat it as `learned:FILE`, or as `search:guide=FILE`
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Learn from this many games. The same seed then writes the same bytes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "seconds")]
    games: Option<u64>,
    /// Learn for this long
    #[arg(long, value_name = "S", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, catalogue: &Catalogue) -> Result<(), Failure> {
    let game = catalogue.find(&args.common.game)?;
    if args.common.options.seats.is_some() {
        return Err(Failure::at(
            "--seats",
            "it learns in every seat; say how many with --set players=N",
        ));
    }
    let tell = stderr().is_terminal().then_some(progress::tell_strength as fn(String));
    let goal =
        Goal::Learn { out: args.out.clone(), time: Duration::from_secs(args.seconds.into()), tell };
    let job =
        args.common.job(goal, Vec::new(), args.games, &Forms { json: args.json, html: None })?;
    args.common.run((catalogue, game), &job, None, [args.json, false])
}
