//! `piecepack playtest` and `piecepack merge`.

mod from;
mod keep;
pub(crate) mod summary;
pub(crate) mod table;
mod vary;

use std::num::NonZeroUsize;

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::text::{self, Quoted};
use piecepack_core::{Seed, Viewer};
use piecepack_files::{Kind, Output, check_distinct};
use piecepack_lab::{Checkpoint, Ending, Part, Plan, PlaytestError, Report, Shard};
use piecepack_table::{AnyStudy, Catalogue, Entry, Tint};

use crate::args::{self, OnFault};
use crate::failure::Failure;
use crate::screen::{self, Screen};
use crate::{entropy, interrupt, output, progress};
use from::Source;
use keep::Keep;

/// Everything is checked, and every file is opened, before the first game.
pub(crate) fn run(args: &args::Playtest, catalogue: &Catalogue) -> Result<(), Failure> {
    let game = catalogue.find(&args.game)?;
    let source =
        args.from.as_deref().map(|path| Source::read(path, catalogue, game, &args.options));
    let source = source.transpose()?;
    // The games of `--save` are played again at the end, even after a stop.
    let replays = study(game, args, source.as_ref(), interrupt::hurried_when_overdue)?;
    let study = study(game, args, source.as_ref(), interrupt::hurried)?;
    let (trials, shard) = (study.trial_count(), args.shard.unwrap_or(Shard::WHOLE));
    if args.reports.rank.is_some() {
        rank(&mut unplayed(&*study)?, &args.reports)?;
    }
    let keeps = args.save.iter().map(|typed| Keep::read(typed, trials, args.games));
    let mut keeps: Vec<Keep> = keeps.collect::<Result<_, _>>()?;
    let open = |path| Checkpoint::open(path).map_err(|error| Failure::in_file(path, error));
    let mut checkpoint = args.checkpoint.as_deref().map(open).transpose()?;
    // This release would play other games than those in the report.
    if checkpoint.as_ref().is_some_and(Checkpoint::is_of_other_release) {
        keeps.clear();
    }
    let seed = entropy::seed(args.seed.or(checkpoint.as_ref().and_then(Checkpoint::seed)))?;
    let (games, done) = (shard.games(args.games), checkpoint.as_ref().map_or(0, Checkpoint::games));
    let games = games.end - games.start;
    // A run that was finished before may have saved its records already.
    if done == 0 || done < games {
        keeps.iter_mut().try_for_each(Keep::open)?;
    }
    let files = [&args.reports.html, &args.csv, &args.checkpoint, &args.options.rules, &args.from];
    check_distinct(files.into_iter().flatten().chain(keeps.iter().map(Keep::path)))?;
    let page = output::open(args.reports.html.as_ref(), Kind::Report)?;
    let mut csv = output::open(args.csv.as_ref(), Kind::Rows)?;

    interrupt::catch();
    let in_all_trials = |games: u64| games.saturating_mul(trials as u64);
    let bar = progress::games(in_all_trials(done), in_all_trials(games));
    let advance = |games| bar.inc(games);
    let plan = Plan::new(args.games, seed).shard(shard).threads(args.threads);
    let plan = plan.forfeit(args.on_fault == OnFault::Forfeit);
    let plan = plan.on_progress(&advance).stop_when(&interrupt::is_requested);
    let ending = study.run_while_able(&plan, csv.as_mut().map(|csv| csv as _), checkpoint.as_mut());
    bar.finish_and_clear();
    let Ending { mut report, fault } = ending.map_err(|error| blame(&error, args, seed))?;
    if let Some(error) = fault.as_ref().filter(|_| report.games() == 0) {
        return Err(blame(error, args, seed));
    }

    // A failure of one output must not cost the others.
    let ranked = rank(&mut report, &args.reports);
    let csv = csv.filter(|_| !matches!(fault, Some(PlaytestError::Rows(_))));
    let rows = csv.map_or(Ok(()), |csv| output::finish(csv, "", is_whole(&report)));
    let written = [rows, write_page(&report, page, catalogue)];
    let printed = print(&report, &args.reports, catalogue);
    let kept = save_games(keeps, &*replays, &report, args);
    let ended = explain_ending(&report, fault, args);
    let all = written.into_iter().chain(kept).chain([ended, ranked, printed]);
    Failure::first_of(all.filter_map(Result::err))
}

/// The report of no games, which already knows the names of the measures.
pub(crate) fn unplayed(study: &dyn AnyStudy) -> Result<Report, Failure> {
    let plan = Plan::new(0, Seed::new(0)).threads(NonZeroUsize::new(1));
    study.run(&plan, None).map_err(|error| Failure::Input(error.to_string()))
}

fn rank(report: &mut Report, reports: &args::Reports) -> Result<(), Failure> {
    let ranked = reports.rank.as_ref().map_or(Ok(()), |name| report.rank_by(name));
    ranked.map_err(|error| Failure::at("--rank", error))
}

