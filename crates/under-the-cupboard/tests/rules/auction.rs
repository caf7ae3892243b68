//! The rules of the auction, by example.

use piecepack_core::Game;
use under_the_cupboard::Phase;

use crate::script::{Script, seat};

/// Seat 2 divides: the 16 and 15 on stack 1, nothing on stack 2, and the rest on stack 3.
fn divided(options: &str) -> Script {
    let mut game = Script::new(options);
    game.play("* divider 2; 2 stack 16 1; 2 stack 15 1");
    for disc in (1..=14).rev() {
        game.play(&format!("2 stack {disc} 3"));
    }
    game
}

#[test]
fn chance_picks_the_first_divider_from_the_seats_that_play() {
    let mut game = Script::new("");
    assert_eq!(game.legal(), ["divider 1", "divider 2", "divider 3"]);
    assert_eq!(game.refusal("divider 4"), "there is no seat 4 in a game of 3 players");
    assert_eq!((game.view().divider(), game.0.rules().first_seat(game.0.state())), (None, None));
    game.play("* divider 2");
    assert_eq!(game.told(), "Round 1 of 4 began, with seat 2 to divide the honey.");
    game.until(|view| view.phase() == Phase::Over);
    assert_eq!(game.0.rules().first_seat(game.0.state()), Some(seat(2)));
}

#[test]
fn discs_are_stacked_highest_first_on_one_stack_for_each_player() {
    let mut game = Script::new("players = 2");
    game.play("* divider 1; 1 stack 16 2");
    assert_eq!(game.told(), "You put the 16 on stack 2.");
    assert_eq!(game.legal(), ["stack 15 1", "stack 15 2"]);
    assert_eq!(
        game.refusal("stack 3 1"),
        "discs are stacked highest first, so the 15 is next, not the 3"
    );
    assert_eq!(game.refusal("stack 15 3"), "there is no stack 3: 2 players have stacks 1 to 2");
}

#[test]
fn the_divider_bids_last() {
    let mut game = divided("");
    assert_eq!(game.told(), "Seat 2 put the 1 on stack 3. Stack 1 (16 and 15) came up for sale.");
    game.play("3 bid 1; 1 bid 2");
    assert_eq!((game.told().as_str(), game.actor().as_str()), ("You bid 2.", "2"));
}

#[test]
fn a_first_bid_may_be_0_and_a_later_one_must_be_higher_and_within_the_cash() {
    let mut game = divided("cash = 2");
    assert_eq!(game.legal(), ["pass", "bid 0", "bid 1", "bid 2"]);
    game.play("3 bid 1");
    assert_eq!((game.legal(), game.view().bids()), (vec!["pass".into(), "bid 2".into()], 2..3));
    assert_eq!(game.refusal("bid 1"), "a bid of 1 does not beat the highest bid, 1");
    assert_eq!(game.refusal("bid 3"), "a bid of 3 is more than the bidder's cash, 2");
}

#[test]
fn a_seat_is_asked_even_when_it_can_only_pass() {
    let mut game = divided("cash = 2");
    game.play("3 bid 2");
    assert_eq!((game.actor(), game.legal()), ("1".into(), vec!["pass".into()]));
}

#[test]
fn a_pass_is_final_for_that_stack_but_not_for_the_next() {
    let mut game = divided("");
    game.play("3 pass; 1 bid 1; 2 bid 2; 1 bid 3; 2 pass");
    assert_eq!(game.actor(), "3");
}

#[test]
fn the_highest_bidder_pays_takes_the_discs_and_bids_no_more_this_round() {
    let mut game = divided("");
    game.play("3 bid 7; 1 pass; 2 pass");
    assert!(
        game.told().starts_with("Seat 2 passed. Seat 3 bought stack 1 for 7. Stack 3 (14, 13,")
    );
    assert_eq!([1, 2, 3].map(|number| game.view().cash(seat(number))), [100, 100, 93]);
    assert_eq!(game.hand(3), [15, 16]);
    game.play("1 pass; 2 bid 0");
    assert_eq!((game.hand(2).len(), game.view().bids().len()), (14, 0));
}

#[test]
fn the_last_seat_is_asked_and_a_stack_with_no_bid_goes_back_to_the_discard() {
    let mut game = divided("");
    game.play("3 pass; 1 pass; 2 pass");
    assert!(
        game.told().starts_with("Seat 2 passed. Nobody bid, so stack 1 went back to the discard.")
    );
    assert_eq!(game.view().discard().iter().map(|disc| disc.value()).collect::<Vec<_>>(), [15, 16]);
}

#[test]
fn the_last_guest_divides_only_the_discard() {
    let mut game = Script::dealt("will_power = 1", &[&[16, 15], &[14, 13]]);
    game.play("1 honey 15; 2 honey 14").until(|view| view.round() == 2);
    game.play("2 stack 14 1; 2 stack 12 1");
    assert_eq!(game.view().divider(), Some(seat(2)));
}
