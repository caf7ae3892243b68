//! What any engine promises: the conformance kit, stored games, and no allocation or panic.

use std::cell::Cell;
use std::fs;
use std::hint::black_box;

use choosy_sushi::{Action, Illegal, Phase, Rules, State, strategy};
use piecepack_core::conformance::{check_encoding, check_game, check_record, check_trace, wander};
use piecepack_core::strategy::{assert_games, find_failure};
use piecepack_core::{Encoding, Game, Record, Seat, Seed, Session, Viewer, perft};
use proptest::prop_assert;

use crate::script::rules;

const VARIED: [&str; 4] = [
    "",
    "players = 4\nbelt = 'either'\nsplit_chains = true",
    "players = 3\nvariant = 'easy'",
    "players = 4\nvariant = 'hard'\nlayout = 'ESESESESESESESESESE'",
];

fn stored(file: &str) -> String {
    fs::read_to_string(format!("{}/tests/games/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn stored_games_have_their_traces_and_perft_counts() {
    let table = stored("perft.tsv");
    assert_eq!(table.lines().count(), 7);
    for row in table.lines().skip(1) {
        let [file, steps, depth, count] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut record: Record<Rules> = stored(file).parse().unwrap();
        check_trace(&record, &stored(&file.replace(".game", ".trace"))).unwrap();
        check_record(&record).unwrap();
        record.truncate(steps.parse().unwrap());
        assert_eq!(
            perft(record.rules(), record.state(), depth.parse().unwrap(), |_| true),
            count.parse().ok()
        );
    }
}

#[test]
fn any_rules_pass_the_conformance_kit() {
    assert_games(strategy::games(500), 30, |record| {
        check_record(record)?;
        Ok(check_encoding(record)?)
    });
}

#[test]
fn games_end() {
    for options in VARIED {
        let rules = rules(options);
        assert!(rules.outcome(wander(&rules, Seed::new(0), 80_000).state()).is_some());
        let mut short = rules.options().clone();
        short.turn_limit = 300;
        check_game(&Rules::new(short).unwrap(), 1, 2400).unwrap();
    }
}

#[test]
fn action_indices_never_change() {
    let indices = [
        "move",
        "return down",
        "walk +1",
        "walk -5",
        "start 0",
        "look 79",
        "repair 6 15",
        "slide 21 -2",
        "roll 0",
        "order M1",
        "dish A5",
    ];
    let indices = indices.map(|action| Rules::action_index(action.parse().unwrap()).unwrap());
    assert_eq!(indices, [0, 8, 9, 18, 19, 178, 314, 795, 1379, 1392, 1432]);
    assert_eq!((Rules::VERSION, Rules::CHOICES, Rules::OUTCOMES), (1, 1379, 54));
}

#[test]
fn a_seed_always_plays_the_same_game() {
    let pinned: Record<Rules> = stored("seeded.game").parse().unwrap();
    let mut session = Session::new(pinned.rules().clone(), pinned.seed().unwrap());
    let mut picks = Seat::ALL.map(|seat| session.seed().picks(seat));
    while let Some(seat) = session.advance() {
        let choices = session.legal(seat);
        let position = picks[usize::from(seat.number() - 1)].below(choices.len() as u32);
        session.play(seat, choices[position as usize]).unwrap();
    }
    assert_eq!(session.record().steps(), pinned.steps());
}

#[test]
fn a_state_is_small_and_playing_allocates_nothing() {
    assert!(size_of::<State>() <= 256 && size_of::<Action>() <= 4);
    for options in VARIED {
        let record = wander(&rules(options), Seed::new(5), 3000);
        let (rules, mut stream) = (record.rules(), Seed::new(1).dice());
        let used = allocation_counter::measure(|| {
            for (mut state, step) in record.replay() {
                rules.actions(&state, |action, _| _ = black_box(action));
                black_box(rules.draw(&state, |total| stream.below(total)));
                black_box(rules.sample(&rules.view(&state, Seat::FIRST.into()), &mut stream));
                rules.play(&mut state, step.action).unwrap();
            }
        });
        assert_eq!(used.count_total, 0);
    }
}

#[test]
fn a_state_from_other_rules_is_refused_without_a_panic() {
    let mut stream = Seed::new(1).dice();
    for (own, other) in VARIED
        .iter()
        .zip(VARIED.iter().cycle().skip(1))
        .chain([(&"", &"players = 3"), (&"", &"variant = 'hard'")])
    {
        let (record, other) = (wander(&rules(own), Seed::new(2), 300), rules(other));
        for (mut state, step) in record.replay() {
            assert_eq!(other.play(&mut state, step.action), Err(Illegal::OtherRules));
            assert_eq!((other.legal(&state), other.draw(&state, |_| 0)), (vec![], None));
            for viewer in Seat::ALL.map(Viewer::Seat) {
                let view = other.view(&state, viewer);
                other.choices(&view, |action| panic!("{action} is offered"));
                assert_eq!(other.view(&other.sample(&view, &mut stream), viewer), view);
                assert_eq!(
                    other.tell(&state, step.action, viewer).deed,
                    choosy_sushi::Deed::Illegal
                );
                black_box(view.odds());
            }
        }
    }
}

#[test]
fn a_failing_property_shrinks_to_the_first_position_that_fails() {
    let is_return =
        |rules: &Rules, state: &State| rules.view(state, Viewer::Table).phase() == Phase::Return;
    let failure = find_failure(strategy::games(2000), 500, |record| {
        prop_assert!(!is_return(record.rules(), record.state()));
        Ok(())
    });
    let record: Record<Rules> = failure.unwrap().1.to_string().parse().unwrap();
    let first = record.positions().position(|state| is_return(record.rules(), &state));
    assert_eq!(first, Some(record.steps().len()));
}

#[test]
fn the_strategys_games_often_reach_a_delivery() {
    let (all, won) = (Cell::new(0), Cell::new(0));
    assert_games(strategy::games(1000), 100, |record| {
        let outcome = record.rules().outcome(record.state());
        all.set(all.get() + 1);
        won.set(won.get() + u32::from(outcome.is_some_and(|end| !end.winners().is_empty())));
        Ok(())
    });
    assert!(won.get() * 10 >= all.get(), "{won:?} of {all:?}");
}
