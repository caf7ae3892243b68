//! Property tests of belt swaps (the rules call one a repair) and of slides, over all options and from any belt.

use choosy_sushi::{Action, Belt, Direction, Dish, Place, Rules, Shift, Square, strategy};
use piecepack_core::options::Settings;
use piecepack_core::strategy::assert_games;
use piecepack_core::{Game, Record, Set, Viewer};
use proptest::prelude::*;

use crate::script::{Script, square};

fn games(max_steps: usize) -> impl Strategy<Value = Record<Rules>> {
    prop_oneof![strategy::games(max_steps), strategy::games_from_setups(max_steps)]
}

/// The belt before and after each step.
fn changes(record: &Record<Rules>) -> impl Iterator<Item = (Belt, Action, Belt)> {
    let belts =
        || record.positions().map(|state| *record.rules().view(&state, Viewer::Table).belt());
    belts()
        .zip(record.steps())
        .zip(belts().skip(1))
        .map(|((before, step), after)| (before, step.action, after))
}

fn like_square(square: Square, corner: Place, tile: Place) -> Square {
    let swaps =
        corner.squares().into_iter().zip(tile.squares()).flat_map(|(a, b)| [(a, b), (b, a)]);
    swaps.into_iter().find(|&(from, _)| from == square).map_or(square, |(_, to)| to)
}

#[test]
fn a_belt_swap_carries_dishes_and_waiters_with_their_tile() {
    assert_games(games(600), 160, |record| {
        for (before, action, after) in changes(record) {
            let Action::Repair(corner, tile) = action else { continue };
            prop_assert_eq!(before.dishes().count(), after.dishes().count());
            for (square, dish) in before.dishes() {
                prop_assert_eq!(after.dish(like_square(square, corner, tile)), Some(dish));
            }
            for waiter in before.waiters() {
                prop_assert_eq!(
                    after.waiter(waiter.seat),
                    Some(like_square(waiter.place, corner, tile))
                );
            }
        }
        Ok(())
    });
}

#[test]
fn a_belt_swap_done_twice_restores_the_belt() {
    assert_games(games(600), 160, |record| {
        for (before, action, mut after) in changes(record) {
            if let Action::Repair(corner, tile) = action {
                after.repair(corner, tile);
                prop_assert_eq!(after, before);
            }
        }
        Ok(())
    });
}

#[test]
fn a_slide_never_overlaps_or_reorders_dishes() {
    assert_games(games(600), 160, |record| {
        for (before, action, after) in changes(record) {
            let Action::Slide(rear, by) = action else { continue };
            let order = |belt: &Belt| belt.dishes().map(|(_, dish)| dish).collect::<Vec<Dish>>();
            let (old, mut new) = (order(&before), order(&after));
            let start = new.iter().position(|&dish| dish == old[0]).unwrap();
            new.rotate_left(start);
            prop_assert_eq!(new, old);
            prop_assert_eq!(after.dish(after.step(rear, by.get())), before.dish(rear));
            prop_assert!(before.waiters().eq(after.waiters()));
            let mut tried = before;
            tried.slide(rear, by, record.rules().options().split_chains).unwrap();
            prop_assert_eq!(tried, after);
        }
        Ok(())
    });
}

#[test]
fn every_dealt_coin_is_on_the_belt_or_a_tray_exactly_once() {
    assert_games(games(2000), 100, |record| {
        let coins = |state| {
            let view = record.rules().view(&state, Viewer::Referee);
            let on_belt = view.belt().dishes().filter_map(|(_, dish)| view.coin(dish));
            let mut coins: Vec<_> =
                on_belt.chain(view.seats().iter().flat_map(|seat| view.tray(seat))).collect();
            coins.sort();
            coins
        };
        let mut dealt = record.positions().next().map(coins).unwrap();
        dealt.dedup();
        for (state, step) in record.replay() {
            prop_assert_eq!(&coins(state), &dealt);
            if let Action::Dish(coin) = step.action {
                dealt.push(coin);
                dealt.sort();
            }
        }
        Ok(())
    });
}

