//! Ctrl-C, SIGTERM and SIGHUP, as a request to stop at the next safe place. A second Ctrl-C stops
//! at once.
//!
//! A long command calls [`catch`], seats its bots through [`hurried`], and asks [`is_requested`].

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{process, thread};

use piecepack_bots::{BotSpec, Hurry};

/// What a shell reports after Ctrl-C, so that no script takes a part for the whole.
pub(crate) const STATUS: u8 = 130;

/// `timeout` and other wrappers send one signal twice, sooner than a person can.
const ECHO: Duration = Duration::from_millis(50);

/// How long bots may go on after a request, to finish what has been asked for.
const GRACE: Duration = Duration::from_secs(1);

static REQUEST: LazyLock<Hurry> = LazyLock::new(Hurry::default);
static END_OF_GRACE: LazyLock<Hurry> = LazyLock::new(Hurry::default);
static FIRST_CTRL_C: Mutex<Option<Instant>> = Mutex::new(None);
static IS_EDITING: AtomicBool = AtomicBool::new(false);

/// From now on, a request to stop only makes [`is_requested`] true, and hurries the bots.
pub(crate) fn catch() {
    // Without the handlers a signal ends the process, which loses no saved step either.
    #[cfg(unix)]
    let _ = unix::listen();
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(on_ctrl_c);
}

pub(crate) fn is_requested() -> bool {
    REQUEST.is_raised()
}

/// The same bot, which answers or fails at once after a request to stop. What it says then is not
/// its real choice, and must be dropped.
pub(crate) fn hurried(bot: &BotSpec) -> BotSpec {
    bot.clone().hurried_by(&REQUEST)
}

/// The request to stop, and a signal that follows once it is a second old.
pub(crate) fn signals() -> [Hurry; 2] {
    [REQUEST.clone(), END_OF_GRACE.clone()]
}

/// Runs the line editor, which then takes any request to stop for Ctrl-C.
pub(crate) fn while_editing<T>(edit: impl FnOnce() -> T) -> T {
    IS_EDITING.store(true, Relaxed);
    let line = edit();
    IS_EDITING.store(false, Relaxed);
    line
}

/// Makes a write past `ulimit -f` fail like any other, where it would have killed the process.
pub(crate) fn survive_the_file_size_limit() {
    // Any handler will do, and nothing reads its flag.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

fn request() {
    REQUEST.raise();
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(GRACE);
        END_OF_GRACE.raise();
    });
}

fn on_ctrl_c() {
    request();
    let first = FIRST_CTRL_C.lock().map(|mut first| *first.get_or_insert_with(Instant::now));
    if first.is_ok_and(|first| first.elapsed() > ECHO) {
        piecepack_files::between_outputs(|| process::exit(STATUS.into()));
    }
}

#[cfg(unix)]
mod unix {
    use std::process::{Command, Stdio};
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::Duration;
    use std::{io, thread};

    use nix::sys::signal::{self, Signal};
    use nix::unistd::Pid;
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    pub(super) fn listen() -> io::Result<()> {
        let hangup = (!is_hangup_ignored()).then_some(SIGHUP);
        let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
        let listener = move || {
            for signal in &mut signals {
                if signal == SIGINT {
                    super::on_ctrl_c();
                } else if !super::is_requested() {
                    // These two often come in pairs, so only the first counts.
                    super::request();
                    let _ = thread::Builder::new().spawn(wake_the_line_editor);
                }
            }
        };
        thread::Builder::new().spawn(listener).map(drop)
    }

    /// The editor wakes only for Ctrl-C, and misses one that comes just before it starts to wait.
    fn wake_the_line_editor() {
        loop {
            if super::IS_EDITING.load(Relaxed) {
                let _ = signal::kill(Pid::this(), Signal::SIGINT);
            }
            thread::sleep(Duration::from_millis(200));
        }
    }

    /// Whether we run under `nohup`. Only `unsafe` code can ask, but a child inherits the answer.
    fn is_hangup_ignored() -> bool {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "kill -s HUP $$"]).stdin(Stdio::null());
        shell.output().is_ok_and(|output| output.status.success())
    }
}
