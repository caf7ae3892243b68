//! What every game must promise, under all options.

use std::hint::black_box;

use piecepack_core::conformance::{check_encoding, check_game, check_record, wander};
use piecepack_core::strategy::assert_games;
use piecepack_core::{Encoding, Game, Names, Narrate, Seat, Seed, Viewer};
use proptest::prelude::*;
use under_the_cupboard::{Action, Illegal, Rules, State, strategy};

use crate::script::{rules, seat};

#[test]
fn games_end_and_conform_at_every_number_of_players() {
    for players in 2..=5 {
        check_game(&rules(&format!("players = {players}")), 2, 5000).unwrap();
    }
}

#[test]
fn games_conform_under_all_options() {
    assert_games(strategy::games(1500), 32, |record| Ok(check_record(record)?));
}

#[test]
fn indices_conform_under_all_options() {
    assert_games(strategy::games(1500), 16, |record| Ok(check_encoding(record)?));
}

#[test]
fn every_step_is_told_in_whole_sentences() {
    assert_games(strategy::games(1500), 32, |record| {
        for told in record.perspective(Viewer::Table).log() {
            let is_whole =
                told.text.starts_with(char::is_uppercase) && told.text.ends_with(['.', '!']);
            prop_assert!(is_whole && !told.text.contains(" ."), "{:?}", told.text);
        }
        Ok(())
    });
}

#[test]
fn a_state_and_an_action_are_small() {
    assert!(size_of::<State>() <= 256, "{} bytes", size_of::<State>());
    assert!(size_of::<Action>() <= 4);
}

#[test]
fn listing_drawing_playing_viewing_and_sampling_allocate_nothing() {
    let rules = rules("players = 5");
    let (mut stream, mut ended) = (Seed::new(1).dice(), 0);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..20 {
            let mut state = rules.start();
            while let Some(action) = rules.draw(&state, |total| stream.below(total)) {
                rules.actions(&state, |action, weight| _ = black_box((action, weight)));
                let view = rules.view(&state, seat(2).into());
                rules.choices(&view, |action| _ = black_box(action));
                black_box((rules.sample(&view, &mut stream), view.score(seat(2))));
                black_box(rules.check(&state, Action::Bid(999)).is_err());
                rules.play(&mut state, action).unwrap();
            }
            ended += usize::from(rules.outcome(&state).is_some());
        }
    });
    assert_eq!((allocations.count_total, ended), (0, 20));
}

#[test]
fn a_state_for_another_number_of_players_is_refused() {
    let (ours, mut state) = (rules("players = 2"), rules("players = 5").start());
    let error = ours.play(&mut state, Action::Divider(Seat::FIRST)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the position is from a game of 5 players, but these rules are for 2"
    );
}

#[test]
fn no_call_panics_on_a_state_from_other_rules_a_stranger_or_a_wild_action() {
    let indexed = (0..).map_while(Rules::action_at).step_by(13);
    let wild = [Action::Bid(u16::MAX), Action::Shields(u8::MAX), Action::Divider(seat(6))];
    let actions: Vec<Action> = indexed.chain(wild).collect();
    let mut stream = Seed::new(1).dice();
    let theirs = rules("players = 5\ncash = 500");
    for ours in [rules("players = 2"), rules("players = 5\ncash = 0\nwill_power = 1")] {
        for (state, step) in wander(&theirs, Seed::new(2), 2000).replay() {
            for &action in actions.iter().chain([&step.action]) {
                let checked = ours.play(&mut { state }, action);
                assert_eq!(matches!(checked, Err(Illegal::OtherRules { .. })), ours.players() == 2);
                let event = ours.tell(&state, action, seat(6).into());
                assert_eq!(event.narrate(&Names::new(Viewer::Table)).is_empty(), checked.is_err());
                black_box(ours.reveals(&state, action));
            }
            assert_eq!(ours.draw(&state, |_| u32::MAX), None);
            let legal = if ours.players() == 2 { Vec::new() } else { theirs.legal(&state) };
            assert_eq!(ours.draw(&state, |_| 0), legal.first().copied());
            assert_eq!((ours.legal(&state), ours.outcome(&state)), (legal, None));
            for seat in Seat::ALL {
                let view = theirs.view(&state, seat.into());
                assert_eq!(theirs.view(&ours.sample(&view, &mut stream), seat.into()), view);
            }
            let view = ours.view(&state, seat(6).into());
            assert_eq!((view.score(seat(6)).total(), view.pick(seat(6))), (0, None));
            ours.choices(&view, |action| panic!("a stranger may play `{action}`"));
        }
    }
}
