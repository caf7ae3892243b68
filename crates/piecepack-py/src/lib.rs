//! The native half of the Python package `piecepack`. Doc comments here are its docstrings, and
//! `python/piecepack/_native.pyi` has its types.

mod argument;
mod board;
mod encoding;
mod error;
mod function;
mod game;
mod job;
mod node;
mod record;
mod reward;
mod snapshot;
mod typed;
mod vector;
mod waiting;

/// The compiled part of `piecepack`. Import its names from there.
#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        board::Board,
        encoding::Encoding,
        error::{BotError, Error, IllegalAction, OptionError, RecordError, SeatError},
        game::{Game, new},
        job::{name_of, run_job, run_task},
        node::Node,
        record::load,
        snapshot::position_of,
        vector::{batch::Slots, episodes::Episodes},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let games = piecepack_table::GAMES.iter().map(|game| game.name());
        module.add("GAMES", pyo3::types::PyTuple::new(module.py(), games)?)?;
        module.add("MOST_SLOTS", crate::vector::batch::MOST_SLOTS)?;
        module.add("MOST_THREADS", piecepack_lab::Runner::MOST_THREADS)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
