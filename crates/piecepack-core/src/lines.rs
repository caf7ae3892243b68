//! Reading a text file line by line, however it was saved, in bounded memory.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

/// Why a line could not be read.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The source failed, or changed its encoding.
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

/// Lines from UTF-8, UTF-16 or Windows-1252. They end in LF, CRLF or CR, or in a word processor's
/// soft break (VT, U+2028, U+2029), which would otherwise let a comment swallow the next line.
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

    /// The rest of the text, with each line ending made LF.
    ///
    /// # Errors
    ///
    /// [`LineError::TooLong`] as soon as it passes `most` bytes.
    pub fn read_to_end(mut self, most: usize) -> Result<String, LineError> {
        let mut text = String::new();
        while let Some(room) = most.checked_sub(text.len()) {
            let Some(line) = self.next(room)? else { return Ok(text) };
            text.extend([line.text, if line.ended { "\n" } else { "" }]);
        }
        Err(LineError::TooLong)
    }

    /// The number of the line last read or refused.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// How many bytes of the source have been read.
    pub(crate) fn consumed(&self) -> u64 {
        self.consumed
    }

    /// Passes over empty lines that are already in the buffer, many times faster than reading them,
    /// so that an endless run of them soon meets a limit.
    pub(crate) fn skip_empty(&mut self) {
        if self.encoding != Encoding::Bytes {
            return;
        }
        let mut used = 0;
        for &byte in self.source.buffer().iter().take_while(|byte| matches!(byte, b'\r' | b'\n')) {
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            self.number += usize::from(!(after_cr && byte == b'\n'));
            used += 1;
        }
        self.source.consume(used);
        self.consumed += used as u64;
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
            Encoding::Bytes => self.fill(limit, byte_ending),
            Encoding::Utf16 { big_endian: true } => {
                self.fill(limit, |raw| utf16_ending(raw, u16::from_be_bytes))
            }
            Encoding::Utf16 { big_endian: false } => {
                self.fill(limit, |raw| utf16_ending(raw, u16::from_le_bytes))
            }
        }?;
        if ended && self.encoding == Encoding::Bytes && looks_like_utf16(&self.raw) {
            return Err(mixed_encodings(self.number));
        }
        let mut text = decode(&self.raw, self.encoding, &mut self.decoded);
        if !ended {
            // Windows' `copy` ends a text file with Ctrl-Z.
            text = text.strip_suffix('\x1a').unwrap_or(text);
            if text.is_empty() {
                return Ok(None);
            }
        }
        if text.len() > limit {
            return Err(LineError::TooLong);
        }
        Ok(Some(Line { number: self.number, text, ended }))
    }

    /// Moves a line's bytes to `raw`. Answers whether it had an ending.
    fn fill(
        &mut self,
        limit: usize,
        ending: impl Fn(&[u8]) -> Option<(Ending, usize)>,
    ) -> Result<bool, LineError> {
        // Room for the start of an ending whose last byte has yet to come.
        let most = limit.saturating_add(2).saturating_mul(if self.encoding == Encoding::Bytes {
            1
        } else {
            2
        });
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
                let Some((ending, length)) = ending(&self.raw) else { continue };
                self.raw.truncate(self.raw.len() - length);
                let after_cr = std::mem::replace(&mut self.after_cr, ending == Ending::Cr);
                ended = !(after_cr && ending == Ending::Lf && self.raw.is_empty());
                if ended {
                    break;
                }
            }
            self.source.consume(used);
            self.consumed += used as u64;
            if self.raw.len() > most {
                return Err(LineError::TooLong);
            }
            if ended {
                return Ok(true);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Cr,
    Lf,
    Soft,
}

/// The line ending that `raw` stops with, if any, and its length.
#[inline]
fn byte_ending(raw: &[u8]) -> Option<(Ending, usize)> {
    match raw {
        [.., b'\r'] => Some((Ending::Cr, 1)),
        [.., b'\n'] => Some((Ending::Lf, 1)),
        [.., 0x0b] => Some((Ending::Soft, 1)),
        [.., 0xe2, 0x80, 0xa8 | 0xa9] => Some((Ending::Soft, 3)),
        _ => None,
    }
}

#[inline]
fn utf16_ending(raw: &[u8], unit: impl Fn([u8; 2]) -> u16) -> Option<(Ending, usize)> {
    let ([.., last], []) = raw.as_chunks() else { return None };
    match unit(*last) {
        0x0d => Some((Ending::Cr, 2)),
        0x0a => Some((Ending::Lf, 2)),
        0x0b | 0x2028 | 0x2029 => Some((Ending::Soft, 2)),
        _ => None,
    }
}

fn looks_like_utf16(raw: &[u8]) -> bool {
    let raw = raw.strip_prefix(&[0xff, 0xfe]).unwrap_or(raw);
    matches!(raw, [(1..), 0, (1..), 0, ..])
}

#[cold]
fn mixed_encodings(line: usize) -> LineError {
    let cause = format!(
        "line {line}: this line is UTF-16 and those before it are not, as after PowerShell's `>>`; \
         retype it, and save the file as UTF-8"
    );
    LineError::Io(io::Error::new(io::ErrorKind::InvalidData, cause))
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
    const FROM_0X80: [char; 32] = [
        '€', '�', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '�', 'Ž', '�', '�', '‘',
        '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '�', 'ž', 'Ÿ',
    ];
    FROM_0X80.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(char::from(byte))
}
