//! Rules files and single settings.

use std::io;

use piecepack_core::Game;
use piecepack_core::options::{Settings, rules_file};
use piecepack_core::strategy::config;
use proptest::prelude::*;

use crate::toy::{Options, Prize, Toy, toy};

fn refusal(text: &str) -> String {
    text.parse::<Settings>().and_then(|settings| settings.build::<Toy>()).unwrap_err().to_string()
}

#[test]
fn untidy_rules_read_as_clean_ones() {
    let clean = toy(
        "players = 3\nloud = true\nfault = 'leak'\npoints.top = 5\nprizes = [{ name = 'A #1 “Cup”', worth = 2 }]",
    );
    let untidy = [
        "\u{feff}[RULES]\r\n\tPlayers=3\r\nLOUD = TRUE # Yes\r\nFault = \" LEAK\"\r\n[Rules.Points]\r\n'TOP' = 5\r\n[[rules.prizes]]\r\nname = \"A #1 “Cup”\"\r\nworth = 2",
        "players\u{a0}=\u{a0}3\u{200b}\rloud = True\rfault = “leak”\rpoints = { top = 0x5 }\rprizes = [{ name = '''A #1 “Cup”''', worth = +2 }]",
    ];
    for text in untidy {
        assert_eq!(toy(text).options(), clean.options(), "{text}");
    }
    assert_eq!(clean.options().points.rung, 1);
}

#[test]
fn bad_rules_name_the_line_and_the_cause() {
    let cases = [
        ("\nplyers = 3", "line 2: unknown key `plyers`; the nearest is `players`"),
        (
            "[rules]\npoints.tpo = 3",
            "line 2: unknown key `points.tpo`; the nearest is `points.top`",
        ),
        ("point.rung = 3", "line 1: unknown key `point.rung`; the nearest is `points.rung`"),
        ("top = 3", "line 1: unknown key `top`; the nearest is `points.top`"),
        (
            "grid = 5",
            "line 1: unknown key `grid`; expected `players`, `fault`, `loud`, `points.rung`, `points.top` or `prizes`",
        ),
        (
            "points.grid = 5",
            "line 1: unknown key `points.grid`; expected `points.rung` or `points.top`",
        ),
        ("players = 2.0", "line 1: `players` must be a whole number from 2 to 3, not 2.0"),
        ("loud = 'yes'", "line 1: `loud` must be `true` or `false`, not the text `yes`"),
        ("points = 3", "line 1: `points` must be a table of `rung` and `top`, not 3"),
        (
            "prizes = [\n{ name = 'A' }]",
            "line 2: `prizes.1` lacks `worth`, a whole number from 1 to 99",
        ),
        (
            "prizes = [1, 2, 3]",
            "line 1: `prizes` must be a list of up to 2, each a table of `name` and `worth`, not a list of 3",
        ),
        ("players = 3\n[rules]", "line 1: `players` stands outside the table `[rules]`"),
        ("loud = true\n'LOUD' = true", "`loud` is given twice"),
        ("loud = true\nfault = leak", "line 2: `fault = leak` is not valid TOML"),
        (
            "prizes = [{ name = \"\\u001b[2J\", worth = 1 }]",
            "printable text, 1 to 40 characters long, not the text `\\u{1b}[2J`",
        ),
    ];
    for (text, reason) in cases {
        assert!(refusal(text).contains(reason), "{}", refusal(text));
    }
}

