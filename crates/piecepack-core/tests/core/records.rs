//! Reading and writing records.

use std::io::{self, Read};

use piecepack_core::Record;
use piecepack_core::record::{CutLine, Reader, RecordError};

use crate::toy::Toy;

const HEADER: &str = "format = 1\ngame = \"toy\"\n";
const CLEAN: &str = "format = 1\ngame = \"toy\"\nseed = \"42\"\nseats = [\"human\", \"random\"]\n\n[rules]\nplayers = 2\n\
    fault = \"none\"\nloud = false\npoints.rung = 1\npoints.top = 12\nprizes = []\n---\n* die 0\n* die 1\n1 pass # café\n2 peek\n";

fn read(source: impl Read) -> Result<(Record<Toy>, Option<CutLine>), RecordError> {
    Reader::new(source)?.read()
}

fn refusal(text: &str) -> String {
    read(text.as_bytes()).unwrap_err().to_string()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// A source that gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[test]
fn untidy_records_read_as_the_clean_one() {
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let files: [Vec<u8>; _] = [
        CLEAN.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', " \n\n\t").replace(" = ", "\t=\t").into(),
        CLEAN.to_uppercase().replace("CAFÉ", "café").replace("HUMAN", "human").replace("RANDOM", "random").into(),
        CLEAN.replace("\"42\"", "42").replace("die 0", "die n").replace("die 1", "die a").into(),
        CLEAN.replace("\"toy\"", "“toy”").replace("---", "—").replace('*', "•").replace("2 peek", "\u{200b}2\u{a0}peek").into(),
        "format = 1\ngame = 'toy'\nseed = 42\nseats = ['human', 'random']\n---\n* die 0\n* die 1\n1 pass# café\n2 peek".into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows.clone().into(),
        format!("```toml\n{CLEAN}```").into(),
        format!("{CLEAN}\x1a").into(),
        CLEAN.replace('\n', "\u{2028}").into(),
        CLEAN.replace('\n', "\u{b}").into(),
        utf16(&windows.replace("\r\n", "\u{2029}"), u16::to_le_bytes),
        CLEAN.replace("\"toy\"", "«\u{a0}toy\u{a0}»").replace("\"42\"", "‚42‘").into(),
        CLEAN.replace(" = ", "＝").replace('2', "２").replace('*', "＊").into(),
        CLEAN.replace("2 peek", "\u{202a}2 \u{2068}peek\u{2069}\u{202c}").replace('*', "*\u{fe0f}").into(),
    ];
    for file in files {
        assert_eq!(
            read(&file[..]).unwrap().0.to_string(),
            CLEAN,
            "{}",
            String::from_utf8_lossy(&file)
        );
        assert_eq!(read(Trickle(&file)).unwrap().0.to_string(), CLEAN);
    }
}

#[test]
fn rewriting_keeps_every_comment_in_its_place() {
    let text = "# top\nformat = 1 # one\ngame = 'toy'\n# about rules\n[rules]\n# about points\npoints = { top = 9 } # low\n# last\n\
        --- # go\n* die 0 # beside\n# between\n# twice\n* die 1\n# end\n";
    let expected = "# top\nformat = 1 # one\ngame = \"toy\"\nappended = true\n\n# about rules\n[rules]\nplayers = 2\nfault = \"none\"\n\
        loud = false\npoints.rung = 1\n# about points\npoints.top = 9 # low\nprizes = []\n# last\n# go\n\
        ---\n* die 0 # beside\n# between\n# twice\n* die 1\n# end\n";
    let mut record: Record<Toy> = text.parse().unwrap();
    assert_eq!(record.appendable().to_string(), expected);
    assert_eq!(expected.parse::<Record<Toy>>().unwrap().appendable().to_string(), expected);
    record.truncate(0);
    assert!(record.to_string().ends_with("---\n# beside\n# between\n# twice\n# end\n"));
}

#[test]
fn only_an_appended_record_drops_a_last_line_with_no_ending() {
    let (record, cut) =
        read(format!("{HEADER}appended = true\n---\n* die 0\n* die 1").as_bytes()).unwrap();
    assert_eq!(record.steps().len(), 1);
    assert_eq!(
        cut.unwrap().to_string(),
        "line 6: dropped `* die 1`, since it has no line ending and may have been cut short"
    );
    let (record, cut) = read(format!("{HEADER}---\n* die 0\n* die 1").as_bytes()).unwrap();
    assert_eq!((record.steps().len(), cut), (2, None));
}

#[test]
fn a_seed_may_take_all_64_bits() {
    for seed in ["18446744073709551615", "\"18446744073709551615\""] {
        let record: Record<Toy> = format!("{HEADER}seed = {seed}\n---\n").parse().unwrap();
        assert_eq!(record.seed().unwrap().get(), u64::MAX);
    }
}

#[test]
fn a_bad_header_names_the_line_and_the_cause() {
    let cases = [
        (
            "format = 3\nnovelty = 1\n---\n",
            "the record has format 3, which needs a newer release; this one reads up to format 2",
        ),
        ("format = 0\n---\n", "line 1: `format` must be 1 or 2, not 0"),
        ("game = 'toy'\n---\n", "line 1: `format` is missing from the header; it must be 1 or 2"),
        ("\nfromat = 1\n---\n", "line 2: unknown key `fromat`; the nearest is `format`"),
        ("flavour = 1\n---\n", "line 1: `format` is missing from the header; it must be 1 or 2"),
        ("format = 1\ngame = 'toy'\n[position]\n---\n", "line 3: `position` needs `format = 2`"),
        (
            "format = 2\ngame = 'toy'\n[position]\n---\n",
            "line 3: `position`: toy can only be played from its start",
        ),
        (
            "format = 2\ngame = 'toy'\nskipped = [1, 2, 3]\n---\n",
            "line 3: `skipped` belongs in a record with a `[position]`",
        ),
        ("format = 1\ngame = 'chess'\n---\n", "line 2: `game` must be `toy`, not `chess`"),
        (
            "format = 1\n\n* die 0\n",
            "line 3: expected a line `---`; a record is a TOML header, that line, then its steps",
        ),
    ];
    for (text, reason) in cases {
        assert_eq!(refusal(text), reason);
    }
    let cases = [
        (
            "sede = 1",
            "line 3: unknown key `sede`; the nearest is `seed`, and options go under `[rules]`",
        ),
        (
            "seed = -1",
            "line 3: `seed` must be a whole number from 0 to 18446744073709551615, not -1",
        ),
        (
            "seats = ['human']",
            "line 3: `seats` must have one entry for each of the 2 players, not 1",
        ),
        ("[rules]\nseed = 4", "line 4: `seed` is no option; it goes above `[rules]`"),
        ("appended = 1", "line 3: `appended` must be `true` or `false`, not 1"),
        ("rules = 1", "line 3: `rules` must be a table of options"),
        ("[rules]\nplayers = 7", "line 4: `players` must be a whole number from 2 to 3, not 7"),
    ];
    for (line, reason) in cases {
        assert_eq!(refusal(&format!("{HEADER}{line}\n---\n")), reason);
    }
}

#[test]
fn a_bad_step_names_the_line_the_cause_and_what_was_legal() {
    let legal = "; legal for seat 1 here: step, peek, gamble, pass";
    let cases = [
        ("2 pass", "seat 1 is to act, not seat 2"),
        ("* die 1", "seat 1 is to act, not chance (`*`)"),
        ("1 breathe", "not now"),
        ("1 pas", "unknown action `pas`; the nearest is `pass`"),
        ("pass", "expected who acts: a seat number, or * for chance, not `pass`"),
    ];
    for (step, cause) in cases {
        assert_eq!(
            refusal(&format!("{HEADER}---\n* die 0\r\n\n* die 0\n{step} # why\n")),
            format!("line 7: `{step}`: {cause}{legal}")
        );
    }
    let ended = format!("{HEADER}rules.points.top = 1\n---\n* die 0\n* die 0\n1 step\n1 step\n");
    assert_eq!(refusal(&ended), "line 8: `1 step`: the game is over");
}

#[test]
fn endless_sources_are_refused_by_the_limit_that_they_pass() {
    let start = format!("{HEADER}---\n");
    for byte in [b'a', b'\n', 0] {
        let error = read(io::repeat(byte)).unwrap_err().to_string();
        assert_eq!(error, "the header, before a line `---`, is larger than the limit of 64 KiB");
    }
    let error = read(start.as_bytes().chain(io::repeat(b' '))).unwrap_err().to_string();
    assert_eq!(error, "line 4: a step line is longer than the limit of 4 KiB");
    assert!(read(format!("{start}{}\r\n", "#".repeat(4096)).as_bytes()).is_ok());
    assert!(read(format!("{start}{}\n", "#".repeat(4097)).as_bytes()).is_err());

    struct Padding;
    impl Read for Padding {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let line = [&[b' '; 4000][..], b"\n"].concat();
            line.as_slice().read(buffer)
        }
    }
    let error = read(start.as_bytes().chain(Padding)).unwrap_err().to_string();
    assert_eq!(error, "the record is larger than the limit of 256 MiB");
}

