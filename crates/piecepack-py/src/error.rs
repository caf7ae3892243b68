//! The exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyTypeInfo, create_exception};

create_exception!(piecepack, Error, PyValueError, "Bad input. Nothing has changed.");
create_exception!(piecepack, OptionError, Error, "An unknown game, or a bad option or setting.");
create_exception!(piecepack, IllegalAction, Error, "An action that cannot be played now.");
create_exception!(piecepack, RecordError, Error, "Text that is no record of a game.");
create_exception!(piecepack, SeatError, Error, "A seat that does not play.");
create_exception!(piecepack, BotError, Error, "An unknown bot, or one that gave no legal action.");

/// The exception `E`, with this message.
pub(crate) fn raise<E: PyTypeInfo>(message: impl Display) -> PyErr {
    PyErr::new::<E, _>(message.to_string())
}
