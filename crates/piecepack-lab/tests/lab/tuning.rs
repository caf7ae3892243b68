//! The search for rules, where the truth is known. Under the Cupboard lends its options, which
//! decide the starter's edge in a lottery for two.

use std::num::NonZeroUsize;

use piecepack_bots::BotSpec;
use piecepack_core::options::{OptionError, Settings};
use piecepack_core::{Game, Seed};
use piecepack_lab::tune::{Round, Space, Tuner};
use piecepack_lab::{Plan, Report, Study, Variation};
use serde_json::{Value, json};

use super::lottery::Lottery;

const TEN_OPTIONS: &str = "rounds=1..8 elephants=1..5 most_shields=0..4 income=0..100 cash=0..500 \
    divider=guest,next,trailing first_bidder=left,divider stacks=any,even points.cash=0..1000 points.item=0..1000";

/// Income with even stacks is refused.
fn options(settings: &Settings) -> Result<Value, OptionError> {
    let options = json!(settings.build::<under_the_cupboard::Rules>()?.options());
    match options["stacks"] == "even" && options["income"] != 0 {
        true => Err(OptionError::new("income", "cannot be paid with even stacks")),
        false => Ok(options),
    }
}

/// With an edge of 80 the starter wins 83%. Even stacks take off 40, points for cash up to 40, and
/// the next divider 4. Other numbers of rounds add to it.
fn edge(options: &Value) -> u32 {
    let number = |value: &Value| value.as_u64().unwrap() as u32;
    let cures = 40 * u32::from(options["stacks"] == "even")
        + number(&options["points"]["cash"]).min(40)
        + 4 * u32::from(options["divider"] == "next");
    (80 + 4 * number(&options["rounds"]).abs_diff(4)).saturating_sub(cures)
}

fn play(round: &Round) -> Report {
    let variation = |(label, settings): &(String, Settings)| {
        let rules = Lottery::new(2, edge(&options(settings).unwrap()));
        Variation::new(label, rules, vec![BotSpec::RANDOM.into(); 2]).unwrap()
    };
    let study = Study::new(round.trials.iter().map(variation).collect()).unwrap();
    study.run(&Plan::new(round.games, round.seed).threads(NonZeroUsize::new(1))).unwrap()
}

fn tuner(base: &str, tries: &str, wishes: &str, games: u64, seed: u64) -> Result<Tuner, String> {
    let read = |typed: &str| {
        let (key, values) = typed.split_once('=').unwrap();
        (key.to_owned(), values.split(',').map(str::to_owned).collect())
    };
    let (base, tries): (Settings, Vec<_>) =
        (base.parse().unwrap(), tries.split(' ').map(read).collect());
    let seed = Seed::new(seed);
    let unplayed = play(&Round {
        trials: vec![(String::new(), base.clone())],
        games: 0,
        seed,
        is_final: false,
    });
    let space = Space::new(base, &tries, options)?;
    let wishes: Vec<_> = wishes.split(' ').map(str::to_owned).collect();
    Tuner::new(space, &wishes, games, seed, &unplayed)
}

/// The result's JSON, once it is checked that the search kept to its games and reused no seed.
fn tune(tries: &str, wishes: &str, games: u64, seed: u64) -> Value {
    let mut tuner = tuner("", tries, wishes, games, seed).unwrap();
    let (mut played, mut seeds) = (0, Vec::new());
    while let Some(round) = tuner.round() {
        assert!(round.games > 0 && !seeds.contains(&round.seed));
        seeds.push(round.seed);
        played += round.games * round.trials.len() as u64;
        tuner.tell(play(&round).trials()).unwrap();
    }
    let result = json!(tuner.result());
    assert!(played <= games && result["games"] == played && result["stopped"] == false, "{result}");
    assert_eq!(result["confirmation"]["seed"], seeds.last().unwrap().to_string());
    result
}

fn first_wins(result: &Value) -> f64 {
    let edge = f64::from(edge(&result["rules"]));
    (20.0 + edge) / (40.0 + edge)
}

fn says(result: &Value, words: &str) -> bool {
    result["findings"].to_string().contains(words)
}

#[test]
fn of_ten_options_it_changes_just_the_two_that_are_needed() {
    let result = tune(TEN_OPTIONS, "first_wins<60% steps<9", 60_000, 1);
    assert!(result["met"] == true && first_wins(&result) < 0.6, "{result}");
    assert_eq!(result["changes"].as_array().unwrap().len(), 2, "{}", result["changes"]);
    assert!(result["rules"]["points"]["cash"].as_u64() < Some(60), "{}", result["changes"]);
    assert!(says(&result, "also moves “") && says(&result, "by order of play” from 3"), "{result}");
    assert!(result["refused"].as_u64() > Some(0));
}