#[test]
fn the_longest_comments_still_read_after_a_rewrite() {
    let (long, longest) = ("x".repeat(5000), "y".repeat(4096 - "* die 0#".len()));
    let text = format!("{HEADER}--- #{long}\n* die 0#{longest}\n");
    let rewritten = text.parse::<Record<Toy>>().unwrap().to_string();
    assert_eq!(rewritten.parse::<Record<Toy>>().unwrap().steps().len(), 1);
    assert!(rewritten.contains(&long) && rewritten.contains(&longest));
}

#[test]
fn a_header_at_its_limit_moves_the_comments_that_no_longer_fit_below_it() {
    for comment in ["#\n".to_owned(), "# é~\n".to_owned(), format!("#{}\n", "é~".repeat(7000))] {
        let room = (64 << 10) - HEADER.len();
        let (comments, rest) = (comment.repeat(room / comment.len()), room % comment.len());
        let last = format!("#{}\n", "~".repeat(rest.saturating_sub(2)));
        let text = format!("{comments}{}{HEADER}---\n* die 0\n", if rest < 2 { "" } else { &last });
        let rewritten = text.parse::<Record<Toy>>().unwrap().appendable().to_string();
        let again: Record<Toy> = rewritten.parse().unwrap();
        assert_eq!((again.steps().len(), again.appendable().to_string()), (1, rewritten.clone()));
        assert_eq!(rewritten.matches(['é', '~']).count(), text.matches(['é', '~']).count());
        assert!(rewritten.matches('#').count() >= text.matches('#').count());
    }
}

