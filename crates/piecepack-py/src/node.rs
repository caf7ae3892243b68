//! A game in which the caller plays chance too, for `piecepack.open_spiel`.

use std::fmt::Write;

use piecepack_core::{Seed, Viewer};
use piecepack_table::Table;
use pyo3::prelude::*;

use crate::error::{Error, IllegalAction, raise};
use crate::reward::rewards;
use crate::{argument, game, record};

/// Chance is never dealt, so this only settles the secrets that a position leaves unknown.
const SEED: Seed = Seed::new(0);

/// A node of a game's tree. Chance outcomes have their indices after those of the seats' actions.
#[pyclass(module = "piecepack._native")]
pub(crate) struct Node(Box<dyn Table>);

#[pymethods]
impl Node {
    /// The position after a record's last step.
    #[new]
    fn new(py: Python<'_>, record: &str) -> PyResult<Self> {
        record::read(py, record.as_bytes(), SEED).map(Self)
    }

    /// The node before the first step.
    fn root(&self) -> Self {
        Self(self.0.truncated(0))
    }

    /// The text of a record with no steps that starts here.
    fn position(&self) -> PyResult<String> {
        self.0.position(Viewer::Referee).map_err(raise::<Error>)
    }

    /// The seat to act, 0 for chance, or `None` once the game is over.
    fn to_act(&self) -> Option<usize> {
        Some(self.0.to_act()?.seat().map_or(0, |seat| seat.index() + 1))
    }

    fn step(&self) -> usize {
        self.0.step()
    }

    fn weighted_indices(&self) -> Vec<(u32, u32)> {
        self.0.weighted_indices()
    }

    fn play(&mut self, index: usize) -> PyResult<()> {
        self.0.play_index(index).map_err(raise::<IllegalAction>)
    }

    fn rewards(&self) -> Vec<f64> {
        rewards(self.0.as_ref()).collect()
    }

    fn observe(
        &self,
        seat: Option<&Bound<'_, PyAny>>,
        mut array: numpy::PyReadwriteArray1<'_, f32>,
    ) -> PyResult<()> {
        let values = array.as_slice_mut()?;
        values.fill(0.0);
        self.0.observe(argument::viewer(self.0.as_ref(), seat)?, values);
        Ok(())
    }

    fn view(&self, seat: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        game::view_json(self.0.as_ref(), seat)
    }

    /// A line for each step after the first `since`.
    fn log(&self, seat: Option<&Bound<'_, PyAny>>, since: usize) -> PyResult<String> {
        let news = self.0.log(argument::viewer(self.0.as_ref(), seat)?, since);
        Ok(news.map(|step| step.text + "\n").collect())
    }

    /// A game that the seat cannot tell from this one.
    fn sample(&self, seat: &Bound<'_, PyAny>, seed: &Bound<'_, PyAny>) -> PyResult<Self> {
        game::sample(self.0.as_ref(), seat, Some(seed)).map(Self)
    }

    /// The steps as OpenSpiel writes them: `PLAYER:ACTION,…`, with -1 for chance.
    fn history(&self, choices: usize) -> String {
        let mut text = String::new();
        for (actor, index) in self.0.history() {
            let _ = match actor.seat() {
                Some(seat) => write!(text, "{}:{index},", seat.index()),
                None => write!(text, "-1:{},", index - choices),
            };
        }
        text.pop();
        text
    }

    fn __str__(&self) -> String {
        self.0.board(Viewer::Referee).to_string()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self(self.0.copy())
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.record(),)
    }
}
