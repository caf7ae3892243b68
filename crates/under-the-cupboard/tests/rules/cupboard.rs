//! The rules of the fight with Nimskill, by example.

use under_the_cupboard::Shield;

use crate::script::{Script, seat};

/// Four seats have shown 5, 2, 9 and 7, and seat 2 has spent its 2.
fn shown(options: &str) -> Script {
    let hands: [&[u8]; 4] = [&[5, 16], &[2, 15], &[9], &[7]];
    let mut game = Script::dealt(&format!("players = 5\n{options}"), &hands);
    game.play("1 honey 5; 2 honey 2; 3 honey 9; 4 honey 7");
    game
}

#[test]
fn picks_come_in_seat_order_and_a_seat_without_honey_sits_out() {
    let mut game = Script::dealt("players = 4", &[&[3, 4], &[], &[8]]);
    assert!(game.told().ends_with("Under the cupboard, Nimskill stood guard with a will of 50."));
    assert_eq!(game.legal(), ["honey 3", "honey 4"]);
    assert_eq!(
        game.refusal("honey 8"),
        "a pick must come from the seat's own hand, and the 8 is not in it"
    );
    game.play("1 honey 4; 3 honey 8; 1 shields 0");
    assert_eq!((game.view().will(), game.legal()), (38, vec!["honey 3".into()]));
}

#[test]
fn discs_are_shown_together_and_spent_from_the_lowest() {
    let game = shown("");
    assert_eq!(
        game.told(),
        "Seat 4 picked the 7. The set was shown: seat 2's 2, your 5, seat 4's 7 and seat 3's 9. \
         Seat 2 spent the 2: the will fell to 48."
    );
    let unspent = game.view().unspent().map(|(seat, disc)| (seat.number(), disc.value())).collect();
    assert_eq!((game.actor(), unspent), ("2".into(), vec![(1, 5), (4, 7), (3, 9)]));
}

#[test]
fn each_seat_may_declare_one_shield_fewer_than_the_seat_before() {
    let mut game = shown("");
    assert_eq!(game.legal().len(), 5);
    assert_eq!(game.refusal("shields 5"), "at most 4 shields may be declared");
    assert_eq!(game.play("2 shields 2").told(), "Seat 2 declared 2 shields.");
    assert_eq!(
        game.play("* shield 3").told(),
        "Seat 2 flipped a shield worth 3: the will fell to 45."
    );
    game.play("* shield 1");
    assert_eq!(
        (game.actor(), game.legal()),
        ("1".into(), vec!["shields 0".into(), "shields 1".into()])
    );
    assert_eq!(
        game.refusal("shields 2"),
        "at most 1 shield may be declared: one fewer than the seat before declared"
    );
}

#[test]
fn a_seat_whose_most_is_0_is_not_asked_and_the_next_set_starts_again_at_4() {
    let mut game = shown("");
    game.play("2 shields 1; * shield 1");
    assert_eq!(game.view().will(), 50 - 2 - 1 - 5 - 7 - 9);
    assert_eq!(game.play("1 honey 16; 2 honey 15").legal().len(), 5);
}

#[test]
fn a_disc_that_breaks_the_will_ends_the_phase_and_unspent_discs_are_returned() {
    let mut game = shown("will_power = 7");
    assert_eq!(game.view().guest(), None);
    assert_eq!(
        game.play("2 shields 0").told(),
        "Seat 2 declared no shields. You spent the 5: the will fell to 0. You broke Nimskill's will \
         and became the Guest! Seat 4 kept the unspent 7. Seat 3 kept the unspent 9."
    );
    assert_eq!(game.view().guest(), Some(seat(1)));
    assert_eq!([1, 2, 3, 4].map(|seat| game.hand(seat)), [[16], [15], [9], [7]]);
}

#[test]
fn a_shield_that_breaks_the_will_ends_the_flips_and_unspent_discs_may_be_discarded() {
    let mut game = shown("will_power = 4\nunplayed_honey = 'discarded'");
    game.play("2 shields 4; * shield 3");
    assert!(game.told().ends_with("Seat 3 discarded the unspent 9."));
    assert_eq!([1, 2, 3, 4].map(|seat| game.hand(seat)), [vec![16], vec![15], vec![], vec![]]);
    game.play("2 flip a1");
}

#[test]
fn with_no_honey_the_seats_flip_one_shield_each_from_the_divider() {
    let mut game = Script::dealt("will_power = 8", &[]);
    assert!(game.told().ends_with("Nobody held honey, so the seats flipped shields in turn."));
    game.play("* shield 2; * shield 2; * shield 2; * shield 1; * shield 3");
    assert_eq!(game.view().guest(), Some(seat(1)));
}

#[test]
fn a_flipped_shield_stays_out_until_the_next_round() {
    let mut game = Script::dealt("", &[]);
    game.play(&["* shield 3"; 10].join(";"));
    assert_eq!(game.legal(), ["shield 1", "shield 2"]);
    assert_eq!(game.refusal("shield 3"), "every shield worth 3 has been flipped");
    let view = game.until(|view| view.round() == 2).view();
    assert_eq!(
        (view.will(), Shield::ALL.map(|shield| view.shields().count(shield))),
        (50, [10; 3])
    );
}
