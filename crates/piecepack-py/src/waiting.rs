//! Long work, with the GIL released and an ear for Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use piecepack_bots::{BotSpec, Hurry};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::argument;

const LOOK_FOR_SIGNALS: Duration = Duration::from_millis(20);
const AWAKE: Duration = Duration::from_micros(30);

/// The next message, if it comes within the time that putting a thread to sleep and waking it takes.
/// Without this, waking threads is most of a quick function's decision.
pub(crate) fn soon<T>(inbox: &Receiver<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match inbox.try_recv() {
            Err(TryRecvError::Empty) if start.elapsed() < AWAKE => thread::yield_now(),
            received => return received.ok(),
        }
    }
}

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
    let (result, stop) = serve(py, hurry, |_caller| work(), || Ok(()))?;
    stop.map_or(Ok(result), Err)
}

type Errand = Box<dyn FnOnce(Python<'_>, &Hurry) -> PyResult<()> + Send>;

/// The way from a thread of ours back to the one that called, which alone runs Python code, since
/// only it hears Ctrl-C.
#[derive(Clone)]
pub(crate) struct Caller(Sender<Errand>);

impl Caller {
    /// Has the caller's thread do `work`. If that raises an exception, or one has been raised before,
    /// there is no result, and the [`serve`] that made this is being stopped.
    pub(crate) fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
        reply: Sender<T>,
    ) {
        let _ = self.0.send(Box::new(move |py, hurry| {
            // The signal comes first, so that a missing reply is not taken for a bot's fault.
            let result = work(py).inspect_err(|_| hurry.raise())?;
            let _ = reply.send(result);
            Ok(())
        }));
    }

    /// The same, and waits for the result.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, result) = mpsc::channel();
        self.start(work, reply);
        result.recv().ok()
    }
}

/// Like [`wait_for`], and meanwhile runs the work's errands, and calls `watch` often. It gives the
/// result along with any exception that stopped the work. The work must drop each [`Caller`].
pub(crate) fn serve<T: Send>(
    py: Python<'_>,
    hurry: &Hurry,
    work: impl FnOnce(Caller) -> T + Send,
    mut watch: impl FnMut() -> PyResult<()>,
) -> PyResult<(T, Option<PyErr>)> {
    let (sender, mut inbox) = mpsc::channel::<Errand>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || work(Caller(sender)))?;
        let stop = loop {
            let receiver = &mut inbox;
            let served = match py.detach(move || {
                soon(receiver).map_or_else(|| receiver.recv_timeout(LOOK_FOR_SIGNALS), Ok)
            }) {
                Ok(errand) => errand(py, hurry),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => break watch().err(),
            };
            if let Err(error) = served.and_then(|()| watch()).and_then(|()| py.check_signals()) {
                hurry.raise();
                break Some(error);
            }
        };
        drop(inbox);
        let result = py.detach(move || worker.join());
        Ok((
            result.map_err(|_| PyRuntimeError::new_err("piecepack's own thread has failed"))?,
            stop,
        ))
    })
}
