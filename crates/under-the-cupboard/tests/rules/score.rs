//! The rules of the end, by example.

use piecepack_core::Viewer;
use under_the_cupboard::Phase;

use crate::script::{Script, seat};

fn winners(game: &mut Script) -> Vec<u8> {
    game.until(|view| view.phase() == Phase::Over);
    game.0.perspective(Viewer::Table).outcome().unwrap().winners().iter().map(u8::from).collect()
}

#[test]
fn a_cube_of_the_seats_own_colour_is_worth_more() {
    let mut game = Script::visit("points = { nectar = 5, own_nectar_factor = 3, elephant = 7 }");
    game.play("* roll 1 1; 1 go f1; * roll 1 1; 1 go e1");
    assert_eq!(game.view().score(seat(1)).total(), 0);
    let score = game.play("1 leave").view().score(seat(1));
    assert_eq!((score.own_nectar, score.nectar, score.elephants, score.total()), (15, 5, 7, 27));
}

#[test]
fn honey_in_hand_scores_its_face_value_times_the_option() {
    let game = Script::dealt("points.honey = 3", &[&[16, 4]]);
    assert_eq!(game.view().score(seat(1)).honey, 60);
}

#[test]
fn every_combo_whose_items_a_seat_all_holds_adds_its_bonus() {
    let mut game = Script::visit(
        "combos = [{ name = 'a', items = ['onion'], bonus = 1 }, \
                   { name = 'b', items = ['dragon', 'onion'], bonus = 20 }, \
                   { name = 'c', items = ['onion', 'chair'], bonus = 300 }]",
    );
    let score = game.play("* roll 1 1; 1 go b1; * roll 6 6; 1 go f6").view().score(seat(2));
    assert_eq!((score.items, score.combos, score.total()), (16, 21, 37));
}

#[test]
fn a_tie_goes_to_the_most_cash_and_seats_still_level_share_the_win() {
    let worthless = "combos = []\npoints = { nectar = 0, elephant = 0, item = 0, honey = 0 }";
    assert_eq!(winners(&mut Script::new(worthless)), [1, 2, 3]);
    let mut game = Script::new(worthless);
    game.until(|view| matches!(view.phase(), Phase::Bidding(_))).play("2 bid 1");
    assert_eq!(winners(&mut game), [1, 3]);
}

#[test]
fn the_game_ends_with_the_fourth_visit() {
    let mut game = Script::new("");
    game.until(|view| view.phase() == Phase::Over);
    assert_eq!((game.view().round(), game.legal().len()), (4, 0));
    assert!(game.told().ends_with("That was the last visit."));
    assert_eq!(game.refusal("pass"), "the game is over");
}
