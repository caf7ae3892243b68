//! Seeded chance may never change, since saved games go on from their seeds.

use std::collections::HashSet;

use piecepack_core::{Seat, Seed, Stream};

/// `below(u32::MAX)` is one less than the word.
fn words(mut stream: Stream) -> [u32; 2] {
    [(); 2].map(|()| stream.below(u32::MAX) + 1)
}

/// The values come from a separate implementation of ChaCha8. The first pair is the start of the
/// published key stream for the zero key.
#[test]
fn streams_match_their_test_vectors() {
    let (seed, seat) = (Seed::new(42), Seat::ALL[1]);
    assert_eq!(words(Seed::new(0).dice()), [0x2fef_003e, 0xd640_5f89]);
    assert_eq!(words(seed.dice()), [0x198f_a887, 0x5927_3471]);
    assert_eq!(words(seed.picks(seat)), [0xd8ec_94c3, 0x67d8_d3be]);
    assert_eq!(words(seed.thought(seat, 7)), [0xb625_d224, 0xff7e_6f18]);
    assert_eq!(seed.series()(3).get(), 9_975_963_787_948_594_668);
    let mut dice = seed.dice();
    assert_eq!([(); 12].map(|()| dice.below(6)), [0, 2, 0, 1, 2, 2, 3, 2, 3, 4, 0, 0]);
}

#[test]
fn each_draw_uses_one_word_so_seeking_equals_reading() {
    let mut read = Seed::new(9).dice();
    for word in 0..200 {
        let mut sought = Seed::new(9).dice();
        sought.seek(word);
        assert_eq!(words(sought), words(read.clone()));
        assert!(read.below(word as u32) <= word.saturating_sub(1) as u32);
    }
}

#[test]
fn series_from_nearby_seeds_share_no_game() {
    let seeds: HashSet<_> =
        (0..10).flat_map(|run| (0..1000).map(Seed::new(run).series())).collect();
    assert_eq!(seeds.len(), 10_000);
}

#[test]
fn debug_output_hides_the_seed() {
    let seed: Seed = "18446744073709551615".parse().unwrap();
    assert_eq!(
        format!("{seed:?} {:?} {seed}", seed.dice()),
        "Seed(..) Stream(..) 18446744073709551615"
    );
}
