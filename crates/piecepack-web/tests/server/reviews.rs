//! Reviews.

use serde_json::{Value, json};

use crate::client::{SPECTATOR, SUSHI, Site, Table, at_once};

fn review(site: &Site, table: &Table, asker: usize) -> Value {
    loop {
        let answer = site.get(table, asker, "/seats/1/review").ok();
        assert_eq!(answer["done"] == answer["total"], answer.get("decisions").is_some());
        if answer["done"] == answer["total"] {
            return answer;
        }
    }
}

#[test]
fn nobody_gets_a_review_while_the_game_goes_on() {
    let site = Site::new();
    let table = site.open_for_humans(SUSHI, 2);
    for asker in [SPECTATOR, 1, 2] {
        site.get(&table, asker, "/seats/1/review").refused(403, "only once the game is over");
    }
}

#[test]
fn everyone_gets_the_same_review_of_a_finished_game() {
    let mut site = Site::new();
    let record = include_str!("../positions/thrown-away.game");
    let table = site.open(json!({ "record": record, "seats": ["human", "human"] }));
    let reviews = at_once(&[SPECTATOR, 1, 2], |&asker| review(&site, &table, asker));
    assert!(reviews.iter().all(|review| *review == reviews[0]));
    assert_eq!((&reviews[0]["total"], &reviews[0]["mistakes"][0]), (&json!(2), &json!(4)));
    assert_eq!(reviews[0]["decisions"][1]["best"], "deliver");
    assert!(reviews[0]["summary"].as_str().unwrap().contains("Clear mistakes cost 100 points."));

    site.restart(|_| {});
    assert_eq!(review(&site, &table, 1), reviews[0]);
    site.get(&table, 1, "/seats/3/review").refused(404, "no such seat");
}
