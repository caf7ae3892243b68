//! Reading a server's table object.

use piecepack_core::{Game, Record, Seat, Seed, Snapshot};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::error::{Error, raise};
use crate::typed::{typed, with};

/// The text of a position with what `seat` knows in a table object that was sent to it.
#[pyfunction]
pub(crate) fn position_of(game: &str, table: &str, seat: u8) -> PyResult<String> {
    let seat = Seat::new(seat).ok_or_else(|| raise::<Error>("no such seat"))?;
    with!(typed!(game, |G| known::<G>(table, seat)), |position| position)
}

fn known<G>(table: &str, seat: Seat) -> PyResult<String>
where
    G: Game<View: DeserializeOwned, Event: DeserializeOwned>,
{
    let Snapshot::<G> { rules, view, .. } = serde_json::from_str(table).map_err(raise::<Error>)?;
    // Any deal will do, since the seat's position leaves the secrets out again.
    let state = rules.sample(&view, &mut Seed::new(0).dice());
    let position = Record::from_state(rules, state).and_then(|record| record.position(seat));
    Ok(position.map_err(raise::<Error>)?.to_string())
}
