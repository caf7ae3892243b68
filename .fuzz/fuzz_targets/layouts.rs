//! The input is the option `layout` of Choosy Sushi's `hard`.

#![no_main]

use choosy_sushi::{Options, Rules, Variant};
use libfuzzer_sys::fuzz_target;
use piecepack_core::conformance::wander;
use piecepack_core::{Game, Seed, notation};
use piecepack_fuzz::{assert_draws, assert_one_line, table};

const STEPS: usize = 100;

fuzz_target!(|layout: &str| {
    let mut options = Options::default();
    options.variant = Variant::Hard;
    options.layout = layout.to_owned();
    let letters: String = notation::tidy(layout).split_whitespace().collect();
    let letters = letters.to_ascii_uppercase();

    let rules = match Rules::new(options) {
        Ok(rules) => rules,
        Err(error) => {
            assert_one_line(&error);
            assert_eq!(error.key(), Some("layout"));
            assert!(!layout.eq_ignore_ascii_case(&letters) || path(&letters).is_none(), "{error}");
            return;
        }
    };
    assert_eq!(rules.options().layout, letters);
    assert_eq!(Some(rules.path().to_vec()), path(&letters));
    let bends = (1..19).filter(|&tile| letters.as_bytes()[tile - 1] != letters.as_bytes()[tile]);
    assert!(bends.eq(rules.corners().iter().map(|place| usize::from(place.number()))));

    let record = wander(&rules, Seed::new(letters.bytes().map(u64::from).sum()), STEPS);
    assert!(record.steps().len() == STEPS || rules.outcome(record.state()).is_some());
    assert_draws(&*table(&record));
});

/// Where the tiles lie, if the layout is allowed: each tile's place is counted afresh, and every
/// pair is compared.
fn path(letters: &str) -> Option<Vec<(i8, i8)>> {
    if letters.len() != 19 || !letters.chars().all(|letter| "NESW".contains(letter)) {
        return None;
    }
    let place = |tile: usize| {
        let count = |letter| letters[..tile].matches(letter).count() as i8;
        (count('E') - count('W'), count('S') - count('N'))
    };
    let path: Vec<_> = (0..20).map(place).collect();
    let clash = |a: usize, b: usize| {
        let touch = (path[a].0 - path[b].0).abs() <= 1 && (path[a].1 - path[b].1).abs() <= 1;
        path[a] == path[b] || (b - a >= 3 && touch)
    };
    let is_clear = (0..20).all(|b| (0..b).all(|a| !clash(a, b)));
    is_clear.then_some(path)
}
