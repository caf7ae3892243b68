//! The options' defaults and ranges.

use piecepack_core::Game;
use piecepack_core::options::Settings;
use serde_json::json;
use under_the_cupboard::{Combo, Item, Options, Rules};

fn build(key: &str, value: &str) -> Result<Rules, String> {
    Settings::new().set(key, value).unwrap().build().map_err(|error| error.to_string())
}

#[test]
fn the_defaults_are_those_of_the_rules_page() {
    let defaults = json!({
        "players": 3, "cash": 100, "will_power": 50, "unplayed_honey": "returned",
        "points": {
            "nectar": 3, "own_nectar_factor": 2, "elephant": 10, "item": 8,
            "honey": 1, "hopeful": 0, "cash": 0,
        },
        "rounds": 4, "elephants": 3, "last_elephants": 10, "most_shields": 4, "income": 0,
        "divider": "guest", "first_bidder": "left", "stacks": "any", "last_guest": "plays",
        "combos": [{ "name": "Dragon King", "items": ["chair", "dragon"], "bonus": 12 }],
    });
    assert_eq!(json!(Rules::default().options()), defaults);
    assert_eq!(Rules::new(serde_json::from_str("{}").unwrap()), Ok(Rules::default()));
}

#[test]
fn each_number_is_refused_just_outside_its_range() {
    for (key, least, most) in [
        ("players", 2, 5),
        ("cash", 0, 500),
        ("will_power", 1, 50),
        ("points.nectar", 0, 1000),
        ("points.own_nectar_factor", 0, 10),
        ("points.elephant", 0, 1000),
        ("points.item", 0, 1000),
        ("points.honey", 0, 1000),
        ("points.hopeful", 0, 1000),
        ("points.cash", 0, 1000),
        ("rounds", 1, 8),
        ("elephants", 1, 5),
        ("last_elephants", 1, 10),
        ("most_shields", 0, 4),
        ("income", 0, 100),
    ] {
        for (inside, outside) in [(least, least - 1), (most, most + 1)] {
            assert!(build(key, &inside.to_string()).is_ok(), "{key} = {inside}");
            assert_eq!(
                build(key, &outside.to_string()).unwrap_err(),
                format!("`{key}` must be a whole number from {least} to {most}, not {outside}")
            );
        }
    }
}

#[test]
fn options_set_in_code_are_checked_too() {
    let refused = |change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        Rules::new(options).unwrap_err()
    };
    assert_eq!(refused(|options| options.players = 6).key(), Some("players"));
    assert_eq!(refused(|options| options.combos[0].bonus = 1001).key(), Some("combos.1.bonus"));
    assert_eq!(refused(|options| options.combos[0].name.push('\n')).key(), Some("combos.1.name"));
    let too_many = |options: &mut Options| options.combos = vec![Combo::new("a", Item::ALL, 1); 33];
    assert_eq!(refused(too_many).key(), Some("combos"));
    assert!(!refused(|options| options.players = usize::MAX).message().is_empty());
}

#[test]
fn a_combo_names_known_items_at_least_one_and_none_twice() {
    let with = |items: &str| {
        let first = "{ name = 'a', items = ['head'], bonus = 1 }";
        build("combos", &format!("[{first}, {{ name = 'b', items = [{items}], bonus = 1 }}]"))
    };
    assert_eq!(with("'Onion'").unwrap().options().combos[1].items, [Item::Onion]);
    assert_eq!(with("").unwrap_err(), "`combos.2.items` must name at least one item");
    assert_eq!(
        with("'head', 'onion', 'head'").unwrap_err(),
        "`combos.2.items` names the head twice"
    );
    assert!(with("'spoon'").unwrap_err().starts_with("`combos.2.items.1` must be `dragon`, "));
}
