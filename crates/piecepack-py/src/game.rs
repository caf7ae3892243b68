//! One game.

use numpy::PyArray1;
use piecepack_bots::Hurry;
use piecepack_core::text::Quoted;
use piecepack_core::{Actor, Seat, Viewer};
use piecepack_table::{Slip, Table};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::argument::{self, from_json};
use crate::board::Board;
use crate::encoding::{Encoding, Vocabulary, observation_size};
use crate::error::{BotError, Error, IllegalAction, raise};
use crate::reward::rewards;
use crate::waiting::{think, wait_for};

type Value<'a, 'py> = &'a Bound<'py, PyAny>;

/// A game in progress, from `piecepack.new` or `piecepack.load`.
///
/// Seats count from 1. A method that takes a seat gives only what that seat knows, and with `None`
/// what a spectator does, but for `position`. A copy or a pickle is the same game, dice to come included.
#[pyclass(module = "piecepack")]
pub(crate) struct Game {
    table: Box<dyn Table>,
    vocabulary: &'static Vocabulary,
    observation_size: usize,
}

/// Starts a game, and plays chance steps until a seat is to act.
///
/// Options are keywords, such as `players=3`, over any in the dict `rules`. A `preset`, such as
/// "balanced", fills in what neither gives. With no seed, one is drawn.
#[pyfunction]
#[pyo3(signature = (game, seed=None, **options))]
pub(crate) fn new(
    py: Python<'_>,
    game: &str,
    seed: Option<Value<'_, '_>>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Game> {
    Ok(Game::at(py, argument::rules(game, options)?.start(argument::seed(py, seed)?)))
}

impl Game {
    pub(crate) fn at(py: Python<'_>, mut table: Box<dyn Table>) -> Self {
        while table.deal() {}
        let (vocabulary, observation_size) =
            (Vocabulary::of(py, table.game().name()), observation_size(&table.layout()));
        Self { table, vocabulary, observation_size }
    }

    fn chooser(&self) -> Option<Seat> {
        self.table.to_act().and_then(Actor::seat)
    }

    fn play_any(&mut self, action: Value<'_, '_>) -> PyResult<()> {
        let seat = self.chooser().ok_or_else(|| raise::<IllegalAction>(Slip::Over))?;
        if let Ok(text) = action.cast::<PyString>() {
            self.play_text(seat, &text.to_string_lossy())?;
        } else {
            let index = argument::whole(action)
                .map_err(|_| PyTypeError::new_err("an action is a string or an integer"))?;
            let index =
                index.filter(|&index| index < self.vocabulary.scheme.choices as u64).ok_or_else(
                    || raise::<IllegalAction>(format_args!("no action has the index {action}")),
                )?;
            self.table.play_index(index as usize).map_err(raise::<IllegalAction>)?;
        }
        while self.table.deal() {}
        Ok(())
    }

    fn play_text(&mut self, seat: Seat, text: &str) -> PyResult<()> {
        let index = self.vocabulary.indices.get(text);
        if index.is_some_and(|&index| self.table.play_index(index).is_ok()) {
            return Ok(());
        }
        let refuse = |slip| raise::<IllegalAction>(format_args!("{}: {slip}", Quoted(text)));
        self.table.play(seat, text).map_err(refuse)
    }
}

#[pymethods]
impl Game {
    /// The game's name, such as "choosy-sushi".
    #[getter]
    fn name(&self) -> &'static str {
        self.table.game().name()
    }

    /// How many seats play.
    #[getter]
    fn players(&self) -> usize {
        self.table.seats().len()
    }

    /// Every option, defaults included.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &self.table.rules().to_json())
    }

    /// What the action indices and observation arrays mean.
    #[getter]
    fn encoding(&self) -> Encoding {
        Encoding::new(self.vocabulary, self.table.as_ref())
    }

    /// How many steps have been played, chance included.
    #[getter]
    fn step(&self) -> usize {
        self.table.step()
    }

    /// The seat to act, or `None` once the game is over.
    #[getter]
    fn to_act(&self) -> Option<u8> {
        self.chooser().map(Seat::number)
    }

    /// The seats that won: none in a draw. It is `None` until the game is over.
    #[getter]
    fn winners(&self) -> Option<Vec<u16>> {
        Some(self.table.outcome()?.winners().iter().map(|seat| seat.number().into()).collect())
    }

    /// Each seat's score, or `None` until the game is over.
    #[getter]
    fn scores(&self) -> Option<Vec<i32>> {
        Some(self.table.outcome()?.scores().to_vec())
    }

    /// Each seat's reward: 1 for a sole winner, with a sum of 0. All are 0 in a draw or before the end.
    #[getter]
    fn rewards(&self) -> Vec<f64> {
        rewards(self.table.as_ref()).collect()
    }

    /// The legal actions of the seat to act, in the order of their indices.
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let indices = self.table.weighted_indices().into_iter();
        PyList::new(py, indices.map(|(index, _)| &self.vocabulary.words[index as usize]))
    }

    /// The indices of `legal()`.
    fn legal_indices<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let indices = self.table.weighted_indices().into_iter();
        PyList::new(py, indices.map(|(index, _)| &self.vocabulary.numbers[index as usize]))
    }

    /// A flag for each action index, which is set if the seat to act may take that action.
    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut flags = vec![false; self.vocabulary.scheme.choices];
        self.chooser().inspect(|&seat| self.table.mask(seat, &mut flags));
        PyArray1::from_slice(py, &flags)
    }

    /// Plays for the seat to act, by notation or by index, and then any chance steps.
    ///
    /// Raises `IllegalAction`, which names the rule and changes nothing.
    fn play(slf: &Bound<'_, Self>, action: Value<'_, '_>) -> PyResult<()> {
        let busy = |_| raise::<Error>("another thread is using this game; give each its own copy");
        slf.try_borrow_mut().map_err(busy)?.play_any(action)
    }

    /// The action that a bot would take for the seat to act, such as "greedy" or "search:ms=500".
    ///
    /// It knows only what that seat knows, and takes its randomness from the game's seed. So it
    /// chooses the same in a copy, and otherwise in a `sample`.
    #[pyo3(signature = (bot="greedy"))]
    fn choose(&self, py: Python<'_>, bot: &str) -> PyResult<&'static Py<PyString>> {
        let index =
            think(py, bot, |bot, _| self.table.choose_index(bot))?.map_err(raise::<BotError>)?;
        Ok(&self.vocabulary.words[index.ok_or_else(|| raise::<IllegalAction>(Slip::Over))?])
    }

    /// A bot's ranking of the actions of the seat to act: the object of `piecepack advise --json`.
    #[pyo3(signature = (bot="search", seed=None))]
    fn advise<'py>(
        &self,
        py: Python<'py>,
        bot: &str,
        seed: Option<Value<'_, '_>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let hurry = Hurry::default();
        let (bot, seed) = (argument::bot(bot)?.hurried_by(&hurry), argument::seed(py, seed)?);
        let hint =
            wait_for(py, &hurry, || self.table.advise(&bot, seed))?.map_err(raise::<BotError>)?;
        let hint = hint.ok_or_else(|| raise::<IllegalAction>(Slip::Over))?;
        let advice = from_json(py, &serde_json::to_string(&hint).map_err(raise::<Error>)?)?;
        advice.set_item("seed", seed.to_string())?;
        Ok(advice)
    }

    /// What a seat knows of the position, as a dict.
    #[pyo3(signature = (seat=None))]
    fn view<'py>(
        &self,
        py: Python<'py>,
        seat: Option<Value<'_, '_>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &view_json(self.table.as_ref(), seat)?)
    }

    /// What a seat knows of the position, as an array of numbers from 0 to 1.
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<Value<'_, '_>>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let mut values = vec![0.0; self.observation_size];
        self.table.observe(argument::viewer(self.table.as_ref(), seat)?, &mut values);
        Ok(PyArray1::from_slice(py, &values))
    }

    /// Each step as a seat saw it: a dict of `actor`, `event`, and `text` in sentences.
    #[pyo3(signature = (seat=None))]
    fn log<'py>(
        &self,
        py: Python<'py>,
        seat: Option<Value<'_, '_>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (viewer, mut json) = (argument::viewer(self.table.as_ref(), seat)?, Vec::new());
        py.detach(|| self.table.write_steps(viewer, 0..self.step(), false, &mut json))?;
        from_json(py, &String::from_utf8_lossy(&json))
    }

    /// The position as a seat sees it, drawn. Printing the game itself shows a spectator's.
    #[pyo3(signature = (seat=None))]
    fn board(&self, seat: Option<Value<'_, '_>>) -> PyResult<Board> {
        Ok(self.table.board(argument::viewer(self.table.as_ref(), seat)?).into())
    }

    /// The text of the record, for `piecepack.load` or the command. It holds every secret and the seed.
    fn record(&self, py: Python<'_>) -> String {
        py.detach(|| self.table.record())
    }

    /// The text of a record with no steps that starts here, for `piecepack.load` or the command.
    ///
    /// With a seat, it holds only what that seat knows. With `None`, every secret and the seed.
    #[pyo3(signature = (seat=None))]
    fn position(&self, seat: Option<Value<'_, '_>>) -> PyResult<String> {
        let seat = seat.map(|seat| argument::seat(self.table.seats(), seat)).transpose()?;
        self.table.position(seat.map_or(Viewer::Referee, Viewer::Seat)).map_err(raise::<Error>)
    }

    /// A game that this seat cannot tell from this one, for search.
    ///
    /// Its secrets and its dice to come are drawn from `seed`, and owe nothing to this game's.
    #[pyo3(signature = (seat, seed=None))]
    fn sample(&self, seat: Value<'_, '_>, seed: Option<Value<'_, '_>>) -> PyResult<Self> {
        let table = sample(self.table.as_ref(), seat, seed)?;
        Ok(Self { table, ..*self })
    }

    /// The same game, dice to come included, which goes on by itself.
    fn copy(&self) -> Self {
        Self { table: self.table.copy(), ..*self }
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: Value<'_, '_>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("piecepack")?.getattr("load")?, (self.record(py),)))
    }

    fn __repr__(&self) -> String {
        let turn = self.to_act().map_or("over".to_owned(), |seat| format!("seat {seat} to act"));
        format!("<Game of {} at step {}: {turn}>", self.name(), self.step())
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.board(None)?.__repr__())
    }

    fn _repr_html_(&self) -> PyResult<String> {
        Ok(self.board(None)?._repr_html_())
    }
}

pub(crate) fn view_json(table: &dyn Table, seat: Option<Value<'_, '_>>) -> PyResult<String> {
    let mut json = Vec::new();
    table.write_view(argument::viewer(table, seat)?, &mut json)?;
    Ok(String::from_utf8_lossy(&json).into_owned())
}

pub(crate) fn sample(
    table: &dyn Table,
    seat: Value<'_, '_>,
    seed: Option<Value<'_, '_>>,
) -> PyResult<Box<dyn Table>> {
    let (seed, seat) = (argument::seed(seat.py(), seed)?, argument::seat(table.seats(), seat)?);
    table.sample(seat, seed).ok_or_else(|| raise::<Error>("this game cannot be sampled"))
}
