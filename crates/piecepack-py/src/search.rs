//! The searches of `exploits` and `tune`. Each asks for rounds of games, which Python has played.

use piecepack_bots::{BotSpec, Hurry};
use piecepack_core::Seed;
use piecepack_core::options::Settings;
use piecepack_lab::exploits::{self, Score};
use piecepack_lab::tune::{self, Space};
use piecepack_table::Entry;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument;
use crate::error::{Error, OptionError, raise};
use crate::playtest::blame;
use crate::report::Report;
use crate::waiting::wait_for;

/// A round's trials, how many games each has, and their seed.
type Round<T> = (Vec<T>, u64, u64);

/// A search for habits that beat a bot.
#[pyclass(module = "piecepack._native")]
pub(crate) struct Hunt {
    game: &'static dyn Entry,
    hunt: exploits::Hunt,
}

#[pymethods]
impl Hunt {
    /// Watches the bot for a few games, to learn which habits to try.
    #[new]
    fn new(
        game: &str,
        options: &Bound<'_, PyDict>,
        bot: &str,
        games: Option<u64>,
        seed: u64,
    ) -> PyResult<Self> {
        let (rules, hurry) = (argument::rules(game, Some(options))?, Hurry::default());
        let bot = argument::bot_for(&*rules, bot)?.hurried_by(&hurry);
        let survey = || rules.survey(&bot, games, Seed::new(seed), &|| hurry.is_raised());
        let survey = wait_for(options.py(), &hurry, survey)?.map_err(blame)?;
        Ok(Self { game: argument::game(game)?, hunt: exploits::Hunt::new(survey) })
    }

    /// How many games it has had, and the most that it will.
    fn extent(&self) -> (u64, u64) {
        (self.hunt.played(), self.hunt.budget())
    }

    /// The next round, in which a trial is a list of bots, and the steps at which a game is given up.
    fn round(&self) -> Option<(Round<Vec<String>>, u64)> {
        let round = self.hunt.round()?;
        let tables = round.tables.iter().map(|bots| bots.iter().map(BotSpec::to_string).collect());
        Some(((tables.collect(), round.games, round.seed.get()), round.most_steps))
    }

    /// Takes reports that between them have the round's trials, in order. None at all is a stop.
    fn tell(&mut self, reports: Vec<PyRef<'_, Report>>) {
        let scores: Vec<_> = reports.iter().flat_map(|report| Score::all_of(&report.0)).collect();
        self.hunt.tell(&scores);
    }

    fn json(&self) -> PyResult<String> {
        serde_json::to_string(&self.hunt.verdict()).map_err(raise::<Error>)
    }

    fn html(&self) -> String {
        self.hunt.verdict().html(self.game.title()).to_string()
    }
}

/// A search for options that meet some wishes.
#[pyclass(module = "piecepack._native")]
pub(crate) struct Tuner {
    game: &'static dyn Entry,
    tuner: tune::Tuner,
}

impl Tuner {
    fn rules(&self, settings: &Settings) -> PyResult<Box<dyn piecepack_table::Ruleset>> {
        self.game.rules(settings).map_err(raise::<OptionError>)
    }
}

#[pymethods]
impl Tuner {
    /// `unplayed` is a playtest of no games under `options`, which names the game and its measures.
    #[new]
    fn new(
        unplayed: &Report,
        options: &Bound<'_, PyDict>,
        tries: Vec<(String, Vec<String>)>,
        wishes: Vec<String>,
        games: u64,
        seed: u64,
    ) -> PyResult<Self> {
        let (game, seats) = (argument::game(unplayed.0.game())?, unplayed.0.first().seats().len());
        let check =
            move |settings: &Settings| Ok(game.rules_for(&mut settings.clone(), seats)?.to_json());
        let space = Space::new(argument::seated_settings(game, options, seats)?, &tries, check);
        let space = space.map_err(|cause| raise::<OptionError>(format!("`try_`: {cause}")))?;
        let tuner = tune::Tuner::new(space, &wishes, games, Seed::new(seed), &unplayed.0);
        Ok(Self { game, tuner: tuner.map_err(bad_wish)? })
    }

    /// The next round, in which a trial is a label and every option in JSON.
    fn round(&self) -> PyResult<Option<Round<(String, String)>>> {
        let Some(round) = self.tuner.round() else { return Ok(None) };
        let trial = |(label, settings)| Ok((label, self.rules(&settings)?.to_json()));
        let trials = round.trials.into_iter().map(trial).collect::<PyResult<_>>()?;
        Ok(Some((trials, round.games, round.seed.get())))
    }

    /// Takes reports that between them have the round's trials, in order.
    fn tell(&mut self, py: Python<'_>, reports: Vec<PyRef<'_, Report>>) -> PyResult<()> {
        let trials: Vec<_> = reports.iter().flat_map(|report| report.0.trials()).cloned().collect();
        py.detach(|| self.tuner.tell(&trials)).map_err(bad_wish)
    }

    fn json(&self) -> PyResult<String> {
        serde_json::to_string(&self.tuner.result()).map_err(raise::<Error>)
    }

    fn html(&self) -> String {
        self.tuner.result().html(self.game.title()).to_string()
    }

    /// The best rules so far, under comments that say what they achieve.
    fn rules_file(&self) -> PyResult<String> {
        let tuning = self.tuner.result();
        Ok(format!("{}\n{}", tuning.comments(), self.rules(&tuning.settings)?.rules_file()))
    }
}

fn bad_wish(cause: String) -> PyErr {
    raise::<OptionError>(format!("`want`: {cause}"))
}
