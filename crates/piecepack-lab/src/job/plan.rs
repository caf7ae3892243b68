//! What a job is to do, and what it gives back.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use piecepack_bots::{BotSpec, Guided};
use piecepack_core::Seed;
use piecepack_core::options::Settings;
use piecepack_files::{Kind, Output, check_distinct};
use serde::Serialize;

use super::error::{Blame, JobError};
use crate::exploits::Verdict;
use crate::{Digest, Report, Shard};

/// Some options' keys, each with its values as [`Settings::set`] takes them.
pub(super) type Values = [(String, Vec<String>)];

/// A playtest or a search, as the user asked for it.
#[derive(Debug, Clone)]
pub struct Job {
    pub settings: Settings,
    /// Who plays: a bot for each seat, the rungs of a ladder, or the one bot to beat. With none, the panel.
    pub seats: Vec<BotSpec>,
    /// How many games each trial has, or the most that a search plays. Each has a default.
    pub games: Option<u64>,
    pub seed: Option<Seed>,
    pub html: Option<PathBuf>,
    /// The files that the arguments were read from, which no output may replace.
    pub inputs: Vec<PathBuf>,
    pub goal: Goal,
}

/// Which job it is, with the arguments that only that one has.
#[derive(Debug, Clone)]
pub enum Goal {
    Playtest(Playtest),
    Tune {
        tries: Vec<(String, Vec<String>)>,
        wishes: Vec<String>,
        out: Option<PathBuf>,
    },
    Exploits,
    /// The name and the text of each record, and the names of other files by why they are left out.
    Report {
        records: Vec<(String, String)>,
        left_out: BTreeMap<String, Vec<String>>,
        csv: Option<PathBuf>,
    },
    /// It lasts for the job's games, or else for this time. `tell` is given its strength so far.
    Learn {
        out: PathBuf,
        time: Duration,
        tell: Option<fn(String)>,
    },
}

/// The flags of `piecepack playtest`, under the same names.
#[derive(Debug, Clone, Default)]
pub struct Playtest {
    pub is_ladder: bool,
    pub vary: Vec<(String, Vec<String>)>,
    pub rank: Option<String>,
    /// The text of the record that every game goes on from.
    pub position: Option<String>,
    pub shard: Option<Shard>,
    pub forfeit: bool,
    pub checkpoint: Option<PathBuf>,
    pub csv: Option<PathBuf>,
    pub save: Vec<String>,
}

/// The result of a job, which may have been cut short. Its files have been written.
#[derive(Debug)]
pub struct Finished {
    pub found: Found,
    pub warnings: Vec<String>,
    /// What went wrong, the most important first. A stop is among them.
    pub errors: Vec<JobError>,
    /// The result as one line of JSON.
    pub json: String,
}

/// The same result, to be drawn.
#[derive(Debug)]
pub enum Found {
    Playtest(Report),
    Tuning(Digest),
    Exploits(Verdict),
    /// In sentences.
    Learned(Vec<String>),
}

impl Job {
    /// How many seats it fills, unless the panel plays.
    pub(super) fn seat_count(&self) -> Option<usize> {
        Some(self.seats.len()).filter(|&count| count > 0)
    }

    /// These options, for as many players as it has seats.
    pub(super) fn seated(&self, mut settings: Settings) -> Settings {
        self.seat_count().into_iter().for_each(|seats| _ = settings.set_seats(seats));
        settings
    }

    /// The rules under these options, which every seat's habits must fit. The seats came from `argument`.
    pub(super) fn rules<G: Guided>(
        &self,
        settings: &Settings,
        argument: &'static str,
    ) -> Result<G, JobError> {
        let rules = settings.build()?;
        let fitted = self.seats.iter().try_for_each(|bot| bot.check(&rules));
        fitted.map_err(|cause| JobError::new(Blame::Bot, cause).at(argument))?;
        Ok(rules)
    }

    /// Says so, if the game's learned bot does not fit some of the options that were tried.
    pub(super) fn caveat<G: Guided>(&self) -> Option<String> {
        let (varied, usual) = match &self.goal {
            Goal::Playtest(goal) if goal.is_ladder => (&goal.vary[..], self.settings.clone()),
            Goal::Playtest(Playtest { vary, .. }) | Goal::Tune { tries: vary, .. } => {
                (&vary[..], self.seated(self.settings.clone()))
            }
            _ => (&[][..], self.settings.clone()),
        };
        let values = varied.iter().flat_map(|(key, values)| {
            values.iter().flat_map(|it| it.split("..")).map(move |it| (key, it))
        });
        let changed =
            values.filter_map(|(key, value)| usual.clone().set(key, value).ok()?.build().ok());
        let mut all = usual.build::<G>().into_iter().chain(changed);
        all.find_map(|rules| self.seats.iter().find_map(|bot| bot.caveat(&rules)))
    }

    /// Opens the page, once no file is seen to be named twice.
    pub(super) fn open_page<'a>(
        &'a self,
        others: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Option<Output>, JobError> {
        let distinct = check_distinct(self.html.iter().chain(&self.inputs).chain(others));
        distinct.map_err(|error| JobError::new(Blame::Input, error))?;
        open(self.html.as_ref(), Kind::Report)
    }
}

pub(super) fn open(path: Option<&PathBuf>, kind: Kind<'_>) -> Result<Option<Output>, JobError> {
    Ok(path.map(|path| Output::open(path, kind)).transpose()?)
}

impl Finished {
    pub(super) fn new(result: &impl Serialize, found: Found) -> Self {
        let json =
            serde_json::to_string(result).expect("a result has no key but strings and numbers");
        Self { found, warnings: Vec::new(), errors: Vec::new(), json }
    }

    /// Ends an output, if it was asked for. A failure of one must not cost the others.
    pub(super) fn write(&mut self, output: Option<Output>, rest: impl Display, is_whole: bool) {
        match output.map(|output| output.finish(rest, is_whole)).transpose() {
            Ok(diverted) => self.warnings.extend(diverted.flatten().map(|it| it.to_string())),
            Err(error) => self.errors.push(error.into()),
        }
    }
}
