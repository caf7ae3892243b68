//! The input is a record's file.

#![no_main]

use std::io::{self, Read};

use libfuzzer_sys::fuzz_target;
use piecepack_core::record::{CutLine, Reader, RecordError};
use piecepack_core::{Game, Record};
use piecepack_fuzz::{assert_one_line, assert_survives_saving};

fuzz_target!(|file: &[u8]| {
    match Reader::new(file) {
        Ok(reader) if reader.game() == choosy_sushi::Rules::NAME => {
            check::<choosy_sushi::Rules>(file)
        }
        Ok(_) => check::<under_the_cupboard::Rules>(file),
        Err(error) => assert_one_line(&error),
    }
});

type Reading<G> = Result<(Record<G>, Option<CutLine>), RecordError>;

fn read<G: Game>(source: impl Read) -> Reading<G> {
    Reader::new(source)?.read()
}

fn check<G: Game>(file: &[u8]) {
    let reading = read::<G>(file);
    // A NUL may be the half of a UTF-16 character.
    let text = str::from_utf8(file).ok().filter(|text| !text.contains('\0'));
    match &reading {
        Ok((record, cut)) => {
            assert_survives_saving(record);
            cut.iter().for_each(assert_one_line);
            if let (Some(text), None) = (text, cut) {
                let marks = |text: &str| text.matches('#').count();
                assert!(marks(&record.to_string()) >= marks(text), "a comment is lost");
            }
        }
        Err(error) => assert_one_line(error),
    }

    let expected = format!("{reading:?}");
    assert_eq!(format!("{:?}", read::<G>(Trickle(file))), expected);
    if let Some(text) = text.filter(|text| !text.contains(['\r', '\u{feff}'])) {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(format!("{:?}", read::<G>(&utf16[..])), expected);
    }
}

/// A source whose reads end in the middle of characters and of line endings, as a pipe's may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(3).read(buffer)
    }
}
