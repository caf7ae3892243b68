//! Breakthrough, by Dan Troyka, on 3 by 3 tiles: the whole `piecepack` command for a game with no
//! secrets.
//!
//! `cargo run --release --example breakthrough -- play breakthrough`, or `-- serve`.

mod rules;

use std::process::ExitCode;

use piecepack_core::{Names, OpenView, Seat, Set, Suit};
use piecepack_table::{Catalogue, Piece, Place, Present, Scene};

use rules::{Action, Cell, FORWARD, Rules, State};

fn main() -> ExitCode {
    piecepack_cli::run(Catalogue::new().with::<Rules>())
}

impl piecepack_bots::Guided for Rules {
    type Guide = ();
    // `learn breakthrough --games 500000 --seed 1 --out examples/breakthrough/breakthrough.bot`
    const LEARNED: &[u8] = include_bytes!("breakthrough.bot");
}

impl piecepack_lab::Gauged for Rules {
    type Gauge = ();
}

impl Present for Rules {
    const TITLE: &'static str = "Breakthrough";

    fn introduction(&self) -> String {
        "A game by Dan Troyka. Seat 1 has the suns and heads for row 1, and seat 2 has the moons and \
         heads for row 6. Move a coin one row forward: straight or diagonally to an empty cell, or \
         diagonally onto an enemy coin, which leaves the game. Reach the far row, or take the last \
         enemy coin, to win."
            .to_owned()
    }

    fn scene(&self, view: &OpenView<State>, _: &Names) -> Option<Scene> {
        let mut scene = Scene::board(Set::<Cell>::all());
        for (seat, cells) in Seat::ALL.into_iter().zip(view.state.coins) {
            for cell in cells {
                scene.put(cell, Piece::CoinSuit(Suit::of(seat)?, FORWARD[seat.index()]));
            }
        }
        Some(scene)
    }

    fn targets(&self, _: &OpenView<State>, Action::Move(from, to): Action) -> Vec<Place> {
        vec![from.into(), to.into()]
    }
}

#[test]
fn it_passes_the_conformance_kit() {
    piecepack_core::conformance::check_game(&Rules::default(), 20, 200).unwrap();
}

#[test]
fn perft_counts_are_those_of_other_engines() {
    use piecepack_core::{Game, perft};

    let rules = Rules::default();
    let counts = [1, 2, 3, 4, 5].map(|depth| perft(&rules, &rules.start(), depth, |_| true));
    assert_eq!(counts, [16, 256, 4308, 71_478, 1_248_290].map(Some));
}

#[test]
fn walking_a_coin_down_the_edge_does_not_beat_the_default_bot() {
    use piecepack_bots::{BotSpec, Decision};
    use piecepack_core::{Seed, Session};

    for (seed, edge) in (0..20).zip([0, 5].into_iter().cycle()) {
        let mut session = Session::new(Rules::default(), Seed::new(seed));
        let mut bot = BotSpec::default().build();
        while let Some(seat) = session.advance() {
            let decision = Decision::next_in(&session).unwrap();
            let moves = decision.legal().iter().copied();
            let walk =
                moves.min_by_key(|Action::Move(_, to)| (to.row(), to.column().abs_diff(edge)));
            let action = match seat {
                Seat::FIRST => walk.unwrap(),
                _ => decision.put_to(bot.as_mut()).unwrap(),
            };
            session.play(seat, action).unwrap();
        }
        assert!(session.record().steps().len() > 7, "the first coin got through with seed {seed}");
    }
}

#[test]
fn its_search_proves_a_win_that_is_three_moves_off() {
    use piecepack_bots::{BotSpec, Decision};
    use piecepack_core::{Game, Seed, Session};

    /// Whether the seat to act can win within so many of its own moves.
    fn wins(rules: &Rules, state: &State, action: Action, moves: u8) -> bool {
        let mut after = *state;
        rules.play_unchecked(&mut after, action);
        rules.legal(&after).into_iter().all(|reply| {
            let mut next = after;
            rules.play_unchecked(&mut next, reply);
            moves > 1 && rules.legal(&next).into_iter().any(|it| wins(rules, &next, it, moves - 1))
        })
    }
    let (rules, mut tried) = (Rules::default(), 0);
    for seed in 0..30 {
        let (mut session, mut dice) =
            (Session::new(rules.clone(), Seed::new(seed)), Seed::new(seed).dice());
        while let Some(seat) = session.advance() {
            let (decision, state) =
                (Decision::next_in(&session).unwrap(), session.record().state());
            let within = |moves| decision.legal().iter().any(|&it| wins(&rules, state, it, moves));
            if within(3) && !within(2) {
                let spec: BotSpec = "search:iterations=200000".parse().unwrap();
                let best = spec.advise(&decision).unwrap().actions()[0];
                assert!(best.win == 1.0 && best.visits < 190_000, "seed {seed}: {best:?}");
                tried += 1;
                break;
            }
            session.play(seat, dice.pick(decision.legal()).unwrap()).unwrap();
        }
    }
    assert!(tried >= 5, "{tried}");
}

#[test]
fn its_learned_bot_fits_it_and_each_level_beats_the_one_below() {
    let rules = Rules::default();
    assert_eq!(piecepack_bots::BotSpec::default().caveat(&rules), None);
    for (pair, games) in
        [(["easy", "random"], 60), (["normal", "easy"], 400), (["hard", "normal"], 30)]
    {
        let bots = pair.map(|bot| bot.parse::<piecepack_bots::BotSpec>().unwrap().into());
        let plan = piecepack_lab::Plan::new(games, piecepack_core::Seed::new(1));
        let wins = piecepack_lab::playtest(&rules, &bots, &plan).unwrap().first().wins().to_vec();
        // Between equals, the gap has a standard error of at most the root of the games.
        assert!(wins[0] - wins[1] > 2.0 * (games as f64).sqrt(), "{pair:?}: {wins:?}");
    }
}
