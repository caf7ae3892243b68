//! Drawings in text.

use std::fmt;

/// How a piece of text is coloured. Colour only ever repeats what the text says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Tint {
    /// The reader's own text colour.
    #[default]
    Plain,
    /// Headings, and what needs attention.
    Strong,
    /// Frames, rulers and legends.
    Faint,
    /// A place that the player may choose.
    Marked,
    /// Suns, and red cubes.
    Red,
    /// Yellow cubes, and honey.
    Yellow,
    /// Brown cubes.
    Brown,
    /// Arms, and blue cubes.
    Blue,
    /// Crowns, and green cubes.
    Green,
    /// Light text on a red ground.
    OnRed,
    /// Light text on a blue ground.
    OnBlue,
}

/// A run of text in one tint.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The text, with no line break.
    pub text: String,
    /// Its colour.
    pub tint: Tint,
}

/// Lines of tinted text. It displays without colour.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Picture {
    lines: Vec<Vec<Span>>,
    /// The indices of the lines that [`brief`](Self::brief) leaves out.
    asides: Vec<usize>,
    /// Another drawing for `brief` to give.
    shorter: Option<Box<Self>>,
}

impl Picture {
    /// The most columns that a picture should take.
    pub const WIDTH: usize = 80;

    /// A picture with no lines.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a new line.
    pub fn line(&mut self) -> &mut Self {
        self.lines.push(Vec::new());
        self
    }

    /// Starts a line that a player can do without, such as a legend.
    pub fn aside(&mut self) -> &mut Self {
        self.asides.push(self.lines.len());
        self.line()
    }

    /// The picture without its asides and blank lines, for a short screen.
    #[must_use]
    pub fn brief(&self) -> Self {
        if let Some(shorter) = &self.shorter {
            return (**shorter).clone();
        }
        let lines = self.lines.iter().enumerate();
        let kept = lines.filter(|(index, line)| !line.is_empty() && !self.asides.contains(index));
        Self { lines: kept.map(|(_, line)| line.clone()).collect(), ..Self::default() }
    }

    /// Lets [`brief`](Self::brief) give that of another drawing, if it is shorter.
    #[cfg(feature = "choosy-sushi")]
    pub(crate) fn or_briefly(self, other: &Self) -> Self {
        let shorter = Some(other.brief()).filter(|other| other.height() < self.brief().height());
        Self { shorter: shorter.map(Box::new), ..self }
    }

    /// Adds the lines of another picture.
    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.asides.extend(other.asides.iter().map(|index| self.lines.len() + index));
        self.lines.extend_from_slice(&other.lines);
        self
    }

    /// How many lines it has.
    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// Adds text to the last line.
    pub fn add(&mut self, tint: Tint, text: impl fmt::Display) -> &mut Self {
        if self.lines.is_empty() {
            self.line();
        }
        let text = text.to_string();
        if let Some(line) = self.lines.last_mut() {
            match line.last_mut() {
                Some(last) if last.tint == tint => last.text += &text,
                _ => line.push(Span { text, tint }),
            }
        }
        self
    }

    /// Adds a paragraph on new lines, wrapped to [`WIDTH`](Self::WIDTH).
    pub fn paragraph(&mut self, tint: Tint, text: &str) -> &mut Self {
        for line in textwrap::wrap(text, Self::WIDTH) {
            self.line().add(tint, line);
        }
        self
    }

    /// The lines, each a row of spans.
    pub fn lines(&self) -> impl Iterator<Item = &[Span]> {
        self.lines.iter().map(Vec::as_slice)
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().try_for_each(|line| {
            writeln!(
                f,
                "{}",
                line.iter().map(|span| span.text.as_str()).collect::<String>().trim_end()
            )
        })
    }
}
