//! The native half of the Python package `piecepack`. Doc comments here are its docstrings, and
//! `python/piecepack/_native.pyi` has its types.

mod argument;
mod batch;
mod board;
mod encoding;
mod episodes;
mod error;
mod function;
mod game;
mod node;
mod playtest;
mod record;
mod report;
mod reward;
mod search;
mod snapshot;
mod waiting;
mod workers;

/// The compiled part of `piecepack`. Import its names from there.
#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Slots,
        board::Board,
        encoding::Encoding,
        episodes::Episodes,
        error::{BotError, Error, IllegalAction, OptionError, RecordError, SeatError},
        game::{Game, new},
        node::Node,
        playtest::{lay_out, play_part, read_seed},
        record::load,
        report::Report,
        search::{Hunt, Tuner},
        snapshot::position_of,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let games = piecepack_table::GAMES.iter().map(|game| game.name());
        module.add("GAMES", pyo3::types::PyTuple::new(module.py(), games)?)?;
        module.add("MOST_SLOTS", crate::batch::MOST_SLOTS)?;
        module.add("MOST_THREADS", piecepack_lab::Plan::MOST_THREADS)?;
        module.add("TUNING_GAMES", piecepack_lab::tune::Tuner::GAMES)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
