//! The kits to print and play.

#![cfg(all(feature = "choosy-sushi", feature = "under-the-cupboard"))]

use std::collections::BTreeMap;

use piecepack_core::options::Settings;

fn kit(game: &str, options: &str) -> String {
    let settings: Settings = options.parse().unwrap();
    piecepack_table::find(game).unwrap().rules(&settings).unwrap().kit()
}

/// What follows each `opening` in the page, up to the next quote.
fn values<'a>(page: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap())
}

fn pieces(page: &str) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for name in values(page, "data-piece=\"") {
        *counts.entry(name.to_owned()).or_default() += 1;
    }
    counts
}

#[test]
fn choosy_sushi_has_a_whole_piecepack_and_order_slips() {
    let mut wanted = BTreeMap::from([("slip".to_owned(), 12)]);
    for suit in ["suns", "moons", "crowns", "arms"] {
        wanted.extend(["pawn", "die"].map(|kind| (format!("{kind} {suit}"), 1)));
        for value in 0..=5 {
            wanted.extend(["tile", "coin"].map(|kind| (format!("{kind} {suit} {value}"), 1)));
        }
    }
    for (variant, dishes) in [("standard", 24), ("easy", 16), ("hard", 24)] {
        let page = kit("choosy-sushi", &format!("variant = '{variant}'"));
        assert_eq!(pieces(&page), wanted);
        assert_eq!(page.matches("class=\"dish\"").count(), dishes, "in the diagram");
    }
}

#[test]
fn under_the_cupboard_has_every_piece_and_a_longer_game_has_more() {
    for (options, cubes, elephants) in [("", 31, 10), ("rounds = 8\nelephants = 5", 58, 36)] {
        let plain = [("tile", 36), ("elephant", elephants), ("die", 2), ("nimskill", 1)];
        let mut wanted = BTreeMap::from(plain.map(|(name, count)| (name.to_owned(), count)));
        wanted.extend((1..=16).map(|value| (format!("disc {value}"), 1)));
        wanted.extend((1..=3).map(|value| (format!("shield {value}"), 10)));
        wanted.extend(
            ["dragon", "onion", "head", "square", "chair"].map(|item| (format!("item {item}"), 1)),
        );
        for colour in ["red", "yellow", "brown", "blue", "green"] {
            wanted.extend([(format!("cube {colour}"), cubes), (format!("pawn {colour}"), 3)]);
        }
        assert_eq!(pieces(&kit("under-the-cupboard", options)), wanted);
    }
}

#[test]
fn a_kit_credits_the_designer_and_refers_only_to_its_own_drawings() {
    for (game, credit) in
        [("choosy-sushi", "Eric H. Witt"), ("under-the-cupboard", "Designers Forum")]
    {
        let page = kit(game, "");
        assert!(page.contains(credit) && !page.contains("House rule"));
        assert!(!page.contains("src=") && !page.contains("url("));
        let ids: Vec<_> = values(&page, " id=\"").map(|id| format!("#{id}")).collect();
        for link in values(&page, "href=\"") {
            assert_eq!(ids.iter().filter(|id| *id == link).count(), 1, "{link}");
        }
    }
}

#[test]
fn a_changed_option_is_listed_and_only_a_house_rule_is_marked() {
    const MARK: &str = "<b class=\"house\">House rule</b>";
    let page = kit("under-the-cupboard", "cash = 77\npoints.hopeful = 4");
    assert!(page.contains("\n<code>cash</code> is <bdi>77</bdi>, not <bdi>100</bdi>."));
    assert!(page.contains(&format!("{MARK} <code>points.hopeful</code> is <bdi>4</bdi>")));
    assert!(page.contains(&format!("{MARK} Each visit in which you were a Hopeful scores 4")));
    let page = kit("choosy-sushi", "delivery = 'sure'");
    assert!(page.contains(&format!("{MARK} With four dishes on your tray, you win at once")));
}

#[test]
fn a_combos_name_stays_text() {
    let combos = "combos = [{ name = '<script>&\"', items = ['onion'], bonus = 1 }]";
    let page = kit("under-the-cupboard", combos);
    assert!(!page.contains("<script"));
    // Among the changes, in the rules and on the score sheet.
    assert_eq!(page.matches("&#60;script&#62;&#38;&#34;").count(), 3);
}
