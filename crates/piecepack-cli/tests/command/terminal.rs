//! The game at the prompt, on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use crate::sandbox::{Sandbox, steps};

const WIPE: &str = "\x1b[2J\x1b[3J";
const UP: &str = "\x1b[A";

struct Terminal {
    child: Child,
    line: File,
}

impl Terminal {
    fn start(sandbox: &Sandbox, args: &str) -> Self {
        let pty = nix::pty::openpty(None, None).unwrap();
        let mut command = sandbox.command(args);
        command.env("TERM", "xterm").env("NO_COLOR", "1");
        command.stdin(pty.slave.try_clone().unwrap()).stdout(pty.slave);
        Self { child: command.spawn().unwrap(), line: pty.master.into() }
    }

    /// Types `keys`, and answers all that is printed until the next prompt.
    fn press(&mut self, keys: &str) -> String {
        self.line.write_all(keys.as_bytes()).unwrap();
        let mut shown = Vec::new();
        // Editing redraws the old prompt, so a new one counts only after a line has ended.
        while !(shown.contains(&b'\n') && shown.ends_with(b"\x1b[K")) {
            shown.push(self.byte());
        }
        while !shown.ends_with(b"> ") {
            shown.push(self.byte());
        }
        String::from_utf8(shown).unwrap()
    }

    fn byte(&mut self) -> u8 {
        let mut byte = [0];
        self.line.read_exact(&mut byte).unwrap();
        byte[0]
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn two_humans_never_share_a_screen_with_the_others_order() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::start(&sandbox, "play choosy-sushi --seats human,human --seed 3 --save a.game");
    let introduction = terminal.press("");
    let record = sandbox.read("a.game");
    let dishes: Vec<_> =
        steps(&record).iter().filter_map(|step| step.strip_prefix("* order ")).collect();
    let orders: Vec<String> = dishes.chunks(4).map(|order| order.join(" ")).collect();
    let shows =
        |screen: &str| orders.iter().map(|order| screen.contains(order)).collect::<Vec<_>>();

    assert_eq!(shows(&introduction), [false, false]);
    assert_eq!(shows(&terminal.press("\r")), [true, false]);
    let passing = terminal.press("12\r");
    assert!(passing.split_once(WIPE).unwrap().1.starts_with("Pass to seat 2."), "{passing:?}");
    assert_eq!(shows(&terminal.press("board\r")), [false, false]);
    assert_eq!(shows(&terminal.press("\r")), [false, true]);
}

#[test]
fn a_secret_pick_is_wiped_and_stays_out_of_the_next_seats_history() {
    let sandbox = Sandbox::new();
    let stacks: String =
        (1..=16).rev().map(|disc| format!("1 stack {disc} {}\n", 1 + disc % 2)).collect();
    let header = "format = 1\ngame = \"under-the-cupboard\"\nseed = 1\n[rules]\nplayers = 2\n---\n";
    sandbox.write("a.game", format!("{header}* divider 1\n{stacks}"));
    let mut terminal = Terminal::start(&sandbox, "play --resume a.game --seats human,human");

    let auction = ["", "bi\t7\r", "pass\r"].map(|keys| terminal.press(keys)).concat();
    assert!(!auction.contains("Pass to"), "an auction has no secrets");
    assert!(terminal.press("0\r").contains("Pass to seat 1."));
    terminal.press("\r");
    assert!(terminal.press("honey 15\r").contains(WIPE));
    let recalled = terminal.press(&format!("{UP}\r"));
    assert!(recalled.contains("bid 7") && !recalled.contains("honey 15"), "{recalled:?}");
}
