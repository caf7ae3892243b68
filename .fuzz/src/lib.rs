//! Properties that several fuzz targets assert.

use std::fmt::Display;

use piecepack_core::text::is_unprintable;
use piecepack_core::{Game, Record, Seed, Viewer};
use piecepack_table::Table;

/// An error must be one line that is safe to print, and of a length that a person can read.
#[track_caller]
pub fn assert_one_line(error: &impl Display) {
    let message = error.to_string();
    assert!(!message.trim().is_empty() && message.len() < 2000, "{message:?}");
    assert!(!message.contains(is_unprintable), "{message:?}");
}

/// Two rules must have the same options.
#[track_caller]
pub fn assert_same_options<G: Game>(a: &G, b: &G) {
    assert_eq!(format!("{:?}", a.options()), format!("{:?}", b.options()));
}

/// Two records must hold the same game.
#[track_caller]
pub fn assert_same_game<G: Game>(a: &Record<G>, b: &Record<G>) {
    assert_same_options(a.rules(), b.rules());
    assert_eq!((a.seed(), a.seats(), a.steps()), (b.seed(), b.seats(), b.steps()));
    assert_eq!(a.state(), b.state());
}

/// A record must read back as the same game, whether or not it is marked `appended`.
#[track_caller]
pub fn assert_survives_saving<G: Game>(record: &Record<G>) {
    for text in [record.to_string(), record.appendable().to_string()] {
        match text.parse() {
            Ok(again) => assert_same_game(record, &again),
            Err(error) => panic!("{error}, in:\n{text}"),
        }
    }
}

/// The table at the end of a record.
pub fn table<G: Game>(record: &Record<G>) -> Box<dyn Table> {
    let opened = piecepack_table::read(record.to_string().as_bytes(), Seed::new(0));
    opened.expect("a written record reads back").table
}

/// What a table draws must hold no control character but its line endings.
#[track_caller]
pub fn assert_draws(table: &dyn Table) {
    let page = format!("{}{}", table.board(Viewer::Referee), table.score_sheet(Viewer::Referee));
    assert!(!page.contains(|letter| letter != '\n' && is_unprintable(letter)), "{page:?}");
}