#[test]
fn a_line_at_its_limit_reads_however_its_ending_is_split_between_reads() {
    let text = format!("{HEADER}---\n{}\u{2028}* die 0\n", "#".repeat(4096));
    for file in [utf16(&format!("\u{feff}{text}"), u16::to_le_bytes), text.into()] {
        assert_eq!(read(Trickle(&file)).unwrap().0.steps().len(), 1);
    }
}

#[test]
fn empty_lines_count_once_each_whatever_ends_them() {
    let text = format!("{HEADER}---\r\n\r\n\n\r\r\n\n1 pass\n");
    assert!(refusal(&text).starts_with("line 9: `1 pass`"), "{}", refusal(&text));
    assert_eq!(read(Trickle(text.as_bytes())).unwrap_err().to_string(), refusal(&text));
}

#[test]
fn what_follows_a_whole_last_line_is_no_cut_step_unless_it_could_be_one() {
    for tail in ["```", "\x1a", " \u{200b}"] {
        let text = format!("{HEADER}appended = true\n---\n* die 0\n{tail}");
        let (record, cut) = read(text.as_bytes()).unwrap();
        assert_eq!((record.steps().len(), cut), (1, None));
    }
}

#[test]
fn another_encoding_is_refused_by_its_line_unless_it_is_in_a_comment() {
    let start = format!("{HEADER}---\n").into_bytes();
    for line in [utf16("* die 0\r\n", u16::to_le_bytes), b"* di\xe9 0\n".into()] {
        let error = read(&[&start[..], &line].concat()[..]).unwrap_err().to_string();
        assert_eq!(error, "line 4: this line is not UTF-8 text; save the file as UTF-8");
    }
    let shift_jis = [&start[..], b"* die 0 # \x8e\xf5\x8e\x69\n"].concat();
    assert_eq!(read(&shift_jis[..]).unwrap().0.steps().len(), 1);
}
