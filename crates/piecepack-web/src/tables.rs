//! All of a server's tables: opening them, finding them, and letting idle ones leave memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use piecepack_table::Table;

use crate::bot_pool::{BotPool, Presence, Share};
use crate::bots;
use crate::config::Config;
use crate::folder::Folder;
use crate::game::Game;
use crate::open_table::{OpenTable, no_such_table};
use crate::rates::Rates;
use crate::refusal::Refusal;
use crate::seating::Seating;
use crate::streams::Streams;
use crate::threads::lock;
use crate::token::Id;

/// A game with more steps than this is long. Few that people play are.
const LONG_GAME: usize = 1000;
/// The most steps that long games hold in memory between them, at some ten bytes each.
const MOST_LONG_STEPS: usize = 3_000_000;

type Loaded = HashMap<Id, Arc<OpenTable>>;

#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) config: Config,
    pub(crate) rates: Rates,
    pub(crate) streams: Arc<Streams>,
    pool: Arc<BotPool>,
    openers: Share,
    folder: Arc<Folder>,
    loaded: Mutex<Loaded>,
    /// When the clock runs out at each table that has left memory before its deadline.
    alarms: Mutex<HashMap<Id, SystemTime>>,
    /// How many tables the folder has, unless some have been deleted.
    stored: Mutex<usize>,
}

impl Tables {
    pub(crate) fn new(config: Config, folder: Folder, pool: Arc<BotPool>) -> Self {
        Self {
            rates: Rates::new(config.limits.rate),
            streams: Streams::new(config.limits.streams.get() as usize),
            openers: pool.share(),
            pool,
            loaded: Mutex::default(),
            alarms: Mutex::default(),
            stored: folder.ids().count().into(),
            folder: Arc::new(folder),
            config,
        }
    }

    /// All requests to open a table count as one table that is only watched.
    pub(crate) fn openers(&self) -> Share {
        self.openers.see(Presence::Spectator);
        self.openers.clone()
    }

    /// Saves a new table. It waits for the disk.
    pub(crate) fn open(&self, table: Box<dyn Table>, seating: Seating) -> Result<Id, Refusal> {
        self.make_way(&mut lock(&self.loaded))?;
        self.count_one_more()?;
        let share = self.pool.share();
        let game = Game::create(Arc::clone(&self.folder), share.clone(), table, seating)?;
        let id = game.id;
        // If memory has filled up meanwhile, the table is on disk for its first request.
        let _ = self.admit(&mut lock(&self.loaded), share, id, Some(game));
        Ok(id)
    }

    pub(crate) fn find(&self, id: &str) -> Result<Arc<OpenTable>, Refusal> {
        let (id, mut loaded) = (Id::parse(id).ok_or_else(no_such_table)?, lock(&self.loaded));
        match loaded.get(&id) {
            Some(table) => {
                table.visit();
                Ok(Arc::clone(table))
            }
            None if self.folder.has(id) => {
                self.folder.touch(id);
                self.admit(&mut loaded, self.pool.share(), id, None)
            }
            None => Err(no_such_table()),
        }
    }

    pub(crate) fn has(&self, id: Id) -> bool {
        self.folder.has(id)
    }

    /// Sets an alarm for each long clock in the folder. It waits for the disk.
    pub(crate) fn find_deadlines(&self) {
        for id in self.folder.ids() {
            self.set_alarm(id);
        }
    }

    /// A clock that is shorter than the idle time gets none: its table was deserted, and may rest.
    fn set_alarm(&self, id: Id) {
        let is_long = |seating: &Seating| {
            seating.clock.is_some_and(|clock| u64::from(clock.get()) > self.config.idle.as_secs())
        };
        let deadline = self.folder.seating(id).filter(is_long).and_then(|it| it.deadline());
        lock(&self.alarms).extend(deadline.map(|deadline| (id, deadline)));
    }

