//! The job `playtest`.

use piecepack_bots::Guided;
use piecepack_core::Game;
use piecepack_core::options::{self, Settings};
use piecepack_core::record::{CutLine, Reader};
use piecepack_core::text::counted;
use piecepack_files::Kind;

use super::error::{Blame, JobError};
use super::grid;
use super::keep::Keep;
use super::plan::{Finished, Found, Job, Playtest, open};
use super::round::Round;
use super::runner::{Books, Runner};
use crate::checkpoint::Checkpoint;
use crate::panel::Panel;
use crate::{Gauged, Report, Shard};

/// How many games a trial has unless the job says.
const GAMES: u64 = 10_000;

pub(super) fn run<G: Guided + Gauged>(
    job: &Job,
    goal: &Playtest,
    title: &str,
    runner: &Runner<'_>,
) -> Result<Finished, JobError> {
    let (mut round, cut) = lay_out::<G>(job, goal, runner)?;
    let study = round.study::<G>(&job.seats, &runner.stop)?;
    rank(&mut study.unplayed(&round.plan()), goal)?;
    let trials = study.trial_count();
    let keeps = goal.save.iter().map(|typed| Keep::read(typed, trials, round.games));
    let mut keeps: Vec<Keep> = keeps.collect::<Result<_, _>>()?;
    let mut checkpoint = goal.checkpoint.as_deref().map(Checkpoint::open).transpose()?;
    // This release would play other games than those in the report.
    if checkpoint.as_ref().is_some_and(Checkpoint::is_of_other_release) {
        keeps.clear();
    }
    let seed = job.seed.or(checkpoint.as_ref().and_then(Checkpoint::seed)).unwrap_or(runner.fresh);
    round.set_seed(seed);
    // The games of `save` are played again at the end, even after a stop.
    let replays = round.study::<G>(&job.seats, &runner.overdue)?;
    let games = goal.shard.unwrap_or(Shard::WHOLE).games(round.games);
    let (done, all) = (checkpoint.as_ref().map_or(0, Checkpoint::games), games.end - games.start);
    // A run that was finished before may have saved its records already.
    if done == 0 || done < all {
        keeps.iter_mut().try_for_each(Keep::open)?;
    }
    let page =
        job.open_page(goal.csv.iter().chain(&goal.checkpoint).chain(keeps.iter().map(Keep::path)))?;
    let mut csv = open(goal.csv.as_ref(), Kind::Rows)?;

    let books = Books {
        shard: goal.shard,
        csv: csv.as_mut().map(|csv| csv as _),
        checkpoint: checkpoint.as_mut(),
    };
    let extent = [done, all].map(|games| games.saturating_mul(trials as u64));
    let (mut report, fault) = runner.play::<G>(&round, &job.seats, books, extent)?;
    let fault = fault.map(|fault| fault.with_seed(seed));
    if let Some(fault) = fault.clone().filter(|_| report.games() == 0) {
        return Err(fault);
    }

    // Only the games show which verbs there are to rank by, so this may fail even now.
    let ranked = rank(&mut report, goal);
    let (mut finished, is_whole) =
        (Finished::new(&report, Found::Playtest(report.clone())), report.games() == all);
    finished.warnings.extend(cut.map(|cut| cut.to_string()));
    let has_rows = fault.as_ref().is_none_or(|fault| fault.argument != Some("csv"));
    finished.write(csv.filter(|_| has_rows), "", is_whole);
    finished.write(page, report.html(title), is_whole);
    // A record is never overwritten, so one saved too soon would bar a checkpoint from going on.
    for keep in keeps.into_iter().filter(|_| is_whole || checkpoint.is_none()) {
        let saved = keep.save(&replays, (&report, &job.seats), &runner.overdue, &mut finished);
        finished.errors.extend(saved.err());
    }
    finished
        .errors
        .extend(ending(&report, fault, checkpoint.is_some()).into_iter().chain(ranked.err()));
    Ok(finished)
}

/// The trials that were asked for, and any last line that was dropped from the position.
fn lay_out<G: Guided>(
    job: &Job,
    goal: &Playtest,
    runner: &Runner<'_>,
) -> Result<(Round, Option<CutLine>), JobError> {
    let games = job.games.unwrap_or(GAMES);
    let (mut round, mut settings, mut cut) =
        (Round::new(games, runner.fresh), job.settings.clone(), None);
    (round.is_ladder, round.forfeit) = (goal.is_ladder, goal.forfeit);
    if let Some(text) = &goal.position {
        let seats = job.seat_count().filter(|_| !goal.is_ladder);
        let (position, base, dropped) = read_position::<G>(text, seats)?;
        (round.position, settings, cut) = (Some(position), settings.over(base), dropped);
    }
    if goal.is_ladder {
        round.add(String::new(), &job.rules::<G>(&settings, "ladder")?, &job.seats);
    } else {
        let seated = job.seated(settings.clone());
        round.panel = job.seats.is_empty().then_some(Panel::WHOLE);
        // Bots must fit the rules of each trial, and these may be those of none.
        match goal.vary.is_empty() {
            true => job.rules::<G>(&seated, "seats")?,
            false => seated.build()?,
        };
        let added = grid::add_trials::<G>(&mut round, &settings, &job.seats, &goal.vary);
        added.map_err(|cause| JobError::input("vary", cause))?;
    }
    Ok((round, cut))
}

/// The record's tidy text and its options, if it is of this game and has so many seats.
fn read_position<G: Game>(
    text: &str,
    seats: Option<usize>,
) -> Result<(String, Settings, Option<CutLine>), JobError> {
    let unreadable = |error| JobError::new(Blame::Record, error).at("position");
    let reader = Reader::new(text.as_bytes()).map_err(unreadable)?;
    if !reader.game().trim().eq_ignore_ascii_case(G::NAME) {
        let cause = format!("it is a game of {}, not of {}", reader.game().escape_debug(), G::NAME);
        return Err(JobError::input("position", cause));
    }
    let (record, cut) = reader.read::<G>().map_err(unreadable)?;
    let players = record.rules().players();
    if let Some(seats) = seats.filter(|&seats| seats != players) {
        let cause =
            format!("it has {players} players, but the playtest has {}", counted(seats, "seat"));
        return Err(JobError::input("position", cause));
    }
    Ok((record.to_string(), options::rules_file(record.rules()).parse()?, cut))
}

fn rank(report: &mut Report, goal: &Playtest) -> Result<(), JobError> {
    let ranked = goal.rank.as_ref().map_or(Ok(()), |name| report.rank_by(name));
    ranked.map_err(|cause| JobError::input("rank", cause))
}

/// Why a run ended early, if it did, and how far it got.
fn ending(report: &Report, fault: Option<JobError>, has_checkpoint: bool) -> Option<JobError> {
    let (done, all) = (report.games(), report.games_planned());
    let is_kept =
        has_checkpoint && fault.as_ref().is_none_or(|it| it.argument != Some("checkpoint"));
    let advice = if is_kept { "; run it again to go on" } else { "" };
    let extent = format!("report has the first {done} of {all} games{advice}");
    match fault {
        _ if done == all => fault,
        Some(fault) => {
            Some(JobError { message: format!("{}. The {extent}", fault.message), ..fault })
        }
        None => Some(JobError::new(Blame::Stop, format_args!("the {extent}"))),
    }
}
