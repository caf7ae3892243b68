//! Two tables that differ only in a secret send the same bytes to whoever cannot know it.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Events, SPECTATOR, SUSHI, Site, Table};
use crate::positions::LAST_TURN;

/// One viewer at each of two tables.
struct Twins<'a> {
    site: &'a Site,
    tables: &'a [Table; 2],
    seat: usize,
    streams: [Events; 2],
}

impl<'a> Twins<'a> {
    fn new(site: &'a Site, tables: &'a [Table; 2], seat: usize) -> Self {
        let streams = tables.each_ref().map(|table| site.follow(table, seat, ""));
        Self { site, tables, seat, streams }
    }

    /// The next event, and the answers and refusals of every route that only reads.
    fn heard(&mut self) -> [String; 2] {
        [0, 1].map(|twin| {
            let table = &self.tables[twin];
            let mut heard = self.streams[twin].text();
            for path in ["", "?since=30", "/steps", "/steps?secrets=true", "/manual", "/record"] {
                heard += &self.site.get(table, self.seat, path).text;
            }
            heard += &self.site.act(table, self.seat, &json!(0), &json!("honey 1")).text;
            heard.replace(&table.id, "ID")
        })
    }

    #[track_caller]
    fn agree(&mut self) {
        let [one, other] = self.heard();
        assert_eq!(one, other);
    }

    #[track_caller]
    fn differ(&mut self) {
        let [one, other] = self.heard();
        assert_ne!(one, other);
    }
}

/// Two tables of Choosy Sushi, of which the second has its record changed.
fn plant(site: &mut Site, change: impl FnOnce(&mut Vec<String>)) -> [Table; 2] {
    let tables = [(); 2].map(|()| site.open_for_humans(SUSHI, 2));
    site.restart(|site| {
        let mut lines = site.read(&tables[1], "game").lines().map(str::to_owned).collect();
        change(&mut lines);
        fs::write(site.file(&tables[1], "game"), lines.join("\n") + "\n").unwrap();
    });
    assert_ne!(site.read(&tables[0], "game"), site.read(&tables[1], "game"));
    tables
}

fn lines_that_start(lines: &[String], start: &str) -> Vec<usize> {
    (0..lines.len()).filter(|&index| lines[index].starts_with(start)).collect()
}

#[test]
fn a_rivals_order_and_the_dishes_that_it_looks_at_change_no_byte() {
    let mut site = Site::new();
    let tables = plant(&mut site, |lines| {
        let orders = lines_that_start(lines, "* order S");
        let mut others = (0..6).map(|value| format!("* order S{value}"));
        lines[orders[1]] = others.find(|order| !lines.contains(order)).unwrap();
        let dishes = lines_that_start(lines, "* dish M");
        lines.swap(dishes[0], dishes[5]);
    });
    let [mut first, mut spectator, mut second] =
        [1, SPECTATOR, 2].map(|seat| Twins::new(&site, &tables, seat));
    let mut looks = 0;
    for turn in 0..80 {
        first.agree();
        spectator.agree();
        second.differ();
        let (seat, object) = site.decision(&tables[0]);
        let mut legal = object["legal"].as_array().unwrap().clone();
        legal.retain(|action| action != "pick" && (seat == 2 || action != "monitor"));
        let action = legal.iter().find(|&action| action == "monitor");
        let action = action.unwrap_or(&legal[turn % legal.len()]);
        looks += usize::from(action.as_str().unwrap().starts_with("look"));
        let [one, other] = tables.each_ref().map(|table| {
            site.act(table, seat, &object["step"], action).ok().to_string().replace(&table.id, "ID")
        });
        assert_eq!(one == other, seat == 1);
    }
    assert!(looks > 5);
}

#[test]
fn the_seed_changes_no_byte_and_no_hint() {
    let mut site = Site::new();
    let tables = plant(&mut site, |lines| {
        let line = lines_that_start(lines, "seed")[0];
        lines[line] = "seed = \"2\"".to_owned();
    });
    for seat in [SPECTATOR, 1, 2] {
        Twins::new(&site, &tables, seat).agree();
    }
    let (seat, _) = site.decision(&tables[0]);
    assert_eq!(site.get(&tables[0], seat, "/hint").ok(), site.get(&tables[1], seat, "/hint").ok());
}

#[test]
fn a_pick_changes_no_byte_for_others_whether_it_is_early_or_in_its_place() {
    let site = Site::new();
    let ((one, seats, step), (other, ..)) = (site.open_at_picks(), site.open_at_picks());
    let (tables, waiter) = ([one, other], seats[1]);
    let mut watchers = [SPECTATOR, waiter].map(|seat| Twins::new(&site, &tables, seat));
    watchers.iter_mut().for_each(Twins::agree);
    for seat in [seats[2], seats[0]] {
        for (twin, table) in tables.iter().enumerate() {
            site.act(table, seat, &step, &site.object(table, seat)["legal"][twin]).ok();
        }
        watchers.iter_mut().for_each(Twins::agree);
        Twins::new(&site, &tables, seat).differ();
    }
    let hints: [Value; 2] = tables.each_ref().map(|table| site.get(table, waiter, "/hint").ok());
    assert_eq!(hints[0], hints[1]);
}

#[test]
fn a_positions_secrets_seed_and_comments_change_no_byte_whether_given_or_dealt() {
    let site = Site::new();
    let given = LAST_TURN.replace("\"?\"]", "\"S1 M2 C5 A0\"] # Seat 2 wants the A0.");
    let given = given.replace("[rules]", "seed = \"8\"\nskipped = [4, 5, 6]\n[rules]");
    let openings = [json!({ "record": given }), json!({ "record": LAST_TURN, "seed": 9 })];
    let tables = openings.map(|mut opening| {
        opening["seats"] = json!(["human", "human"]);
        site.open(opening)
    });
    let mut watchers = [SPECTATOR, 1].map(|seat| Twins::new(&site, &tables, seat));
    watchers.iter_mut().for_each(Twins::agree);
    Twins::new(&site, &tables, 2).differ();
    assert_eq!(site.get(&tables[0], 1, "/hint").ok(), site.get(&tables[1], 1, "/hint").ok());
    for table in &tables {
        site.call(table, 1, "POST /rematch", Value::Null).refused(409, "until the game is over");
    }
}

#[test]
fn only_a_tokens_hash_is_stored() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    let stored = site.read(&table, "game") + &site.read(&table, "table");
    assert_ne!(table.tokens[0], table.tokens[1]);
    for token in table.tokens.iter().flatten() {
        assert!(token.len() == 32 && !stored.contains(token));
    }
    let seating: Value = serde_json::from_str(&site.read(&table, "table")).unwrap();
    let hash = seating["seats"][0]["token_sha256"].as_str().unwrap().to_owned();
    site.get(&Table { id: table.id, tokens: vec![Some(hash)] }, 1, "").refused(401, "no seat");
}
