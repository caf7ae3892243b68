//! What is to be playtested.

use std::io::Write;

use piecepack_bots::{Bot, BotError};
use piecepack_core::text::{Escaped, Quoted};
use piecepack_core::{Record, Seat, Seed};

use crate::arrangement::arrangement;
use crate::checkpoint::Checkpoint;
use crate::ledger::{Ending, Ledger};
use crate::playout::{Fault, Halt, Notes};
use crate::report::{Kind, Run};
use crate::rows::Rows;
use crate::start::Start;
use crate::trial::Setup;
use crate::{Entrant, Gauged, Plan, Report, Trial, workers};

/// Why a playtest has no report.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaytestError {
    /// There is not one entrant for each seat.
    #[error("the rules have {players} players, but there are {entrants} entrants")]
    Entrants {
        /// How many seats the rules have.
        players: usize,
        /// How many entrants there are.
        entrants: usize,
    },
    /// There are no rules to compare, or fewer than two rungs on a ladder.
    #[error("there is nothing to play: a comparison needs rules, and a ladder two bots or more")]
    Empty,
    /// Games are numbered from 1.
    #[error("there is no game 0; games are numbered from 1")]
    GameZero,
    /// The study has no trial with this number.
    #[error("there is no trial {0}")]
    NoTrial(usize),
    /// The threads could not be started, for this reason.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The rows could not be written, for this reason.
    #[error("cannot write the rows: {0}")]
    Rows(String),
    /// A bot gave no legal action.
    #[error("game {game}, {} in seat {seat}: {cause}", Quoted(name))]
    #[non_exhaustive]
    Bot {
        /// The game's number, from 1.
        game: u64,
        /// Where the bot sat.
        seat: Seat,
        /// The entrant's name.
        name: String,
        /// What went wrong.
        cause: BotError,
    },
    /// The game's own code contradicts itself, as when `draw` gives an action that `check` refuses.
    #[error("game {game}, step {step}: the rules are broken: {}", Escaped(cause))]
    #[non_exhaustive]
    Rules {
        /// The game's number, from 1.
        game: u64,
        /// The number of the step that could not be played, from 1.
        step: u64,
        /// What went wrong.
        cause: String,
    },
    /// No game can go on from the record that was given, for this reason.
    #[error("cannot play on from this record: {0}")]
    Start(String),
    /// The checkpoint cannot be used, for this reason.
    #[doc(hidden)]
    #[error("{0}")]
    Checkpoint(String),
}

impl PlaytestError {
    /// Whether a bot could not be run, through no fault in its play.
    pub(crate) fn is_of_host(&self) -> bool {
        matches!(self, Self::Bot { cause: BotError::CannotRun(_), .. })
    }
}

/// Plays the games of `plan` under one set of rules: a [`Study`] of one trial.
///
/// # Errors
///
/// Unless there is one entrant for each seat, the threads start and every bot plays legally.
pub fn playtest<G: Gauged>(
    rules: &G,
    entrants: &[Entrant<G>],
    plan: &Plan<'_>,
) -> Result<Report, PlaytestError> {
    Study::new(vec![Variation::new("", rules.clone(), entrants.to_vec())?])?.run(plan)
}

/// Rules and the bots that play them, under a name.
#[derive(Debug, Clone)]
pub struct Variation<G: Gauged> {
    label: String,
    pub(crate) rules: G,
    /// One for each seat, unless a panel plays.
    entrants: Vec<Entrant<G>>,
    /// What the report calls them.
    pub(crate) names: Vec<String>,
    /// The kinds of player in the panel.
    pub(crate) kinds: Vec<Entrant<G>>,
    /// `None` if games are played from their start.
    start: Option<Start<G>>,
    /// Its index among a study's trials, and their count. They give each game a number of its own.
    place: (u64, u64),
}

impl<G: Gauged> Variation<G> {
    /// The entrants sit in this order in the first game, and then in every other order in turn.
    ///
    /// # Errors
    ///
    /// Unless there is one entrant for each seat.
    pub fn new(
        label: impl Into<String>,
        rules: G,
        entrants: Vec<Entrant<G>>,
    ) -> Result<Self, PlaytestError> {
        if entrants.len() != rules.players() {
            return Err(PlaytestError::Entrants {
                players: rules.players(),
                entrants: entrants.len(),
            });
        }
        let names = entrants.iter().map(|entrant| entrant.name().to_owned()).collect();
        Ok(Self {
            label: label.into(),
            rules,
            entrants,
            names,
            kinds: Vec::new(),
            start: None,
            place: (0, 1),
        })
    }

    /// These kinds of player take turns to fill every seat.
    pub(crate) fn of_panel(label: String, rules: G, kinds: Vec<Entrant<G>>) -> Self {
        let names = vec![crate::panel::SEAT.to_owned(); rules.players()];
        Self { label, rules, entrants: Vec::new(), names, kinds, start: None, place: (0, 1) }
    }

