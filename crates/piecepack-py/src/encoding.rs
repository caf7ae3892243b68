//! What indices and arrays mean.

use std::collections::HashMap;

use piecepack_core::options::Settings;
use piecepack_core::{Feature, Seed};
use piecepack_table::{Entry, GAMES, Ruleset, Scheme, Table};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PySlice, PyString, PyTuple};

type Object<'py> = Bound<'py, PyAny>;

/// A game's actions, made once, so that a step formats and parses nothing.
pub(crate) struct Vocabulary {
    pub(crate) scheme: Scheme,
    pub(crate) words: Vec<Py<PyString>>,
    pub(crate) numbers: Vec<Py<PyInt>>,
    pub(crate) indices: HashMap<String, usize>,
}

/// What the action indices and observation arrays of a game mean, under its options.
#[pyclass(frozen, module = "piecepack")]
pub(crate) struct Encoding {
    vocabulary: &'static Vocabulary,
    layout: Vec<Feature>,
    rules: Box<dyn Ruleset>,
}

impl Vocabulary {
    pub(crate) fn of(py: Python<'_>, game: &str) -> &'static Self {
        static ALL: PyOnceLock<HashMap<&str, Vocabulary>> = PyOnceLock::new();
        let entry = |game: &&dyn Entry| {
            let rules = game.rules(&Settings::new()).expect("our games take their defaults");
            (game.name(), Self::new(py, rules.start(Seed::new(0)).scheme()))
        };
        let each = || GAMES.iter().map(entry).collect();
        &ALL.get_or_init(py, each)[game]
    }

    fn new(py: Python<'_>, scheme: Scheme) -> Self {
        Self {
            words: scheme.actions.iter().map(|word| PyString::new(py, word).unbind()).collect(),
            numbers: (0..scheme.actions.len())
                .map(|index| PyInt::new(py, index).unbind())
                .collect(),
            indices: scheme.actions.iter().cloned().zip(0..).collect(),
            scheme,
        }
    }
}

pub(crate) fn observation_size(layout: &[Feature]) -> usize {
    layout.iter().map(Feature::size).sum()
}

impl Encoding {
    pub(crate) fn new(vocabulary: &'static Vocabulary, table: &dyn Table) -> Self {
        Self { vocabulary, layout: table.layout(), rules: table.rules() }
    }
}

#[pymethods]
impl Encoding {
    /// Rises with any change to the indices or the arrays. Keep it with a trained model.
    #[getter]
    fn version(&self) -> u32 {
        self.vocabulary.scheme.version
    }

    /// The notation of each action index. A mask is as long as this.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.vocabulary.words[..self.vocabulary.scheme.choices])
    }

    /// The notation of each chance outcome, as OpenSpiel's chance nodes number them.
    #[getter]
    fn outcomes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.vocabulary.words[self.vocabulary.scheme.choices..])
    }

    /// The length of an observation array.
    #[getter]
    fn observation_size(&self) -> usize {
        observation_size(&self.layout)
    }

    /// For each named part of an observation array, in order, its slice and its shape.
    #[getter]
    fn layout<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (parts, mut start) = (PyDict::new(py), 0);
        for feature in &self.layout {
            let slice = py.get_type::<PySlice>().call1((start, start + feature.size()))?;
            parts.set_item(feature.name, (slice, PyTuple::new(py, &feature.shape)?))?;
            start += feature.size();
        }
        Ok(parts)
    }

    fn __eq__(&self, other: &Self) -> bool {
        std::ptr::eq(self.vocabulary, other.vocabulary) && self.layout == other.layout
    }

    /// It is pickled as the `encoding` of a new game under the same options.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Object<'py>, &str))> {
        let record = self.rules.start(Seed::new(0)).record();
        let game = py.import("piecepack._native")?.call_method1("load", (record,))?;
        Ok((py.import("builtins")?.getattr("getattr")?, (game, "encoding")))
    }

    fn __repr__(&self) -> String {
        let (version, actions) = (self.version(), self.vocabulary.scheme.choices);
        let size = self.observation_size();
        format!("<Encoding version {version}: {actions} actions, observations of {size} numbers>")
    }
}
