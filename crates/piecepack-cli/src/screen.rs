//! Text and pictures on standard output.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anstream::AutoStream;
use piecepack_core::text::{self, Escaped};
use piecepack_core::{Names, Outcome, Viewer};
use piecepack_table::{Picture, Span, Tint};

use crate::layout::wrap;
use crate::palette;

/// Standard output, in colour if it is a terminal and `NO_COLOR` is not set. Every character
/// printed through it is escaped. Nothing is sure to appear before [`flush`](Self::flush).
pub(crate) struct Screen {
    out: BufWriter<AutoStream<Stdout>>,
    /// Whether the last line had text, so that gaps never double.
    after_text: bool,
    /// How many lines have been printed.
    printed: usize,
}

/// Whether standard output is a terminal that can move its cursor.
pub(crate) fn has_cursor() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Prints a value as one line of JSON.
pub(crate) fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    print_line(&serde_json::to_string(value)?)
}

/// Prints a line just as it is.
pub(crate) fn print_line(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

impl Screen {
    pub(crate) fn new() -> Self {
        Self { out: BufWriter::new(anstream::stdout()), after_text: false, printed: 0 }
    }

    pub(crate) fn printed(&self) -> usize {
        self.printed
    }

    /// Counts a line that was typed, which the terminal shows by itself.
    pub(crate) fn count_typed_line(&mut self) {
        self.printed += 1;
    }

    fn span(&mut self, tint: Tint, text: &str) -> io::Result<()> {
        let style = palette::style(tint);
        write!(self.out, "{style}{}{style:#}", Escaped(text))
    }

    /// One line, never wrapped, so that it can be copied.
    pub(crate) fn line(&mut self, tint: Tint, text: &str) -> io::Result<()> {
        self.span(tint, text)?;
        self.after_text = !text.is_empty();
        self.printed += 1;
        writeln!(self.out)
    }

    /// The start of a line that the player will finish.
    pub(crate) fn cue(&mut self, text: &str) -> io::Result<()> {
        self.span(Tint::Plain, text)?;
        self.flush()
    }

    /// A blank line, unless there is one already.
    pub(crate) fn gap(&mut self) -> io::Result<()> {
        if self.after_text { self.line(Tint::Plain, "") } else { Ok(()) }
    }

    pub(crate) fn paragraph(&mut self, tint: Tint, text: &str) -> io::Result<()> {
        wrap(text, Picture::WIDTH).iter().try_for_each(|line| self.line(tint, line))
    }

    /// A picture, after a gap.
    pub(crate) fn picture(&mut self, picture: &Picture) -> io::Result<()> {
        self.gap()?;
        self.lines(picture.lines())
    }

    /// Lines of a picture, with no gap before them.
    pub(crate) fn lines<'a>(&mut self, lines: impl Iterator<Item = &'a [Span]>) -> io::Result<()> {
        for line in lines {
            // Spaces at the end show only on a coloured ground.
            let is_ground = |tint| matches!(tint, Tint::OnRed | Tint::OnBlue | Tint::Marked);
            let last = line.iter().rposition(|s| is_ground(s.tint) || !s.text.trim().is_empty());
            for (index, span) in line.iter().enumerate().take(last.map_or(0, |last| last + 1)) {
                let trim = Some(index) == last && !is_ground(span.tint);
                self.span(span.tint, if trim { span.text.trim_end() } else { &span.text })?;
            }
            writeln!(self.out)?;
            self.printed += 1;
            self.after_text = last.is_some();
        }
        Ok(())
    }

    /// Who won, as told to `viewer`.
    pub(crate) fn verdict(&mut self, outcome: &Outcome, viewer: Viewer) -> io::Result<()> {
        let (names, winners) = (Names::new(viewer), outcome.winners());
        let verdict = match winners.single() {
            Some(seat) if viewer.seat() == Some(seat) => "You win!".to_owned(),
            Some(seat) => format!("{} wins.", names.subject(seat)),
            None if outcome.scores().len() == 1 => "The game is lost.".to_owned(),
            None if winners.is_empty() => "Nobody wins: the game is drawn.".to_owned(),
            None => {
                let winners = winners.iter().map(|seat| names.object(seat));
                format!("The win is shared by {}.", text::list(winners, "and"))
            }
        };
        self.gap()?;
        self.paragraph(Tint::Strong, &verdict)
    }

    /// Wipes the screen and its scrollback, with or without colour.
    pub(crate) fn clear(&mut self) -> io::Result<()> {
        self.flush()?;
        self.after_text = false;
        let wipe = if has_cursor() { "\x1b[H\x1b[2J\x1b[3J".to_owned() } else { "\n".repeat(100) };
        io::stdout().write_all(wipe.as_bytes())?;
        io::stdout().flush()
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
