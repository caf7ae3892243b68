//! A table in memory, which requests and bots use one at a time.

use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, Semaphore, watch};

use crate::folder::Folder;
use crate::game::Game;
use crate::refusal::Refusal;
use crate::token::Id;

pub(crate) const MOST_STREAMS: usize = 100;

#[derive(Debug)]
pub(crate) struct Room {
    id: Id,
    folder: Arc<Folder>,
    /// `None` until it is needed, and after a fault.
    game: Arc<Mutex<Option<Game>>>,
    changes: watch::Sender<()>,
    pub(crate) streams: Arc<Semaphore>,
    visited: std::sync::Mutex<Instant>,
}

impl Room {
    pub(crate) fn new(folder: Arc<Folder>, id: Id, game: Option<Game>) -> Self {
        Self {
            id,
            folder,
            game: Arc::new(Mutex::new(game)),
            changes: watch::Sender::new(()),
            streams: Arc::new(Semaphore::new(MOST_STREAMS)),
            visited: Instant::now().into(),
        }
    }

    pub(crate) fn visit(&self) {
        *self.visited.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }

    pub(crate) fn idle(&self) -> Duration {
        self.visited.lock().unwrap_or_else(PoisonError::into_inner).elapsed()
    }

    /// Tells of each change from now on, and ends when the room leaves memory.
    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    pub(crate) async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (room, mut slot) = (Arc::clone(self), Arc::clone(&self.game).lock_owned().await);
        // The work is finished even if the client goes away, and holds the room in memory till then.
        off_thread(move || {
            let result = room.work_on(&mut slot, work);
            drop(slot);
            result
        })
        .await?
    }

    /// Like [`read`](Self::read), and tells the streams unless it is refused.
    pub(crate) async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let changes = self.changes.clone();
        self.read(move |game| work(game).inspect(|_| changes.send_replace(()))).await
    }

    /// The game is out of its slot meanwhile, so that even after a panic it is read from disk again.
    fn work_on<T>(
        &self,
        slot: &mut Option<Game>,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        // The host may have deleted its files, and a step would then be saved to nowhere.
        if !self.folder.is_whole(self.id) {
            *slot = None;
            self.folder.has(self.id).then_some(()).ok_or_else(no_such_table)?;
        }
        let load = || {
            Game::load(Arc::clone(&self.folder), self.id).inspect(|_| self.changes.send_replace(()))
        };
        let mut game = slot.take().map_or_else(load, Ok)?;
        let result = work(&mut game);
        if result.as_ref().is_err_and(Refusal::is_fault) {
            // The disk may hold some of the steps, and the streams must learn which.
            self.changes.send_replace(());
        } else {
            *slot = Some(game);
        }
        result
    }
}

pub(crate) fn no_such_table() -> Refusal {
    Refusal::missing("there is no such table")
}

/// Does work that waits for the disk or thinks, away from the threads that answer requests.
pub(crate) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| Refusal::fault("a task failed", cause))
}