#[test]
fn limits_are_refused_by_name() {
    let nested = |depth| format!("x = {}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(refusal(&nested(16)).contains("unknown key"));
    let deep_heading = format!("[{}a]\n{}a = 1", "a.".repeat(10), "a.".repeat(10));
    for text in [nested(17), nested(30_000), "a.".repeat(5000) + "a = 1", deep_heading] {
        assert!(refusal(&text).ends_with("nesting is deeper than the limit of 16"));
    }
    assert!("#".repeat(64 << 10).parse::<Settings>().is_ok());
    for byte in [b'#', b'\n', 0] {
        assert_eq!(
            Settings::read(io::repeat(byte)).unwrap_err().to_string(),
            "the rules file is larger than the limit of 64 KiB"
        );
    }
}

#[test]
fn a_single_setting_overrides_the_file_and_needs_no_quotes() {
    let mut settings: Settings = "players = 9\npoints = { rung = 4, top = 5 }".parse().unwrap();
    settings
        .set("Players", " 3 ")
        .unwrap()
        .set("rules.points.TOP", "7")
        .unwrap()
        .set("fault", "Leak")
        .unwrap();
    assert_eq!(
        settings.build::<Toy>().unwrap().options(),
        toy("players = 3\nfault = 'leak'\npoints = { rung = 4, top = 7 }").options()
    );

    let before = settings.clone();
    assert!(
        settings.set("prizes", "[{ name = ").unwrap_err().to_string().contains("not valid TOML")
    );
    assert_eq!(settings, before);
    let error = settings.set("players", "3\nloud = true").unwrap().build::<Toy>().unwrap_err();
    assert_eq!((error.key(), error.line()), (Some("players"), None));
}

#[test]
fn a_table_is_merged_key_by_key_and_a_list_is_replaced() {
    let file = "points.rung = 4\npoints.top = 2\nprizes = [{ name = 'A', worth = 1 }]";
    let mut settings: Settings = file.parse().unwrap();
    settings.set("points", "{ top = 7 }").unwrap().set("points", "{}").unwrap();
    settings.set("prizes", "[{ name = 'B', worth = 2 }]").unwrap();
    assert_eq!(
        settings.build::<Toy>().unwrap().options(),
        toy("points = { rung = 4, top = 7 }\nprizes = [{ name = 'B', worth = 2 }]").options()
    );

    settings.merge("points.rung = 5".parse().unwrap());
    let points = settings.build::<Toy>().unwrap().options().points.clone();
    assert_eq!((points.rung, points.top), (5, 7));

    let line_after = |change| {
        let mut settings: Settings = "\npoints.rung = -1".parse().unwrap();
        settings.set("points", change).unwrap().build::<Toy>().unwrap_err().line()
    };
    assert_eq!([line_after("{ top = 7 }"), line_after("{ rung = -2 }")], [Some(2), None]);
}

#[test]
fn settings_come_from_json_too() {
    let settings: Settings = serde_json::from_str(r#"{"points": {"top": 5}}"#).unwrap();
    assert_eq!(settings.build::<Toy>().unwrap().options(), toy("points.top = 5").options());
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn any_text_is_refused_at_once_or_survives_saving(name in prop_oneof![".{0,45}", "[-\"'#,\\\\\\[{“”\n\u{1b}\u{200b} a]{0,12}"]) {
        let options = Options { prizes: vec![Prize { name, worth: 1 }], ..Options::default() };
        if let Ok(rules) = Toy::new(options.clone()) {
            let from_file = toy(&rules_file(&rules));
            prop_assert_eq!(from_file.options(), &options);
            let record: piecepack_core::Record<Toy> = piecepack_core::Record::new(rules).to_string().parse().unwrap();
            prop_assert_eq!(record.rules().options(), &options);
        }
    }
}

#[test]
fn pasted_strings_keep_their_apostrophes_and_lose_their_invisible_spaces() {
    let rules = toy("fault = 'leak\u{200b}'\nprizes = [{ name = ‘Nimskill’s Hoard’, worth = 1 }]");
    assert_eq!(
        [&rules.options().fault, &rules.options().prizes[0].name],
        ["leak", "Nimskill’s Hoard"]
    );
}

#[test]
fn a_soft_line_break_ends_a_comment() {
    for ending in ['\u{b}', '\u{2028}', '\u{2029}'] {
        assert_eq!(toy(&format!("# House rules{ending}players = 3")).players(), 3);
    }
}

#[test]
fn a_code_fence_is_skipped_but_hides_no_option() {
    assert_eq!(toy("```toml\nplayers = 3\n```").players(), 3);
    assert!(refusal("```players = 3\n```").starts_with("line 1: "));
    assert_eq!(toy("prizes = [{ name = '```', worth = 1 }]").options().prizes[0].name, "```");
}

#[test]
fn full_width_text_is_narrowed_outside_a_name() {
    let rules = toy("ｆａｕｌｔ＝＂ｌｅａｋ＂\nprizes = ［{ name = 'Ａ！', worth = ２ }］");
    let clean = toy("fault = 'leak'\nprizes = [{ name = \"\\uff21\\uff01\", worth = 2 }]");
    assert_eq!(rules.options(), clean.options());
    assert!(refusal(&format!("x = {}", "［".repeat(5000))).ends_with("the limit of 16"));
}

#[test]
fn a_name_that_cannot_be_seen_is_refused() {
    assert!(refusal("prizes = [{ name = '\u{200b}', worth = 1 }]").contains("printable text"));
}

#[test]
fn quotes_that_a_shell_left_round_a_setting_are_dropped() {
    for (key, value) in [("'players", "3'"), ("‘players", "3’"), ("“players", "3”")] {
        assert_eq!(Settings::new().set(key, value).unwrap().build::<Toy>().unwrap().players(), 3);
    }
}
