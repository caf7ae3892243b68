//! Learning on games that can be solved, and the file that it gives.

mod best_play;
mod file;
mod games;

use piecepack_core::{Game, Seed};
use piecepack_learn::{Model, Trainer};

use best_play::{exploitability, exploitability_of_pig};
use games::{Goofspiel, LiarsDice, Pig, of};

/// The file of a bot that learned from so many games.
fn learn<G: Game>(rules: &G, games: u64, seed: u64) -> Vec<u8> {
    let mut trainer = Trainer::new(rules.clone(), Seed::new(seed));
    while trainer.games() < games {
        trainer.round(games - trainer.games(), trainer.games() as f32 / games as f32);
    }
    assert_eq!(trainer.games(), games);
    trainer.model().to_bytes()
}

fn model<G: Game>(rules: &G, games: u64) -> Model {
    Model::read(&learn(rules, games, 1)[..]).unwrap()
}

#[test]
fn a_seed_writes_the_same_bytes_on_any_number_of_threads() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| learn(&of::<LiarsDice>(4), 8000, seed))
    };
    let bytes = on(1, 1);
    assert!(bytes == on(2, 1) && bytes == on(7, 1) && bytes != on(1, 2));
}

#[test]
fn it_learns_to_bluff() {
    let rules = of::<LiarsDice>(3);
    let [before, after] = [1, 150_000].map(|games| exploitability(&rules, &model(&rules, games)));
    assert!(before > 0.2 && after < 0.05, "{before} {after}");
}

#[test]
fn it_learns_a_race_of_dice() {
    let rules = of::<Pig>(20);
    let [before, after] =
        [1, 40_000].map(|games| exploitability_of_pig(&rules, &model(&rules, games)));
    assert!(before > 0.1 && after < 0.02, "{before} {after}");
}

/// The figures of `docs/learning.md`. Each game takes under two minutes on two cores.
#[test]
#[ignore = "it takes four minutes, with --release"]
fn the_best_reply_gains_little_on_a_bot_that_has_learned_at_length() {
    let (goofspiel, dice, pig) = (of::<Goofspiel>(4), of::<LiarsDice>(4), of::<Pig>(50));
    let gains = [
        exploitability(&goofspiel, &model(&goofspiel, 4_000_000)),
        exploitability(&dice, &model(&dice, 5_000_000)),
        exploitability_of_pig(&pig, &model(&pig, 1_000_000)),
    ];
    println!("points of win share: {:.2?}", gains.map(|gain| 100.0 * gain));
    assert!(gains[0] <= 0.015 && gains[1] <= 0.015 && gains[2] <= 0.01);
}
