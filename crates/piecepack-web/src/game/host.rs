//! What a table needs from the server or the page that hosts it.

use std::fmt::Debug;
use std::time::SystemTime;

use piecepack_table::Table;

use super::Presence;
use crate::refusal::Refusal;
use crate::seating::Seating;
use crate::token::Id;

/// The keeper of one table. The defaults suit a host that saves the whole table after each request.
pub(crate) trait Host: Debug + Send {
    /// Whether it has this other table.
    fn has(&self, id: Id) -> bool;

    /// Up to `most` bytes of the record.
    fn read_record(&self, table: &dyn Table, offset: u64, most: u64) -> Result<Vec<u8>, Refusal> {
        let mut record = Vec::new();
        table.recorded().write_appendable(&mut record).map_err(Refusal::unwritten)?;
        Ok(record.into_iter().skip(offset as usize).take(most as usize).collect())
    }

    fn save_record(&mut self, _: &dyn Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn save_seating(&mut self, _: &Seating) -> Result<(), Refusal> {
        Ok(())
    }

    fn remove(&self) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether what it keeps is still as this game left it.
    fn is_current(&self) -> bool {
        true
    }

    fn check_writable(&self) -> Result<(), Refusal> {
        Ok(())
    }

    /// Makes the game read-only, for this reason.
    fn stop_saving(&mut self, _: Refusal) {}

    /// A past time, moved later by all the time since in which the host was not running.
    fn skip_downtime(&self, then: SystemTime) -> SystemTime {
        then
    }

    /// Notes who is at the table.
    fn see(&self, _: Presence) {}
}
