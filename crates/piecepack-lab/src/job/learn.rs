//! The job `learn`.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use piecepack_bots::{BotSpec, Guided};
use piecepack_core::Seed;
use piecepack_core::text::counted;
use piecepack_files::{Kind, Output};
use piecepack_learn::{Model, Trainer};
use serde::Serialize;

use super::error::{Blame, JobError};
use super::plan::{Finished, Found, Job};
use super::runner::Runner;
use crate::{Entrant, Estimate, Gauged, Plan, Unit, playtest};

/// Whom it plays at the end, weakest first, and in how many games. Each number suits any table.
const RIVALS: [(&str, u64); 4] = [("random", 600), ("easy", 600), ("normal", 600), ("hard", 120)];
/// How often its strength is told, and the longest that measuring it may take each time.
const CHECKS: f32 = 10.0;
const LONGEST_CHECK: Duration = Duration::from_millis(200);
/// If it learns by the clock, each closing match may take this share of that time, or else a second.
const MATCH_SHARE: f32 = 0.1;
/// So many games show whether a seat ever has a choice.
const SURELY_ENOUGH: u64 = 10_000;

#[derive(Serialize)]
struct Learned {
    game: &'static str,
    rules: serde_json::Value,
    seed: Seed,
    games: u64,
    bytes: usize,
    stopped: bool,
    matches: Vec<Match>,
    summary: Vec<String>,
}

#[derive(Serialize)]
struct Match {
    against: &'static str,
    games: u64,
    wins: Estimate,
    /// What the rival wins in its place.
    even: f64,
    verdict: Verdict,
}

#[derive(Serialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Won,
    Lost,
    Unclear,
}

pub(super) fn run<G: Guided + Gauged>(
    job: &Job,
    (out, time): (&Path, Duration),
    tell: Option<fn(String)>,
    runner: &Runner<'_>,
) -> Result<Finished, JobError> {
    let (rules, seed): (G, _) = (job.settings.build()?, job.seed.unwrap_or(runner.fresh));
    job.open_page([&out.to_owned()])?;
    let mut output = Output::open(out, Kind::Bot(piecepack_learn::MAGIC, G::NAME))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(runner.threads.map_or(0, Into::into));
    let pool = pool.build().map_err(|error| JobError::new(Blame::Run, error))?;
    let name = out.display().to_string();

    let (mut trainer, start, mut checks) = (Trainer::new(rules.clone(), seed), Instant::now(), 0.0);
    let is_whole = loop {
        let done = match job.games {
            Some(games) => (trainer.games() as f64 / games as f64) as f32,
            None => start.elapsed().div_duration_f32(time),
        };
        let left = job.games.map_or(u64::MAX, |games| games - trainer.games());
        (runner.progress)((done * 1000.0) as u64, 1000);
        if !trainer.has_chosen() && trainer.games() >= SURELY_ENOUGH {
            return Err(JobError::new(
                Blame::Run,
                "no seat ever has a choice, so there is nothing to learn",
            ));
        }
        if left == 0 || (job.games.is_none() && done >= 1.0) || runner.stop.is_raised() {
            break !runner.stop.is_raised();
        }
        if let Some(tell) = tell.filter(|_| done * CHECKS >= checks + 1.0) {
            let (bot, begun) = (BotSpec::learned(name.clone(), trainer.model()), Instant::now());
            let is_late = || begun.elapsed() > LONGEST_CHECK;
            let found = play(
                &rules,
                &bot,
                RIVALS[2],
                Plan::new(0, seed).threads(runner.threads).stop_when(&is_late),
                &|| runner.stop.is_raised(),
            );
            let wins = |it: Match| format!("wins {} against `normal`", it.wins.show(Unit::Share));
            found?.into_iter().for_each(|found| tell(wins(found)));
            checks = (done * CHECKS).floor();
        }
        pool.install(|| trainer.round(left, done));
    };
    let stop = |extent| JobError::new(Blame::Stop, extent);
    if trainer.games() == 0 {
        return Err(stop("it had learned nothing yet".to_owned()));
    }

    let (games, bytes) = (trainer.games(), trainer.model().to_bytes());
    let unwritten =
        |error: &dyn std::fmt::Display| JobError::new(Blame::Run, format_args!("{name}: {error}"));
    output.write_all(&bytes).map_err(|error| unwritten(&error))?;
    let diverted = output.finish("", is_whole)?;
    // The matches are played by what the file holds, whose weights are rounded.
    let bot =
        BotSpec::learned(name.clone(), Model::read(&bytes[..]).map_err(|error| unwritten(&error))?);
    let mut matches: Vec<Match> = Vec::new();
    for (step, (rival, most)) in (0..).zip(RIVALS) {
        // After a clear loss the stronger rivals would show nothing, and they are slow.
        if runner.stop.is_raised() || matches.last().is_some_and(|it| it.verdict == Verdict::Lost) {
            break;
        }
        tell.into_iter().for_each(|tell| tell(format!("is playing `{rival}`")));
        let (begun, longest) =
            (Instant::now(), time.mul_f32(MATCH_SHARE).max(Duration::from_secs(1)));
        let is_over =
            || runner.stop.is_raised() || job.games.is_none() && begun.elapsed() > longest;
        let plan = Plan::new(0, seed.series()(u64::MAX - step)).threads(runner.threads);
        let rival = (rival, most.min(games.div_ceil(600) * 60));
        let found =
            play(&rules, &bot, rival, plan.stop_when(&is_over), &|| runner.stop.is_raised())?;
        matches.extend(found.filter(|_| !runner.stop.is_raised()));
    }

    let lead =
        format!("It learned from {} against itself, from seed {seed}.", counted(games, "game"));
    let unfinished = (trainer.unfinished() > games / 10).then(|| {
        let share = Unit::Share.show(trainer.unfinished() as f64 / games as f64);
        format!("{share} of them were too long to finish, and taught it little.")
    });
    let summary: Vec<_> =
        [lead].into_iter().chain(unfinished).chain(matches.iter().map(Match::sentence)).collect();
    let stopped = runner.stop.is_raised();
    let learned = Learned {
        game: G::NAME,
        rules: crate::changes::options::<G>(rules.options()),
        seed,
        games,
        bytes: bytes.len(),
        stopped,
        matches,
        summary,
    };
    let mut finished = Finished::new(&learned, Found::Learned(learned.summary.clone()));
    finished.warnings.extend(BotSpec::default().caveat(&rules));
    finished.warnings.extend(diverted.map(|it| it.to_string()));
    finished.errors.extend(
        stopped
            .then(|| stop(format!("it kept what it had learned from {}", counted(games, "game")))),
    );
    Ok(finished)
}

