//! The lasting names of measures.

use piecepack_bots::{BotSpec, Guided};
use piecepack_core::Seed;
use piecepack_core::options::Settings;
use piecepack_lab::{Gauged, Plan, Report, playtest};

use super::lottery::Lottery;

fn report<G: Gauged + Guided>(rules: &G, bot: BotSpec, games: u64) -> Report {
    playtest(rules, &vec![bot.into(); rules.players()], &Plan::new(games, Seed::new(1))).unwrap()
}

#[track_caller]
fn assert_has(report: &Report, names: &str) {
    let measures = report.first().measures();
    for name in names.split_whitespace() {
        assert!(measures.contains_key(name), "no {name} in {:?}", measures.keys());
    }
}

#[test]
fn each_name_measures_what_it_says_in_a_game_that_names_nothing() {
    // The starter wins half of the games, and always leads at half-time.
    let measures = report(&Lottery::new(3, 20), BotSpec::RANDOM, 20_000).first().measures();
    let third = 1.0 / 3.0;
    let truths = [
        ("order_gap", 0.5 - third),
        ("half_time_leader_wins", 0.5),
        ("steps", 6.0),
        ("draws", 0.0),
        ("margin", 3.0),
        ("first_wins", 0.5),
        ("second_wins", 0.25),
        ("third_wins", 0.25),
        ("seat_2_wins", third),
        ("bot_3_wins", third),
        ("chooses_heads", 0.5),
        ("calls_in_games_won_by_seat_1", 3.5 / 12.0),
    ];
    for (name, truth) in truths {
        let value = measures[name].value;
        assert!((value - truth).abs() <= 0.08 * truth, "{name}: {value}");
    }
}

#[test]
fn our_games_keep_their_names() {
    assert_has(
        &report(&choosy_sushi::Rules::default(), BotSpec::default(), 10),
        "turns tries_to_deliver waiting_turns first_full_tray_wins wrong_picks repair_gain repair_harm",
    );
    assert_has(
        &report(&under_the_cupboard::Rules::default(), BotSpec::default(), 30),
        "points_from_nectar points_from_elephants points_from_honey_in_hand points_from_magic_items
         points_from_combos score winning_score price_round_1 unspent_cash expulsions_round_4
         expulsions stash_won stash_lost never_guest never_guest_wins last_guest_wins most_honey_wins",
    );
}

#[test]
fn measures_whose_words_make_one_name_are_numbered() {
    let combos = "combos = [{name='Hot soup',items=['onion'],bonus=1}, {name='hot SOUP!',items=['head'],bonus=1}]";
    let rules: under_the_cupboard::Rules = combos.parse::<Settings>().unwrap().build().unwrap();
    assert_has(&report(&rules, BotSpec::RANDOM, 1), "combo_hot_soup combo_hot_soup_2");
}
