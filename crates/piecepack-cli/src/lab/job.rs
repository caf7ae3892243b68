//! What `playtest`, `tune`, `exploits` and `learn` share: running a job, and telling how it ended.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_core::text::{self, Quoted};
use piecepack_lab::{Blame, Found, Goal, Job, JobError, Runner};
use piecepack_table::{Catalogue, Entry, Occupant};

use super::summary;
use crate::args::{Options, threads};
use crate::failure::{self, Failure};
use crate::{entropy, interrupt, list, progress, screen};

/// What every job takes.
#[derive(Debug, Default, clap::Args)]
pub(super) struct Common {
    /// The game
    pub(super) game: String,
    #[command(flatten)]
    pub(super) options: Options,
    /// The number that decides every game [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<NonZeroUsize>,
}

/// What the jobs that seat programs for many games take.
#[derive(Debug, clap::Args)]
pub(super) struct Keeping {
    /// Keep a `cmd:` bot's process from game to game. Each line then has `game_number`
    #[arg(long)]
    keep_bots: bool,
}

impl Keeping {
    pub(super) fn of(&self, bots: Vec<BotSpec>) -> Vec<BotSpec> {
        if self.keep_bots { bots.into_iter().map(BotSpec::kept).collect() } else { bots }
    }
}

/// The forms that a result can take.
#[derive(Debug, clap::Args)]
pub(super) struct Forms {
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// Also write the report as one self-contained web page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
}

impl Common {
    pub(super) fn job(
        &self,
        goal: Goal,
        seats: Vec<BotSpec>,
        games: Option<u64>,
        forms: &Forms,
    ) -> Result<Job, Failure> {
        let (inputs, html) = (self.options.rules.iter().cloned().collect(), forms.html.clone());
        Ok(Job {
            settings: self.options.settings()?,
            seats,
            games,
            seed: self.seed,
            html,
            inputs,
            goal,
        })
    }

    /// The bots of `--seats`.
    pub(super) fn seats(&self) -> Result<Vec<BotSpec>, Failure> {
        bots("--seats", &self.options.occupants()?.unwrap_or_default())
    }

    /// Runs the job and prints its result, with `full` in every figure. An error in a position is
    /// told under the name of the file that it is `from`.
    pub(super) fn run(
        &self,
        (catalogue, game): (&Catalogue, &dyn Entry),
        job: &Job,
        from: Option<&Path>,
        [json, full]: [bool; 2],
    ) -> Result<(), Failure> {
        let bar = OnceLock::new();
        let progress = |done, total| {
            let bar = bar.get_or_init(|| {
                interrupt::catch();
                match job.goal {
                    Goal::Learn { .. } => progress::learning(),
                    _ => progress::games(done, total),
                }
            });
            bar.set_length(total);
            bar.set_position(done);
        };
        let [stop, overdue] = interrupt::signals();
        let fresh = entropy::seed(job.seed)?;
        let runner = Runner {
            threads: self.threads,
            executor: None,
            fresh,
            stop,
            overdue,
            progress: &progress,
        };
        let finished = game.run(job, &runner);
        drop(bar);

        let explain = |error| self.explain(error, job, from);
        let finished = finished.map_err(explain)?;
        finished.warnings.iter().for_each(failure::warn);
        let printed = match &finished.found {
            _ if json => screen::print_line(&finished.json),
            Found::Playtest(report) => summary::print_report(report, game.title(), catalogue, full),
            Found::Tuning(digest) => summary::print_tuning(digest, game.title()),
            Found::Exploits(verdict) => summary::print_verdict(verdict, game.title()),
            Found::Learned(sentences) => summary::print_sentences(sentences),
        };
        Failure::first_of(
            finished.errors.into_iter().map(explain).chain(printed.err().map(Failure::from)),
        )
    }

    /// The error under the flag or the file that it is about.
    fn explain(
        &self,
        JobError { blame, argument, message }: JobError,
        job: &Job,
        from: Option<&Path>,
    ) -> Failure {
        let file = match (argument, &job.goal) {
            (Some("position"), _) => from,
            (Some("csv"), Goal::Playtest(goal)) => goal.csv.as_deref(),
            (Some("checkpoint"), Goal::Playtest(goal)) => goal.checkpoint.as_deref(),
            _ => None,
        };
        match (blame, file, argument) {
            (Blame::Options(error), ..) => self.options.blame(&error),
            (Blame::Stop, ..) => Failure::Interrupted(message),
            (_, Some(file), _) => Failure::in_file(file, message),
            (_, _, Some(flag)) => Failure::at(format_args!("--{flag}"), message),
            _ => Failure::Input(message),
        }
    }
}

pub(super) fn bots(flag: &str, occupants: &[Occupant]) -> Result<Vec<BotSpec>, Failure> {
    let bots: Option<Vec<_>> = occupants.iter().map(|who| who.bot().cloned()).collect();
    bots.ok_or_else(|| {
        let known = text::list(BotSpec::NAMES.iter().map(|name| Quoted(name)), "or");
        Failure::at(flag, format_args!("a playtest cannot seat a `human`; give a bot: {known}"))
    })
}

/// The key and the values of each `KEY=A,B,…` that was given to `flag`, which has this `form`.
pub(super) fn values(
    flag: &str,
    form: &str,
    given: &[String],
) -> Result<Vec<(String, Vec<String>)>, Failure> {
    let read = |typed: &String| match typed.split_once('=') {
        Some((key, values)) => {
            Ok((key.to_owned(), list::split(values).map(str::to_owned).collect()))
        }
        None => Err(Failure::at(flag, format_args!("expected {form}, not {}", Quoted(typed)))),
    };
    given.iter().map(read).collect()
}
