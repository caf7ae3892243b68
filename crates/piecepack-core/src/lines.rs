//! Reading a text file line by line, however it was saved, in bounded memory.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

/// Why a line could not be read.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The source failed.
    #[error(transparent)]
    Io(io::Error),
    /// The line passes the caller's limit. The rest of it is left unread, since it may never end.
    #[error("the line is too long")]
    TooLong,
}

/// One line, without its ending.
#[derive(Debug)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: usize,
    /// What it says.
    pub text: &'a str,
    /// False for a last line that stops without a line ending.
    pub ended: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or Windows-1252 in a line that is not valid as that.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
}

/// Lines that end in LF, CRLF or CR, from UTF-8, UTF-16 or Windows-1252.
#[derive(Debug)]
pub struct Lines<R> {
    source: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    encoding: Encoding,
    after_cr: bool,
    number: usize,
    consumed: u64,
    raw: Vec<u8>,
    decoded: String,
}

impl<R: Read> Lines<R> {
    /// Reads just enough of `source` to tell its encoding.
    ///
    /// # Errors
    ///
    /// If the source fails.
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::new();
        // A program at the other end of a pipe may send two bytes and wait for an answer.
        source.by_ref().take(2).read_to_end(&mut start)?;
        if start == [0xef, 0xbb] {
            source.by_ref().take(1).read_to_end(&mut start)?;
        }
        // With no BOM, UTF-16 gives itself away by the zero half of its first character.
        let (encoding, bom) = match start[..] {
            [0xef, 0xbb, 0xbf] => (Encoding::Bytes, 3),
            [0xff, 0xfe, ..] => (Encoding::Utf16 { big_endian: false }, 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16 { big_endian: true }, 2),
            [(1..), 0, ..] => (Encoding::Utf16 { big_endian: false }, 0),
            [0, (1..), ..] => (Encoding::Utf16 { big_endian: true }, 0),
            _ => (Encoding::Bytes, 0),
        };
        Ok(Self {
            source: BufReader::with_capacity(
                1 << 16,
                Cursor::new(start.split_off(bom)).chain(source),
            ),
            encoding,
            after_cr: false,
            number: 0,
            consumed: bom as u64,
            raw: Vec::new(),
            decoded: String::new(),
        })
    }

    /// The number of the line last read or refused.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// How many bytes of the source have been read.
    pub(crate) fn consumed(&self) -> u64 {
        self.consumed
    }

    /// The next line, unless it is longer than `limit` bytes of UTF-8.
    ///
    /// # Errors
    ///
    /// If it is longer, or the source fails.
    pub fn next(&mut self, limit: usize) -> Result<Option<Line<'_>>, LineError> {
        self.number += 1;
        self.raw.clear();
        let ended = match self.encoding {
            Encoding::Bytes => self.fill::<1>(limit, |[byte]| byte.into()),
            Encoding::Utf16 { big_endian: true } => self.fill(limit, u16::from_be_bytes),
            Encoding::Utf16 { big_endian: false } => self.fill(limit, u16::from_le_bytes),
        }?;
        if !ended && self.raw.is_empty() {
            return Ok(None);
        }
        let text = decode(&self.raw, self.encoding, &mut self.decoded);
        if text.len() > limit {
            return Err(LineError::TooLong);
        }
        Ok(Some(Line { number: self.number, text, ended }))
    }

    /// Moves a line's code units, of `N` bytes each, to `raw`. Answers whether it had an ending.
    fn fill<const N: usize>(
        &mut self,
        limit: usize,
        unit: fn([u8; N]) -> u16,
    ) -> Result<bool, LineError> {
        const CR: u16 = b'\r' as u16;
        const LF: u16 = b'\n' as u16;
        loop {
            let buffer = match self.source.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(LineError::Io(error)),
            };
            let (mut used, mut ended) = (0, false);
            for &byte in buffer {
                used += 1;
                self.raw.push(byte);
                let (Some(&last), 0) = (self.raw.last_chunk(), self.raw.len() % N) else {
                    continue;
                };
                let after_cr = std::mem::replace(&mut self.after_cr, unit(last) == CR);
                if matches!(unit(last), CR | LF) {
                    self.raw.truncate(self.raw.len() - N);
                    ended = !(after_cr && unit(last) == LF);
                    if ended {
                        break;
                    }
                }
            }
            self.source.consume(used);
            self.consumed += used as u64;
            if self.raw.len() > limit.saturating_mul(N) {
                return Err(LineError::TooLong);
            }
            if ended {
                return Ok(true);
            }
        }
    }
}

fn decode<'a>(raw: &'a [u8], encoding: Encoding, decoded: &'a mut String) -> &'a str {
    decoded.clear();
    match encoding {
        Encoding::Bytes => match str::from_utf8(raw) {
            Ok(text) => return text,
            Err(_) => decoded.extend(raw.iter().map(|&byte| windows_1252(byte))),
        },
        Encoding::Utf16 { big_endian } => {
            let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            let (units, odd_byte) = raw.as_chunks();
            let letters = char::decode_utf16(units.iter().copied().map(unit));
            decoded.extend(letters.map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)));
            decoded.extend(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER));
        }
    }
    decoded
}

/// The code page that Notepad calls ANSI in western Europe and the Americas.
fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
    let special = byte.checked_sub(0x80).and_then(|place| FROM_0X80.chars().nth(place.into()));
    special.unwrap_or(char::from(byte))
}
