//! A user's own program in a seat.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use piecepack_core::record::MAX_LINE_BYTES;
use piecepack_core::text::{Quoted, counted};
use piecepack_core::{Game, Perspective};

use crate::process_group::ProcessGroup;
use crate::{Arrays, Bot, BotError, Decision, Guided, Hurry};

/// How long a program has to exit by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);
/// The same once it is hurried, which is also how long a hurry may go unnoticed.
const HURRIED_GRACE: Duration = Duration::from_millis(50);

/// A program that plays one seat of one game. It starts at its first choice.
///
/// At each choice it gets one line on standard input: the seat's
/// [`Perspective`](piecepack_core::Perspective) as JSON, with only what is new in its log. It
/// answers with one line, its action. When the game ends its input is closed.
#[derive(Debug)]
pub struct Program {
    launch: Launch,
    timeout: Duration,
    hurry: Hurry,
    running: Option<Running>,
    /// How many steps it has been told of.
    told: usize,
}

/// How to start a program. Its clones, one for each game, share whether it is known to start.
#[derive(Debug, Clone)]
pub(crate) struct Launch {
    words: Vec<String>,
    has_worked: Arc<AtomicBool>,
}

impl Launch {
    pub(crate) fn new(words: Vec<String>) -> Self {
        Self { words, has_worked: Arc::default() }
    }
}

impl PartialEq for Launch {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Program {
    /// How long an answer may take, unless [`timeout`](Self::timeout) says otherwise.
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// The program that is the first of these words, with the rest as its arguments. No shell is
    /// involved.
    pub fn new(words: Vec<String>) -> Self {
        Self::launched_by(Launch::new(words))
    }

    pub(crate) fn launched_by(launch: Launch) -> Self {
        Self { launch, timeout: Self::TIMEOUT, hurry: Hurry::default(), running: None, told: 0 }
    }

    /// Gives up on the program if an answer takes longer than this.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Gives up on the program once this signal is raised.
    pub(crate) fn hurried_by(self, hurry: Hurry) -> Self {
        Self { hurry, ..self }
    }

    fn ask<G: Game>(
        &mut self,
        decision: &Decision<'_, G>,
        arrays: Option<Arrays>,
    ) -> Result<G::Action, BotError> {
        #[derive(serde::Serialize)]
        #[serde(bound = "")]
        struct Question<'a, G: Game> {
            #[serde(flatten)]
            perspective: Perspective<'a, G>,
            #[serde(flatten)]
            arrays: Option<Arrays>,
        }
        let running = match &mut self.running {
            Some(running) => running,
            idle => idle.insert(Running::start(&self.launch, &self.hurry)?),
        };
        let perspective = decision.perspective().since(self.told);
        self.told = perspective.step();
        let question = serde_json::to_string(&Question { perspective, arrays })
            .map_err(|error| BotError::Failed(error.to_string()))?;
        let answer = running.ask(question + "\n", self.timeout)?;
        self.launch.has_worked.store(true, Relaxed);
        decision.read(&answer)
    }

    /// A program that fails gets no grace, and if it is asked again it starts afresh.
    fn forget(&mut self) {
        if let Some(mut failed) = self.running.take() {
            failed.kill();
        }
        self.told = 0;
    }
}

impl<G: Game> Bot<G> for Program {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        self.ask(decision, None).inspect_err(|_| self.forget())
    }
}

/// A program that is also sent the [`Arrays`] of each decision.
pub(crate) struct Observing(pub(crate) Program);

impl<G: Guided> Bot<G> for Observing {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let arrays = G::ENCODER.arrays(decision.rules(), decision.view(), decision.legal());
        let arrays =
            arrays.ok_or(BotError::CannotRun("this game has no observation".to_owned()))?;
        self.0.ask(decision, Some(arrays)).inspect_err(|_| self.0.forget())
    }
}

/// Two threads serve the pipes, so that a program that neither reads nor writes blocks only them.
#[derive(Debug)]
struct Running {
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
    fn start(Launch { words, has_worked }: &Launch, hurry: &Hurry) -> Result<Self, BotError> {
        let name = words.first().map_or("", String::as_str);
        let cannot = |error: io::Error| {
            BotError::CannotRun(format!("cannot start {}: {error}", Quoted(name)))
        };
        let (its_input, input) = io::pipe().map_err(cannot)?;
        let unread = (!has_worked.load(Relaxed)).then(|| its_input.try_clone());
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

    fn ask(&mut self, question: String, timeout: Duration) -> Result<String, BotError> {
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

    fn kill(&mut self) {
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
