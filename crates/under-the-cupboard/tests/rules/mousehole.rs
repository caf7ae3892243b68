//! The rules of the mousehole, by example.

use piecepack_core::{Narrate, Set, Viewer};
use under_the_cupboard::{Colour, Fact, Item, Phase};

use crate::script::{Script, cell, seat};

/// Seat 2 of three has just become the Guest.
fn admitted() -> Script {
    let mut game = Script::dealt("will_power = 1", &[&[], &[16]]);
    game.play("2 honey 16");
    game
}

#[test]
fn from_the_guest_seats_take_turns_until_18_tiles_are_blue() {
    let mut game = admitted();
    assert_eq!(game.play("2 flip a1; 3 flip b1; 1 flip c1").told(), "You turned c1 blue.");
    assert_eq!(game.refusal("flip b1"), "b1 is already blue; only a red tile can be flipped");
    let before = game.0.steps().len();
    game.until(|view| matches!(view.phase(), Phase::DrawingNectar { .. }));
    assert_eq!(game.0.steps().len() - before, 15);
}

#[test]
fn cubes_fill_the_grid_row_by_row_from_a_bank_of_31_of_each_colour() {
    let mut game = admitted();
    game.until(|view| view.grid().cubes().len() == 31);
    assert_eq!(game.told(), "A red cube was drawn for a6.");
    assert_eq!(game.refusal("nectar red"), "the bank has no red cube left");
    assert_eq!(game.play("* nectar blue").view().grid().cube(cell("b6")), Some(Colour::Blue));
    let seen = game.0.perspective(Viewer::Table);
    // Every flip and cube, and every stacking but the last, which opened the sale.
    assert_eq!(seen.log().filter(|told| told.event.is_routine()).count(), 18 + 32 + 15);
}

#[test]
fn each_seat_places_all_three_pawns_and_then_the_hopefuls_take_turns_with_elephants() {
    let mut game = admitted();
    game.chequer().play("2 pawn a1; 2 pawn b1; 2 pawn c1; 3 pawn d1");
    assert_eq!(game.told(), "Seat 3 placed a pawn on d1.");
    assert_eq!(game.refusal("pawn a1"), "a1 already holds a pawn");
    game.play("3 pawn e1; 3 pawn f1; 1 pawn a2; 1 pawn b2; 1 pawn c2; 3 elephant d2");
    assert_eq!(game.told(), "Seat 3 placed an elephant on d2.");
    assert_eq!(game.refusal("elephant a1"), "a1 already holds a pawn");
    assert_eq!(game.refusal("elephant d2"), "d2 already holds an elephant");
    game.play("1 elephant e2; 3 elephant f2");
    assert_eq!(game.legal(), ["start a1", "start b1", "start c1"]);
    assert_eq!(
        game.refusal("start d1"),
        "the Guest starts from one of its own pawns, and has none on d1"
    );
}

#[test]
fn round_4_places_every_unowned_elephant() {
    let mut game = Script::visit("");
    game.play("* roll 3 3; 1 go d1; 1 leave");
    game.until(|view| view.round() == 4 && view.guest_cell().is_some());
    let owned: u8 = [1, 2, 3].map(|n| game.view().winnings(seat(n)).elephants).iter().sum();
    assert!(owned > 0);
    assert_eq!(game.view().grid().elephants().len(), usize::from(10 - owned));
}

#[test]
fn the_guest_keeps_one_pawn_and_the_cube_under_it_stays_to_be_taken() {
    let mut game = Script::visit("");
    assert_eq!(game.told(), "You entered the mousehole at a1.");
    assert_eq!(game.view().grid().pawns_of(seat(1)), Set::of(cell("a1")));
    assert_eq!(game.view().stash().nectar.total(), 0);
    game.play("* roll 1 1; 1 go f1; * roll 1 2; 1 go a1");
    assert_eq!(game.told(), "You went to a1 and stashed a red cube.");
}

#[test]
fn a_move_is_exactly_one_die_along_a_line_wrapping_and_passing_over_anything() {
    let mut game = Script::visit("");
    assert_eq!(game.play("* roll 2 3").told(), "You rolled 2 and 3.");
    assert_eq!(game.legal(), ["go d1", "go a4"]);
    assert_eq!(
        game.refusal("go b1"),
        "b1 is not exactly 2 or 3 tiles from a1 along a row or a column"
    );
    assert_eq!(
        game.refusal("go c1"),
        "c1 is red, like the Guest's tile; it must land on a blue one"
    );
    assert_eq!(game.refusal("go a1"), "the Guest is on a1 already, and must move to another tile");
    assert_eq!(Script::visit("").play("* roll 5 6").legal(), ["go b1", "go f1", "go a2", "go a6"]);
    for roll in ["* roll 1 1", "* roll 1 6"] {
        assert_eq!(
            Script::visit("").play(roll).refusal("go b2"),
            "b2 is not exactly 1 tile from a1 along a row or a column"
        );
    }
}

