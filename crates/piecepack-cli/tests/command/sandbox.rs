//! A temporary folder to run the binary in.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_piecepack");

/// Each game, with options that keep it short.
pub(crate) const SHORT_GAMES: [&str; 2] =
    ["choosy-sushi --set turn_limit=80", "under-the-cupboard"];

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// The output of a run that succeeded and complained of nothing.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!((self.code, &*self.err), (Some(0), ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    pub(crate) fn fails(&self, code: i32, cause: &str) {
        assert!(self.code == Some(code) && self.err.contains(cause), "no {cause:?} in {self:?}");
    }
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// `program`, at home in this folder, with all three streams piped.
    pub(crate) fn program(&self, program: &str) -> Command {
        // Under `nohup`, a child would ignore SIGHUP too. It cannot inherit a handler.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default())
            .unwrap();
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HOME", self.0.path());
        command.env("XDG_DATA_HOME", self.path("data"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("CARGO_PKG_NAME");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The binary, with these arguments parted by spaces.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(args.split(' '));
        command
    }

    pub(crate) fn run(&self, args: &str) -> Run {
        self.feed(args, &b""[..])
    }

    pub(crate) fn feed(&self, args: &str, mut input: impl Read + Send) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // The binary may well stop reading before the input ends.
            scope.spawn(move || std::io::copy(&mut input, &mut stdin).and_then(|_| stdin.flush()));
            child.wait_with_output().unwrap().into()
        })
    }

    /// Starts a game, and waits until it prompts.
    pub(crate) fn at_prompt(&self, args: &str) -> Child {
        let mut child = self.command(args).spawn().unwrap();
        await_prompt(&mut child);
        child
    }
}

pub(crate) fn await_prompt(child: &mut Child) {
    let (stdout, mut seen) = (child.stdout.as_mut().unwrap(), Vec::new());
    while !seen.ends_with(b"\nseat 1> ") {
        let mut byte = [0];
        stdout.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
}

/// The lines of a record after its header.
pub(crate) fn steps(record: &str) -> Vec<&str> {
    record.split_once("\n---\n").unwrap().1.lines().collect()
}

pub(crate) fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
