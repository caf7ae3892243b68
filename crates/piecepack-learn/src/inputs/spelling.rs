//! Reading an action by its words.

use piecepack_core::{Cell, Compass, Finite, Tile};

use super::facts::{Facts, Input, number};
use super::key::{Key, Word};
use super::walk::Eye;

/// The verb, and so many words after it, each give a part of an action.
pub(crate) const MOST_PARTS: usize = 5;

/// All of an action that does not depend on the position.
#[derive(Debug, Clone)]
pub(crate) struct Spelling {
    pub(crate) whole: Key,
    /// The verb comes first.
    pub(crate) parts: Vec<Part>,
}

/// A word in its place after a verb.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub(crate) key: Key,
    /// The verb and the place alone.
    role: Key,
    word: Word,
    meaning: Meaning,
}

#[derive(Debug, Clone)]
enum Meaning {
    None,
    Number(i64),
    Face(Tile),
    /// The cells around it.
    Cell(Box<[Word; 8]>),
}

impl Spelling {
    pub(crate) fn of(action: &str) -> Self {
        let verb = Key::of("verb").named(piecepack_core::notation::verb(action));
        let part = |(word, place): (&str, u64)| {
            let role = verb.with(place);
            Part { key: role.named(word), role, word: Word::of(word), meaning: Meaning::of(word) }
        };
        let parts = action.split_whitespace().zip(0..).take(MOST_PARTS).map(part).collect();
        Self { whole: Key::of("action").named(action), parts }
    }
}

impl Meaning {
    fn of(word: &str) -> Self {
        let cell = || {
            let (letter, row) =
                word.split_at_checked(1).filter(|_| word.starts_with(char::is_lowercase))?;
            let column = format!("{letter}1").parse::<Cell<26, 1>>().ok()?.column();
            let row = row.parse::<u8>().ok()?.checked_sub(1)?;
            let beside = |(east, north)| {
                Word::cell(column.wrapping_add_signed(east), row.wrapping_add_signed(north))
            };
            Some(Self::Cell(Compass::ALL.map(Compass::offset).map(beside).into()))
        };
        let others =
            || word.parse().map(Self::Number).or_else(|_| word.parse().map(Self::Face)).ok();
        cell().or_else(others).unwrap_or(Self::None)
    }
}

impl Part {
    /// Its word, and what the view says of that word in terms that would suit any other.
    #[inline]
    pub(crate) fn inputs(&self, facts: &Facts, eye: Eye, mut each: impl FnMut(Input)) {
        let seated = self.role.named("seat").with(eye.seat as u64);
        each((self.key, 1.0));
        each((seated.and(self.key), 1.0));
        facts.mentions(self.word, false, |what| each((self.role.and(what), 1.0)));
        match &self.meaning {
            Meaning::None => {}
            Meaning::Number(amount) => number(self.role.named("amount"), *amount, each),
            Meaning::Face(face) => {
                each((self.role.named("value").with(face.value() as u64), 1.0));
                each((self.role.named("suit").with(face.suit() as u64), 1.0));
                each((
                    self.role.named("owner").with(eye.place_of(face.suit().index()) as u64),
                    1.0,
                ));
            }
            // Which way is forward depends on the seat.
            Meaning::Cell(around) => {
                for (&cell, way) in around.iter().zip(0..) {
                    facts.mentions(cell, true, |what| each((seated.with(way).and(what), 1.0)));
                }
            }
        }
    }
}
