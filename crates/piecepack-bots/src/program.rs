//! A user's own program in a seat.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use piecepack_core::Game;
use piecepack_core::record::MAX_LINE_BYTES;
use piecepack_core::text::{Quoted, counted};

use crate::{Bot, BotError, Decision};

/// How long a program has to exit by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);

/// A program that plays one seat of one game. It starts at its first choice.
///
/// At each choice it gets one line on standard input: the seat's
/// [`Perspective`](piecepack_core::Perspective) as JSON, with only what is new in its log. It
/// answers with one line, its action. When the game ends its input is closed.
#[derive(Debug)]
pub struct Program {
    words: Vec<String>,
    timeout: Duration,
    running: Option<Running>,
    /// How many steps it has been told of.
    told: usize,
}

impl Program {
    /// How long an answer may take, unless [`timeout`](Self::timeout) says otherwise.
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// The program that is the first of these words, with the rest as its arguments. No shell is
    /// involved.
    pub fn new(words: Vec<String>) -> Self {
        Self { words, timeout: Self::TIMEOUT, running: None, told: 0 }
    }

    /// Gives up on the program if an answer takes longer than this.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    fn ask<G: Game>(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let running = match &mut self.running {
            Some(running) => running,
            idle => idle.insert(Running::start(&self.words)?),
        };
        let perspective = decision.perspective().since(self.told);
        self.told = perspective.step();
        let question = serde_json::to_string(&perspective)
            .map_err(|error| BotError::Failed(error.to_string()))?;
        decision.read(&running.ask(question + "\n", self.timeout)?)
    }
}

impl<G: Game> Bot<G> for Program {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        self.ask(decision).inspect_err(|_| {
            // It gets no grace, and if it is asked again it starts afresh.
            if let Some(mut failed) = self.running.take() {
                failed.kill();
            }
            self.told = 0;
        })
    }
}

/// Two threads serve the pipes, so that a program that neither reads nor writes blocks only them.
#[derive(Debug)]
struct Running {
    child: Child,
    questions: Option<Sender<String>>,
    /// In a mutex only so that the bot is `Sync`.
    answers: Mutex<Receiver<Result<String, BotError>>>,
    has_answered: bool,
}

impl Running {
    fn start(words: &[String]) -> Result<Self, BotError> {
        let name = words.first().map_or("", String::as_str);
        let cannot =
            |error: io::Error| BotError::Failed(format!("cannot start {}: {error}", Quoted(name)));
        let mut command = Command::new(name);
        command.args(words.iter().skip(1)).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(cannot)?;
        let (input, output) = (child.stdin.take(), child.stdout.take());
        let ((questions, to_write), (read, answers)) = (mpsc::channel(), mpsc::sync_channel(1));
        let running = Self {
            child,
            questions: Some(questions),
            answers: Mutex::new(answers),
            has_answered: false,
        };
        thread::Builder::new().spawn(move || write_lines(input?, &to_write)).map_err(cannot)?;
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
        match answers.recv_timeout(timeout) {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Timeout) => Err(BotError::Failed(format!(
                "it gave no answer within the limit of {}; it must flush its output after each line",
                counted(timeout.as_secs_f64(), "second")
            ))),
            Err(RecvTimeoutError::Disconnected) => Err(BotError::Failed(match self.wait() {
                Some(status) => format!("it ended before it answered ({status})"),
                None => "it closed its output before it answered".to_owned(),
            })),
        }
    }

    fn wait(&mut self) -> Option<std::process::ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        if let Ok(group) = i32::try_from(self.child.id()) {
            let _ = nix::sys::signal::killpg(
                nix::unistd::Pid::from_raw(group),
                nix::sys::signal::SIGKILL,
            );
        }
        let _ = self.child.kill();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.questions = None;
        if self.wait().is_none() {
            self.kill();
            let _ = self.child.wait();
        }
    }
}

fn write_lines(mut input: ChildStdin, questions: &Receiver<String>) -> Option<()> {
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
