//! All of a server's tables: opening them, finding them, and letting idle ones leave memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use piecepack_table::Table;
use tokio::sync::Semaphore;

use crate::Config;
use crate::folder::Folder;
use crate::game::Game;
use crate::guard::Rates;
use crate::refusal::Refusal;
use crate::room::{Room, no_such_table};
use crate::seating::Seating;
use crate::thinkers::Thinkers;
use crate::token::Id;

type Rooms = HashMap<Id, Arc<Room>>;

#[derive(Debug)]
pub(crate) struct Hall {
    pub(crate) config: Config,
    pub(crate) rates: Rates,
    pub(crate) thinkers: Arc<Thinkers>,
    pub(crate) streams: Arc<Semaphore>,
    folder: Arc<Folder>,
    rooms: Mutex<Rooms>,
    /// How many tables the folder has, unless some have been deleted.
    stored: Mutex<usize>,
}

impl Hall {
    pub(crate) fn new(config: Config, folder: Folder) -> Self {
        Self {
            rates: Rates::new(config.limits.rate),
            thinkers: Arc::new(Thinkers::new()),
            streams: Arc::new(Semaphore::new(permits(config.limits.streams.get()))),
            rooms: Mutex::default(),
            stored: folder.count().into(),
            folder: Arc::new(folder),
            config,
        }
    }

    /// Saves a new table. It waits for the disk.
    pub(crate) fn open(&self, table: Box<dyn Table>, seating: Seating) -> Result<Id, Refusal> {
        self.make_way(&mut lock(&self.rooms))?;
        self.count_one_more()?;
        let game = Game::create(Arc::clone(&self.folder), table, seating)?;
        let id = game.id;
        // If memory has filled up meanwhile, the table is on disk for its first request.
        let _ = self.admit(&mut lock(&self.rooms), id, Some(game));
        Ok(id)
    }

    pub(crate) fn room(&self, id: &str) -> Result<Arc<Room>, Refusal> {
        let (id, mut rooms) = (Id::parse(id).ok_or_else(no_such_table)?, lock(&self.rooms));
        match rooms.get(&id) {
            Some(room) => {
                room.visit();
                Ok(Arc::clone(room))
            }
            None if self.folder.has(id) => self.admit(&mut rooms, id, None),
            None => Err(no_such_table()),
        }
    }

    pub(crate) fn has(&self, id: Id) -> bool {
        self.folder.has(id)
    }

    /// Lets go of every table that has been idle for long enough.
    pub(crate) fn sweep(&self) {
        let mut rooms = lock(&self.rooms);
        let idle = rooms.iter().filter(|(_, room)| room.idle() >= self.config.idle);
        for id in idle.map(|(&id, _)| id).collect::<Vec<_>>() {
            evict(&mut rooms, id);
        }
        self.rates.forget_the_quiet();
    }

    fn admit(&self, rooms: &mut Rooms, id: Id, game: Option<Game>) -> Result<Arc<Room>, Refusal> {
        self.make_way(rooms)?;
        let room = Arc::new(Room::new(Arc::clone(&self.folder), id, game));
        tokio::spawn(Arc::clone(&self.thinkers).attend(Arc::downgrade(&room), room.changes()));
        rooms.insert(id, Arc::clone(&room));
        Ok(room)
    }

    fn make_way(&self, rooms: &mut Rooms) -> Result<(), Refusal> {
        let most = self.config.limits.loaded.get() as usize;
        if rooms.len() < most {
            return Ok(());
        }
        let mut by_idleness: Vec<_> = rooms.iter().map(|(&id, room)| (room.idle(), id)).collect();
        by_idleness.sort_unstable_by_key(|&(idle, _)| idle);
        if by_idleness.into_iter().rev().any(|(_, id)| evict(rooms, id)) {
            return Ok(());
        }
        Err(Refusal::too_many(format_args!("the server is at its limit of {most} tables in play")))
    }

    fn count_one_more(&self) -> Result<(), Refusal> {
        let (mut stored, most) = (lock(&self.stored), self.config.limits.tables.get() as usize);
        if *stored >= most {
            *stored = self.folder.count();
        }
        if *stored >= most {
            return Err(Refusal::too_many(format_args!(
                "the server is at its limit of {most} tables; its host can delete old ones, or \
                 raise --max-tables"
            )));
        }
        *stored += 1;
        Ok(())
    }
}

/// Drops a room, and with it the lock on its record, unless it is in use.
fn evict(rooms: &mut Rooms, id: Id) -> bool {
    match rooms.remove(&id).map(Arc::try_unwrap) {
        Some(Err(room)) => {
            rooms.insert(id, room);
            false
        }
        _ => true,
    }
}

pub(crate) fn permits(count: u32) -> usize {
    (count as usize).min(Semaphore::MAX_PERMITS)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