/// The bot against a table of a rival. Where all win or lose together, each has a table to itself.
/// `None` if no game was finished.
fn play<G: Guided + Gauged>(
    rules: &G,
    bot: &BotSpec,
    (against, games): (&'static str, u64),
    plan: Plan<'_>,
    is_stopped: &(dyn Fn() -> bool + Sync),
) -> Result<Option<Match>, JobError> {
    let rival = against.parse::<BotSpec>().map_err(|error| JobError::new(Blame::Bot, error))?;
    let [own, rival] = [bot.clone(), rival].map(|it| vec![Entrant::from(it); rules.players()]);
    let (plan, mixed) = (Plan { games, ..plan }, [&own[..1], &rival[1..]].concat());
    let report = playtest(rules, &mixed, &plan)?;
    let (trial, games) = (report.first(), report.games());
    let is_level = |wins: Vec<f64>| wins.windows(2).all(|pair| pair[0] == pair[1]);
    let is_joint = trial.tally.margin.sums.x == 0
        && [trial.wins(), trial.wins_by_seat()].map(is_level) == [true; 2];
    let (wins, even) = if is_joint && games > 0 {
        // These games take about as long as those did, and must be as many for both.
        let plan = Plan { games, stop: is_stopped, ..plan };
        let won = |table| {
            let report = playtest(rules, table, &plan)?;
            Ok::<_, JobError>(report.first().worth().share(
                report.first().decided(),
                games as f64,
                1,
            ))
        };
        (won(&own)?, won(&rival)?)
    } else {
        (trial.first_share(), Some(Estimate { value: trial.even_share(), interval: None }))
    };
    let (Some(wins), Some(even)) = (wins, even) else { return Ok(None) };
    let [[least, most], [low, high]] = [wins, even].map(|it| it.interval.unwrap_or([it.value; 2]));
    let verdict = match () {
        () if least > high => Verdict::Won,
        () if most < low => Verdict::Lost,
        () => Verdict::Unclear,
    };
    Ok(Some(Match { against, games, wins, even: even.value, verdict }))
}

impl Match {
    fn sentence(&self) -> String {
        let Self { against, games, wins, even, verdict } = self;
        if wins.value == 0.0 && *even == 0.0 {
            return format!("Against `{against}`, nobody won any of {}.", counted(games, "game"));
        }
        let verdict = match verdict {
            Verdict::Won => format!("It beat `{against}`"),
            Verdict::Lost => format!("It lost to `{against}`"),
            Verdict::Unclear => format!("Against `{against}` neither is clearly better"),
        };
        let share = wins.show(Unit::Share);
        format!(
            "{verdict}: it won {share} of {games} games, where an equal would win {}.",
            Unit::Share.show(*even)
        )
    }
}
