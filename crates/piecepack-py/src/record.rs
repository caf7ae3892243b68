//! Reading a record.

use std::io::{self, Read};

use piecepack_bots::Hurry;
use piecepack_core::Seed;
use piecepack_table::Table;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::argument;
use crate::error::{RecordError, raise};
use crate::game::Game;
use crate::waiting::wait_for;

/// A shorter record is read in a few milliseconds.
const LONG_BYTES: usize = 64 << 10;

/// Reads the text of a record, or its file's bytes, and plays chance steps until a seat is to act.
///
/// The dice go on from the record's own seed, or if it has none from `seed`. That seed also deals
/// the secrets that a position leaves unknown. Raises `RecordError`, which names the line.
#[pyfunction]
#[pyo3(signature = (text, seed=None))]
pub(crate) fn load(text: &Bound<'_, PyAny>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<Game> {
    let py = text.py();
    let fresh = argument::seed(py, seed)?;
    let table = match (text.cast::<PyString>(), text.cast::<PyBytes>()) {
        (Ok(text), _) => read(py, text.to_string_lossy().as_bytes(), fresh),
        (_, Ok(bytes)) => read(py, bytes.as_bytes(), fresh),
        _ => {
            Err(PyTypeError::new_err("give a record's text or bytes, such as `path.read_bytes()`"))
        }
    };
    Ok(Game::at(py, table?))
}

pub(crate) fn read(py: Python<'_>, bytes: &[u8], fresh: Seed) -> PyResult<Box<dyn Table>> {
    let hurry = Hurry::default();
    let work = || piecepack_table::read(Interruptible(bytes, &hurry), fresh);
    let opened = if bytes.len() < LONG_BYTES { work() } else { wait_for(py, &hurry, work)? };
    let opened = opened.map_err(raise::<RecordError>)?;
    if let Some(cut) = opened.cut {
        py.import("warnings")?.call_method1("warn", (cut.to_string(),))?;
    }
    Ok(opened.table)
}

struct Interruptible<'a>(&'a [u8], &'a Hurry);

impl Read for Interruptible<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_raised() { Err(io::Error::other("stopped")) } else { self.0.read(buffer) }
    }
}
