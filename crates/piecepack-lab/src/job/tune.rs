//! The job `tune`.

use std::path::PathBuf;

use piecepack_bots::Guided;
use piecepack_core::options::{Settings, rules_file};
use piecepack_core::text::counted;
use piecepack_files::Kind;

use super::error::{Blame, JobError};
use super::plan::{Finished, Found, Job, Values, open};
use super::round::Round;
use super::runner::{Books, Runner};
use crate::Gauged;
use crate::changes::options;
use crate::panel::Panel;
use crate::tune::{Space, Tuner};

pub(super) fn run<G: Guided + Gauged>(
    job: &Job,
    (tries, wishes): (&Values, &[String]),
    out: Option<&PathBuf>,
    title: &str,
    runner: &Runner<'_>,
) -> Result<Finished, JobError> {
    let has_panel = job.seats.is_empty();
    let usual = if has_panel { Tuner::PANEL_GAMES } else { Tuner::GAMES };
    let (seed, budget) = (job.seed.unwrap_or(runner.fresh), job.games.unwrap_or(usual));
    let (base, mut unchanged) = (job.seated(job.settings.clone()), Round::new(0, seed));
    unchanged.add(String::new(), &job.rules::<G>(&base, "seats")?, &job.seats);
    unchanged.panel = has_panel.then_some(Panel::WHOLE);
    let unplayed = unchanged.study::<G>(&job.seats, &runner.stop)?.unplayed(&unchanged.plan());
    let check = |settings: &Settings| Ok(options::<G>(settings.build::<G>()?.options()));
    let space = Space::new(base, tries, check).map_err(|cause| JobError::input("try", cause))?;
    let bad_wish = |cause| JobError::input("want", cause);
    let mut tuner = Tuner::new(space, wishes, budget, seed, &unplayed).map_err(bad_wish)?;
    let page = job.open_page(out)?;
    let out = open(out, Kind::Rules(&|old| old.build::<G>().is_ok()))?;

    let mut fault = None;
    while let Some(asked) = tuner.round().filter(|_| fault.is_none()) {
        let mut round = Round::new(asked.games, asked.seed);
        let hasty = Panel { is_hasty: true, seed: Some(seed.get()) };
        round.panel = has_panel.then_some(if asked.is_final { Panel::WHOLE } else { hasty });
        for (label, settings) in asked.trials {
            round.add(label, &settings.build::<G>()?, &job.seats);
        }
        match runner.play::<G>(&round, &job.seats, Books::default(), [tuner.played(), budget]) {
            Ok((report, ended)) => {
                tuner.tell(report.trials()).map_err(bad_wish)?;
                fault = ended;
            }
            Err(error) => fault = Some(error),
        }
    }

    let tuning = tuner.result();
    let extent = format!("the search ended after {}", counted(tuning.games, "game"));
    let stop = tuning.stopped.then(|| JobError::new(Blame::Stop, extent));
    let ending = fault.map(|fault| fault.with_seed(seed)).or(stop);
    if let Some(ending) = ending.clone().filter(|_| tuning.games == 0) {
        return Err(ending);
    }
    let rules = rules_file(&tuning.settings.build::<G>()?);
    let mut finished = Finished::new(&tuning, Found::Tuning(tuning.digest()));
    finished.write(out, format_args!("{}\n{rules}", tuning.comments()), ending.is_none());
    finished.write(page, tuning.html(title), ending.is_none());
    finished.errors.extend(ending);
    Ok(finished)
}
