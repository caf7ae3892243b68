//! What is to be playtested.

use std::io::Write;

use piecepack_bots::{Bot, BotError};
use piecepack_core::text::Quoted;
use piecepack_core::{Finite, Record, Seat, Seed};

use crate::playout::Notes;
use crate::report::{Kind, Run};
use crate::rows::Rows;
use crate::trial::Setup;
use crate::{Entrant, Gauge, Gauged, Plan, Report, Trial, workers};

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
    pub(crate) entrants: Vec<Entrant<G>>,
}

impl<G: Gauged> Variation<G> {
    /// The entrants sit in this order in the first game, and move on one seat with each game.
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
        Ok(Self { label: label.into(), rules, entrants })
    }

    /// Who sits in a seat in the game with this index.
    pub(crate) fn entrant(&self, index: u64, seat: Seat) -> &Entrant<G> {
        let players = self.entrants.len();
        &self.entrants[(seat.index() + players - (index % players as u64) as usize) % players]
    }

    /// Plays the game with this index, with new bots, so that no game affects another.
    pub(crate) fn play(
        &self,
        notes: &mut Notes<G>,
        index: u64,
        seed: Seed,
    ) -> Result<Record<G>, PlaytestError> {
        let mut bots: Vec<Option<Box<dyn Bot<G>>>> =
            self.rules.seats().iter().map(|seat| self.entrant(index, seat).bot()).collect();
        notes.play_among(&self.rules, seed, &mut bots).map_err(|(seat, cause)| PlaytestError::Bot {
            game: index + 1,
            seat,
            name: self.entrant(index, seat).name().to_owned(),
            cause,
        })
    }

    fn setup(&self) -> Setup {
        Setup {
            label: self.label.clone(),
            rules: serde_json::to_value(self.rules.options()).unwrap_or_default(),
            seats: self.entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            measures: G::Gauge::measures(&self.rules),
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
    /// A trial of each variation. The report ranks them by fairness.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn new(variations: Vec<Variation<G>>) -> Result<Self, PlaytestError> {
        let kind = if variations.len() > 1 { Kind::Comparison } else { Kind::Single };
        if variations.is_empty() {
            Err(PlaytestError::Empty)
        } else {
            Ok(Self { kind, variations })
        }
    }

    /// For bots from the weakest up, a trial of each alone against a table of the one before it.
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
        Ok(Self {
            kind: Kind::Ladder,
            ..Self::new(rungs.windows(2).map(rung).collect::<Result<_, _>>()?)?
        })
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
        self.play(plan, None)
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
        self.play(plan, Some(&mut csv))
    }

    fn play(
        &self,
        plan: &Plan<'_>,
        csv: Option<&mut (dyn Write + Send)>,
    ) -> Result<Report, PlaytestError> {
        let setups: Vec<Setup> = self.variations.iter().map(Variation::setup).collect();
        let rows = csv
            .map(|out| Rows::new(out, &setups, plan.shard.games(plan.games).start))
            .transpose()?;
        let tallies = workers::play(&self.variations, plan, rows.as_ref())?;
        rows.map_or(Ok(()), Rows::finish)?;
        let run = Run::new(G::NAME, G::FIRST_SEAT, self.kind, plan);
        Ok(Report::new(
            run,
            plan.shard,
            setups.into_iter().zip(tallies).map(|(setup, tally)| Trial { setup, tally }).collect(),
        ))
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
        let mut record = variation.play(&mut Notes::new(rules), index, seed)?;
        record.set_seed(Some(seed));
        // A record needs no seats, so a name that it cannot hold is left out.
        let _ = record.set_seats(
            rules
                .seats()
                .iter()
                .map(|seat| variation.entrant(index, seat).name().to_owned())
                .collect(),
        );
        Ok(record)
    }
}
