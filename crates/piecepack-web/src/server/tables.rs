//! All of a server's tables: opening them, finding them, and letting idle ones leave memory.
//!
//! Every request takes the lock on [`Memory`], so nothing reads or writes a file while it holds it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{SystemTime, UNIX_EPOCH};

use piecepack_table::Table;

use super::bot_pool::{BotPool, Share};
use super::bots;
use super::config::Config;
use super::folder::Folder;
use super::open_table::OpenTable;
use super::rates::Rates;
use super::streams::Streams;
use super::threads::{lock, off_thread};
use crate::game::{Game, Presence};
use crate::refusal::Refusal;
use crate::seating::Seating;
use crate::token::Id;

/// A game with more steps than this is long. Few that people play are.
const LONG_GAME: usize = 1000;
/// The most steps that long games hold in memory between them, at some ten bytes each.
const MOST_LONG_STEPS: usize = 3_000_000;

#[derive(Debug, Default)]
struct Memory {
    loaded: HashMap<Id, Arc<OpenTable>>,
    /// When to look at the clock of each table that has left memory.
    alarms: HashMap<Id, SystemTime>,
    /// The table whose files are being removed, which must not be loaded meanwhile.
    expiring: Option<Id>,
}

#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) config: Config,
    pub(crate) rates: Rates,
    pub(crate) streams: Arc<Streams>,
    pool: Arc<BotPool>,
    openers: Share,
    folder: Arc<Folder>,
    memory: Mutex<Memory>,
    /// How many tables the folder has, unless some have been deleted.
    stored: Mutex<usize>,
}

