//! Ctrl-C, as a request to stop at the next safe place, and a second one to stop at once.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, process};

use crate::failure;

/// What a shell reports after Ctrl-C, so that no script takes a part for the whole.
pub(crate) const STATUS: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on, the first Ctrl-C only makes [`is_requested`] true.
pub(crate) fn catch() {
    on_first(|| ());
}

/// Like [`catch`], for work whose next safe place may be some way off.
pub(crate) fn catch_with_notice(notice: &'static str) {
    on_first(move || failure::warn(notice));
}

fn on_first(notify: impl Fn() + Send + 'static) {
    // Without the handler Ctrl-C ends the process, which loses no saved step either.
    let _ = ctrlc::set_handler(move || {
        if !REQUESTED.swap(true, Ordering::Relaxed) {
            return notify();
        }
        if let Ok(drafts) = DRAFTS.lock() {
            drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
        }
        process::exit(STATUS.into());
    });
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Has a second Ctrl-C, which runs no destructor, remove this unfinished file.
pub(crate) fn remove_if_forced(draft: &Path) {
    if let Ok(mut drafts) = DRAFTS.lock() {
        drafts.push(draft.to_owned());
    }
}
