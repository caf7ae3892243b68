//! A table in memory, which requests and bots use one at a time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{self, Arc};
use std::time::{Duration, Instant};

use piecepack_core::{Finite, Seat};
use tokio::sync::{Mutex, Semaphore, watch};

use super::bot_pool::Share;
use super::folder::Folder;
use super::threads::{lock, off_thread};
use crate::game::{Fingerprint, Game, History};
use crate::refusal::Refusal;
use crate::token::Id;

const MOST_HINTS_PER_SEAT: usize = 8;

#[derive(Debug)]
pub(crate) struct OpenTable {
    pub(crate) id: Id,
    pub(crate) share: Share,
    folder: Arc<Folder>,
    slot: Arc<Mutex<Slot>>,
    changes: watch::Sender<()>,
    /// For each seat, a limit on its waiting hints, and a lock that lets one be worked on at a time.
    hints: [(Semaphore, Mutex<()>); Seat::COUNT],
    visited: sync::Mutex<Instant>,
    steps: AtomicUsize,
    is_unloaded: AtomicBool,
}

#[derive(Debug)]
struct Slot {
    /// `None` until it is needed, and after a fault.
    game: Option<Game>,
    /// Identifies the game that was here last, to tell whether a reloaded one continues it.
    last: Option<(History, Fingerprint)>,
}

impl OpenTable {
    pub(crate) fn new(folder: Arc<Folder>, share: Share, id: Id, game: Option<Game>) -> Self {
        Self {
            id,
            share,
            folder,
            slot: Arc::new(Mutex::new(Slot { game, last: None })),
            changes: watch::Sender::new(()),
            hints: std::array::from_fn(|_| (Semaphore::new(MOST_HINTS_PER_SEAT), Mutex::new(()))),
            visited: Instant::now().into(),
            steps: 0.into(),
            is_unloaded: false.into(),
        }
    }

    pub(crate) fn visit(&self) {
        *lock(&self.visited) = Instant::now();
    }

    pub(crate) fn idle(&self) -> Duration {
        lock(&self.visited).elapsed()
    }

    /// Tells of each change from now on, and ends when the table leaves memory.
    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    /// Waits for the seat's earlier hints, so that they keep no other seat waiting. The turn lasts
    /// until the answer is dropped.
    pub(crate) async fn hint_turn(&self, seat: Seat) -> Result<impl Send, Refusal> {
        let (places, turn) = &self.hints[seat.index()];
        let place = places.try_acquire().map_err(|_| {
            let most = MOST_HINTS_PER_SEAT;
            Refusal::too_many(format_args!("the seat is at its limit of {most} hints at once"))
        })?;
        Ok((place, turn.lock().await))
    }

    /// How many steps it holds in memory.
    pub(crate) fn steps(&self) -> usize {
        self.steps.load(Ordering::Relaxed)
    }

    /// Frees the game's memory. Its bots rest until a request or a stream reads it again.
    pub(crate) async fn unload(self: Arc<Self>) {
        let mut slot = Arc::clone(&self.slot).lock_owned().await;
        let unload = move || {
            self.is_unloaded.store(true, Ordering::Relaxed);
            self.empty(&mut slot);
            self.changes.send_replace(());
            drop(slot);
        };
        let _ = off_thread(unload).await;
    }

    pub(crate) fn is_unloaded(&self) -> bool {
        self.is_unloaded.load(Ordering::Relaxed)
    }

    pub(crate) async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.with_game(false, work).await
    }

    /// Like [`read`](Self::read), for work that saves. It tells the streams unless it is refused.
    pub(crate) async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let changes = self.changes.clone();
        self.with_game(true, move |game| work(game).inspect(|_| changes.send_replace(()))).await
    }

    async fn with_game<T: Send + 'static>(
        self: &Arc<Self>,
        saves: bool,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (table, mut slot) = (Arc::clone(self), Arc::clone(&self.slot).lock_owned().await);
        // The work is finished even if the client goes away, and holds the table in memory till then.
        off_thread(move || {
            let result = table.work_on(&mut slot, saves, work);
            drop(slot);
            result
        })
        .await?
    }

    /// The game is taken out of its slot for the work, so after a panic it is read from disk again.
    fn work_on<T>(
        &self,
        slot: &mut Slot,
        saves: bool,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let is_stale = |game: &Game| !game.host.is_current() || (saves && game.is_read_only());
        if slot.game.as_ref().is_some_and(is_stale) {
            self.empty(slot);
        }
        let mut game = slot.game.take().map_or_else(|| self.load(slot), Ok)?;
        let result = if saves { game.host.check_writable() } else { Ok(()) };
        let result = result.and_then(|()| work(&mut game));
        let is_spoilt = result.as_ref().is_err_and(|why| why.is_fault() || !game.host.is_current());
        self.steps.store(game.table.step(), Ordering::Relaxed);
        let has_news = std::mem::take(&mut game.has_news);
        slot.game = Some(game);
        if is_spoilt {
            // The disk may hold some of the steps, and the streams must learn which.
            self.empty(slot);
        }
        if is_spoilt || has_news {
            self.changes.send_replace(());
        }
        result
    }

    fn load(&self, slot: &Slot) -> Result<Game, Refusal> {
        if !self.folder.has(self.id) {
            return Err(Refusal::no_such_table());
        }
        let mut game = self.folder.load(self.share.clone(), self.id)?;
        let continued = slot.last.filter(|&(_, steps)| game.starts_with(steps));
        if let Some((history, _)) = continued {
            game.history = history;
        }
        // A read-only game is reloaded often with no change, so the streams are not told.
        if !game.is_read_only() || continued.is_none() {
            self.changes.send_replace(());
        }
        self.is_unloaded.store(false, Ordering::Relaxed);
        Ok(game)
    }

    fn empty(&self, slot: &mut Slot) {
        if let Some(game) = slot.game.take() {
            slot.last = Some((game.history, game.fingerprint()));
        }
        self.steps.store(0, Ordering::Relaxed);
    }
}