    /// Removes the tables that nobody has touched for too long. It waits for the disk.
    pub(crate) fn expire(&self) {
        let Some(keep) = self.config.keep else { return };
        for id in self.folder.ids() {
            // The lock keeps a request from loading a table while its files go.
            let loaded = lock(&self.loaded);
            // A table with an alarm is waiting for someone who still has time.
            if loaded.contains_key(&id) || lock(&self.alarms).contains_key(&id) {
                self.folder.touch(id);
            } else if self.folder.untouched_for(id).is_some_and(|age| age >= keep)
                && self.folder.remove(id).is_ok()
            {
                tracing::info!("table {id}: removed, since nobody has touched it");
            }
        }
    }

    /// Lets go of every table that has been idle for long enough, and of long games past their limit.
    pub(crate) async fn sweep(&self) {
        self.rates.forget_the_quiet();
        self.evict_the_idle();
        self.wake_the_due();
        let unloading = self.surplus().into_iter().map(OpenTable::unload);
        for task in unloading.map(tokio::spawn).collect::<Vec<_>>() {
            let _ = task.await;
        }
    }

    fn evict_the_idle(&self) {
        let mut loaded = lock(&self.loaded);
        let idle = loaded.iter().filter(|(_, table)| table.idle() >= self.config.idle);
        for id in idle.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.evict(&mut loaded, id);
        }
    }

    /// Loads each table whose clock has run out, so that a bot takes the decision. One for which
    /// there is no room waits for the next sweep.
    fn wake_the_due(&self) {
        let (mut loaded, now) = (lock(&self.loaded), SystemTime::now());
        let due: Vec<_> = lock(&self.alarms).extract_if(|_, time| *time <= now).collect();
        for (id, time) in due {
            let is_asleep = !loaded.contains_key(&id) && self.folder.has(id);
            if is_asleep && self.admit(&mut loaded, self.pool.share(), id, None).is_err() {
                lock(&self.alarms).insert(id, time);
            }
        }
    }

    /// The long games to unload: the least used ones, which do not fit within the limit.
    fn surplus(&self) -> Vec<Arc<OpenTable>> {
        let is_long = |table: &&Arc<OpenTable>| table.steps() > LONG_GAME;
        let mut long: Vec<_> = lock(&self.loaded).values().filter(is_long).cloned().collect();
        long.sort_by_cached_key(|table| (table.share.presence(), table.idle()));
        let mut held = 0;
        long.retain(|table| {
            let is_surplus = held >= MOST_LONG_STEPS;
            held += table.steps();
            is_surplus
        });
        long
    }

    fn admit(
        &self,
        loaded: &mut Loaded,
        share: Share,
        id: Id,
        game: Option<Game>,
    ) -> Result<Arc<OpenTable>, Refusal> {
        self.make_way(loaded)?;
        let table = Arc::new(OpenTable::new(Arc::clone(&self.folder), share, id, game));
        bots::attend(&table);
        loaded.insert(id, Arc::clone(&table));
        Ok(table)
    }

    fn make_way(&self, loaded: &mut Loaded) -> Result<(), Refusal> {
        let most = self.config.limits.loaded.get() as usize;
        if loaded.len() < most {
            return Ok(());
        }
        let mut by_idleness: Vec<_> =
            loaded.iter().map(|(&id, table)| (table.idle(), id)).collect();
        by_idleness.sort_unstable_by_key(|&(idle, _)| idle);
        if by_idleness.into_iter().rev().any(|(_, id)| self.evict(loaded, id)) {
            return Ok(());
        }
        Err(Refusal::too_many(format_args!("the server is at its limit of {most} tables in play")))
    }

    fn count_one_more(&self) -> Result<(), Refusal> {
        let (mut stored, most) = (lock(&self.stored), self.config.limits.tables.get() as usize);
        if *stored >= most {
            *stored = self.folder.ids().count();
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

    /// Drops a table, and with it the lock on its record, unless it is in use.
    fn evict(&self, loaded: &mut Loaded, id: Id) -> bool {
        match loaded.remove(&id).map(Arc::try_unwrap) {
            Some(Err(table)) => {
                loaded.insert(id, table);
                return false;
            }
            _ => self.set_alarm(id),
        }
        true
    }
}
