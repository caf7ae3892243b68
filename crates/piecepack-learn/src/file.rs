//! A model as a file: a line of JSON, the rows, and a check of all that.
//!
//! In format 1, numbers are little-endian:
//!
//! 1. The JSON has `piecepack_bot` (the format), `game`, `options`, `players`, `has_secrets`,
//!    `games`, `novelty` and `rows`. `novelty` is the share of inputs that are new to it in random
//!    play. `rows` counts the rows of 256 weights, and those of 32.
//! 2. Each row is an 8-byte hash of its input's name, an `f32` scale, and a signed byte for each
//!    weight.
//! 3. The check has 8 bytes.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use crate::inputs::{Key, Rows, Vocabulary};
use crate::model::{Header, Model};
use crate::network::{FIXED, NARROW, Network, Row, WIDE};

/// How every such file starts.
pub const MAGIC: &str = "{\"piecepack_bot\":";
/// The most bytes in a file, which is more than the largest model needs.
pub const MAX_BYTES: usize = 4 << 20;
const FORMAT: u32 = 1;
/// No weight that was learned comes near this, and sums of such cannot overflow.
const LARGEST: f32 = 1e4;

/// Why a file holds no model.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The system's error.
    #[error("cannot read it: {0}")]
    Unreadable(#[from] io::Error),
    /// It has more than [`MAX_BYTES`].
    #[error("it is over 4 MiB, which no learned bot is")]
    TooLarge,
    /// It does not start with [`MAGIC`].
    #[error("it is not a bot that `learn` wrote")]
    OtherKind,
    /// Its format is this later one.
    #[error("it is in format {0}, which needs a newer release")]
    Newer(u64),
    /// Its check fails, or its parts do not add up.
    #[error("it is damaged, or was cut short")]
    Damaged,
}

#[derive(Serialize, Deserialize)]
struct Head {
    piecepack_bot: u32,
    #[serde(flatten)]
    header: Header,
    /// How many wide rows follow, and then how many narrow ones.
    rows: [usize; 2],
}

fn check(bytes: &[u8]) -> [u8; 8] {
    bytes.iter().fold(Key::default(), |sum, &byte| sum.with(byte.into())).0.to_le_bytes()
}

/// Each row is the key of its input, a scale, and its weights as multiples of that in a byte each.
fn write_rows<const N: usize>(rows: &[Row<N>], known: &Rows, out: &mut Vec<u8>) {
    let mut keys = vec![0; rows.len()];
    known.iter().for_each(|(key, &row)| keys[row as usize] = key.0);
    for (key, Row(weights)) in keys.into_iter().zip(rows) {
        let scale =
            weights.iter().fold(0.0, |most: f32, it| most.max(it.abs())).min(LARGEST) / 127.0;
        out.extend(key.to_le_bytes().into_iter().chain(scale.to_le_bytes()));
        out.extend(weights.map(|weight| (weight / scale).round() as i8 as u8));
    }
}

fn read_rows<const N: usize>(
    bytes: &mut &[u8],
    count: usize,
    fixed: usize,
) -> Option<(Vec<Row<N>>, Rows)> {
    let (mut rows, mut known) = (Vec::new(), Rows::default());
    for row in 0..count {
        let (key, rest) = bytes.split_first_chunk()?;
        let (scale, rest) = rest.split_first_chunk()?;
        let (weights, rest) = rest.split_first_chunk::<N>()?;
        let scale =
            Some(f32::from_le_bytes(*scale)).filter(|it| (0.0..=LARGEST / 100.0).contains(it))?;
        known.extend((row >= fixed).then_some((Key(u64::from_le_bytes(*key)), row as u32)));
        rows.push(Row(weights.map(|weight| f32::from(weight as i8) * scale)));
        *bytes = rest;
    }
    (count >= fixed).then_some((rows, known))
}

impl Model {
    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (header, Network { wide, narrow }) = (self.header.clone(), &self.network);
        let head = Head { piecepack_bot: FORMAT, header, rows: [wide.len(), narrow.len()] };
        let mut bytes = serde_json::to_vec(&head).expect("it has no key but strings");
        bytes.push(b'\n');
        write_rows(wide, &self.vocabulary.wide, &mut bytes);
        write_rows(narrow, &self.vocabulary.narrow, &mut bytes);
        bytes.extend(check(&bytes));
        bytes
    }

    /// Reads a file, and at most a byte more than [`MAX_BYTES`] of it.
    ///
    /// # Errors
    ///
    /// Says what is wrong with it.
    pub fn read(file: impl Read) -> Result<Self, FileError> {
        let mut bytes = Vec::new();
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(FileError::OtherKind)?;
        let digits = rest.iter().take(9).take_while(|byte| byte.is_ascii_digit());
        match digits.fold(0, |format, digit| format * 10 + u64::from(digit - b'0')) {
            format if format > FORMAT.into() => Err(FileError::Newer(format)),
            _ if bytes.len() > MAX_BYTES => Err(FileError::TooLarge),
            _ => Self::parse(&bytes).ok_or(FileError::Damaged),
        }
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let (bytes, sum) = bytes.split_last_chunk().filter(|(bytes, sum)| check(bytes) == **sum)?;
        let end = bytes.iter().position(|&byte| byte == b'\n')?;
        let (Head { header, rows, .. }, mut rest) =
            (serde_json::from_slice(&bytes[..end]).ok()?, &bytes[end + 1..]);
        let (wide, wide_keys) = read_rows::<WIDE>(&mut rest, rows[0], FIXED[0])?;
        let (narrow, narrow_keys) = read_rows::<NARROW>(&mut rest, rows[1], FIXED[1])?;
        let vocabulary = Vocabulary { wide: wide_keys, narrow: narrow_keys };
        let is_whole =
            rest.is_empty() && (1..=piecepack_core::Seat::ALL.len()).contains(&header.players);
        let mut model = Self::new(header, vocabulary, Network { wide, narrow });
        model.stamp = u64::from_le_bytes(*sum);
        is_whole.then_some(model)
    }
}