#[test]
#[ignore = "it plays ten million games"]
fn most_searches_find_the_smallest_change_and_none_claims_a_false_one() {
    let results: Vec<_> = (0..50)
        .map(|seed| tune(TEN_OPTIONS, "first_wins<60% steps<9", Tuner::GAMES, seed))
        .collect();
    let met: Vec<_> = results.iter().filter(|result| result["met"] == true).collect();
    let smallest =
        met.iter().filter(|result| result["changes"].as_array().unwrap().len() == 2).count();
    let mut points: Vec<_> =
        met.iter().map(|it| it["rules"]["points"]["cash"].as_u64().unwrap()).collect();
    points.sort_unstable();
    println!(
        "met in {} of 50, with two changes in {smallest}, and with these points: {points:?}",
        met.len()
    );
    assert!(smallest >= 45 && met.iter().all(|result| first_wins(result) < 0.6));
}

#[test]
fn rules_that_meet_the_wishes_are_left_alone() {
    let result = tune(TEN_OPTIONS, "first_wins>70%", 20_000, 1);
    assert_eq!(
        (&result["met"], &result["changes"], &result["tried"]),
        (&json!(true), &json!([]), &json!(1))
    );
}

#[test]
fn a_wish_out_of_reach_is_told_with_how_near_it_came() {
    let result = tune("stacks=even points.cash=0,30", "first_wins<0.4", 20_000, 1);
    assert_eq!(result["changes"], json!(["stacks=even", "points.cash=30"]));
    assert!(result["met"] == false && result["wishes"][0]["verdict"] == "missed");
    assert!(says(&result, "it misses by ") && says(&result, "`points.cash` could go no further"));
    assert!((result["measures"]["first_wins"]["value"].as_f64().unwrap() - 0.6).abs() < 0.04);
}

#[test]
fn a_wish_that_only_luck_could_meet_is_seldom_called_met() {
    // Every seat wins half of the games, whatever the options.
    let results: Vec<_> =
        (0..20).map(|seed| tune("cash=0..500", "seat_1_wins<50%", 2000, seed)).collect();
    assert!(results.iter().filter(|result| result["met"] == true).count() <= 2);
    assert!(results.iter().filter(|result| says(result, "cannot tell")).count() >= 16);
}

#[test]
fn any_number_of_games_is_enough_for_an_answer() {
    for games in [1, 2, 9, 37, 38, 80, 200, 999] {
        assert_eq!(tune(TEN_OPTIONS, "steps<1", games, 1)["met"], false);
    }
    assert!(says(&tune(TEN_OPTIONS, "steps<1", 80, 1), "cannot be judged from so few games"));
}

#[test]
fn a_search_that_is_cut_short_confirms_nothing() {
    let mut tuner = tuner("", "stacks=even", "first_wins<80%", 50_000, 1).unwrap();
    tuner.tell(play(&tuner.round().unwrap()).trials()).unwrap();
    tuner.tell(play(&Round { games: 900, ..tuner.round().unwrap() }).trials()).unwrap();
    let result = json!(tuner.result());
    assert_eq!((tuner.round(), &result["changes"]), (None, &json!(["stacks=even"])));
    assert!(result["met"] == false && result["stopped"] == true && result["measures"] == json!({}));
}

#[test]
fn a_value_is_refused_only_if_no_other_change_makes_it_fit() {
    let refusal = |tries| tuner("income = 5", tries, "steps<9", 9, 1).err();
    assert_eq!(refusal("stacks=even income=0"), None);
    assert_eq!(
        refusal("stacks=even income=9").unwrap(),
        "`income` cannot be paid with even stacks"
    );
}

#[test]
fn more_games_are_asked_for_only_once_those_given_are_used() {
    for seed in 0..10 {
        for wish in ["seat_1_wins<50%", "seat_1_wins<51.5%", "first_wins<40%"] {
            let result = tune("stacks=even", wish, 8000, seed);
            let asks = says(&result, "More games") || says(&result, "more games");
            assert!(!asks || result["games"].as_u64() >= Some(6000), "{result}");
            assert_eq!(asks, says(&result, "cannot tell"), "{result}");
        }
    }
}
