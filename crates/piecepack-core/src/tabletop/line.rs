//! One line of a position: some pieces of one kind that lie alike at one place.
//!
//! `b2: coin S? ?4 up NE seen=1 not=S3+S4`

use std::fmt;

use super::knowledge::{Facts, alike};
use super::piece::{Kind, MOST_PLAYERS, bits, face_of, suit_and_value};
use super::pieces::PUBLIC;
use crate::notation::NotationError;
use crate::text::Quoted;
use crate::{Compass, Finite, Seat, Side, Suit, Tile, Value};

/// A face, and which of its facts are given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Given(pub(super) u8, pub(super) Facts);

impl Given {
    pub(super) const UNKNOWN: Self = Self(0, [false; 2]);

    pub(super) fn faces(self) -> u32 {
        alike(self.0, self.1)
    }

    fn read(word: &str) -> Option<Self> {
        let (suit, value) = word.split_at_checked(1)?;
        let suit: Option<Suit> = if suit == "?" { None } else { Some(suit.parse().ok()?) };
        let value: Option<Value> =
            if matches!(value, "?" | "") { None } else { Some(value.parse().ok()?) };
        let face = face_of(suit.unwrap_or(Suit::Suns), value.unwrap_or(Value::Null));
        Some(Self(face, [suit.is_some(), value.is_some()]))
    }
}

/// All that a line says of each of its pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Marks {
    pub(super) is_up: bool,
    /// `None` for north.
    pub(super) facing: Option<Compass>,
    /// The rows that have seen its suit, and those that have seen its value.
    pub(super) seen: [u64; 2],
    /// The faces that each row has ruled out.
    pub(super) not: [u32; PUBLIC + 1],
    /// The lotteries, by number, in whose pool it is, and those that are due to deal to it.
    pub(super) pools: u64,
    pub(super) due: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) place: String,
    pub(super) kind: Kind,
    pub(super) faces: Vec<Given>,
    pub(super) marks: Marks,
}

const NOT: [&str; PUBLIC + 1] = ["not1", "not2", "not3", "not4", "not"];

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.kind)?;
        for &Given(face, [has_suit, has_value]) in &self.faces {
            let (suit, value) = suit_and_value(face);
            write!(f, " {}", if has_suit { suit.letter() } else { '?' })?;
            match self.kind {
                Kind::Pawn => {}
                _ if has_value => value.fmt(f)?,
                _ => f.write_str("?")?,
            }
        }
        let Marks { is_up, facing, seen: [suit, value], not, pools, due } = self.marks;
        f.write_str(if is_up { " up" } else { "" })?;
        facing.map_or(Ok(()), |way| write!(f, " facing={way}"))?;
        let mut list = |key: &str, set: u64, word: &dyn Fn(usize) -> String| -> fmt::Result {
            match set {
                0 => Ok(()),
                _ => write!(f, " {key}={}", bits(set).map(word).collect::<Vec<_>>().join("+")),
            }
        };
        let row = |row: usize| if row == PUBLIC { "all".to_owned() } else { (row + 1).to_string() };
        list("seen", suit & value, &row)?;
        list("suit", suit & !value, &row)?;
        list("value", value & !suit, &row)?;
        let face = |face| Tile::from_index(face).map(|it| it.to_string()).unwrap_or_default();
        NOT.iter().zip(not).try_for_each(|(key, faces)| list(key, faces.into(), &face))?;
        list("due", due, &|number| (number + 1).to_string())?;
        list("pool", pools & !due, &|number| (number + 1).to_string())
    }
}

impl Line {
    /// Reads words in lower case, for a game of so many players.
    pub(super) fn read(text: &str, players: usize) -> Result<Self, String> {
        let form = || {
            format!("write a place, a kind and faces, as in `b2: tile S3`, not {}", Quoted(text))
        };
        let (place, rest) = text.split_once(':').ok_or_else(form)?;
        let mut words = rest.split_whitespace();
        let kind = words
            .next()
            .map(|word| if word == "dice" { "die" } else { word.trim_end_matches('s') });
        let kind =
            Kind::ALL.into_iter().find(|it| kind == Some(&it.to_string())).ok_or_else(form)?;
        let mut line = Self {
            place: place.trim().to_owned(),
            kind,
            faces: Vec::new(),
            marks: Marks::default(),
        };
        for word in words {
            match (word.split_once('='), word.parse::<Side>()) {
                (Some((key, values)), _) => {
                    values.split('+').try_for_each(|value| line.marks.read(key, value, players))?
                }
                (None, Ok(side)) => line.marks.is_up = side == Side::Up,
                (None, Err(_)) => line.faces.push(Given::read(word).ok_or_else(|| {
                    NotationError::expected("a face such as S3, S? or ??, or `up`", word)
                        .to_string()
                })?),
            }
        }
        if line.faces.is_empty() { Err(form()) } else { Ok(line) }
    }
}

impl Marks {
    fn read(&mut self, key: &str, value: &str, players: usize) -> Result<(), String> {
        let refuse = |expected| NotationError::expected(expected, value).to_string();
        let row = || match value.parse::<Seat>() {
            Ok(seat) if seat.index() < players => Ok(1 << seat.index()),
            _ if value == "all" => Ok(1 << PUBLIC),
            _ => Err(refuse("a seat of this game, or `all`")),
        };
        let lottery = || match value.parse::<usize>() {
            Ok(number @ 1..=super::chance::MOST_LOTTERIES) => Ok(1 << (number - 1)),
            _ => Err(refuse("the number of a shuffle, from 1 to 12")),
        };
        match (key, NOT.iter().position(|&not| not == key)) {
            (_, Some(row)) if row < players || row == MOST_PLAYERS => {
                self.not[row] |=
                    Given::read(value).ok_or_else(|| refuse("a face such as S3"))?.faces();
            }
            ("facing", _) => {
                self.facing = Some(value.parse().map_err(|_| refuse("a direction such as NE"))?)
            }
            ("seen", _) => self.seen = [self.seen[0] | row()?, self.seen[1] | row()?],
            ("suit", _) => self.seen[0] |= row()?,
            ("value", _) => self.seen[1] |= row()?,
            ("due", _) => (self.due, self.pools) = (self.due | lottery()?, self.pools | lottery()?),
            ("pool", _) => self.pools |= lottery()?,
            _ => {
                return Err(format!(
                    "unknown word {}; expected `seen`, `suit`, `value`, `not` or `facing`",
                    Quoted(key)
                ));
            }
        }
        Ok(())
    }
}
