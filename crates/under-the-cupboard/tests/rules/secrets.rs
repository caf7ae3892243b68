//! A face-down pick shows in nothing that another seat is given.

use std::collections::HashMap;

use piecepack_core::{Game, Seed, Viewer};
use under_the_cupboard::Disc;

use crate::script::{Script, seat};

/// Seats 1 and 2 have picked, and seat 3 has not.
fn picked(first: u8, second: u8) -> Script {
    let mut game = Script::dealt("", &[&[1, 2, 3], &[4, 5], &[6]]);
    game.play(&format!("1 honey {first}; 2 honey {second}"));
    game
}

fn bytes(game: &Script, viewer: Viewer) -> String {
    let observation = game.0.perspective(viewer);
    format!("{} {observation:?}", serde_json::to_string(&observation).unwrap())
}

#[test]
fn two_records_that_differ_in_a_hidden_pick_give_the_same_bytes() {
    let (one, other) = (picked(1, 4), picked(3, 4));
    for viewer in [seat(2).into(), seat(3).into(), seat(6).into(), Viewer::Table] {
        assert_eq!(bytes(&one, viewer), bytes(&other, viewer));
    }
    for viewer in [seat(1).into(), Viewer::Referee] {
        assert_ne!(bytes(&one, viewer), bytes(&other, viewer));
    }
    assert_eq!(one.told(), "Seat 2 picked a disc in secret.");
}

#[test]
fn a_seat_sees_its_own_pick_and_everyone_sees_the_set_once_it_is_shown() {
    let known = |game: &Script, viewer: Viewer| {
        [1, 2, 3].map(|n| game.0.perspective(viewer).view().pick(seat(n)).map(Disc::value))
    };
    let mut game = picked(2, 5);
    assert_eq!(game.view().picked(), [seat(1), seat(2)].into_iter().collect());
    assert_eq!(known(&game, seat(2).into()), [None, Some(5), None]);
    assert_eq!(known(&game, Viewer::Referee), [Some(2), Some(5), None]);
    assert_eq!(known(game.play("3 honey 6"), Viewer::Table), [None, Some(5), Some(6)]);
    assert!(game.view().picked().is_empty());
}

#[test]
fn samples_deal_each_possible_pair_of_picks_equally_often() {
    const SAMPLES: usize = 12_000;
    let game = picked(2, 5);
    let (rules, mut stream) = (game.0.rules(), Seed::new(7).dice());
    let cases: [(Viewer, &[u8], &[u8]); 5] = [
        (Viewer::Table, &[1, 2, 3], &[4, 5]),
        (seat(3).into(), &[1, 2, 3], &[4, 5]),
        (seat(2).into(), &[1, 2, 3], &[5]),
        (seat(1).into(), &[2], &[4, 5]),
        (Viewer::Referee, &[2], &[5]),
    ];
    for (viewer, firsts, seconds) in cases {
        let view = game.0.perspective(viewer).view();
        let mut counts = HashMap::new();
        for _ in 0..SAMPLES {
            *counts.entry(rules.sample(&view, &mut stream)).or_insert(0usize) += 1;
        }
        let deals = firsts.len() * seconds.len();
        assert_eq!(counts.len(), deals, "{viewer:?}");
        for (&first, &second) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
            let count = counts[picked(first, second).0.state()];
            // Over four standard deviations, in the widest case.
            assert!(
                count.abs_diff(SAMPLES / deals) < 230,
                "{viewer:?}: {first}, {second}: {count}"
            );
        }
    }
}

#[test]
fn a_supposed_state_takes_guesses_only_for_hidden_picks_and_only_from_the_hand() {
    let view = picked(2, 5).0.perspective(seat(2)).view();
    for (guess, taken) in [(3, 3), (4, 1), (0, 1)] {
        assert_eq!(view.suppose(|_| Disc::new(guess)), *picked(taken, 5).0.state());
    }
}
