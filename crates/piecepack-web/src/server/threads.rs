//! Handing work and data from thread to thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::refusal::Refusal;

/// Does work that waits for the disk or thinks, away from the threads that answer requests.
pub(crate) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| Refusal::fault("a task failed", cause))
}

/// A panic at one table must not stop the others, so poison is ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
