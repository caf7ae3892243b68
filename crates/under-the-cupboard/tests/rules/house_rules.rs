//! What the house rules say and store. The model checks how they play.

use piecepack_core::{Game, Record};
use under_the_cupboard::{Action, Illegal, Phase, Rules};

use crate::script::{Script, rules, seat};

#[test]
fn a_record_names_only_the_house_rules_in_use() {
    let text = Script::new("rounds = 6\nincome = 0").0.to_string();
    assert!(text.contains("rounds = 6") && !text.contains("income"), "{text}");
    assert_eq!(text.parse::<Record<Rules>>().unwrap().rules(), &rules("rounds = 6"));
}

#[test]
fn a_longer_game_has_a_bigger_box() {
    for (options, cubes, elephants) in
        [("rounds = 1", 31, 10), ("rounds = 5", 36, 13), ("rounds = 8\nelephants = 5", 58, 36)]
    {
        let view = Script::new(options).view();
        assert_eq!((view.bank().total(), view.unowned_elephants()), (5 * cubes, elephants));
    }
}

#[test]
fn a_refusal_names_the_house_rule() {
    let mut script = Script::new("stacks = 'even'");
    script.play("* divider 1; 1 stack 16 2");
    assert_eq!(
        script.refusal("stack 15 2"),
        "by a house rule, a disc goes on a stack that has the fewest, and stack 2 has more"
    );
    let mut script = Script::dealt("most_shields = 2", &[&[1]]);
    script.play("1 honey 1");
    assert_eq!(script.refusal("shields 3"), "by a house rule, at most 2 shields may be declared");
}

#[test]
fn the_rounds_income_and_a_resting_guest_are_told() {
    let mut script = Script::visit("rounds = 6\nincome = 7\nlast_guest = 'rests'");
    script.until(|view| view.round() == 2);
    let news =
        "Round 2 of 6 began, with you to divide the honey. An income of 7 was due to everyone.";
    assert!(script.told().ends_with(news), "{}", script.told());
    script.until(|view| matches!(view.phase(), Phase::OutOfHoney { .. }));
    assert!(script.told().contains("You sat this out, as the last Guest."), "{}", script.told());
    assert_eq!(script.view().phase(), Phase::OutOfHoney { seat: seat(2) });
}

#[test]
fn a_state_under_other_house_rules_is_refused() {
    let theirs = Rules::default().start();
    for house_rule in [
        "rounds = 8",
        "elephants = 4",
        "last_elephants = 2",
        "most_shields = 0",
        "divider = 'next'",
        "first_bidder = 'divider'",
        "stacks = 'even'",
        "last_guest = 'rests'",
    ] {
        let ours = rules(house_rule);
        assert_eq!(ours.check(&theirs, Action::Divider(seat(1))), Err(Illegal::OtherHouseRules));
        assert_eq!(ours.legal(&theirs), []);
    }
}
