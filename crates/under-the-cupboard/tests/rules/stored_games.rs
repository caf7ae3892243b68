//! Whole games and tree counts that a separate implementation worked out.

use std::fs;
use std::path::Path;

use piecepack_core::conformance::{check_record, check_trace};
use piecepack_core::{Record, perft};
use under_the_cupboard::Rules;

const GAMES: [&str; 6] = ["standard-2", "standard-5", "no-honey", "house-rules", "long", "short"];

fn read(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/games").join(file))
        .unwrap()
}

#[test]
fn stored_games_follow_their_traces() {
    for game in GAMES {
        let record: Record<Rules> = read(&format!("{game}.game")).parse().unwrap();
        check_trace(&record, &read(&format!("{game}.trace"))).unwrap();
        check_record(&record).unwrap();
    }
}

#[test]
fn perft_gives_the_stored_counts() {
    let table = read("perft.tsv");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), GAMES.len());
    for row in rows {
        let mut record: Record<Rules> = read(row[0]).parse().unwrap();
        record.truncate(row[1].parse().unwrap());
        let count = perft(record.rules(), record.state(), row[2].parse().unwrap(), |_| true);
        assert_eq!(count, row[3].parse().ok(), "{}", row[0]);
    }
}
