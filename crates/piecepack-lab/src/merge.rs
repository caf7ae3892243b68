//! Reading the parts of a run, and joining them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use piecepack_core::lines::{self, LineError, Lines};
use piecepack_core::text::{self, Escaped};
use piecepack_core::{Finite, Seat};
use serde::Deserialize;

use crate::estimate::Sums;
use crate::json::FORMAT;
use crate::panel::MOST_KINDS;
use crate::report::Run;
use crate::tally::{Spread, Tally, WHOLE_WIN};
use crate::trial::Setup;
use crate::{Report, Shard, Trial, Unit};

/// The most bytes in a part.
pub(crate) const MAX_BYTES: usize = 64 << 20;
/// How many missing parts an error names.
const MOST_NAMED: usize = 20;

/// Why parts cannot be joined. Each names the parts by the names that they were read under.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum MergeError {
    /// A part cannot be read.
    #[error("{}: {}", Escaped(name), Escaped(cause))]
    #[non_exhaustive]
    Unreadable { name: String, cause: String },
    /// Two parts differ in `what`.
    #[error(
        "{} and {} are parts of different runs: they differ in {what}",
        Escaped(one),
        Escaped(other)
    )]
    #[non_exhaustive]
    OtherRun { one: String, other: String, what: &'static str },
    /// Two parts are the same one.
    #[error("{} and {} are both part {shard}", Escaped(one), Escaped(other))]
    #[non_exhaustive]
    Repeated { one: String, other: String, shard: Shard },
    /// A part was stopped after `games` of those that were `planned`.
    #[error(
        "{} is unfinished, with {games} of its {planned} games; run part {shard} again",
        Escaped(name)
    )]
    #[non_exhaustive]
    Unfinished { name: String, games: u64, planned: u64, shard: Shard },
    /// These parts, as a list in words, are missing.
    #[error("the run is not whole: it lacks {0}")]
    Missing(String),
}

/// One part of a run, read back from its report's JSON.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    name: String,
    report: Report,
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

/// The keys that everything else in the JSON is worked out from.
#[derive(Deserialize)]
struct Stored {
    run: Run,
    shard: String,
    trials: Vec<StoredTrial>,
}

#[derive(Deserialize)]
struct StoredTrial {
    setup: Setup,
    tally: Tally,
}

impl Part {
    /// Reads a file, under its path as its name.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), or if it cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MergeError> {
        let name = path.as_ref().display().to_string();
        match File::open(path) {
            Ok(file) => Self::read(name, file),
            Err(error) => {
                Err(MergeError::Unreadable { name, cause: format!("cannot open it: {error}") })
            }
        }
    }

    /// A part that is at hand. `name` is for errors.
    pub fn new(name: impl Into<String>, report: Report) -> Self {
        Self { name: name.into(), report }
    }

    /// Reads the JSON of a report, in UTF-8 or UTF-16, of at most 64 MiB. `name` is for errors.
    ///
    /// # Errors
    ///
    /// If it is not such a report, or its counts do not add up.
    pub fn read(name: impl Into<String>, source: impl Read) -> Result<Self, MergeError> {
        let name = name.into();
        match read_text(source).and_then(|text| parse(&text)) {
            Ok(report) => Ok(Self { name, report }),
            Err(cause) => Err(MergeError::Unreadable { name, cause }),
        }
    }
}

impl Report {
    /// What sets this report's run apart from the other's.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let (mine, theirs) = (&self.run, &other.run);
        let any = |differs: fn(&Setup, &Setup) -> bool| {
            self.trials.iter().zip(&other.trials).any(|(a, b)| differs(&a.setup, &b.setup))
        };
        let differences = [
            (mine.game != theirs.game, "the game"),
            (mine.seed != theirs.seed, "the seed"),
            (mine.games != theirs.games, "the number of games"),
            (self.shard.count != other.shard.count, "the number of parts"),
            (mine.release != theirs.release, "the release that played them"),
            (mine.forfeit != theirs.forfeit, "whether a bot that fails forfeits"),
            (
                any(|a, b| a.seats != b.seats || a.stamps != b.stamps || a.panel != b.panel),
                "the bots",
            ),
            (any(|a, b| a.rules != b.rules), "the rules"),
            (any(|a, b| a.start != b.start), "the position that they start from"),
            (
                mine != theirs || self.trials.len() != other.trials.len() || any(|a, b| a != b),
                "what they compare",
            ),
        ];
        differences.into_iter().find(|&(differs, _)| differs).map(|(_, what)| what)
    }

    /// Whether counts that were read from a file could be those of real games.
    pub(crate) fn adds_up(&self) -> bool {
        !self.trials.is_empty()
            && self.trials.iter().all(|trial| trial.games() == self.games() && adds_up(trial))
    }

    /// Joins all the parts of a run, in any order, into the very report of a run in one piece. It holds
    /// only one part at a time, and passes on the first error among them.
    ///
    /// # Errors
    ///
    /// If parts are of different runs, repeated, unfinished or missing.
    pub fn merge(
        parts: impl IntoIterator<Item = Result<Part, MergeError>>,
    ) -> Result<Self, MergeError> {
        let mut whole: Option<Part> = None;
        let mut names = BTreeMap::new();
        for part in parts {
            let mut part = part?;
            if let Some(whole) = &mut whole {
                share_descriptions(&mut whole.report, &mut part.report);
            }
            let (shard, games, planned) =
                (part.report.shard, part.report.games(), part.report.games_planned());
            if let Some((whole, what)) = whole
                .as_ref()
                .and_then(|whole| Some((whole, whole.report.difference(&part.report)?)))
            {
                return Err(MergeError::OtherRun {
                    one: whole.name.clone(),
                    other: part.name,
                    what,
                });
            } else if let Some(twin) = names.insert(shard.number, part.name.clone()) {
                return Err(MergeError::Repeated { one: twin, other: part.name, shard });
            } else if games != planned {
                return Err(MergeError::Unfinished { name: part.name, games, planned, shard });
            }
            match &mut whole {
                Some(whole) => whole
                    .report
                    .trials
                    .iter_mut()
                    .zip(&part.report.trials)
                    .for_each(|(all, one)| all.tally.merge(&one.tally)),
                None => whole = Some(part),
            }
        }
        let report = whole.ok_or_else(|| MergeError::Missing("every part".to_owned()))?.report;
        let count = report.shard.count;
        let lacking = count as usize - names.len();
        if lacking == 0 {
            return Ok(Self { shard: Shard::WHOLE, ..report });
        }
        let missing = (1..=count).filter(|number| !names.contains_key(number)).take(MOST_NAMED);
        let more = (lacking > MOST_NAMED).then(|| format!("{} more", lacking - MOST_NAMED));
        let missing = text::list(
            missing.map(|number| Shard { number, count }.to_string()).chain(more),
            "and",
        );
        Err(MergeError::Missing(format!(
            "{} {missing}",
            if lacking == 1 { "part" } else { "parts" }
        )))
    }
}

