//! Positions and views that someone has tampered with.

use piecepack_bots::BotSpec;
use piecepack_core::strategy::assert_games;
use piecepack_core::{Encoding, Game, Record, Seed, Stream, Viewer};
use piecepack_table::Table;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{cupboard, cuts, sushi};

const WORDS: [&str; 28] = [
    "",
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "16",
    "39",
    "79",
    "255",
    "4294967296",
    "-1",
    "?",
    "..",
    "S?",
    "M0",
    "A5",
    "E",
    "@",
    "red",
    "elephants",
    "head",
    "over",
    "return",
    "picking",
    "starting",
];

/// Draws, prompts, hints and then plays on, with `greedy` at first.
fn plays(mut table: Box<dyn Table>, to_the_end: bool) {
    let search: BotSpec = "search:iterations=1".parse().unwrap();
    for step in 0..if to_the_end { 100_000 } else { 8 } {
        let Some(actor) = table.to_act() else { return assert!(table.outcome().is_some()) };
        if step < 3 {
            let viewer = actor.seat().map_or(Viewer::Table, Viewer::Seat);
            assert!(table.board(viewer).height() > 0 && table.score_sheet(viewer).height() > 0);
            assert_eq!(
                actor.seat().and_then(|seat| table.prompt(seat)).is_some(),
                actor.seat().is_some()
            );
        }
        if step == 0 && to_the_end {
            table.advise(&search, Seed::new(0)).unwrap();
        }
        let bot = if step < 300 { BotSpec::default() } else { BotSpec::RANDOM };
        assert!(table.deal() || table.play_bot(&bot).unwrap());
    }
    assert!(!to_the_end, "the game does not end");
}

/// Each word of the position, changed to a few others in turn.
fn any_word_changed<G: Game>(record: &Record<G>) -> TestCaseResult {
    let mut stream = Seed::new(record.steps().len() as u64).dice();
    let viewer = stream.pick(&[Viewer::Referee, Viewer::Table]).unwrap();
    let text = record.position(viewer)?.to_string();
    let is_word = |letter: char| letter.is_alphanumeric() || "_?.@+-".contains(letter);
    let position = text.find("[position]\n").unwrap() + 11..text.len() - 4;
    let lines = text[..position.start].lines().count()..=text.lines().count();
    let own: Vec<&str> = text[position.clone()]
        .split(|letter| !is_word(letter))
        .filter(|word| !word.is_empty())
        .collect();
    for word in &own {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        for other in [stream.pick(&WORDS), stream.pick(&WORDS), stream.pick(&own)] {
            let changed = [&text[..start], other.unwrap(), &text[start + word.len()..]].concat();
            match piecepack_table::read(changed.as_bytes(), Seed::new(1)) {
                Ok(opened) => plays(opened.table, stream.below(16) == 0),
                Err(error) => {
                    let error = error.to_string();
                    let line = error.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
                    let is_located =
                        line.is_some_and(|(line, _)| lines.contains(&line.parse().unwrap()));
                    prop_assert!(is_located && !error.contains('\n'), "{error}\n{changed}");
                }
            }
        }
    }
    Ok(())
}

#[test]
fn changing_any_word_of_a_position_gives_a_game_that_plays_or_an_error_with_its_line() {
    assert_games(sushi(200).prop_filter("it ends soon", is_short), 24, any_word_changed);
    assert_games(cupboard(500), 24, any_word_changed);
}

fn is_short(record: &Record<choosy_sushi::Rules>) -> bool {
    record.rules().options().turn_limit <= 10_000
}

#[test]
fn every_setup_plays_to_its_end() {
    fn check<G: Game>(record: &Record<G>) -> TestCaseResult {
        plays(piecepack_table::read(record.to_string().as_bytes(), Seed::new(2))?.table, true);
        Ok(())
    }
    assert_games(
        choosy_sushi::strategy::games_from_setups(0).prop_filter("it ends soon", is_short),
        60,
        check,
    );
    assert_games(under_the_cupboard::strategy::games_from_setups(0), 120, check);
}

/// Changes one value somewhere in the JSON.
fn tamper(value: &mut Value, stream: &mut Stream) {
    let inner: Vec<&mut Value> = match value {
        Value::Array(entries) if stream.below(4) > 0 => entries.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    let at = stream.below(inner.len() as u32) as usize;
    if let Some(inner) = inner.into_iter().nth(at) {
        return tamper(inner, stream);
    }
    let number = json!(stream.pick(&[0, 1, 2, 3, 4, 5, 6, 23, 40, 255, u32::MAX]));
    match value {
        Value::Array(entries) if stream.below(2) == 0 => drop(entries.pop()),
        Value::Array(entries) => entries
            .push(entries.first().cloned().filter(|_| stream.below(2) == 0).unwrap_or(number)),
        Value::Bool(flag) => *flag = !*flag,
        Value::String(_) => {
            *value =
                json!(stream.pick(&[
                    "suns", "S1", "a1", "red", "blue", "easy", "referee", "over", "return"
                ]))
        }
        _ => *value = if stream.below(8) == 0 { Value::Null } else { number },
    }
}

fn any_value_changed<G: Encoding<View: DeserializeOwned>>(
    record: &Record<G>,
    more: fn(&G::View),
) -> TestCaseResult {
    let (rules, mut stream) = (record.rules(), Seed::new(record.steps().len() as u64).dice());
    for start in cuts(record, 1) {
        let viewer = rules
            .to_act(start.state())
            .and_then(|actor| actor.seat())
            .map_or(Viewer::Table, Viewer::Seat);
        let json = serde_json::to_value(rules.view(start.state(), viewer))?;
        for _ in 0..60 {
            let mut changed = json.clone();
            tamper(&mut changed, &mut stream);
            let Ok(view) = serde_json::from_value::<G::View>(changed) else { continue };
            more(&view);
            rules.observe(&view, &mut [0.0; 4000]);
            rules.choices(&view, drop);
            let mut state = rules.sample(&view, &mut stream);
            for _ in 0..50 {
                let Some(action) = rules.draw(&state, |total| stream.below(total)) else { break };
                rules.play(&mut state, action)?;
            }
        }
    }
    Ok(())
}

#[test]
fn a_view_that_has_been_tampered_with_is_refused_or_works() {
    assert_games(sushi(300), 16, |record| {
        any_value_changed(record, |view| {
            let odds = view.odds();
            let total = |(_, dish)| odds.values(dish).iter().sum::<f64>();
            assert!(view.belt().dishes().map(total).all(|total| (total - 1.0).abs() < 1e-9));
        })
    });
    assert_games(cupboard(600), 16, |record| {
        any_value_changed(record, |view| {
            assert_eq!(view.standings().scores().len(), view.seats().len())
        })
    });
}
