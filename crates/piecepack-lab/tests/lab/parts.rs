//! Shards, and joining them.

use std::io;

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_lab::{Entrant, MergeError, Part, Plan, Report, Shard, playtest};

use super::lottery::Lottery;

fn json(edge: u32, plan: Plan<'_>) -> String {
    let report = playtest(&Lottery::new(3, edge), &vec![Entrant::from(BotSpec::RANDOM); 3], &plan);
    serde_json::to_string(&report.unwrap()).unwrap()
}

fn plan(shard: &str) -> Plan<'static> {
    Plan::new(100, Seed::new(1)).shard(shard.parse().unwrap())
}

fn merge(parts: &[&str]) -> Result<String, MergeError> {
    let parts = parts.iter().zip('a'..).map(|(json, name)| Part::read(name, json.as_bytes()));
    Report::merge(parts).map(|report| serde_json::to_string(&report).unwrap())
}

#[test]
fn shards_cover_each_game_once() {
    for (games, count) in [(100, 7), (3, 5), (u64::MAX, 1000)] {
        let ranges: Vec<_> =
            (1..=count).map(|number| Shard::new(number, count).unwrap().games(games)).collect();
        assert!(ranges.windows(2).all(|pair| pair[0].end == pair[1].start));
        assert_eq!((ranges[0].start, ranges.last().unwrap().end), (0, games));
    }
    assert!(["0/3", "4/3", "1/0", "3", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn parts_in_any_order_merge_into_the_bytes_of_one_run_even_if_some_are_empty() {
    for count in [1, 3, 130] {
        let parts: Vec<_> =
            (1..=count).rev().map(|number| json(0, plan(&format!("{number}/{count}")))).collect();
        assert_eq!(
            merge(&parts.iter().map(String::as_str).collect::<Vec<_>>()).unwrap(),
            json(0, plan("1/1"))
        );
    }
}

#[test]
fn parts_that_do_not_make_one_run_are_refused_by_name() {
    let (one, two) = (json(0, plan("1/4")), json(0, plan("2/4")));
    let second = "2/4".parse().unwrap();
    let cases = [
        (two.clone(), "the run is not whole: it lacks parts 3/4 and 4/4"),
        (one.clone(), "a and b are both part 1/4"),
        (json(1, plan("2/4")), "a and b are parts of different runs: they differ in the rules"),
        (json(0, plan("2/5")), "they differ in the number of parts"),
        (json(0, Plan::new(100, Seed::new(2)).shard(second)), "they differ in the seed"),
        (json(0, Plan::new(101, Seed::new(1)).shard(second)), "they differ in the number of games"),
        (
            json(0, plan("2/4").stop_when(&|| true)),
            "b is unfinished, with 0 of its 25 games; run part 2/4 again",
        ),
        (two[..two.len() / 2].to_owned(), "b: this is not the output of `playtest --json`"),
        (two.replace(r#""by_seat":["#, r#""by_seat":[1"#), "b: the part is damaged"),
        (
            two.replace(r#""leader_wins":{"games":25,"x":"#, r#""leader_wins":{"games":25,"x":99"#),
            "damaged",
        ),
        (two.replacen(r#""histogram":{"#, r#""histogram":{"0":1,"#, 1), "damaged"),
        (
            two.replace(r#""format":1"#, r#""format":3"#),
            "b: the part has format 3, which needs a newer release",
        ),
    ];
    for (other, cause) in cases {
        let error = merge(&[&one, &other]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        Part::read("a", io::repeat(b' ')).unwrap_err().to_string().ends_with("the limit of 64 MiB")
    );
}

#[test]
fn a_part_of_format_1_still_merges() {
    let parts = [
        include_str!("../samples/format-1-part-1.json"),
        include_str!("../samples/format-1-part-2.json"),
    ];
    let merged: serde_json::Value = serde_json::from_str(&merge(&parts).unwrap()).unwrap();
    let steps = parts.map(|part| {
        serde_json::from_str::<serde_json::Value>(part).unwrap()["steps"].as_u64().unwrap()
    });
    assert_eq!(
        (merged["games"].as_u64(), merged["steps"].as_u64()),
        (Some(6), Some(steps[0] + steps[1]))
    );
}

#[test]
fn a_part_that_neither_bounds_nor_names_a_measure_merges_with_one_that_does() {
    let json = |shard: &str| {
        let rules = under_the_cupboard::Rules::default();
        let entrants = vec![Entrant::from(BotSpec::RANDOM); piecepack_core::Game::players(&rules)];
        let plan = Plan::new(4, Seed::new(1)).shard(shard.parse().unwrap());
        serde_json::to_string(&playtest(&rules, &entrants, &plan).unwrap()).unwrap()
    };
    let (old, new) = (json("1/2").replace(r#","is_never_negative":true"#, ""), json("2/2"));
    assert_ne!(old, json("1/2"));
    let old = old.replace(r#","lasting_name":"never_guest""#, "");
    assert!(!old.contains(r#":"never_guest""#) && new.contains(r#":"never_guest""#));
    for parts in [[&*old, &*new], [&*new, &*old]] {
        assert_eq!(merge(&parts).unwrap(), json("1/1"));
    }
}
