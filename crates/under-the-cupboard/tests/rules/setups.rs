//! Starting from any hands and any mousehole.

use piecepack_core::strategy::{assert_games, config};
use piecepack_core::{Game, Record, Seed, Viewer, notation};
use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};
use under_the_cupboard::{Rules, Setup, strategy};

use crate::script::games;

const GRID: &str = r#"grid = [
    "(@)  [yel E] [grn 2] ()    () [red]",
    "()   ()      ()      ()    () ()",
    "[blu] ()     ()      (brn) () ()",
    "()()()()()()",
    "5 ()()()()()()",
    "6 (R)  (R)  (R)  (R)  (R) *[B green]",
]"#;

fn read(position: &str) -> Result<Record<Rules>, String> {
    let text = format!(
        "format = 2\ngame = 'under-the-cupboard'\nrules.players = 3\n[position]\n{position}\n---\n"
    );
    text.parse::<Record<Rules>>().map_err(|error| error.to_string())
}

fn legal(position: &str) -> String {
    let record = read(position).unwrap();
    let actor = record.rules().to_act(record.state()).unwrap();
    format!("{actor}: {}", notation::summarize(record.rules().legal(record.state())))
}

#[test]
fn a_setup_gives_its_state_back_and_deals_a_views_secrets_as_sample_does() {
    assert_games(games(700), 40, |record| {
        let (rules, stream) = (record.rules(), || Seed::new(3).dice());
        for state in record.positions() {
            prop_assert_eq!(rules.set_up(&state.setup(), &mut stream()), Ok(state));
            for viewer in rules.seats().iter().map(Viewer::Seat).chain([Viewer::Table]) {
                let view = rules.view(&state, viewer);
                let dealt = rules.set_up(&view.setup(), &mut stream());
                prop_assert_eq!(dealt, Ok(rules.sample(&view, &mut stream())));
            }
        }
        Ok(())
    });
}

#[test]
fn what_a_position_leaves_out_follows_from_the_rest() {
    let cases = [
        (String::new(), "1: stack 16 1, stack 16 2, stack 16 3"),
        (
            "divider = 3\nhands = ['16', [15, 13]]".to_owned(),
            "3: stack 14 1, stack 14 2, stack 14 3",
        ),
        (
            "phase = 'bidding'\nstacks = ['', '4']\ncash = [9, 1]".to_owned(),
            "2: pass, bid 0, bid 1",
        ),
        (
            "phase = 'bidding'\nstacks = ['4']\nbid = 99\nhigh_bidder = 2".to_owned(),
            "3: pass, bid 100",
        ),
        (
            "phase = 'picking'\nhands = ['1 2', '', '3 4']\npicks = ['?']".to_owned(),
            "3: honey 3, honey 4",
        ),
        (format!("{GRID}\ndice = [2, 1]"), "1: go b1, go c1, go f1, go a3"),
        (format!("{GRID}\nguest = 3\nphase = 'leaving or staying'"), "3: leave, stay"),
    ];
    for (position, expected) in cases {
        assert_eq!(legal(&position), expected);
    }
    let rules = Rules::default();
    assert_eq!(
        rules.set_up(&Setup::default(), &mut Seed::new(0).dice()).as_ref(),
        Ok(read("").unwrap().state())
    );
}

#[test]
fn what_is_wrong_with_a_position_is_named_at_its_line() {
    let cases = [
        ("hands = ['3', '4 3']".to_owned(), "line 5: `hands`: the disc 3 is in two places"),
        (
            "hands = [\n'3',\n'17']".to_owned(),
            "line 7: `hands`: expected a honey disc from 1 to 16, not `17`",
        ),
        (
            "items = ['head', 'head']".to_owned(),
            "line 5: `items`: the head is in two places: with seats 1 and 2",
        ),
        (
            "phase = 'picking'\nhands = ['1', '2']\npicks = ['2']".to_owned(),
            "line 7: `picks`: the 2 is not in seat 1's hand",
        ),
        (
            "cash = [101]".to_owned(),
            "line 5: `cash`: seat 1 has 101, more than the options `cash` and `income` give, 100",
        ),
        (
            "round = 4\nwinnings = ['20 red', '12 red']".to_owned(),
            "line 6: `winnings`: 32 red cubes are in use, of 31",
        ),
        (
            "winnings = ['12 red']".to_owned(),
            "line 5: `winnings`: at most 11 cubes can be won by round 1, not 12",
        ),
        (
            "round = 4\nwinnings = ['10 elephants']".to_owned(),
            "line 6: `winnings`: round 4 has at most 10 elephants, won or in play, and this needs 11",
        ),
        (
            format!("flipped = '{}'", "3 ".repeat(4)),
            "line 5: `flipped`: the shields left add up to 48, less than the will",
        ),
        (format!("{GRID}\ndice = [3, 6]"), "line 13: `dice`: with 3 6 the Guest has no move"),
        (GRID.replace("(brn)", "(E)"), "line 5: `grid`: d3 has no cube"),
        (GRID.replace("(brn)", "(pink)"), "line 8: `grid`: d3: expected a cube"),
        (GRID.replace("(brn)", ""), "line 8: `grid`: a row has 6 tiles, not 5"),
        (format!("{GRID}\nguest = 2"), "line 5: `grid`: the Guest, seat 2, visits with one pawn"),
        (
            "phase = 'biding'".to_owned(),
            "line 5: `phase`: unknown word `biding`; the nearest is `bidding`",
        ),
    ];
    for (position, cause) in cases {
        let error = read(&position).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn what_the_terminal_shows_for_nothing_and_for_dice_is_read() {
    let state = |position: &str| *read(position).unwrap().state();
    assert_eq!(
        state("phase = 'bidding'\nstacks = ['gone', '4', 'empty']\nhands = ['16 9', '-']"),
        state("phase = 'bidding'\nstacks = ['', '4']\nhands = ['9 16']")
    );
    assert_eq!(
        state(&format!("{GRID}\ndice = '[1] [2]'\nstash = 'nothing'")),
        state(&format!("{GRID}\ndice = [1, 2]"))
    );
}

#[test]
fn a_failing_setup_shrinks_to_a_small_one() {
    let config = ProptestConfig { max_shrink_iters: 10_000, ..config(100) };
    let failure = TestRunner::new(config).run(&strategy::setups(), |(_, setup)| {
        prop_assert!(setup.elephants.is_empty() || setup.cubes.len() == 36);
        Ok(())
    });
    let Err(TestError::Fail(_, (_, setup))) = failure else { panic!("no grid has an elephant") };
    // The Guest may still take a step first, which needs a blue tile with a cube.
    let is_small = setup.blue.len() <= 1 && setup.cubes.len() <= 2 && setup.pawns.len() == 1;
    assert!(is_small && setup.hands.iter().all(|hand| hand.is_empty()), "{setup:?}");
}