/// An older file does not name its changed options or its measures, or say which are never negative.
/// It is of the same run all the same.
pub(crate) fn share_descriptions(one: &mut Report, other: &mut Report) {
    for (one, other) in one.trials.iter_mut().zip(&mut other.trials) {
        if one.setup.rules == other.setup.rules {
            one.setup.changes = one.setup.changes.clone().max(other.setup.changes.clone());
            other.setup.changes.clone_from(&one.setup.changes);
        }
        for (one, other) in one.setup.measures.iter_mut().zip(&mut other.setup.measures) {
            one.is_never_negative |= other.is_never_negative;
            other.is_never_negative = one.is_never_negative;
            one.lasting_name = one.lasting_name.take().or(other.lasting_name.take());
            other.lasting_name.clone_from(&one.lasting_name);
        }
    }
}

fn read_text(source: impl Read) -> Result<String, String> {
    let text = Lines::new(source).read_to_end(MAX_BYTES).map_err(|error| match error {
        LineError::Io(error) => error.to_string(),
        LineError::TooLong => format!("a part is larger than the limit of {} MiB", MAX_BYTES >> 20),
    })?;
    lines::check(&text, 1).map(|()| text).map_err(|error| error.to_string())
}

fn parse(text: &str) -> Result<Report, String> {
    let not_a_part = |error| format!("this is not the output of `playtest --json`: {error}");
    let Version { format } = serde_json::from_str(text).map_err(not_a_part)?;
    if format > FORMAT {
        return Err(format!(
            "the part has format {format}, which needs a newer release; this one reads up to format {FORMAT}"
        ));
    }
    let stored: Stored = serde_json::from_str(text).map_err(not_a_part)?;
    let shard = stored.shard.parse().map_err(|error| format!("`shard`: {error}"))?;
    let trials: Vec<_> = stored
        .trials
        .into_iter()
        .map(|StoredTrial { setup, tally }| Trial { setup, tally })
        .collect();
    Some(Report::new(stored.run, shard, trials))
        .filter(Report::adds_up)
        .ok_or_else(|| "the part is damaged: its counts do not add up".to_owned())
}

fn adds_up(trial: &Trial) -> bool {
    let tally = &trial.tally;
    let won =
        i128::from(trial.games()).saturating_sub(tally.draws.x).saturating_mul(WHOLE_WIN.into());
    let is_whole = |wins: &[u64; Seat::COUNT]| {
        wins.iter().take(trial.players()).copied().map(i128::from).sum::<i128>() == won
    };
    let is_share = |sums: &Sums| (0..=sums.y).contains(&sums.x) && sums.games <= trial.games();
    let has_games = |spread: &Spread, games: u64| {
        spread.histogram.total() == games && spread.sums.games == games && spread.sums.x >= 0
    };
    let mut measures = trial.setup.measures.iter().zip(&tally.measures);
    (1..=Seat::COUNT).contains(&trial.players())
        && (tally.panel.len()..=MOST_KINDS).contains(&trial.setup.panel.len())
        && trial.kinds().iter().all(adds_up)
        && tally.measures.len() == trial.setup.measures.len()
        && [&tally.by_entrant, &tally.by_seat, &tally.by_order].into_iter().all(is_whole)
        && [&tally.draws, &tally.leader_wins].into_iter().all(is_share)
        && trial
            .games()
            .checked_sub(trial.forfeits())
            .is_some_and(|games| has_games(&tally.length, games))
        && has_games(&tally.margin, tally.margin.sums.games.min(trial.games()))
        && tally.verbs.values().all(|verb| is_share(&tally.share_of(verb)))
        && measures.all(|(measure, sums)| measure.unit != Unit::Share || is_share(sums))
}