fn save_games(
    keeps: Vec<Keep>,
    study: &dyn AnyStudy,
    report: &Report,
    args: &args::Playtest,
) -> Vec<Result<(), Failure>> {
    // A record is never overwritten, so one saved now would bar the command from going on.
    if args.checkpoint.is_some() && !is_whole(report) {
        return Vec::new();
    }
    keeps.into_iter().map(|keep| keep.save(study, report)).collect()
}

/// Says why a run ended early, if it did, and how far it got.
fn explain_ending(
    report: &Report,
    fault: Option<PlaytestError>,
    args: &args::Playtest,
) -> Result<(), Failure> {
    let (done, all) = (report.games(), report.games_planned());
    let is_kept = args.checkpoint.is_some() && !matches!(fault, Some(PlaytestError::Checkpoint(_)));
    let advice = if is_kept { "; the same command goes on" } else { "" };
    let extent = format!("report has the first {done} of {all} games{advice}");
    match fault.map(|error| blame(&error, args, report.seed())) {
        Some(failure) if done < all => Err(Failure::Input(format!("{failure}. The {extent}"))),
        Some(failure) => Err(failure),
        None if done < all => Err(Failure::Interrupted(format!("the {extent}"))),
        None => Ok(()),
    }
}

fn blame(error: &PlaytestError, args: &args::Playtest, seed: Seed) -> Failure {
    match (error, &args.csv, &args.checkpoint) {
        (PlaytestError::Rows(_), Some(path), _) | (PlaytestError::Checkpoint(_), _, Some(path)) => {
            Failure::in_file(path, error)
        }
        _ => Failure::at(format_args!("the run with --seed {seed}"), error),
    }
}

pub(crate) fn merge(args: &args::Merge, catalogue: &Catalogue) -> Result<(), Failure> {
    for file in &args.files {
        check_distinct(args.reports.html.iter().chain([file]))?;
    }
    let page = output::open(args.reports.html.as_ref(), Kind::Report)?;
    let mut report = Report::merge(args.files.iter().map(Part::open))
        .map_err(|error| Failure::Input(error.to_string()))?;
    rank(&mut report, &args.reports)?;
    // What is left takes a moment, and is better finished.
    interrupt::catch();
    write_page(&report, page, catalogue).and(print(&report, &args.reports, catalogue))
}

/// The trials that were asked for, with each bot passed through `seat`.
fn study(
    game: &dyn Entry,
    args: &args::Playtest,
    source: Option<&Source<'_>>,
    seat: fn(&BotSpec) -> BotSpec,
) -> Result<Box<dyn AnyStudy>, Failure> {
    let base = source.map_or_else(|| Ok(Settings::new()), Source::settings)?;
    let study = if let Some(rungs) = &args.ladder {
        let rungs = bots("--ladder", &args.options.programs.occupants("--ladder", rungs)?, seat)?;
        let rules = args.options.rules_over(game, base)?;
        let checked = rungs.iter().try_for_each(|bot| rules.check_bot(bot));
        checked.map_err(|error| Failure::at("--ladder", error))?;
        let rungs: Vec<_> = rungs.into_iter().map(Into::into).collect();
        rules.ladder(&rungs).map_err(|error| Failure::at("--ladder", error))?
    } else {
        let bots = bots("--seats", &args.options.occupants()?.unwrap_or_default(), seat)?;
        let proposals = vary::proposals(game, args, base, &bots)?;
        game.study(&proposals).map_err(|error| Failure::at("--vary", error))?
    };
    match source {
        Some(source) => source.start(study),
        None => Ok(study),
    }
}

pub(crate) fn bots(
    flag: &str,
    occupants: &[piecepack_table::Occupant],
    seat: fn(&BotSpec) -> BotSpec,
) -> Result<Vec<BotSpec>, Failure> {
    let bots: Option<Vec<_>> = occupants.iter().map(|who| who.bot().map(seat)).collect();
    bots.ok_or_else(|| {
        let known = text::list(BotSpec::NAMES.iter().map(|name| Quoted(name)), "or");
        Failure::at(flag, format_args!("a playtest cannot seat a `human`; give a bot: {known}"))
    })
}

fn title<'a>(report: &'a Report, catalogue: &Catalogue) -> &'a str {
    catalogue.find(report.game()).map_or(report.game(), |game| game.title())
}

fn write_page(report: &Report, page: Option<Output>, catalogue: &Catalogue) -> Result<(), Failure> {
    page.map_or(Ok(()), |page| {
        output::finish(page, report.html(title(report, catalogue)), is_whole(report))
    })
}

fn is_whole(report: &Report) -> bool {
    report.games() == report.games_planned()
}

fn print(report: &Report, reports: &args::Reports, catalogue: &Catalogue) -> Result<(), Failure> {
    if reports.json {
        return Ok(screen::print_json(report)?);
    }
    let mut screen = Screen::new();
    screen.picture(&summary::draw(title(report, catalogue), report, reports.full))?;
    let start = report.first().start().filter(|_| reports.full);
    if let Some(Ok(start)) = start.map(|text| catalogue.read(text.as_bytes(), Seed::new(0))) {
        screen.gap()?;
        screen.line(Tint::Strong, "Where each game starts, as a spectator sees it")?;
        screen.picture(&start.table.board(Viewer::Table))?;
    }
    Ok(screen.flush()?)
}
