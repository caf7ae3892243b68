//! `--save`: one game of a run, as a record.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use piecepack_bots::{BotSpec, Hurry};
use piecepack_core::text::{self, Quoted};
use piecepack_files::{Kind, Output};

use super::error::{Blame, JobError};
use super::plan::Finished;
use crate::{Gauged, Notable, Report, Study};

/// A game to save, written `[TRIAL:]WHICH=FILE`.
pub(super) struct Keep {
    trial: Option<usize>,
    game: Which,
    path: PathBuf,
    output: Option<Output>,
}

enum Which {
    Number(u64),
    Notable(Notable),
}

impl Keep {
    pub(super) fn read(typed: &str, trials: usize, games: u64) -> Result<Self, JobError> {
        let refuse = |expected: String, found: &str| {
            JobError::input("save", format_args!("expected {expected}, not {}", Quoted(found)))
        };
        let parts = typed.split_once('=').filter(|(_, path)| !path.is_empty());
        let (which, path) = parts
            .ok_or_else(|| refuse("WHICH=FILE, such as longest=long.game".to_owned(), typed))?;
        let (trial, game) =
            which.split_once(':').map_or((None, which), |(trial, game)| (Some(trial), game));
        let trial = trial.map(|word| {
            let number = word.trim().parse().ok().filter(|number| (1..=trials).contains(number));
            number.ok_or_else(|| refuse(format!("a trial from 1 to {trials}"), word))
        });
        let number = game.trim().parse().ok().filter(|number| (1..=games).contains(number));
        let notable =
            Notable::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(game.trim()));
        let game = number.map(Which::Number).or(notable.map(Which::Notable)).ok_or_else(|| {
            refuse(
                format!(
                    "a game from 1 to {games}, {}",
                    text::list(Notable::ALL.map(|kind| Quoted(kind.name())), "or")
                ),
                game,
            )
        })?;
        Ok(Self { trial: trial.transpose()?, game, path: path.into(), output: None })
    }

    pub(super) fn path(&self) -> &PathBuf {
        &self.path
    }

    /// Refuses a file that could not be saved.
    pub(super) fn open(&mut self) -> Result<(), JobError> {
        self.output = Some(Output::open(&self.path, Kind::Record)?);
        Ok(())
    }

    /// Plays the game again, unless the time is `overdue`, and saves it.
    pub(super) fn save<G: Gauged>(
        self,
        study: &Study<G>,
        (report, seats): (&Report, &[BotSpec]),
        overdue: &Hurry,
        finished: &mut Finished,
    ) -> Result<(), JobError> {
        let (path, seed) = (self.path.display(), report.seed());
        let refuse = |blame, cause: String| JobError::new(blame, format_args!("{path}: {cause}"));
        let (trial, game) = match self.game {
            Which::Number(game) => (self.trial.unwrap_or(1), game),
            Which::Notable(kind) => self.find(kind, report).ok_or_else(|| {
                refuse(Blame::Run, format!("not saved: the run has no {} game", kind.name()))
            })?,
        };
        let record = study.record(seed, trial, game);
        // A hurried program fails, but a hurried search plays another game with no sign of it.
        let has_search = seats.is_empty() || seats.iter().any(|bot| bot.budget().is_some());
        if overdue.is_raised() && (record.is_err() || has_search) {
            return Err(refuse(
                Blame::Stop,
                format!(
                    "not saved, since its game is too slow to play again now. It is `--save {trial}:{game}=FILE` with `--seed {seed}`"
                ),
            ));
        }
        let record = record.map_err(|error| refuse(Blame::Run, error.to_string()))?.to_string();
        if !seats.iter().all(BotSpec::is_repeatable) {
            finished.warnings.push(format!(
                "{path}: the game was played again, and a `cmd:` or `search:ms` bot may have played otherwise"
            ));
        }
        // A finished checkpoint's command may be run again, and then finds its own record.
        let is_as_long = fs::metadata(&self.path).is_ok_and(|old| old.len() == record.len() as u64);
        if !(is_as_long && fs::read(&self.path).is_ok_and(|old| old == record.as_bytes())) {
            let output = self.output.map_or_else(|| Output::open(&self.path, Kind::Record), Ok)?;
            finished.write(Some(output), record, true);
        }
        Ok(())
    }

    /// The trial and the game. With no trial given, it is the most notable of all trials.
    fn find(&self, kind: Notable, report: &Report) -> Option<(usize, u64)> {
        let trials = (1..)
            .zip(report.trials())
            .filter(|&(number, _)| self.trial.is_none_or(|given| given == number));
        let games =
            trials.filter_map(|(number, trial)| Some((number, trial.notable_with_size(kind)?)));
        let best = match kind {
            Notable::Shortest | Notable::Closest => games.min_by_key(|&(_, (_, size))| size),
            _ => games.min_by_key(|&(_, (_, size))| Reverse(size)),
        };
        best.map(|(trial, (game, _))| (trial, game))
    }
}
