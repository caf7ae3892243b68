//! `piecepack playtest` and `piecepack merge`.

use std::path::PathBuf;

use piecepack_files::{Kind, Output, check_distinct};
use piecepack_lab::{Goal, Part, Playtest, Report, Shard};
use piecepack_table::Catalogue;

use super::job::{self, Common, Forms, Keeping};
use super::summary;
use crate::failure::Failure;
use crate::{interrupt, output, record, screen};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    keeping: Keeping,
    /// Play each game on from where this record ends, under its options, with fresh dice
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many games to play, for each set of rules. The bots sit in every arrangement in turn
    /// [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Compare these values of an option, on the same seeds. Repeat it for a grid
    #[arg(long, value_name = "KEY=A,B,…")]
    vary: Vec<String>,
    /// Play each of these bots against a table of the one before it, to see how much skill counts
    /// [default: random,easy,normal,hard]
    #[arg(long, value_name = "A,B,…", conflicts_with_all = ["seats", "vary"], num_args = 0..=1)]
    #[arg(default_missing_value = "random,easy,normal,hard")]
    ladder: Option<String>,
    /// Play only part I of N of the games, for `merge` to join
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    /// Write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save a game as a new record. WHICH is a game's number, `longest`, `shortest`, `lopsided` or
    /// `closest`, perhaps after `TRIAL:`. May be repeated
    #[arg(long, value_name = "WHICH=FILE")]
    save: Vec<String>,
    /// Keep the finished games in this file. The same command again goes on from there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// What to do when a bot fails
    #[arg(long, value_name = "WHAT", value_enum, default_value_t, ignore_case = true)]
    on_fault: OnFault,
    #[command(flatten)]
    reports: Reports,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum OnFault {
    /// Report the games before that one, and exit with 1
    #[default]
    Stop,
    /// Count the game as lost by that bot and shared by the others, and go on
    Forfeit,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Merge {
    /// Every part of one run
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reports: Reports,
}

/// The forms that a playtest's report can take.
#[derive(Debug, clap::Args)]
struct Reports {
    #[command(flatten)]
    forms: Forms,
    /// Print every figure, and not just a summary
    #[arg(long, conflicts_with = "json")]
    full: bool,
    /// Rank the trials of --vary by this measure, lowest first. -NAME is highest first
    /// [default: order_gap]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    rank: Option<String>,
}

pub(crate) fn run(args: &Args, catalogue: &Catalogue) -> Result<(), Failure> {
    let (common, Reports { forms, full, rank }) = (&args.common, &args.reports);
    let game = catalogue.find(&common.game)?;
    let seats = match &args.ladder {
        Some(rungs) => {
            job::bots("--ladder", &common.options.programs.occupants("--ladder", rungs)?)?
        }
        None => common.seats()?,
    };
    let from = args.from.as_deref();
    let goal = Goal::Playtest(Playtest {
        is_ladder: args.ladder.is_some(),
        vary: job::values("--vary", "KEY=A,B,…", &args.vary)?,
        rank: rank.clone(),
        position: from.map(|path| record::read(path, catalogue)).transpose()?.map(|it| it.text()),
        shard: args.shard,
        forfeit: args.on_fault == OnFault::Forfeit,
        checkpoint: args.checkpoint.clone(),
        csv: args.csv.clone(),
        save: args.save.clone(),
    });
    let mut job = common.job(goal, args.keeping.of(seats), args.games, forms)?;
    job.inputs.extend(args.from.clone());
    common.run((catalogue, game), &job, from, [forms.json, *full])
}

pub(crate) fn merge(args: &Merge, catalogue: &Catalogue) -> Result<(), Failure> {
    let Reports { forms, full, rank } = &args.reports;
    for file in &args.files {
        check_distinct(forms.html.iter().chain([file]))?;
    }
    let page = forms.html.as_ref().map(|path| Output::open(path, Kind::Report)).transpose()?;
    let mut report = Report::merge(args.files.iter().map(Part::open))
        .map_err(|error| Failure::Input(error.to_string()))?;
    let ranked = rank.as_ref().map_or(Ok(()), |name| report.rank_by(name));
    ranked.map_err(|error| Failure::at("--rank", error))?;
    // What is left takes a moment, and is better finished.
    interrupt::catch();
    let title = catalogue.find(report.game()).map_or(report.game(), |game| game.title());
    let written = page.map_or(Ok(()), |page| output::finish(page, report.html(title)));
    let printed = match forms.json {
        true => screen::print_json(&report),
        false => summary::print_report(&report, title, catalogue, *full),
    };
    written.and(Ok(printed?))
}
