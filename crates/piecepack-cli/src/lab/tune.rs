//! `piecepack tune`.

use std::path::PathBuf;

use piecepack_lab::Goal;
use piecepack_table::Catalogue;

use super::job::{self, Common, Forms, Keeping};
use crate::failure::Failure;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    keeping: Keeping,
    /// An option that may change, with its values: a list, or whole numbers as LO..HI. It may also stay
    /// as it is. May be repeated
    #[arg(long = "try", value_name = "KEY=A,B,…", required = true)]
    tries: Vec<String>,
    /// A wish for a measure, such as 'order_gap<3%' or 'steps>200'. May be repeated
    #[arg(long = "want", value_name = "NAME<X", required = true)]
    wishes: Vec<String>,
    /// The most games to play in all [default: 200000, or 100000 with the panel]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Write the best rules to this file, which --rules reads
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    forms: Forms,
}

pub(crate) fn run(args: &Args, catalogue: &Catalogue) -> Result<(), Failure> {
    let (game, seats) = (catalogue.find(&args.common.game)?, args.common.seats()?);
    let tries = job::values("--try", "KEY=A,B,… or KEY=LO..HI", &args.tries)?;
    let goal = Goal::Tune { tries, wishes: args.wishes.clone(), out: args.out.clone() };
    let job = args.common.job(goal, args.keeping.of(seats), args.games, &args.forms)?;
    args.common.run((catalogue, game), &job, None, [args.forms.json, false])
}
