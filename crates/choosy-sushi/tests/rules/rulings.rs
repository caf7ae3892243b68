//! The rules one by one, on hand-made games.

use std::collections::HashSet;
use std::mem::discriminant;

use choosy_sushi::{Phase, Place};
use piecepack_core::{Game, Seed, Set, Side, Viewer};

use crate::script::{Script, WAIT, full_tray, rules, seat, square};

#[test]
fn seats_tied_for_the_highest_roll_again() {
    let script = Script::dealt("players = 4")
        .then("start 0, start 0, start 0, start 0, roll 2, roll 4, roll 1, roll 4");
    assert_eq!(
        (script.view(Viewer::Table).seat(), script.0.rules().first_seat(script.0.state())),
        (seat(2), None)
    );
    let script = script.then("roll 0, roll 0, roll 0, roll 1").then(WAIT);
    assert_eq!(script.0.rules().first_seat(script.0.state()), Some(seat(4)));
    assert_eq!(script.view(Viewer::Table).to_act(), Some(seat(1).into()));
}

#[test]
fn the_choice_after_a_roll_of_zero_is_still_asked() {
    for kind in ["move", "run", "repair 0 1"] {
        assert_eq!(Script::started("").then(kind).then("roll 0").legal(), "stay");
    }
}

#[test]
fn a_look_turns_a_face_up_dish_down_but_nobody_forgets_it() {
    let script = Script::started("").then("move, roll 1, walk +1, pick, return up");
    let dish = script.view(Viewer::Table).belt().dish(square(2)).unwrap();
    assert_eq!(script.view(Viewer::Table).side(dish), Side::Up);
    let view = script.then("monitor, roll 1, look 2").view(Viewer::Table);
    assert_eq!(
        (view.side(dish), view.coin(dish), view.shown()),
        (Side::Down, "S1".parse().ok(), Set::of(dish))
    );
    assert_eq!([view.refused(seat(1)), view.looked_at(seat(2))], [Set::of(dish); 2]);
    assert_eq!(
        [view.refused(seat(2)), view.looked_at(seat(1)), view.refused(seat(6))],
        [Set::EMPTY; 3]
    );
}

#[test]
fn a_chain_slides_whole_and_only_clockwise_by_default() {
    let run = "run, roll 2";
    assert_eq!(
        Script::started("").then(run).legal(),
        "stay, slide 1 +1, slide 1 +2, slide 21 +1, slide 21 +2"
    );
    let either = Script::started("belt = 'either'").then("run, roll 1");
    assert_eq!(either.legal(), "stay, slide 1 +1, slide 21 +1, slide 12 -1, slide 32 -1");
    let split = Script::started("split_chains = true").then("run, roll 1");
    assert_eq!(split.legal(), "stay, slide 1 +1 … slide 31 +1 (22 choices)");
}

#[test]
fn a_chain_may_cross_from_square_39_to_0() {
    let script =
        Script::started("belt = 'either'").then("run, roll 3, slide 12 -3, skip, run, roll 1");
    assert_eq!(script.legal(), "stay, slide 21 +1, slide 38 +1, slide 9 -1, slide 32 -1");
}

#[test]
fn the_seat_on_the_left_pushes_the_repairer_away_from_the_corner() {
    let script = Script::started("").then("repair 0 10, roll 2");
    assert_eq!(script.view(Viewer::Table).to_act(), Some(seat(2).into()));
    assert_eq!(script.legal(), "stay, walk -1, walk -2");
    let view = script.then("walk -2").view(Viewer::Table);
    assert_eq!(
        [1, 2].map(|number| view.belt().waiter(seat(number))),
        [19, 0].map(|number| Some(square(number)))
    );
    assert_eq!((view.phase(), view.seat()), (Phase::Turn, seat(2)));
}

#[test]
fn a_delivery_needs_the_value_of_the_seats_own_suit() {
    let missed = full_tray("").then("deliver, roll 1");
    assert_eq!(missed.view(Viewer::Table).seat(), seat(2));
    let won = missed.then(WAIT).then("deliver, roll 0");
    let outcome = won.0.rules().outcome(won.0.state()).unwrap();
    assert_eq!((outcome.winners(), outcome.scores()), (Set::of(seat(1)), &[4, 0][..]));
}

#[test]
fn a_full_tray_is_still_asked_to_pick() {
    assert_eq!(full_tray("").then("move, roll 1, walk +1").legal(), "pick, skip");
}

#[test]
fn the_turn_limit_draws_the_game_unless_its_last_turn_delivers() {
    let last_turn = full_tray("turn_limit = 11").then("deliver");
    assert_eq!(
        last_turn.clone().then("roll 3").view(Viewer::Table).phase(),
        Phase::Over { winner: None }
    );
    assert_eq!(
        last_turn.then("roll 0").view(Viewer::Table).phase(),
        Phase::Over { winner: Some(seat(1)) }
    );
}

