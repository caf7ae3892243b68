//! Starting from any belt.

use choosy_sushi::{Rules, Setup, Spot, View, strategy};
use piecepack_core::strategy::{assert_games, config};
use piecepack_core::{Game, Record, Seed, Viewer};
use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};

use crate::script::{Script, rules, seat, square};

const BELT: &str = r#"belt = [
    " 1: S0 S1 S? S? S? S? M? M? M? M? M? M?",
    "21: C? C? C? C? C? C? A? A? A? A? A? A?",
]"#;

fn read(options: &str, position: &str) -> Result<Record<Rules>, String> {
    let text = format!(
        "format = 2\ngame = 'choosy-sushi'\n[rules]\n{options}\n[position]\n{position}\n---\n"
    );
    text.parse::<Record<Rules>>().map_err(|error| error.to_string())
}

fn viewers(rules: &Rules) -> impl Iterator<Item = Viewer> {
    rules.seats().iter().map(Viewer::Seat).chain([Viewer::Table, Viewer::Referee])
}

#[test]
fn a_setup_gives_its_state_back_and_deals_a_views_secrets_as_sample_does() {
    let games = prop_oneof![strategy::games(400), strategy::games_from_setups(60)];
    assert_games(games, 40, |record| {
        let (rules, stream) = (record.rules(), || Seed::new(3).dice());
        for state in record.positions() {
            prop_assert_eq!(rules.set_up(&state.setup(), &mut stream()), Ok(state));
            for view in viewers(rules).map(|viewer| rules.view(&state, viewer)) {
                let dealt = rules.set_up(&view.setup(), &mut stream());
                prop_assert_eq!(dealt, Ok(rules.sample(&view, &mut stream())));
            }
        }
        Ok(())
    });
}

#[test]
fn an_empty_position_is_a_first_turn_with_the_dishes_where_a_game_starts() {
    for (options, squares) in [("", [1, 12, 21, 32]), ("variant = 'easy'", [3, 10, 23, 30])] {
        let script = Script(read(options, "").unwrap());
        let view: View = script.view(Viewer::Table);
        let taken: Vec<u8> = view.belt().dishes().map(|(square, _)| square.number()).collect();
        assert!(taken.iter().copied().eq((squares[0]..=squares[1]).chain(squares[2]..=squares[3])));
        assert!(view.known().is_empty() && view.belt().waiter(seat(2)) == Some(square(0)));
        assert!(script.legal().starts_with("move, monitor, run, repair"));
        assert!(rules(options).set_up(&Setup::default(), &mut Seed::new(1).dice()).is_ok());
    }
}

#[test]
fn a_typed_belt_plays_as_it_reads() {
    let position =
        format!("{BELT}\nwaiters = [2, 30]\nphase = 'pick up'\norders = ['S1', 'S0 M3']");
    let script = Script(read("", &position).unwrap()).then("pick");
    assert_eq!(
        script.told(Viewer::Table, 1),
        Script(read("", &position.to_uppercase()).unwrap()).then("pick").told(Viewer::Table, 1)
    );
    assert_eq!(format!("{:?}", script.view(Viewer::Table).tray(seat(1))), "{S1}");
    assert!(script.view(seat(2)).order(seat(2)).unwrap().contains("M3".parse().unwrap()));
}

#[test]
fn what_is_wrong_with_a_position_is_named_at_its_line() {
    let with_belt = |more: &str| format!("{BELT}\n{more}");
    let cases = [
        (
            BELT.replace("S1", "S0"),
            "line 6: `belt`: the coin S0 is in two places: square 1 and square 2",
        ),
        (
            BELT.replace("S1", ".."),
            "line 6: `belt`: the belt and the trays hold 5 dishes of suns, and the game has 6",
        ),
        (BELT.replace("21:", "12:"), "line 6: `belt`: square 12 has two dishes"),
        (BELT.replace("21:", "35:"), "line 6: `belt`: the ring has no square 40, only 0 to 39"),
        (BELT.replace("A? A?\"", "A? X?\""), "line 8: `belt`: expected a dish such as S3"),
        ("belt = '''\nS0\nS9\n'''".to_owned(), "line 8: `belt`: expected a dish such as S3"),
        (with_belt("orders = ['S0', 'S0']"), "line 10: `orders`: two seats want S0"),
        (with_belt("orders = ['S0']\nrefused = ['1']"), "line 11: `refused`: no deal of suns fits"),
        (
            with_belt("refused = ['1 2 3 4 5', '1 2 3 4 5']"),
            "line 10: `refused`: no deal of suns fits",
        ),
        (
            with_belt("looked = ['', '15']"),
            "line 10: `looked`: `15` is neither a dish's square nor its coin",
        ),
        ("trays = ['S1 S2']".to_owned(), "line 6: `trays`: seat 1 cannot want both S1 and S2"),
        ("phase = 'walk'".to_owned(), "line 5: `roll`: the phase `walk` needs this key"),
        ("roll = 3".to_owned(), "line 6: `roll`: this key has no place in the phase `turn`"),
        ("phase = 'pick_up'".to_owned(), "line 6: `phase`: no dish is beside seat 1's waiter"),
        ("seat = 5".to_owned(), "line 6: `seat`: a game of 4 has no seat 5"),
        ("turns = 10000".to_owned(), "line 6: `turns`: the game ends at its `turn_limit`, 10000"),
        (
            "waiter = 3".to_owned(),
            "line 6: `waiter`: a position has no such key; the nearest is `waiters`",
        ),
    ];
    for (position, cause) in cases {
        let error = read("", &position).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn a_failing_setup_shrinks_to_a_small_one() {
    let has_full_tray = |setup: &Setup| {
        setup.dishes.iter().filter(|dish| dish.spot == Spot::Tray(seat(2))).count() == 4
    };
    let config = ProptestConfig { max_shrink_iters: 10_000, ..config(100) };
    let failure = TestRunner::new(config).run(&strategy::setups(), |(_, setup)| {
        prop_assert!(!has_full_tray(&setup));
        Ok(())
    });
    let Err(TestError::Fail(_, (rules, setup))) = failure else { panic!("no tray is ever full") };
    let on_belt = setup.dishes.iter().filter(|dish| matches!(dish.spot, Spot::Belt(_)));
    let is_unseen =
        on_belt.clone().all(|dish| !dish.shown && (dish.looked_at_by | dish.refused_by).is_empty());
    assert!(
        is_unseen && rules.players() == 2 && on_belt.count() == setup.dishes.len() - 4,
        "{setup:?}"
    );
}
