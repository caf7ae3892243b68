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
    fn start(sandbox: &Sandbox, args: &str, rows: u16) -> Self {
        let size = nix::pty::Winsize { ws_row: rows, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = nix::pty::openpty(&size, None).unwrap();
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
    let mut terminal = Terminal::start(
        &sandbox,
        "play choosy-sushi --seats human,human --seed 3 --save a.game",
        24,
    );
    let introduction = terminal.press("");
    let record = sandbox.read("a.game");
    let dishes: Vec<_> =
        steps(&record).iter().filter_map(|step| step.strip_prefix("* order ")).collect();
    let orders: Vec<String> = dishes.chunks(4).map(|order| order.join(" ")).collect();
    let shows =
        |screen: &str| orders.iter().map(|order| screen.contains(order)).collect::<Vec<_>>();

    assert_eq!(shows(&introduction), [false, false]);
    assert_eq!(shows(&terminal.press("1\r")), [true, false]);
    let passing = terminal.press("12\r");
    let (news, _) = passing.split_once(WIPE).unwrap().1.split_once("Pass to seat 2.").unwrap();
    assert_eq!(news.trim(), "Seat 1 started beside square 12.");
    assert_eq!(shows(&terminal.press("\r")), [false, false]);
    assert_eq!(shows(&terminal.press("1\r")), [false, false]);
    assert_eq!(shows(&terminal.press("board\r")), [false, false]);
    assert_eq!(shows(&terminal.press("2\r")), [false, true]);
}

#[test]
fn a_secret_pick_is_wiped_and_stays_out_of_the_next_seats_history() {
    let sandbox = Sandbox::new();
    let stacks: String =
        (1..=16).rev().map(|disc| format!("1 stack {disc} {}\n", 1 + disc % 2)).collect();
    let header = "format = 1\ngame = \"under-the-cupboard\"\nseed = 1\n[rules]\nplayers = 2\n---\n";
    sandbox.write("a.game", format!("{header}* divider 1\n{stacks}"));
    let mut terminal = Terminal::start(&sandbox, "play --resume a.game --seats human,human", 40);

    let auction = ["", "bi\t7\r", "pass\r"].map(|keys| terminal.press(keys)).concat();
    assert!(!auction.contains("Pass to"), "an auction has no secrets");
    assert!(auction.contains("Seat 2 bid 7.") && !auction.contains("You bid"), "{auction}");
    assert!(terminal.press("0\r").contains("Pass to seat 1."));
    terminal.press("1\r");
    assert!(terminal.press("honey 15\r").contains(WIPE));
    let recalled = terminal.press(&format!("{UP}\r"));
    assert!(recalled.contains("bid 7") && !recalled.contains("honey 15"), "{recalled:?}");
}

#[test]
fn a_short_terminal_keeps_the_ring_and_each_text_on_screen() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play choosy-sushi --seed 3", 24);
    for (keys, words) in [
        ("", "Press Enter to begin."),
        ("\r", "start SQUARE"),
        ("12\r", "repair CORNER TILE"),
        ("rules\r", "Enter for more"),
        ("q\r", "repair CORNER TILE"),
    ] {
        let shown = terminal.press(keys);
        // What was typed may scroll off, but not the top of the ring or of a text.
        let top = ["┌", "Choosy Sushi\r", "You are a", "What do"].map(|start| shown.find(start));
        let rows = shown[top.into_iter().flatten().min().unwrap()..].lines().count();
        assert!(shown.contains(words) && rows <= 24, "{shown}");
    }
}

/// The last 24 rows of all that was printed.
fn on_screen(printed: &str) -> String {
    let lines: Vec<_> = printed.lines().collect();
    lines[lines.len().saturating_sub(24)..].join("\n")
}

#[test]
fn the_whole_belt_and_the_question_stay_on_a_short_terminal_after_news_hints_and_slips() {
    for (options, top) in [("", "corner 0"), (" --set variant=hard", "┌──0───┐")] {
        let sandbox = Sandbox::new();
        let args =
            format!("play choosy-sushi --seed 5 --seats human,easy,easy --save a.game{options}");
        let mut terminal = Terminal::start(&sandbox, &args, 24);
        let mut printed = terminal.press("");
        for keys in ["", "0", "hint", "mvoe", "help!", "repair 99", "move", "hint", "stay"] {
            printed += &terminal.press(&format!("{keys}\r"));
            while !printed.ends_with("seat 1> ") {
                printed += &terminal.press("\r");
            }
            let screen = on_screen(&printed);
            assert!(screen.contains(top) && screen.contains("You (1)"), "{keys}:\n{screen}");
        }
    }
}

#[test]
fn what_is_typed_at_the_pager_is_obeyed() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play choosy-sushi --seed 3 --save a.game", 24);
    for keys in ["", "\r"] {
        terminal.press(keys);
    }
    assert!(terminal.press("rules\r").contains("Enter for more"));
    terminal.press("start 12\r");
    assert!(steps(&sandbox.read("a.game")).contains(&"1 start 12"));
}

#[test]
fn sigterm_at_the_prompt_quits_as_ctrl_c_does() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play choosy-sushi --seed 3 --save a.game", 60);
    terminal.press("");
    crate::stopping::send(&terminal.child, nix::sys::signal::Signal::SIGTERM);
    let mut shown = Vec::new();
    while !shown.ends_with(b"--resume a.game") {
        shown.push(terminal.byte());
    }
    assert_eq!(terminal.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_finished_game_offers_each_humans_review_only_at_a_terminal() {
    let sandbox = Sandbox::new();
    let last_turn = include_str!("../../../piecepack-web/tests/positions/sure-delivery.game");
    sandbox.write("turn.game", last_turn);
    let play = "play --resume turn.game --seats human,easy --save a.game";
    let piped = sandbox.feed(play, &b"deliver\nreview\n"[..]);
    let piped = piped.ok();
    assert!(piped.contains("review --as 1") && !piped.contains("Enter"), "{piped}");
    let review = |seat| sandbox.run(&format!("review a.game --as {seat}")).ok();

    let mut terminal = Terminal::start(&sandbox, "play --resume a.game --seats human,human", 60);
    assert!(terminal.press("").contains("Type 1 or 2 to review"));
    assert!(terminal.press("3\r").contains("Seat 3 is not on offer."));
    assert!(terminal.press("review\r").contains("Say which seat."));
    assert!(terminal.press("undo\r").contains("The game is over, so `undo` does nothing."));
    let shown = terminal.press("1\r").replace('\r', "");
    assert!(shown.contains(&review(1)) && shown.contains("Type 2 to review"), "{shown}");
    terminal.line.write_all(b"\r").unwrap();
    assert_eq!(terminal.child.wait().unwrap().code(), Some(0));
}
