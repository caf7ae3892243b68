//! Ctrl-C, as a request to stop at the next safe place.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C only makes [`is_requested`] true.
pub(crate) fn catch() {
    // Without the handler Ctrl-C ends the process, which loses no saved step either.
    let _ = ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed));
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
