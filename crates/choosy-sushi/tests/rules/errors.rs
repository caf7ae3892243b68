//! Each refusal names its cause.

use choosy_sushi::{Action, Options, Rules};
use piecepack_core::Game;
use piecepack_core::options::Settings;

use crate::script::{Script, WAIT};

#[test]
fn an_illegal_action_names_the_rule() {
    let (empty, started) = (Script::empty(""), Script::started(""));
    let after = |actions| started.clone().then(actions);
    let split = Script::started("split_chains = true").then("run, roll 5");
    let bent = Script::dealt("variant = 'hard'\nlayout = 'EEEEEEEEEEEEEEEEEES'")
        .then("start 0, start 0, roll 1, roll 0");
    let cases = [
        (empty.clone(), "order M1", "the next tile of the order must be of suns"),
        (
            empty.then("order S1, order M1, order C1, order A1"),
            "order S1",
            "the tile S1 has already been drawn",
        ),
        (Script::empty("variant = 'easy'"), "dish S5", "the coin S5 stays in the box in `easy`"),
        (
            Script::empty("variant = 'easy'").then("dish S1"),
            "dish Sa",
            "the coin S1 has already been dealt",
        ),
        (
            Script::dealt(""),
            "start 5",
            "a waiter starts at a corner or an end of the belt, and square 5 is at neither",
        ),
        (Script::dealt(""), "start 40", "there is no square 40: the ring has squares 0 to 39"),
        (started.clone(), "deliver", "an order is delivered with four dishes on the tray, not 0"),
        (
            started.clone(),
            "repair 5 6",
            "a repair starts from a corner tile, and tile 5 is not one; the corners are 0, 6, 10 and 16",
        ),
        (
            bent,
            "repair 5 6",
            "a repair starts from a corner tile, and tile 5 is not one; the only corner is 18",
        ),
        (started.clone(), "repair 6 6", "tile 6 cannot change places with itself"),
        (after("move, roll 2"), "walk 3", "the roll allows at most 2 squares"),
        (after("move, roll 0"), "walk -1", "the roll allows only `stay`"),
        (
            after("move, roll 2"),
            "pick",
            "`pick` is not possible here: now the answer is `walk DISTANCE` or `stay`",
        ),
        (
            after("repair 0 10, roll 2"),
            "walk 1",
            "the waiter must go away from the repaired corner, which is `-`",
        ),
        (after("monitor, roll 2"), "look 0", "square 0 holds no dish"),
        (
            after("monitor, roll 2, look 3"),
            "look 3",
            "the dish on square 3 has already been looked at this turn",
        ),
        (after("run, roll 2"), "slide 12 -1", "the belt runs only one way, which is `+`"),
        (after("run, roll 2"), "slide 0 +1", "no chain has its rear dish on square 0 going +"),
        (
            after("run, roll 2"),
            "slide 5 +1",
            "a chain slides as a whole: name its rear dish, on square 1, not square 5",
        ),
        (split, "slide 12 +1", "no chain has its rear dish on square 12 going +"),
        (
            after("run, roll 5, slide 1 +5").then(WAIT).then("run, roll 5"),
            "slide 6 +4",
            "the dish on square 21 is in the way",
        ),
    ];
    for (script, action, reason) in cases {
        assert_eq!(script.refusal(action), reason);
    }
    let back = Script::started("belt = 'either'").then("run, roll 5, slide 32 -5, skip");
    let back = back.then("run, roll 5");
    assert_eq!(back.refusal("slide 27 -4"), "the dish on square 12 is in the way");
    assert_eq!(
        back.refusal("slide 25 -1"),
        "a chain slides as a whole: name its rear dish, on square 27, not square 25"
    );
}

#[test]
fn a_misspelled_action_says_what_belongs() {
    let cases = [
        ("", "no action is given"),
        ("mointor", "unknown action `mointor`; the nearest is `monitor`"),
        ("repair 6", "too few words: write `repair CORNER TILE`"),
        ("move 3", "too many words: write `move`"),
        ("repair 6 20", "expected a tile from 0 to 19, not `20`"),
        ("look 80", "expected a square from 0 to 39 (to 79 in `hard`), not `80`"),
        (
            "walk 0",
            "expected a distance from +1 to +5 or -1 to -5 (for none, write `stay`), not `0`",
        ),
        (
            "walk -128",
            "expected a distance from +1 to +5 or -1 to -5 (for none, write `stay`), not `-128`",
        ),
        ("return \u{1b}[2J", "expected `up` or `down`, not `\\u{1b}[2J`"),
    ];
    for (text, reason) in cases {
        assert_eq!(text.parse::<Action>().unwrap_err().to_string(), reason);
    }
}

#[test]
fn an_untidy_action_reads_as_the_clean_one() {
    let cases = [
        ("WALK\t3", "walk +3"),
        ("walk \u{2212}2", "walk -2"),
        ("Order sN", "order S0"),
        ("dish\u{a0}Aa\u{200b}", "dish A1"),
    ];
    for (untidy, clean) in cases {
        assert_eq!(serde_json::to_value(untidy.parse::<Action>().unwrap()).unwrap(), clean);
    }
}

#[test]
fn a_bad_option_names_its_line_and_cause() {
    let cases = [
        ("players = 5", "line 1: `players` must be a whole number from 2 to 4, not 5"),
        (
            "\nturn_limit = 0",
            "line 2: `turn_limit` must be a whole number from 1 to 1000000, not 0",
        ),
        (
            "variant = 'tough'",
            "line 1: `variant` must be `standard`, `easy` or `hard`, not the text `tough`",
        ),
        ("split = true", "line 1: unknown key `split`; the nearest is `split_chains`"),
        ("layout = 'EEX'", "line 1: `layout` must have only the letters N, E, S and W, not `X`"),
        (
            "layout = 'EE'",
            "line 1: `layout` must have 19 letters, one for each step from tile 0 to tile 19, not 2",
        ),
        ("layout = 'EWEEEEEEEEEEEEEEEEE'", "line 1: `layout` puts tile 2 on top of tile 0"),
        (
            "layout = 'ESWSSSSSSSSSSSSSSSS'",
            "line 1: `layout` makes tile 3 touch tile 0; tiles three or more apart may not touch, even at a corner",
        ),
    ];
    for (text, reason) in cases {
        assert_eq!(
            text.parse::<Settings>().unwrap().build::<Rules>().unwrap_err().to_string(),
            reason
        );
    }
    let mut options = Options::default();
    options.players = 1;
    assert_eq!(Rules::new(options).unwrap_err().key(), Some("players"));
}
