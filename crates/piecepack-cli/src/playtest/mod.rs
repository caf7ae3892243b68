//! `piecepack playtest` and `piecepack merge`.

mod keep;
mod output;
mod summary;
mod vary;

use std::io::{self, Write};

use piecepack_bots::BotSpec;
use piecepack_core::text::{self, Quoted};
use piecepack_lab::{Part, Plan, PlaytestError, Report, Shard};
use piecepack_table::{AnyStudy, Entry};

use crate::failure::Failure;
use crate::screen::Screen;
use crate::{args, entropy, interrupt, progress};
use keep::Keep;
use output::Output;

/// Everything is checked, and every file is opened, before the first game.
pub(crate) fn run(args: &args::Playtest) -> Result<(), Failure> {
    let study = study(piecepack_table::find(&args.game)?, args)?;
    let (seed, shard) = (entropy::seed(args.seed)?, args.shard.unwrap_or(Shard::WHOLE));
    let keeps: Vec<Keep> = args
        .save
        .iter()
        .map(|typed| Keep::read(typed, study.trial_count(), args.games))
        .collect::<Result<_, _>>()?;
    output::check_distinct(
        args.reports
            .html
            .iter()
            .chain(&args.csv)
            .chain(&args.options.rules)
            .chain(keeps.iter().map(Keep::path)),
    )?;
    let page = args.reports.html.as_deref().map(Output::open).transpose()?;
    let mut csv = args.csv.as_deref().map(Output::open).transpose()?;

    interrupt::catch_with_notice("finishing the games in hand; Ctrl-C again quits with no report");
    let games = shard.games(args.games);
    let bar = progress::games((games.end - games.start).saturating_mul(study.trial_count() as u64));
    let advance = |games| bar.inc(games);
    let plan = Plan::new(args.games, seed).shard(shard).threads(args.threads);
    let plan = plan.on_progress(&advance).stop_when(&interrupt::is_requested);
    let report = study.run(&plan, csv.as_mut().map(Output::writer));
    bar.finish_and_clear();
    let report = report.map_err(|error| match (&error, &args.csv) {
        (PlaytestError::Rows(_), Some(path)) => Failure::in_file(path, error),
        _ => Failure::at(format_args!("the run with --seed {seed}"), error),
    })?;

    // A failure of one output must not cost the others.
    let written = [csv.map_or(Ok(()), Output::finish), publish(&report, &args.reports, page)];
    let kept: Vec<_> = keeps.iter().map(|keep| keep.save(&*study, &report, seed)).collect();
    written.into_iter().chain(kept).collect::<Result<(), _>>()?;
    match (report.games(), report.games_planned()) {
        (done, all) if done < all => {
            Err(Failure::Interrupted(format!("the report has the first {done} of {all} games")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn merge(args: &args::Merge) -> Result<(), Failure> {
    for file in &args.files {
        output::check_distinct(args.reports.html.iter().chain([file]))?;
    }
    let report = Report::merge(args.files.iter().map(Part::open))
        .map_err(|error| Failure::Input(error.to_string()))?;
    let page = args.reports.html.as_deref().map(Output::open).transpose()?;
    publish(&report, &args.reports, page)
}

fn study(game: &dyn Entry, args: &args::Playtest) -> Result<Box<dyn AnyStudy>, Failure> {
    let Some(rungs) = &args.ladder else {
        let proposals = vary::proposals(
            game,
            args,
            &bots("--seats", &args.options.occupants()?.unwrap_or_default())?,
        )?;
        return game.study(&proposals).map_err(|error| Failure::at("--vary", error));
    };
    let rungs = bots("--ladder", &args.options.programs.occupants("--ladder", rungs)?)?;
    args.options.rules(game)?.ladder(&rungs).map_err(|error| Failure::at("--ladder", error))
}

fn bots(flag: &str, occupants: &[piecepack_table::Occupant]) -> Result<Vec<BotSpec>, Failure> {
    let bots: Option<Vec<_>> = occupants.iter().map(|seat| seat.bot().cloned()).collect();
    bots.ok_or_else(|| {
        let known = text::list(BotSpec::NAMES.iter().map(|name| Quoted(name)), "or");
        Failure::at(flag, format_args!("a playtest cannot seat a `human`; give a bot: {known}"))
    })
}

/// Writes the page, if one was asked for, and prints the report.
fn publish(report: &Report, reports: &args::Reports, page: Option<Output>) -> Result<(), Failure> {
    let title = piecepack_table::find(report.game()).map_or(report.game(), |game| game.title());
    let written = page.map_or(Ok(()), |page| page.fill(report.html(title)));
    let printed = if reports.json {
        serde_json::to_string(report)
            .map_err(io::Error::from)
            .and_then(|json| writeln!(io::stdout(), "{json}"))
    } else {
        let mut screen = Screen::new();
        screen.picture(&summary::draw(title, report, reports.full)).and_then(|()| screen.flush())
    };
    written.and(printed.map_err(Failure::from))
}
