//! Many games at a call, for `piecepack.vector`.

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use piecepack_core::Seed;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::games::Games;
use super::workers::Workers;
use crate::error::{BotError, OptionError, RecordError, raise};
use crate::game::Game;
use crate::typed::{Typed, typed, with};
use crate::waiting::think;
use crate::{argument, record};

/// Few enough that a step takes a fraction of a second, and so needs no ear for Ctrl-C.
pub(crate) const MOST_SLOTS: u64 = 100_000;
/// How many slots a bot chooses for between two looks for Ctrl-C.
const SLOTS_AT_ONCE: usize = 4096;

/// The games of a `piecepack.vector.Batch`.
#[pyclass(module = "piecepack._native")]
pub(crate) struct Slots {
    size: usize,
    games: Typed<Box<Games<choosy_sushi::Rules>>, Box<Games<under_the_cupboard::Rules>>>,
}

/// An array of observations to overwrite.
#[derive(FromPyObject)]
enum Observations<'py> {
    Byte(PyReadwriteArray2<'py, u8>),
    Single(PyReadwriteArray2<'py, f32>),
    Half(PyReadwriteArray2<'py, half::f16>),
}

/// A slot as it is pickled: its record, its seed and its count of games.
type Stored = (String, u64, u64);

#[pymethods]
impl Slots {
    #[new]
    fn new(
        game: &str,
        options: &Bound<'_, PyDict>,
        size: &Bound<'_, PyAny>,
        seed: Option<&Bound<'_, PyAny>>,
        step_limit: usize,
        threads: usize,
    ) -> PyResult<Self> {
        let (py, settings) = (options.py(), argument::settings(Some(options))?);
        let games = typed!(game, |G| {
            let rules: G = settings.build().map_err(raise::<OptionError>)?;
            let size = argument::within("size", size, 1..=MOST_SLOTS)?;
            let (seeds, workers) =
                ((0..size).map(argument::seed(py, seed)?.series()), Workers::new(threads)?);
            py.detach(|| Box::new(Games::new(rules, seeds, step_limit, workers)))
        });
        Ok(Self { size: size.extract()?, games })
    }

    /// Starts the next game of each slot.
    fn restart(&mut self, py: Python<'_>) {
        py.detach(|| with!(&mut self.games, |games| games.restart()));
    }

    /// Plays an action in each slot, or with `None` only looks. It overwrites the two arrays, whose
    /// shapes the caller has checked, and gives the rest of a step.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<PyReadonlyArray1<'py, i64>>,
        observations: Observations<'py>,
        mut masks: PyReadwriteArray2<'py, bool>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.map(|actions| actions.as_array().to_vec());
        let (actions, masks) = (actions.as_deref(), masks.as_slice_mut()?);
        with!(&mut self.games, |games| match observations {
            Observations::Byte(mut it) => games.step(py, actions, it.as_slice_mut()?, masks),
            Observations::Single(mut it) => games.step(py, actions, it.as_slice_mut()?, masks),
            Observations::Half(mut it) => games.step(py, actions, it.as_slice_mut()?, masks),
        })
    }

    /// A bot's action in each slot that is wanted, and -1 in the others.
    fn choose<'py>(
        &mut self,
        py: Python<'py>,
        bot: &str,
        wanted: Option<PyReadonlyArray1<'py, bool>>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (wanted, mut actions) = (wanted.map(|wanted| wanted.as_array().to_vec()), Vec::new());
        for first in (0..self.size).step_by(SLOTS_AT_ONCE) {
            let numbers = first..self.size.min(first + SLOTS_AT_ONCE);
            let chosen = think(py, bot, |bot, hurry| {
                with!(&mut self.games, |games| games.choose(numbers, wanted.as_deref(), bot, hurry))
            })?;
            actions.extend(chosen.map_err(raise::<BotError>)?);
            py.check_signals()?;
        }
        Ok(PyArray1::from_vec(py, actions))
    }

    fn game(&mut self, py: Python<'_>, slot: usize) -> PyResult<Game> {
        let found = with!(&mut self.games, |games| games.table(slot));
        let (table, ..) = found.ok_or_else(|| PyIndexError::new_err("no such slot"))?;
        Ok(Game::at(py, table))
    }

    fn store(&mut self, py: Python<'_>) -> Vec<Stored> {
        let numbers = 0..self.size;
        let store = |number| {
            let (table, seed, finished) = with!(&mut self.games, |games| games.table(number))?;
            Some((table.record(), seed.get(), finished))
        };
        py.detach(|| numbers.filter_map(store).collect())
    }

    fn restore(&mut self, py: Python<'_>, stored: Vec<Stored>) -> PyResult<()> {
        for (number, (record, seed, finished)) in stored.into_iter().enumerate() {
            py.check_signals()?;
            let table = record::read(py, record.as_bytes(), Seed::new(seed))?;
            let slot = (table.as_ref(), Seed::new(seed), finished);
            with!(&mut self.games, |games| games.restore(number, slot))
                .map_err(raise::<RecordError>)?;
        }
        Ok(())
    }
}
