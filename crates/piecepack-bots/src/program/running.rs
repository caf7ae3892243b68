//! A program's process, and the lines to it and from it.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use piecepack_core::record::MAX_LINE_BYTES;
use piecepack_core::text::{Quoted, counted};

use crate::process_group::ProcessGroup;
use crate::{BotError, Hurry};

/// How long a program has to exit by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);
/// The same once it is hurried, which is also how long a hurry may go unnoticed.
const HURRIED_GRACE: Duration = Duration::from_millis(50);

/// Two threads serve the pipes, so that a program that neither reads nor writes blocks only them.
#[derive(Debug)]
pub(super) struct Running {
    child: Child,
    group: ProcessGroup,
    hurry: Hurry,
    questions: Option<Sender<String>>,
    /// In a mutex only so that the bot is `Sync`.
    answers: Mutex<Receiver<Result<String, BotError>>>,
    has_answered: bool,
    /// The program's own end of its input, kept until the first answer of one that has never worked.
    unread: Option<PipeReader>,
}

impl Running {
    pub(super) fn start(
        words: &[String],
        has_worked: bool,
        hurry: &Hurry,
    ) -> Result<Self, BotError> {
        let name = words.first().map_or("", String::as_str);
        let cannot = |error: io::Error| {
            BotError::CannotRun(format!("cannot start {}: {error}", Quoted(name)))
        };
        let (its_input, input) = io::pipe().map_err(cannot)?;
        let unread = (!has_worked).then(|| its_input.try_clone());
        let (unread, mut command) = (unread.transpose().map_err(cannot)?, Command::new(name));
        command.args(words.iter().skip(1)).stdin(its_input).stdout(Stdio::piped());
        let (mut child, group) = ProcessGroup::spawn(&mut command).map_err(cannot)?;
        let output = child.stdout.take();
        let ((questions, to_write), (read, answers)) = (mpsc::channel(), mpsc::sync_channel(1));
        let running = Self {
            child,
            group,
            hurry: hurry.clone(),
            questions: Some(questions),
            answers: Mutex::new(answers),
            has_answered: false,
            unread,
        };
        thread::Builder::new().spawn(move || write_lines(input, &to_write)).map_err(cannot)?;
        thread::Builder::new().spawn(move || read_lines(output?, &read)).map_err(cannot)?;
        Ok(running)
    }

    pub(super) fn ask(&mut self, question: String, timeout: Duration) -> Result<String, BotError> {
        let answers = self.answers.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(extra) = self.has_answered.then(|| answers.try_recv().ok()).flatten() {
            let extra = extra?;
            return Err(BotError::Failed(format!(
                "it wrote {} unasked; answer with one line, and write notes to standard error",
                Quoted(extra.trim())
            )));
        }
        self.has_answered = true;
        // If the program has closed its input, that shows below as its exit or its silence.
        let _ = self.questions.as_ref().map(|questions| questions.send(question));
        // Short waits are counted, and not the clock, so that time for which this process was
        // suspended, as by Ctrl-Z, costs the program only one of them.
        let (wait, mut left) =
            ((timeout / 10).clamp(Duration::from_nanos(1), HURRIED_GRACE), timeout);
        let received = loop {
            left = left.saturating_sub(wait);
            match answers.recv_timeout(wait) {
                Err(RecvTimeoutError::Timeout) if !left.is_zero() && !self.hurry.is_raised() => {}
                received => break received,
            }
        };
        let unread = self.unread.take();
        match received {
            Ok(answer) => answer,
            Err(_) if self.hurry.is_raised() => {
                Err(BotError::Failed("it was interrupted".to_owned()))
            }
            Err(RecvTimeoutError::Timeout) => Err(BotError::Failed(format!(
                "it gave no answer within the limit of {}; it must flush its output after each line",
                counted(timeout.as_secs_f64(), "second")
            ))),
            Err(RecvTimeoutError::Disconnected) => Err(self.explain_end(unread)),
        }
    }

    /// A program that has never worked, and ends without reading its question, has failed to start,
    /// as `python3` does when its script is missing.
    fn explain_end(&mut self, unread: Option<PipeReader>) -> BotError {
        let Some(status) = self.wait() else {
            return BotError::Failed("it closed its output before it answered".to_owned());
        };
        self.await_hurry_after(status);
        // With our end closed, the read cannot block.
        self.questions = None;
        let ended = format!("it ended before it answered ({status})");
        match unread.is_some_and(|mut input| input.read_exact(&mut [0]).is_ok()) {
            true => BotError::CannotRun(format!(
                "{ended}, and never read its input: check that the command starts a bot"
            )),
            false => BotError::Failed(ended),
        }
    }

    fn has_grace(&self, since: Instant) -> bool {
        since.elapsed() < if self.hurry.is_raised() { HURRIED_GRACE } else { GRACE }
    }

    fn wait(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if self.has_grace(start) => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// A scheduler stops a job by signalling each of its processes, and ours may be the last. That
    /// must not be taken for the program's fault.
    fn await_hurry_after(&self, status: ExitStatus) {
        let start = Instant::now();
        while ProcessGroup::was_asked_to_end(status) && self.has_grace(start) {
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub(super) fn kill(&mut self) {
        self.group.kill();
        let _ = self.child.kill();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.questions = None;
        self.wait();
        // Even a program that has ended may have left others running.
        self.kill();
        let _ = self.child.wait();
    }
}

fn write_lines(mut input: PipeWriter, questions: &Receiver<String>) -> Option<()> {
    questions.iter().try_for_each(|question| input.write_all(question.as_bytes()).ok())
}

fn read_lines(output: ChildStdout, answers: &SyncSender<Result<String, BotError>>) -> Option<()> {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read =
            output.by_ref().take(MAX_LINE_BYTES as u64 + 2).read_until(b'\n', &mut line).ok()?;
        if read > MAX_LINE_BYTES + 1 {
            let flood =
                format!("it wrote a line longer than the limit of {} KiB", MAX_LINE_BYTES >> 10);
            return answers.send(Err(BotError::Failed(flood))).ok();
        }
        (read > 0)
            .then(|| answers.send(Ok(String::from_utf8_lossy(&line).into_owned())).ok())??;
    }
}
