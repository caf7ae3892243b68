//! From Python's values to ours. A value of the wrong type is a `TypeError`.

use std::ops::RangeInclusive;
use std::time::Duration;

use piecepack_bots::{BotSpec, SpecError};
use piecepack_core::options::Settings;
use piecepack_core::text::{Escaped, Quoted};
use piecepack_core::{Seat, Seed, Set, Viewer};
use piecepack_table::{Entry, Ruleset, Table};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use crate::error::{BotError, OptionError, SeatError, raise};

/// Any integer, a numpy one included, or `None` if it is negative or too large.
pub(crate) fn whole(value: &Bound<'_, PyAny>) -> PyResult<Option<u64>> {
    match value.extract() {
        Err(error) if PyErr::is_instance_of::<PyOverflowError>(&error, value.py()) => Ok(None),
        extracted => extracted.map(Some),
    }
}

pub(crate) fn within(
    name: &str,
    value: &Bound<'_, PyAny>,
    range: RangeInclusive<u64>,
) -> PyResult<u64> {
    whole(value)?.filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        let given = Quoted(&value.to_string()).to_string();
        raise::<OptionError>(format!("`{name}` must be from {least} to {most}, not {given}"))
    })
}

/// The seed that was given, or else one from the operating system.
pub(crate) fn seed(py: Python<'_>, given: Option<&Bound<'_, PyAny>>) -> PyResult<Seed> {
    match given {
        // Reports and records give a seed as a string.
        Some(given) if given.is_instance_of::<PyString>() => {
            let refuse = |error| raise::<OptionError>(format_args!("`seed`: {error}"));
            return given.to_string().parse().map_err(refuse);
        }
        Some(given) => within("seed", given, 0..=u64::MAX),
        None => py.import("secrets")?.call_method1("randbits", (64,))?.extract(),
    }
    .map(Seed::new)
}

pub(crate) fn seat(seats: Set<Seat>, value: &Bound<'_, PyAny>) -> PyResult<Seat> {
    let seat = whole(value)?.and_then(|number| Seat::new(number.try_into().ok()?));
    seat.filter(|&seat| seats.contains(seat)).ok_or_else(|| {
        let (given, players) = (value.to_string(), seats.len());
        raise::<SeatError>(format!("the seats are 1 to {players}, not {}", Quoted(&given)))
    })
}

/// No seat is a spectator.
pub(crate) fn viewer(table: &dyn Table, value: Option<&Bound<'_, PyAny>>) -> PyResult<Viewer> {
    value.map_or(Ok(Viewer::Table), |value| seat(table.seats(), value).map(Viewer::Seat))
}

pub(crate) fn bot(spec: &str) -> PyResult<BotSpec> {
    // Code may name a file, but Python has its own ways to start a program.
    let with_file = |error| match error {
        SpecError::BadFile { .. } => BotSpec::from_command_line(spec, Duration::ZERO),
        other => Err(other),
    };
    spec.parse().or_else(with_file).map_err(raise::<BotError>)
}

pub(crate) fn game(name: &str) -> PyResult<&'static dyn Entry> {
    piecepack_table::find(name).map_err(raise::<OptionError>)
}

pub(crate) fn rules(name: &str, options: Option<&Bound<'_, PyDict>>) -> PyResult<Box<dyn Ruleset>> {
    game(name)?.rules(&settings(options)?).map_err(raise::<OptionError>)
}

pub(crate) fn settings(options: Option<&Bound<'_, PyDict>>) -> PyResult<Settings> {
    let Some(options) = options else { return Ok(Settings::new()) };
    let (py, options) = (options.py(), options.copy()?);
    let preset = options.call_method1("pop", ("preset", py.None()))?.extract::<Option<String>>();
    let preset = preset.map_err(|_| PyTypeError::new_err("`preset` is the name of a preset"))?;
    let rules = options.call_method1("pop", ("rules", PyDict::new(py)))?;
    let rules: &Bound<'_, pyo3::types::PyMapping> =
        rules.cast().map_err(|_| PyTypeError::new_err("`rules` is a dict of options"))?;
    let listed = PyDict::new(py);
    listed.update(rules)?;
    let mut settings = settings_of(&listed)?;
    settings.merge(settings_of(&options)?);
    if let Some(name) = preset {
        settings.set_preset(&name);
    }
    Ok(settings)
}

fn settings_of(options: &Bound<'_, PyDict>) -> PyResult<Settings> {
    let py = options.py();
    let how = [("default", wrap_pyfunction!(plain, py)?)].into_py_dict(py)?;
    let json: String =
        py.import("json")?.call_method("dumps", (options,), Some(&how))?.extract()?;
    serde_json::from_str(&json).map_err(|error| {
        raise::<OptionError>(format!(
            "options must be numbers, flags and strings, or lists and dicts of them: {}",
            Escaped(&error.to_string())
        ))
    })
}

/// A numpy number or array as Python's own.
#[pyfunction]
fn plain<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let plain = value.getattr_opt("tolist")?.map(|to_list| to_list.call0()).transpose()?;
    match plain.filter(|plain| !plain.get_type().is(value.get_type())) {
        Some(plain) => Ok(plain),
        None => Err(PyTypeError::new_err(format!("no option is a {}", value.get_type().name()?))),
    }
}

pub(crate) fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    jiter::PythonParse::default()
        .python_parse(py, json.as_bytes())
        .map_err(raise::<crate::error::Error>)
}
