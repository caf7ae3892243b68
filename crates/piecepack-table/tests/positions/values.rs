//! Whatever serializes also deserializes, in JSON and in postcard.

use std::fmt::Debug;

use piecepack_core::strategy::assert_games;
use piecepack_core::{Actor, Game, Record, Seat, Seed, Session, Set, Snapshot, TwoDice, Viewer};
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{cupboard, cuts, sushi, viewers};

fn through_both<T: DeserializeOwned>(value: &impl Serialize) -> [T; 2] {
    let (text, bytes) =
        (serde_json::to_string(value).unwrap(), postcard::to_allocvec(value).unwrap());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

#[track_caller]
fn comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    through_both::<T>(&value).into_iter().for_each(|read| assert_eq!(read, value));
}

fn all_comes_back<G>(record: &Record<G>) -> TestCaseResult
where
    G: Game<View: DeserializeOwned, Event: DeserializeOwned, Action: Serialize + DeserializeOwned>,
    G: Serialize + DeserializeOwned + PartialEq,
{
    let rules = record.rules();
    comes_back(rules.clone());
    comes_back(rules.outcome(record.state()));
    comes_back(record.steps().iter().map(|step| (step.actor, step.action)).collect::<Vec<_>>());
    comes_back(record.perspective(Viewer::Table).log().collect::<Vec<_>>());
    for read in through_both::<Session<G>>(&Session::resume(record.clone(), Seed::new(4))) {
        prop_assert_eq!(read.record().state(), record.state());
    }
    for start in cuts(record, 2) {
        for viewer in viewers(rules) {
            let sent = start.perspective(viewer).since(start.steps().len().saturating_sub(3));
            for read in through_both::<Snapshot<G>>(&sent) {
                prop_assert_eq!(
                    (&read.rules, read.step, read.to_act),
                    (rules, sent.step(), sent.to_act())
                );
                prop_assert_eq!(
                    (read.view, read.legal, read.outcome),
                    (sent.view(), sent.legal(), sent.outcome())
                );
                prop_assert!(sent.log().eq(read.log));
            }
        }
    }
    Ok(())
}

#[test]
fn all_that_a_game_sends_comes_back_the_same() {
    assert_games(sushi(800), 24, |record| {
        comes_back(record.state().setup());
        all_comes_back(record)
    });
    assert_games(cupboard(1200), 16, |record| {
        comes_back(record.state().setup());
        all_comes_back(record)
    });
}

#[test]
fn a_seed_is_a_string_that_no_reader_rounds_and_may_be_given_as_a_number() {
    comes_back(Seed::new(u64::MAX));
    assert_eq!(json!(Seed::new(u64::MAX)), json!("18446744073709551615"));
    assert_eq!(serde_json::from_str::<Seed>("7").unwrap().get(), 7);
}

#[test]
fn a_value_out_of_range_is_refused_by_name() {
    fn refusal<T: DeserializeOwned + Debug>(value: Value) -> String {
        serde_json::from_value::<T>(value).unwrap_err().to_string()
    }
    let cases = [
        (refusal::<Set<Seat>>(json!([1, 0])), "expected a number from 1 to 6, not 0"),
        (refusal::<TwoDice>(json!([1, 7])), "expected a number from 1 to 6, not 7"),
        (refusal::<Actor>(json!("table")), "expected a seat's number or `chance`, not `table`"),
        (refusal::<Seed>(json!(-1)), "expected a whole number from 0"),
        (refusal::<choosy_sushi::Square>(json!(80)), "expected a square from 0"),
        (refusal::<choosy_sushi::Shift>(json!(0)), "expected a distance"),
        (
            refusal::<choosy_sushi::Rules>(json!({"players": 5})),
            "`players` must be a whole number from 2 to 4",
        ),
        (refusal::<under_the_cupboard::Action>(json!("go g1")), "expected a cell from a1 to f6"),
    ];
    for (error, cause) in cases {
        assert!(error.starts_with(cause), "{error}");
    }
}

/// Whether `now` is `then`, but for keys that have been added.
pub(crate) fn has_all_of(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| has_all_of(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| has_all_of(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn the_json_of_release_0_1_reads_and_is_written_again_with_every_key() {
    fn check<G: Game<View: DeserializeOwned, Event: DeserializeOwned>>(line: &Value) {
        let read: Snapshot<G> = serde_json::from_value(line.clone()).unwrap();
        assert!(has_all_of(&json!(read.view), &line["view"]), "{}", line["view"]);
        assert_eq!(json!(read.log), line["log"]);
    }
    for line in include_str!("../samples/release-0.1-perspectives.jsonl").lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        match line["game"].as_str() {
            Some("choosy-sushi") => check::<choosy_sushi::Rules>(&line),
            _ => check::<under_the_cupboard::Rules>(&line),
        }
    }
}