impl Tables {
    pub(crate) fn new(config: Config, folder: Arc<Folder>, pool: Arc<BotPool>) -> Self {
        Self {
            rates: Rates::new(config.limits.rate),
            streams: Streams::new(config.limits.streams.get() as usize),
            openers: pool.share(),
            pool,
            memory: Mutex::default(),
            stored: folder.ids().count().into(),
            folder,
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
        self.make_way(&mut lock(&self.memory))?;
        self.count_one_more()?;
        let share = self.pool.share();
        let game = self.folder.create(share.clone(), table, seating)?;
        let id = game.id;
        // If memory has filled up meanwhile, the table is on disk for its first request.
        let _ = self.admit(share, id, Some(game));
        Ok(id)
    }

    pub(crate) async fn find(self: &Arc<Self>, id: &str) -> Result<Arc<OpenTable>, Refusal> {
        let id = Id::parse(id).ok_or_else(Refusal::no_such_table)?;
        if let Some(table) = lock(&self.memory).loaded.get(&id) {
            table.visit();
            return Ok(Arc::clone(table));
        }
        let tables = Arc::clone(self);
        off_thread(move || {
            if !tables.folder.has(id) {
                return Err(Refusal::no_such_table());
            }
            tables.folder.touch(id);
            tables.admit(tables.pool.share(), id, None)
        })
        .await?
    }

    /// Looks at every clock in the folder. It waits for the disk.
    pub(crate) fn find_deadlines(&self) {
        self.folder.ids().for_each(|id| self.check_clock(id));
    }

    /// Loads a table whose clock has run out, so that a bot takes the decision. If there is time
    /// left, or no room, it sets an alarm. It waits for the disk.
    fn check_clock(&self, id: Id) {
        // A table with a clock that is shorter than the idle time was deserted, and may rest.
        let is_long = |seating: &Seating| {
            seating.clock.is_some_and(|clock| u64::from(clock.get()) > self.config.idle.as_secs())
        };
        let seating = self.folder.seating(id).filter(is_long);
        let Some(deadline) =
            seating.and_then(|it| it.deadline(|then| self.folder.skip_downtime(then)))
        else {
            return;
        };
        if deadline > SystemTime::now() || self.admit(self.pool.share(), id, None).is_err() {
            lock(&self.memory).alarms.entry(id).or_insert(deadline);
        }
    }

    /// Removes the tables that nobody has touched for too long. It waits for the disk.
    pub(crate) fn expire(&self) {
        let Some(keep) = self.config.keep else { return };
        for id in self.folder.ids() {
            let is_old = self.folder.untouched_for(id).is_some_and(|age| age >= keep);
            let mut memory = lock(&self.memory);
            // A table with an alarm is waiting for someone who still has time.
            let is_in_use = memory.loaded.contains_key(&id) || memory.alarms.contains_key(&id);
            memory.expiring = (is_old && !is_in_use).then_some(id);
            drop(memory);
            if is_in_use {
                self.folder.touch(id);
            } else if is_old && self.folder.remove(id).is_ok() {
                tracing::info!("table {id}: removed, since nobody has touched it");
            }
        }
        lock(&self.memory).expiring = None;
    }

    /// Lets go of every table that has been idle for long enough, and of long games past their limit.
    pub(crate) async fn sweep(self: &Arc<Self>) {
        self.rates.forget_the_quiet();
        let tables = Arc::clone(self);
        let _ = off_thread(move || {
            tables.evict_the_idle();
            tables.answer_alarms();
        })
        .await;
        let unloading = self.surplus().into_iter().map(OpenTable::unload);
        for task in unloading.map(tokio::spawn).collect::<Vec<_>>() {
            let _ = task.await;
        }
    }

    fn evict_the_idle(&self) {
        let mut memory = lock(&self.memory);
        let idle = memory.loaded.iter().filter(|(_, table)| table.idle() >= self.config.idle);
        for id in idle.map(|(&id, _)| id).collect::<Vec<_>>() {
            memory.evict(id);
        }
    }

    fn answer_alarms(&self) {
        let now = SystemTime::now();
        let due: Vec<_> = lock(&self.memory).alarms.extract_if(|_, time| *time <= now).collect();
        due.into_iter().for_each(|(id, _)| self.check_clock(id));
    }

    /// The long games to unload: the least used ones, which do not fit within the limit.
    fn surplus(&self) -> Vec<Arc<OpenTable>> {
        let is_long = |table: &&Arc<OpenTable>| table.steps() > LONG_GAME;
        let mut long: Vec<_> =
            lock(&self.memory).loaded.values().filter(is_long).cloned().collect();
        long.sort_by_cached_key(|table| (table.share.presence(), table.idle()));
        let mut held = 0;
        long.retain(|table| {
            let is_surplus = held >= MOST_LONG_STEPS;
            held += table.steps();
            is_surplus
        });
        long
    }

    /// Puts a table in memory, unless another request has just done so.
    fn admit(&self, share: Share, id: Id, game: Option<Game>) -> Result<Arc<OpenTable>, Refusal> {
        let mut memory = lock(&self.memory);
        if memory.expiring == Some(id) {
            return Err(Refusal::no_such_table());
        }
        if let Some(table) = memory.loaded.get(&id) {
            return Ok(Arc::clone(table));
        }
        self.make_way(&mut memory)?;
        let table = Arc::new(OpenTable::new(Arc::clone(&self.folder), share, id, game));
        bots::attend(&table);
        memory.loaded.insert(id, Arc::clone(&table));
        Ok(table)
    }

    fn make_way(&self, memory: &mut Memory) -> Result<(), Refusal> {
        let most = self.config.limits.loaded.get() as usize;
        if memory.loaded.len() < most {
            return Ok(());
        }
        let mut by_idleness: Vec<_> =
            memory.loaded.iter().map(|(&id, table)| (table.idle(), id)).collect();
        by_idleness.sort_unstable_by_key(|&(idle, _)| idle);
        if by_idleness.into_iter().rev().any(|(_, id)| memory.evict(id)) {
            return Ok(());
        }
        Err(Refusal::too_many(format_args!("the server is at its limit of {most} tables in play")))
    }

    fn count_one_more(&self) -> Result<(), Refusal> {
        let most = self.config.limits.tables.get() as usize;
        let is_full = *lock(&self.stored) >= most;
        let recount = is_full.then(|| self.folder.ids().count());
        let mut stored = lock(&self.stored);
        *stored = recount.unwrap_or(*stored);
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

impl Memory {
    /// Drops a table, and with it the lock on its record, unless it is in use. The next sweep
    /// looks at its clock.
    fn evict(&mut self, id: Id) -> bool {
        if let Some(Err(table)) = self.loaded.remove(&id).map(Arc::try_unwrap) {
            self.loaded.insert(id, table);
            return false;
        }
        self.alarms.insert(id, UNIX_EPOCH);
        true
    }
}
