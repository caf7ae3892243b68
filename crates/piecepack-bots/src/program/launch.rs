//! Where a game gets a program's process from.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::running::Running;
use crate::{BotError, Hurry};

/// How to start a program. Its clones, one for each game, share what is known of it.
#[derive(Debug, Clone)]
pub(crate) struct Launch {
    words: Vec<String>,
    /// Whether a process goes on to a later game.
    pub(crate) keeps: bool,
    has_worked: Arc<AtomicBool>,
    /// Each with the number of its last game.
    idle: Arc<Mutex<Vec<(u64, Running)>>>,
}

impl Launch {
    pub(crate) fn new(words: Vec<String>) -> Self {
        Self { words, keeps: false, has_worked: Arc::default(), idle: Arc::default() }
    }

    /// A process that can tell this game from its last by the number, or else a new one.
    pub(super) fn process(&self, game: Option<u64>, hurry: &Hurry) -> Result<Running, BotError> {
        let kept = game.and_then(|game| {
            let mut idle = self.idle();
            let at = idle.iter().rposition(|&(last, _)| last != game)?;
            Some(idle.remove(at).1)
        });
        kept.map_or_else(|| Running::start(&self.words, self.has_worked.load(Relaxed), hurry), Ok)
    }

    pub(super) fn keep(&self, game: u64, running: Running) {
        self.idle().push((game, running));
    }

    pub(super) fn note_answer(&self) {
        self.has_worked.store(true, Relaxed);
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(u64, Running)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for Launch {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}