#[test]
fn the_guest_cannot_land_on_a_bare_tile_except_by_a_double_6_which_gives_nothing() {
    let mut game = Script::visit("");
    game.play("* roll 1 1; 1 go f1; * roll 1 1; 1 go f2");
    let refusal = game.clone().play("* roll 1 1").refusal("go f1");
    assert_eq!(refusal, "f1 has no cube left, and the Guest must land on one");
    assert_eq!(game.play("* roll 6 6").told(), "You rolled a double 6, and could jump anywhere!");
    assert_eq!(game.legal().len(), 35);
    assert_eq!(game.play("1 go f1").told(), "You went to f1.");
    assert_eq!((game.view().stash().nectar.total(), game.actor()), (2, "*".into()));
}

#[test]
fn a_hopeful_whose_pawn_is_landed_on_takes_the_item_from_whoever_has_it() {
    let mut game = Script::visit("");
    assert_eq!(
        game.play("* roll 1 1; 1 go a2").told(),
        "You went to a2. That sent seat 2's pawn home, and seat 2 took the magic onion. You stashed \
         a yellow cube."
    );
    assert_eq!(game.view().grid().pawns_of(seat(2)).len(), 2);
    assert!(
        game.play("* roll 6 6; 1 go b1").told().contains("seat 2 already had the magic onion.")
    );
    game.play("* roll 6 6; 1 go b3");
    assert_eq!(game.view().items(seat(3)), Set::of(Item::Square));
    game.play("* roll 6 6; 1 go d6");
    assert!(game.facts().contains(&Fact::ItemTaken {
        seat: seat(3),
        item: Item::Square,
        from: Some(seat(3))
    }));

    // Nobody buys honey in round 2, so the divider, seat 1, is the Guest again.
    game.play("* roll 2 2").until(|view| view.guest().is_some()).chequer();
    game.play("1 pawn a1; 1 pawn c5; 1 pawn d5; 2 pawn f4; 2 pawn f5; 2 pawn f6; 3 pawn b1");
    game.until(|view| view.guest_cell().is_some()).play("* roll 1 1; 1 go b1");
    assert!(game.told().contains("seat 3 took the magic onion from seat 2."));
    assert_eq!(game.view().item_owner(Item::Onion), Some(seat(3)));
    assert_eq!(game.view().items(seat(2)), Set::EMPTY);
}

#[test]
fn only_an_elephant_lets_the_guest_leave_and_leaving_keeps_the_stash() {
    let mut game = Script::visit("");
    game.play("* roll 1 3");
    assert_eq!(game.refusal("leave"), "that cannot be done now: it is time to move (`go CELL`)");
    assert_eq!(
        game.play("1 go d1").told(),
        "You went to d1 and stashed a blue cube and an elephant."
    );
    assert_eq!(game.legal(), ["leave", "stay"]);
    assert_eq!(game.play("1 stay").told(), "You stayed for more.");
    let stash = game.play("* roll 1 1; 1 go e1").view().stash();
    assert_eq!(game.view().stash_points(), 2 * 3 + 2 * 10);
    assert_eq!(
        game.play("1 leave").told(),
        "You left the mousehole with 2 cubes and 2 elephants. Round 2 of 4 began, with you to divide \
         the honey."
    );
    assert_eq!((game.view().winnings(seat(1)), game.view().unowned_elephants()), (stash, 8));
}

#[test]
fn the_guest_may_stay_after_the_last_elephant() {
    let mut game = Script::visit("");
    game.play("* roll 3 3; 1 go d1; 1 stay; * roll 1 1; 1 go e1; 1 stay; * roll 6 6; 1 go a4");
    assert_eq!(game.view().grid().elephants(), Set::EMPTY);
    assert_eq!(game.legal(), ["leave", "stay"]);
}

#[test]
fn a_roll_with_no_move_expels_the_guest_and_magic_items_stay_where_they_are() {
    let expelled = |steps: &str| Script::visit("").play(steps).clone();
    assert!(expelled("* roll 2 6").told().contains("Nimskill expelled you! You lost nothing."));
    let game = expelled("* roll 1 1; 1 go b1; * roll 2 4");
    assert!(game.told().starts_with(
        "You rolled 2 and 4. There was no move, so Nimskill expelled you! You lost 1 cube. Round 2"
    ));
    assert_eq!(game.view().items(seat(2)), Set::of(Item::Onion));
    assert_eq!((game.view().bank().total(), game.view().grid().cubes()), (155, Set::EMPTY));
}