    /// Who sits in a seat in the game with this index.
    pub(crate) fn entrant(&self, index: u64, seat: Seat) -> &Entrant<G> {
        match self.kinds.len() as u64 {
            0 => &self.entrants[arrangement(index, self.entrants.len())[seat.index()]],
            kinds => &self.kinds[(index % kinds) as usize],
        }
    }

    /// New bots for the game with this index, so that no game affects another.
    fn bots(&self, index: u64) -> Vec<Option<Box<dyn Bot<G>>>> {
        let (trial, trials) = self.place;
        let number = index.wrapping_mul(trials).wrapping_add(trial + 1);
        self.rules.seats().iter().map(|seat| self.entrant(index, seat).bot(number)).collect()
    }

    /// Plays the game with this index, into `notes`.
    pub(crate) fn play(
        &self,
        notes: &mut Notes<G>,
        index: u64,
        seed: Seed,
        may_forfeit: bool,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<(), Halt<PlaytestError>> {
        let start = self.start.as_ref();
        let played = if is_unwanted() {
            Err(Halt::Unwanted)
        } else if self.kinds.is_empty() && self.entrants.iter().all(Entrant::is_random) {
            notes.play_at_random(&self.rules, start, seed)
        } else {
            notes.play_among(&self.rules, start, seed, &mut self.bots(index), is_unwanted).map(drop)
        };
        played.or_else(|halt| {
            let Halt::Fault(fault) = halt else { return Err(Halt::Unwanted) };
            match self.blame(fault, index, notes) {
                error @ PlaytestError::Bot { seat, .. } if may_forfeit && !error.is_of_host() => {
                    notes.end_by_forfeit(&self.rules, seat, error.to_string());
                    Ok(())
                }
                error => Err(Halt::Fault(error)),
            }
        })
    }

    fn blame(&self, fault: Fault, index: u64, notes: &Notes<G>) -> PlaytestError {
        let game = index + 1;
        match fault {
            Fault::Bot(seat, cause) => {
                let name = self.entrant(index, seat).name().to_owned();
                PlaytestError::Bot { game, seat, name, cause }
            }
            Fault::Rules(cause) => PlaytestError::Rules { game, step: notes.steps + 1, cause },
        }
    }

    fn setup(&self) -> Setup {
        Setup {
            stamps: self.entrants.iter().filter_map(|entrant| entrant.stamp.clone()).collect(),
            panel: self.kinds.iter().map(|kind| kind.name().to_owned()).collect(),
            start: self.start.as_ref().map(|start| start.stored.clone()),
            ..Setup::new(self.label.clone(), &self.rules, self.names.clone())
        }
    }
}

/// One or more trials of a game, which are all played on the same seeds.
#[derive(Debug, Clone)]
pub struct Study<G: Gauged> {
    kind: Kind,
    variations: Vec<Variation<G>>,
}

impl<G: Gauged> Study<G> {
    /// A trial of each variation. The report sets them side by side.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn new(mut variations: Vec<Variation<G>>) -> Result<Self, PlaytestError> {
        let trials = variations.len() as u64;
        variations.iter_mut().zip(0..).for_each(|(it, trial)| it.place = (trial, trials));
        let kind = if variations.len() > 1 { Kind::Comparison } else { Kind::Single };
        if variations.is_empty() {
            Err(PlaytestError::Empty)
        } else {
            Ok(Self { kind, variations })
        }
    }

    /// For bots from the weakest up, a trial of each alone against a table of the one before it.
    /// In a game for one seat, each bot has a trial to itself.
    ///
    /// # Errors
    ///
    /// If there are fewer than two.
    pub fn ladder(rules: &G, rungs: &[Entrant<G>]) -> Result<Self, PlaytestError> {
        let rung = |pair: &[Entrant<G>]| {
            let mut entrants = vec![pair[0].clone(); rules.players()];
            entrants[0] = pair[1].clone();
            Variation::new(
                format!("{} against {}", pair[1].name(), pair[0].name()),
                rules.clone(),
                entrants,
            )
        };
        let alone = |bot: &Entrant<G>| Variation::new(bot.name(), rules.clone(), vec![bot.clone()]);
        let variations: Result<_, _> = match rules.players() {
            1 if rungs.len() > 1 => rungs.iter().map(alone).collect(),
            _ => rungs.windows(2).map(rung).collect(),
        };
        Ok(Self { kind: Kind::Ladder, ..Self::new(variations?)? })
    }

    /// Plays every game on from where `record` ends, with fresh dice. Secrets that its position
    /// leaves unknown are dealt anew for each game. Each trial keeps its own rules.
    ///
    /// # Errors
    ///
    /// If the record's game is over, or does not fit a trial's rules.
    pub fn starting_from(mut self, record: &Record<G>) -> Result<Self, PlaytestError> {
        let is_comparison = self.kind == Kind::Comparison;
        for variation in &mut self.variations {
            let start = Start::new(record, &variation.rules).map_err(|why| match is_comparison {
                true => format!("with {}, {why}", Quoted(&variation.label)),
                false => why,
            });
            variation.start = Some(start.map_err(PlaytestError::Start)?);
        }
        Ok(self)
    }

