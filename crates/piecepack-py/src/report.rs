//! A playtest's report, and joining its parts.

use piecepack_lab::Part;
use pyo3::prelude::*;

use crate::argument;
use crate::error::{Error, OptionError, raise};

/// The report of a playtest, or of one part.
#[pyclass(module = "piecepack._native")]
pub(crate) struct Report(pub(crate) piecepack_lab::Report);

#[pymethods]
impl Report {
    /// Joins all the parts of a playtest, from their JSON.
    #[staticmethod]
    fn merge(py: Python<'_>, parts: Vec<String>) -> PyResult<Self> {
        let read = |(json, n): (&String, u32)| Part::read(format!("part {n}"), json.as_bytes());
        let merged = py.detach(|| piecepack_lab::Report::merge(parts.iter().zip(1..).map(read)));
        merged.map(Self).map_err(raise::<Error>)
    }

    fn rank(&mut self, name: &str) -> PyResult<()> {
        self.0.rank_by(name).map_err(|cause| raise::<OptionError>(format!("`rank`: {cause}")))
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| serde_json::to_string(&self.0)).map_err(raise::<Error>)
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        let title = argument::game(self.0.game())?.title();
        Ok(py.detach(|| self.0.html(title).to_string()))
    }
}