#[test]
fn easy_takes_only_the_very_next_dish() {
    let script = Script::started("variant = 'easy'");
    assert_eq!(
        format!("{:?}", script.view(Viewer::Table).order(seat(2))),
        "Some({M1, M2, M3, M4})"
    );
    assert_eq!(
        script.clone().then("move, roll 3, walk +3, pick").legal(),
        "return up, return down"
    );
    let view = script.then("move, roll 2, walk +2, pick").view(Viewer::Table);
    assert_eq!(format!("{:?} {:?}", view.tray(seat(1)), view.needs(seat(1))), "{S1} Some({S2})");
}

#[test]
fn a_seat_needs_its_order_less_its_tray() {
    let script = Script::started("").then("move, roll 0, stay, pick");
    assert_eq!(format!("{:?}", script.view(seat(1)).needs(seat(1))), "Some({M0, C0, A0})");
    assert_eq!(
        [script.view(seat(2)).needs(seat(1)), script.view(seat(3)).order(seat(3))],
        [None; 2]
    );
}

#[test]
fn the_corners_of_hard_are_its_bends() {
    let corners = |options| rules(options).corners().iter().map(Place::number).collect::<Vec<_>>();
    assert_eq!(corners(""), [0, 6, 10, 16]);
    assert_eq!(corners("variant = 'hard'"), [5, 8, 13, 16]);
    assert_eq!(
        [5, 8, 19].map(|tile| rules("variant = 'hard'").path()[tile]),
        [(5, 0), (5, 3), (3, 6)]
    );
    assert_eq!([6, 10, 19].map(|tile| rules("").path()[tile]), [(6, 0), (6, 4), (0, 1)]);
}

#[test]
fn a_straight_belt_offers_no_repair() {
    let script = Script::dealt("variant = 'hard'\nlayout = 'nnnnnnnnnnnnnnnnnnn'");
    assert_eq!(
        script.legal(),
        "start 0, start 1, start 38, start 39, start 40, start 41, start 78, start 79"
    );
    let script = script.then("start 0, start 79, roll 1, roll 0");
    assert_eq!(script.legal(), "move, monitor, run");
    assert!(script.refusal("repair 0 1").ends_with("a straight belt has none"));
}

/// Four seats of `easy` take all 16 dishes, each as it passes by.
#[test]
fn a_thin_belt_gives_fewer_looks_and_no_run() {
    let mut script = Script::dealt("players = 4\nvariant = 'easy'");
    script = script.then("start 1, start 12, start 21, start 32, roll 5, roll 0, roll 0, roll 0");
    for first in ["+2", "-5", "+2", "-5"] {
        script = script.then(&format!("move, roll 5, walk {first}, pick, roll 0, stay"));
    }
    let take = |script: Script, turns| {
        (0..turns)
            .fold(script, |script, _| script.then("move, roll 1, walk +1, pick, roll 0, stay"))
    };
    let two_left = take(script, 10);
    assert_eq!(two_left.legal(), "move, monitor, repair 0 1 … repair 16 19 (76 choices)");
    let looked = two_left.clone().then("monitor, roll 5, look 26, look 30");
    assert_eq!(looked.view(Viewer::Table).seat(), seat(4));
    let bare = take(two_left, 2);
    assert_eq!(bare.refusal("run"), "the belt cannot run while no two dishes touch");
    assert_eq!(
        bare.clone().then("monitor, roll 5").legal(),
        "move, monitor, deliver, repair 0 1 … repair 16 19 (76 choices)"
    );
    let wins = [0, 1, 4, 5]
        .map(|roll| bare.clone().then(&format!("deliver, roll {roll}")).legal().is_empty());
    assert_eq!(wins, [false, true, true, false]);
}

#[test]
fn drawing_the_kind_first_gives_each_kind_of_turn_an_equal_share() {
    let straight = Script::dealt("variant = 'hard'\nlayout = 'EEEEEEEEEEEEEEEEEEE'")
        .then("start 0, start 0, roll 1, roll 0");
    let cases = [
        (Script::started(""), 4),
        (full_tray(""), 5),
        (straight, 3),
        (Script::started("").then("move"), 1),
    ];
    for (script, kinds) in cases {
        let (rules, state) = (script.0.rules(), script.0.state());
        let mut stream = Seed::new(1).dice();
        let drawn: Vec<_> = (0..20_000)
            .map(|_| rules.draw_kind_first(state, |count| stream.below(count)).unwrap())
            .collect();
        let legal = rules.legal(state);
        assert_eq!(drawn.iter().collect::<HashSet<_>>(), legal.iter().collect());
        for action in legal {
            let alike =
                drawn.iter().filter(|other| discriminant(*other) == discriminant(&action)).count();
            assert!(alike.abs_diff(20_000 / kinds) < 300, "{action}: {alike}");
        }
    }
}
