//! What a file holds, and what is refused.

use std::io::{self, Read};

use piecepack_learn::{FileError, MAGIC, Model};

use crate::best_play::exploitability;
use crate::games::{LiarsDice, Pig, of};
use crate::model;

/// Liar's dice with three faces. Never edit it: a later release must play it as well as this one does.
const FORMAT_1: &[u8] = include_bytes!("../samples/format-1.bot");

#[test]
fn a_bot_in_format_1_plays_as_it_did() {
    let (rules, model) = (of::<LiarsDice>(3), Model::read(FORMAT_1).unwrap());
    assert_eq!((model.games(), model.check(&rules)), (150_000, Ok(())));
    let gain = exploitability(&rules, &model);
    assert!((gain - 0.02751).abs() < 1e-5, "{gain}");
}

#[test]
fn any_changed_byte_and_any_cut_is_noticed() {
    for at in (MAGIC.len() + 1..FORMAT_1.len()).step_by(97) {
        let mut changed = FORMAT_1.to_vec();
        changed[at] ^= 0x40;
        for bytes in [&changed, &FORMAT_1[..at]] {
            assert!(matches!(Model::read(bytes), Err(FileError::Damaged)), "at {at}");
        }
    }
}

#[test]
fn another_kind_a_newer_format_and_an_endless_file_are_each_named() {
    assert!(matches!(Model::read(&b""[..]), Err(FileError::OtherKind)));
    assert!(matches!(Model::read(io::repeat(0)), Err(FileError::OtherKind)));
    assert!(matches!(Model::read(format!("{MAGIC}2}}").as_bytes()), Err(FileError::Newer(2))));
    assert!(matches!(Model::read(FORMAT_1.chain(io::repeat(0))), Err(FileError::TooLarge)));
}

#[test]
fn other_options_are_played_only_if_their_inputs_are_known() {
    let model = model(&of::<LiarsDice>(4), 8000);
    assert_eq!(model.check(&of::<LiarsDice>(3)), Ok(()));
    let misfit = model.check(&of::<LiarsDice>(6)).unwrap_err();
    assert!(misfit.contains("`size` at 4 (here 6)"), "{misfit}");
    assert_eq!(model.check(&of::<Pig>(4)).unwrap_err(), "learned `liars-dice`, not `pig`");
}