    /// How many trials there are.
    pub fn trial_count(&self) -> usize {
        self.variations.len()
    }

    /// Plays the games of `plan` in each trial. Each is the game that a session with its seed and
    /// seats would play.
    ///
    /// # Errors
    ///
    /// Unless the threads start and every bot plays legally.
    pub fn run(&self, plan: &Plan<'_>) -> Result<Report, PlaytestError> {
        self.run_while_able(plan, None, None)?.into_report()
    }

    /// Like [`run`](Self::run), and writes to `csv` a heading and then a row for each game, in order.
    ///
    /// # Errors
    ///
    /// As `run`, or if the rows cannot be written.
    pub fn run_with_csv(
        &self,
        plan: &Plan<'_>,
        mut csv: impl Write + Send,
    ) -> Result<Report, PlaytestError> {
        self.run_while_able(plan, Some(&mut csv), None)?.into_report()
    }

    /// Plays the games that the checkpoint lacks, and reports those that were finished even if a
    /// later one fails. It fails if no game can be started, as when the checkpoint is of another run.
    pub(crate) fn run_while_able(
        &self,
        plan: &Plan<'_>,
        csv: Option<&mut (dyn Write + Send)>,
        checkpoint: Option<&mut Checkpoint>,
    ) -> Result<Ending, PlaytestError> {
        let end = plan.shard.games(plan.games).end;
        self.run_by(plan, csv, checkpoint, |rows, ledger| self.play(plan, end, rows, ledger))
    }

    /// Plays the games that the ledger lacks, up to the one with the index `end`.
    pub(crate) fn play(
        &self,
        plan: &Plan<'_>,
        end: u64,
        rows: Option<&Rows>,
        ledger: &mut Ledger<'_>,
    ) -> Result<(), PlaytestError> {
        workers::play(&self.variations, plan, end, rows, ledger)
    }

    /// The report before the first game, which already knows the names of the measures.
    pub(crate) fn unplayed(&self, plan: &Plan<'_>) -> Report {
        let run = Run::new(G::NAME, G::FIRST_SEAT, self.kind, plan);
        let trials = self.variations.iter().map(Variation::setup).map(Trial::new);
        Report::new(run, plan.shard, trials.collect())
    }

    /// Like [`run_while_able`](Self::run_while_able), with `play` to fill the ledger.
    pub(crate) fn run_by(
        &self,
        plan: &Plan<'_>,
        csv: Option<&mut (dyn Write + Send)>,
        checkpoint: Option<&mut Checkpoint>,
        play: impl FnOnce(Option<&Rows>, &mut Ledger<'_>) -> Result<(), PlaytestError>,
    ) -> Result<Ending, PlaytestError> {
        let new = self.unplayed(plan);
        let (kept, refusal) = checkpoint.as_deref().and_then(|it| it.closed_run(&new)).unzip();
        let report = kept.unwrap_or(new);
        let setups: Vec<Setup> = report.trials.iter().map(|trial| trial.setup.clone()).collect();
        let has_rows = csv.is_some() || checkpoint.as_deref().is_some_and(Checkpoint::has_rows);
        let rows = has_rows.then(|| Rows::new(&setups, report.run.forfeit));
        let mut ledger = Ledger::open(report, rows.as_ref(), csv.map(|csv| csv as _), checkpoint)?;
        let played = refusal.map_or_else(|| play(rows.as_ref(), &mut ledger), Err);
        Ok(ledger.close(played))
    }

    /// Plays one game of a run from `seed` again. Trials and games are numbered from 1. It is the same
    /// game unless a bot has a time limit or a mind of its own.
    ///
    /// # Errors
    ///
    /// If there is no such trial or game, or a bot fails.
    pub fn record(&self, seed: Seed, trial: usize, game: u64) -> Result<Record<G>, PlaytestError> {
        let variation =
            self.variations.get(trial.wrapping_sub(1)).ok_or(PlaytestError::NoTrial(trial))?;
        let (index, rules) =
            (game.checked_sub(1).ok_or(PlaytestError::GameZero)?, &variation.rules);
        let seed = seed.series()(index);
        let mut notes = Notes::new(rules);
        let start = variation.start.as_ref();
        let played = notes.play_among(rules, start, seed, &mut variation.bots(index), &|| false);
        let mut record = played.map_err(|halt| match halt {
            Halt::Fault(fault) => variation.blame(fault, index, &notes),
            Halt::Unwanted => unreachable!("nothing stops this game"),
        })?;
        record.set_seed(Some(seed));
        // A record needs no seats, so those that it cannot hold, or that name no bot, are left out.
        let name = |seat| variation.entrant(index, seat).name().to_owned();
        if variation.kinds.is_empty() {
            let _ = record.set_seats(rules.seats().iter().map(name).collect());
        }
        Ok(record)
    }
}
