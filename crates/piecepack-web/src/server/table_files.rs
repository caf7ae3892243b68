//! One table's two files in the data folder, as its game sees them.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use piecepack_table::{SaveFile, Table};

use super::bot_pool::Share;
use super::folder::{Folder, record_unsaved};
use crate::game::{Host, Presence};
use crate::refusal::Refusal;
use crate::seating::Seating;
use crate::token::Id;

/// How long a game that cannot be saved is shown before its files are tried again.
const READ_ONLY_FOR: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct TableFiles {
    pub(super) folder: Arc<Folder>,
    pub(super) share: Share,
    pub(super) id: Id,
    /// An error makes the game read-only.
    pub(super) save: Result<SaveFile, Refusal>,
    pub(super) seating_bytes: Vec<u8>,
    pub(super) loaded: Instant,
}

impl Host for TableFiles {
    fn has(&self, id: Id) -> bool {
        self.folder.has(id)
    }

    fn read_record(&self, _: &dyn Table, offset: u64, most: u64) -> Result<Vec<u8>, Refusal> {
        let bytes = self.folder.read_record(self.id, offset, most).map_err(Refusal::unwritten)?;
        // The file may have been replaced by an unfinished game, whose secrets must not be sent.
        let is_replaced = self.save.as_ref().is_ok_and(|save| !save.is_current());
        if is_replaced { Err(Refusal::replaced()) } else { Ok(bytes) }
    }

    fn save_record(&mut self, table: &dyn Table) -> Result<(), Refusal> {
        let save = self.save.as_mut().map_err(|refusal| refusal.clone())?;
        save.update(table).and_then(|()| save.sync()).map_err(record_unsaved)
    }

    fn save_seating(&mut self, seating: &Seating) -> Result<(), Refusal> {
        self.seating_bytes = self.folder.store(self.id, seating)?;
        Ok(())
    }

    fn remove(&self) -> Result<(), Refusal> {
        self.folder.remove(self.id)
    }

    /// Whoever runs the server may replace or remove either file.
    fn is_current(&self) -> bool {
        let record = match &self.save {
            Ok(save) => save.is_current(),
            Err(_) => self.loaded.elapsed() < READ_ONLY_FOR,
        };
        record && self.folder.has_seating(self.id, &self.seating_bytes)
    }

    fn check_writable(&self) -> Result<(), Refusal> {
        self.save.as_ref().map(drop).map_err(Refusal::clone)
    }

    fn stop_saving(&mut self, why: Refusal) {
        self.save = Err(why);
    }

    fn skip_downtime(&self, then: SystemTime) -> SystemTime {
        self.folder.skip_downtime(then)
    }

    fn see(&self, presence: Presence) {
        self.share.see(presence);
    }
}
