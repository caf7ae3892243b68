//! The input is one seat, as in `--seats` or a record's `seats`.

#![no_main]

use choosy_sushi::Rules;
use libfuzzer_sys::fuzz_target;
use piecepack_core::Record;
use piecepack_fuzz::{assert_one_line, assert_survives_saving};
use piecepack_table::Occupant;

fuzz_target!(|seat: &str| {
    // A record may name a bot that this release lacks, so it takes any printable text.
    let mut record = Record::new(Rules::default());
    match record.set_seats(vec![seat.to_owned(); 2]) {
        Ok(()) => assert_survives_saving(&record),
        Err(error) => assert_one_line(&error),
    }

    let Ok(occupant) = seat.parse::<Occupant>().inspect_err(assert_one_line) else { return };
    let clean = occupant.to_string();
    assert!(!clean.starts_with("cmd"), "only the command line may start a program");
    let untidy = format!("\u{feff}\t{} ", seat.to_ascii_uppercase());
    for text in [&clean, &untidy] {
        assert_eq!(text.parse().as_ref(), Ok(&occupant));
    }
    record.set_seats(vec![clean; 2]).unwrap();
});
