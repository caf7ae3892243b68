//! Lines from standard input, typed or piped.

use std::collections::{HashMap, VecDeque};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use piecepack_core::Viewer;
use piecepack_core::lines::{self, LineError, Lines};
use piecepack_core::record::MAX_LINE_BYTES;
use piecepack_table::Tint;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Completion;
use crate::failure::Failure;
use crate::interrupt;
use crate::screen::{self, Screen};

/// How long Ctrl-C may go unnoticed while a pipe is silent.
const POLL: Duration = Duration::from_millis(25);

pub(super) enum Keyboard {
    /// A terminal, with editing, history and completion.
    Editing {
        /// One for each seat, since history and cut text may hold a secret.
        editors: HashMap<Viewer, Editor<Completion, DefaultHistory>>,
        /// The lines of the last paste that have yet to be read.
        pasted: VecDeque<String>,
    },
    /// Anything else. A thread reads it, so that waiting for a line can be given up.
    Plain(Receiver<Result<String, String>>),
}

/// Whether a person is at standard input.
pub(super) fn is_attended() -> bool {
    io::stdin().is_terminal()
}

impl Keyboard {
    pub(super) fn new() -> Self {
        if is_attended() && screen::has_cursor() {
            return Self::Editing { editors: HashMap::new(), pasted: VecDeque::new() };
        }
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || send_lines(&sender).or_else(|fault| sender.send(Err(fault))));
        Self::Plain(lines)
    }

    /// The next line that `typist` gives after `cue`, or `None` at the end of input or Ctrl-C.
    pub(super) fn read(
        &mut self,
        screen: &mut Screen,
        typist: Viewer,
        cue: &str,
        legal: Vec<String>,
    ) -> Result<Option<String>, Failure> {
        match self {
            Self::Plain(lines) => {
                screen.cue(cue)?;
                let line = receive(lines);
                // A terminal has shown the line already. Otherwise this makes a readable transcript.
                match &line {
                    Some(Ok(_)) if is_attended() && io::stdout().is_terminal() => {}
                    Some(Ok(line)) => screen.line(Tint::Plain, &line.replace('\t', " "))?,
                    _ => screen.line(Tint::Plain, "")?,
                }
                line.transpose().map_err(refuse)
            }
            Self::Editing { editors, pasted } => loop {
                if let Some(line) = pasted.pop_front() {
                    if line.len() <= MAX_LINE_BYTES {
                        return Ok(Some(line));
                    }
                    screen.paragraph(Tint::Red, &format!("Not read: {}.", too_long()))?;
                    continue;
                }
                screen.flush()?;
                if interrupt::is_requested() {
                    return Ok(None);
                }
                let mut editor = editors.remove(&typist).map_or_else(editor, Ok).map_err(refuse)?;
                editor.set_helper(Some(Completion(legal.clone())));
                let text = interrupt::while_editing(|| editor.readline(cue));
                editors.insert(typist, editor);
                screen.count_typed_line();
                match text {
                    Ok(text) => {
                        pasted.extend(text.trim_end().split(['\r', '\n']).map(String::from))
                    }
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                    Err(error) => return Err(refuse(error)),
                }
            },
        }
    }

    /// The height of the terminal, if lines are being edited at one.
    pub(super) fn rows(&mut self) -> Option<usize> {
        let Self::Editing { editors, .. } = self else { return None };
        let mut editor = editors.remove(&Viewer::Table).map_or_else(editor, Ok).ok()?;
        let size = editor.dimensions();
        editors.insert(Viewer::Table, editor);
        size.map(|(_, rows)| rows.into())
    }

    /// Forgets the rest of a paste, so that it cannot answer for another player.
    pub(super) fn drop_paste(&mut self) {
        if let Self::Editing { pasted, .. } = self {
            pasted.clear();
        }
    }
}

fn editor() -> rustyline::Result<Editor<Completion, DefaultHistory>> {
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
    Editor::with_config(config.completion_show_all_if_ambiguous(true).build())
}

fn send_lines(sender: &SyncSender<Result<String, String>>) -> Result<(), String> {
    let mut lines = Lines::new(io::stdin());
    for number in 1.. {
        match lines.next(MAX_LINE_BYTES) {
            Ok(Some(line)) => {
                let typed = line.text.split('#').next().unwrap_or_default();
                lines::check(typed, number).map_err(|error| error.to_string())?;
                if sender.send(Ok(line.text.to_owned())).is_err() {
                    break;
                }
            }
            Ok(None) => break,
            Err(LineError::TooLong) => return Err(format!("line {number}: {}", too_long())),
            Err(LineError::Io(error)) => return Err(error.to_string()),
        }
    }
    Ok(())
}

fn receive<T>(lines: &Receiver<T>) -> Option<T> {
    while !interrupt::is_requested() {
        match lines.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return received.ok(),
        }
    }
    None
}

fn too_long() -> String {
    format!("the line is longer than the limit of {} KiB", MAX_LINE_BYTES >> 10)
}

pub(super) fn refuse(cause: impl std::fmt::Display) -> Failure {
    Failure::at("standard input", cause)
}
