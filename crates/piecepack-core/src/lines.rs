//! Reading a text file line by line, in bounded memory.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, DecoderResult};

/// Stands in a line for bytes that are not text. It is a control character, so no option or action
/// can have it.
pub const UNREADABLE: char = '\x18';

/// LF, CR, and a word processor's soft breaks, which would otherwise let a comment swallow a line.
const ENDINGS: [char; 5] = ['\n', '\r', '\x0b', '\u{2028}', '\u{2029}'];

/// Why a line could not be read.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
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

/// Lines in the encoding that a BOM names, or else in UTF-8. Other bytes become [`UNREADABLE`].
pub struct Lines<R> {
    source: BufReader<R>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    /// Decoded text, which has been given out up to `start`.
    text: String,
    start: usize,
    after_cr: bool,
    number: usize,
    consumed: u64,
}

impl<R: Read> Lines<R> {
    /// Reads nothing yet.
    pub fn new(source: R) -> Self {
        Self {
            source: BufReader::new(source),
            decoder: Some(encoding_rs::UTF_8.new_decoder()),
            text: String::new(),
            start: 0,
            after_cr: false,
            number: 0,
            consumed: 0,
        }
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

    /// Passes over empty lines that are already decoded, many times faster than reading them, so that
    /// an endless run of them soon meets a limit.
    pub(crate) fn skip_empty(&mut self) {
        for byte in self.text[self.start..].bytes().take_while(|it| matches!(it, b'\r' | b'\n')) {
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            self.number += usize::from(!(after_cr && byte == b'\n'));
            self.start += 1;
        }
    }

    /// The next line, unless it is longer than `limit` bytes of UTF-8.
    ///
    /// # Errors
    ///
    /// If it is longer, or the source fails.
    pub fn next(&mut self, limit: usize) -> Result<Option<Line<'_>>, LineError> {
        self.number += 1;
        let mut length = 0;
        let ending = loop {
            if self.start < self.text.len() && std::mem::take(&mut self.after_cr) {
                self.start += usize::from(self.text[self.start..].starts_with('\n'));
            }
            let unsearched = &self.text[self.start + length..];
            let found = unsearched.char_indices().find(|(_, letter)| ENDINGS.contains(letter));
            length += found.map_or(unsearched.len(), |(at, _)| at);
            if length > limit {
                return Err(LineError::TooLong);
            } else if found.is_some() || !self.decode_more()? {
                break found.map(|(_, ending)| ending);
            }
        };
        let mut text = &self.text[self.start..][..length];
        self.start += length + ending.map_or(0, char::len_utf8);
        self.after_cr = ending == Some('\r');
        let ended = ending.is_some();
        if !ended {
            // Windows' `copy` ends a text file with Ctrl-Z.
            text = text.strip_suffix('\x1a').unwrap_or(text);
        }
        Ok((ended || !text.is_empty()).then_some(Line { number: self.number, text, ended }))
    }

    /// Answers false if there is no more.
    fn decode_more(&mut self) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let bytes = match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            bytes => bytes?,
        };
        self.text.drain(..std::mem::take(&mut self.start));
        // Room for at least one character. What does not fit is decoded the next time.
        self.text.reserve(bytes.len() + 8);
        let is_last = bytes.is_empty();
        let (result, read) =
            decoder.decode_to_string_without_replacement(bytes, &mut self.text, is_last);
        self.source.consume(read);
        self.consumed += read as u64;
        match result {
            DecoderResult::Malformed(..) => self.text.push(UNREADABLE),
            DecoderResult::InputEmpty if is_last => self.decoder = None,
            _ => {}
        }
        Ok(true)
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
    }
}

/// Refuses text, with its comments left out, that has unreadable bytes or the NULs of UTF-16.
///
/// # Errors
///
/// Names the line, counting from `first`.
pub fn check(text: &str, first: usize) -> io::Result<()> {
    let Some(at) = text.find([UNREADABLE, '\0']) else { return Ok(()) };
    let line = first + text[..at].matches('\n').count();
    let cause = format!("line {line}: this line is not UTF-8 text; save the file as UTF-8");
    Err(io::Error::new(io::ErrorKind::InvalidData, cause))
}
