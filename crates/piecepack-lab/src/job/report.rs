//! The job `report`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use piecepack_core::Record;
use piecepack_files::Kind;

use super::error::{Blame, JobError};
use super::grid::MOST_TRIALS;
use super::plan::{Finished, Found, Job, open};
use crate::Gauged;
use crate::changes::options;
use crate::saved::{self, LeftOut};

/// `records` are each file's name and text.
pub(super) fn run<G: Gauged>(
    job: &Job,
    (records, mut left_out): (&[(String, String)], LeftOut),
    csv: Option<&PathBuf>,
    title: &str,
) -> Result<Finished, JobError> {
    let (mut sets, mut seen) = (Vec::<Vec<Record<G>>>::new(), BTreeSet::new());
    for (name, text) in records {
        let mut admit = || {
            let record: Record<G> = text.parse().map_err(|_| "unreadable")?;
            let (rules, own) = (record.rules(), options::<G>(record.rules().options()));
            let steps: Vec<_> = record.steps().iter().map(|step| step.action.to_string()).collect();
            let key = (own.to_string(), record.seed().map(|it| it.get()), steps);
            let set = sets.iter().position(|set| options::<G>(set[0].rules().options()) == own);
            match set {
                _ if rules.outcome(record.state()).is_none() => return Err("unfinished"),
                _ if record.positions().next() != Some(rules.start()) => {
                    return Err("begun from a position");
                }
                _ if !seen.insert(key) => return Err("the same as another"),
                Some(set) => sets[set].push(record),
                None if sets.len() == MOST_TRIALS => return Err("with yet other options"),
                None => sets.push(vec![record]),
            }
            Ok(())
        };
        if let Err(reason) = admit() {
            left_out.entry(reason.to_owned()).or_default().push(name.clone());
        }
    }
    if sets.is_empty() {
        let account = saved::account(&left_out).unwrap_or_default();
        let cause = format!("there is no finished game to report on. {account}");
        return Err(JobError::new(Blame::Input, cause.trim_end_matches([' ', '.'])));
    }
    let (page, csv) = (job.open_page(csv)?, open(csv, Kind::Rows)?);
    let (report, rows) = saved::report(sets, left_out);
    let mut finished = Finished::new(&report, Found::Playtest(report.clone()));
    finished.write(csv, rows, true);
    finished.write(page, report.html(title), true);
    Ok(finished)
}
