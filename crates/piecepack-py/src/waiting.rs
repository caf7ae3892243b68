//! Long work, with the GIL released and an ear for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use piecepack_bots::{BotSpec, Hurry};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::argument;

const LOOK_FOR_SIGNALS: Duration = Duration::from_millis(20);

/// Does `work` with the bot of this spec, which Ctrl-C hurries. Only a search is given a thread to
/// make that possible, since starting one costs as much as dozens of other bots' choices.
pub(crate) fn think<T: Send>(
    py: Python<'_>,
    spec: &str,
    work: impl FnOnce(&BotSpec, &Hurry) -> T + Send,
) -> PyResult<T> {
    let hurry = Hurry::default();
    let bot = argument::bot(spec)?.hurried_by(&hurry);
    let work = || work(&bot, &hurry);
    if bot.budget().is_some() { wait_for(py, &hurry, work) } else { Ok(py.detach(work)) }
}

/// Does `work` on another thread. After Ctrl-C it raises `hurry`, on which the work must end soon.
pub(crate) fn wait_for<T: Send>(
    py: Python<'_>,
    hurry: &Hurry,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let work = |_open: Sender<()>| work();
    serve(py, hurry, work, |_| Ok(()))
}

/// Like [`wait_for`], and meanwhile handles on this thread what the work sends, until it drops every
/// sender. So Python code runs only on the thread that called, where it hears Ctrl-C. While
/// nothing is sent, `handle` is called now and then with `None`.
pub(crate) fn serve<M: Send, T: Send>(
    py: Python<'_>,
    hurry: &Hurry,
    work: impl FnOnce(Sender<M>) -> T + Send,
    mut handle: impl FnMut(Option<M>) -> PyResult<()>,
) -> PyResult<T> {
    let (sender, mut inbox) = mpsc::channel();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || work(sender))?;
        let served = loop {
            let receiver = &mut inbox;
            let handled = match py.detach(move || receiver.recv_timeout(LOOK_FOR_SIGNALS)) {
                Ok(message) => handle(Some(message)),
                Err(RecvTimeoutError::Timeout) => handle(None),
                Err(RecvTimeoutError::Disconnected) => break Ok(()),
            };
            if let Err(error) = handled.and_then(|()| py.check_signals()) {
                hurry.raise();
                break Err(error);
            }
        };
        drop(inbox);
        let result = py.detach(move || worker.join());
        served.and(result.map_err(|_| PyRuntimeError::new_err("piecepack's own thread has failed")))
    })
}