#[test]
fn steps_and_distances_go_round_the_loop() {
    let belt = *Script::started("").view(Viewer::Table).belt();
    assert_eq!(
        [belt.step(square(39), 2), belt.step(square(1), -3), belt.step(square(0), -128)],
        [1, 38, 32].map(square)
    );
    assert_eq!(Direction::ALL.map(|way| belt.distance(square(38), square(3), way)), [5, 35]);
    let belt = *Script::dealt("variant = 'hard'").view(Viewer::Table).belt();
    assert_eq!([belt.step(square(39), 2), belt.step(square(79), 1)], [41, 0].map(square));
    assert_eq!([39, 40, 79].map(|number| square(number).place().number()), [19, 19, 0]);
}

#[test]
fn a_belt_takes_any_square_and_tile_without_panicking() {
    let ring = *Script::started("").view(Viewer::Table).belt();
    for square in (0..=u8::MAX).filter_map(Square::new) {
        for by in (-6..=6).filter_map(Shift::new) {
            let mut belt = ring;
            assert_eq!(belt.slide(square, by, true).is_err(), belt == ring);
        }
        for corner in Set::<Place>::all() {
            let mut belt = ring;
            belt.repair(corner, square.place());
            assert_eq!(belt.dishes().count(), 24);
            let past_corner = (80 + square.number() - 2 * corner.number()) % 40;
            let is_forward = belt.away_from(corner, square) == Direction::Forward;
            assert!(!ring.has(square) || is_forward == (1..=20).contains(&past_corner));
        }
    }
}

#[test]
fn a_square_after_a_belt_swap_is_where_its_dish_and_waiter_went() {
    for options in ["", "variant = 'hard'"] {
        let mut before =
            *Script::dealt(options).then("start 1, start 0").view(Viewer::Table).belt();
        // On the long belt this takes dishes round the end, on to the second track.
        (0..3).for_each(|step| {
            before.slide(square(21 + 2 * step), Shift::new(2).unwrap(), false).unwrap()
        });
        if before.is_double() {
            before.slide(square(27), Shift::new(5).unwrap(), false).unwrap();
        }
        for (corner, tile) in Set::all().iter().flat_map(|a| Set::all().iter().map(move |b| (a, b)))
        {
            let mut after = before;
            after.repair(corner, tile);
            for (square, dish) in before.dishes() {
                assert_eq!(after.dish(square.after_repair(corner, tile)), Some(dish));
            }
            for waiter in before.waiters() {
                assert_eq!(
                    after.waiter(waiter.seat),
                    Some(waiter.place.after_repair(corner, tile))
                );
            }
        }
    }
}

#[test]
fn a_step_of_any_length_goes_round_the_loop() {
    for options in ["", "variant = 'hard'"] {
        let belt = *Script::dealt(options).view(Viewer::Table).belt();
        for (from, by) in (0..80).flat_map(|from| (i8::MIN..=i8::MAX).map(move |by| (from, by))) {
            let to = (i32::from(from) + i32::from(by)).rem_euclid(belt.square_count().into());
            assert_eq!(belt.step(square(from), by), square(to as u8));
        }
    }
}

#[test]
fn a_distance_is_how_many_steps_it_takes() {
    for options in ["", "variant = 'hard'"] {
        let rules: Rules = options.parse::<Settings>().unwrap().build().unwrap();
        let belt = *rules.view(&rules.start(), Viewer::Table).belt();
        for (from, way) in
            (0..belt.square_count()).flat_map(|from| Direction::ALL.map(|way| (from, way)))
        {
            let from = Square::new(from).unwrap();
            for far in 0..belt.square_count() {
                assert_eq!(belt.distance(from, belt.step(from, far as i8 * way.sign()), way), far);
            }
        }
    }
}
