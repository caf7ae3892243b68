//! Records that start from a position.

use piecepack_bots::{BotSpec, Decision, Guided};
use piecepack_core::conformance::{check_encoding, check_record};
use piecepack_core::strategy::assert_games;
use piecepack_core::{Game, Record, Seat, Seed, Session, Viewer};
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use crate::{cupboard, cut, cuts, sushi, viewers};

const SAMPLES: [(&str, &str); 2] = [
    (
        include_str!("../samples/format-2-choosy-sushi.game"),
        include_str!("../samples/format-2-choosy-sushi.json"),
    ),
    (
        include_str!("../samples/format-2-under-the-cupboard.game"),
        include_str!("../samples/format-2-under-the-cupboard.json"),
    ),
];

fn trace(text: &str) -> Vec<String> {
    let mut out = Vec::new();
    piecepack_table::read(text.as_bytes(), Seed::new(0))
        .unwrap()
        .table
        .write_trace(&mut out)
        .unwrap();
    String::from_utf8(out).unwrap().lines().map(str::to_owned).collect()
}

fn goes_on_as_the_whole<G: Game>(record: &Record<G>) -> TestCaseResult {
    let (rules, whole) = (record.rules(), trace(&record.to_string()));
    for start in cuts(record, 2) {
        let at = start.steps().len();
        let rest: String = record.steps()[at..].iter().map(|step| format!("{step}\n")).collect();
        let text = start.position(Viewer::Referee)?.to_string() + &rest;
        prop_assert_eq!(&trace(&text)[..], &whole[at..]);
        let read: Record<G> = text.parse()?;
        prop_assert!(read.positions().eq(record.positions().skip(at)));
        prop_assert_eq!(rules.outcome(read.state()), rules.outcome(record.state()));
        for viewer in viewers(rules) {
            prop_assert!(
                read.perspective(viewer).log().eq(record.perspective(viewer).since(at).log())
            );
        }
    }
    Ok(())
}

#[test]
fn a_position_with_the_remaining_steps_gives_the_trace_views_and_result_of_the_whole() {
    assert_games(sushi(400), 12, goes_on_as_the_whole);
    assert_games(cupboard(800), 12, goes_on_as_the_whole);
}

#[test]
fn games_from_setups_pass_the_conformance_kit() {
    assert_games(choosy_sushi::strategy::games_from_setups(60), 40, |record| {
        Ok(check_record(record).and_then(|()| check_encoding(record))?)
    });
    assert_games(under_the_cupboard::strategy::games_from_setups(60), 40, |record| {
        Ok(check_record(record).and_then(|()| check_encoding(record))?)
    });
}

fn twins_give_one_position<G: Game>(record: &Record<G>) -> TestCaseResult {
    for start in cuts(record, 2) {
        let session = Session::resume(start, Seed::new(5));
        for seat in record.rules().seats() {
            let twin = session.sample(seat, Seed::new(6)).unwrap();
            let position = session.record().position(seat)?;
            prop_assert_eq!(twin.record().position(seat)?.to_string(), position.to_string());
            prop_assert!(position.seed().is_none() && !position.has_made_up(seat.into()));
            // Even the secrets that stand in for the true ones are the same.
            prop_assert_eq!(*twin.record().position(seat)?.state(), *position.state());
        }
    }
    Ok(())
}

#[test]
fn two_records_that_a_seat_cannot_tell_apart_give_it_one_position_with_the_same_odds() {
    assert_games(cupboard(300), 6, twins_give_one_position);
    assert_games(sushi(300), 6, twins_give_one_position);
    assert_games(sushi(600), 60, |record| {
        for seat in record.rules().seats() {
            let read: Record<choosy_sushi::Rules> = record.position(seat)?.to_string().parse()?;
            prop_assert_eq!(
                read.perspective(seat).view().odds(),
                record.perspective(seat).view().odds()
            );
        }
        Ok(())
    });
}

fn finish<G: Guided>(mut session: Session<G>, bot: &BotSpec) -> Record<G> {
    let mut bot = bot.build();
    while let Some(seat) = session.advance() {
        let action = Decision::next_in(&session).unwrap().put_to(&mut *bot).unwrap();
        session.play(seat, action).unwrap();
    }
    session.record().clone()
}

#[test]
fn a_seeded_position_goes_on_with_the_rolls_and_picks_that_would_have_come() {
    fn check<G: Guided>(rules: G, bot: &BotSpec) {
        let whole = finish(Session::new(rules, Seed::new(9)), bot);
        // The second position is taken from a record that starts from the first.
        let (mut record, mut played) = (whole.clone(), 0);
        for steps in [50, 31] {
            let text = cut(&record, steps).position(Viewer::Referee).unwrap().to_string();
            record = finish(Session::resume(text.parse().unwrap(), Seed::new(0)), bot);
            played += steps;
            assert_eq!(record.steps(), &whole.steps()[played..]);
        }
    }
    check(choosy_sushi::Rules::default(), &BotSpec::default());
    check(under_the_cupboard::Rules::default(), &BotSpec::RANDOM);
}

#[test]
fn unknown_secrets_are_dealt_from_the_seed_and_then_saved() {
    let open =
        "format = 2\ngame = 'choosy-sushi'\n[position]\norders = ['S1 M2 C3 A4']\n---\n1 move\n";
    let record: Record<choosy_sushi::Rules> = open.parse().unwrap();
    assert!(record.to_string().contains("[position]\norders = [\"S1 M2 C3 A4\"]\n---\n"));
    let made_up = Seat::ALL.map(|seat| record.has_made_up(seat.into()));
    assert_eq!(made_up[..2], [false, true]);

    let [one, other] = [1, 2].map(|seed| Session::resume(record.clone(), Seed::new(seed)));
    assert_ne!(one.record().state(), other.record().state());
    let seeded: Record<choosy_sushi::Rules> = format!("seed = 1\n{open}").parse().unwrap();
    assert_eq!(seeded.state(), one.record().state());
    assert_eq!(record.reseeded(Seed::new(2)).state(), other.record().state());
    // A file that is typed with a seed must deal the same in every release.
    for dealt in [" 0: .. S2 S5 S4 S0 S3 S1 M1 M2 M0", "S3 M3 C1 A0"] {
        assert!(seeded.to_string().contains(dealt), "{seeded}");
    }

    let mut unseeded = one.record().clone();
    unseeded.set_seed(None);
    assert_eq!(
        unseeded.to_string().parse::<Record<choosy_sushi::Rules>>().unwrap().state(),
        seeded.state()
    );
}

fn sushi_record(position: &str, steps: &str) -> Result<Record<choosy_sushi::Rules>, String> {
    let text = format!("format = 2\ngame = 'choosy-sushi'\n[position]\n{position}\n---\n{steps}");
    text.parse().map_err(|error: piecepack_core::record::RecordError| error.to_string())
}

#[test]
fn steps_that_few_deals_fit_still_get_a_deal_of_their_own_from_each_seed() {
    // A roll follows only if seat 1 wants that dish, which it does in one deal of six.
    let steps = "1 pick\n* roll 2\n";
    let record = sushi_record("phase = 'pick_up'\nwaiters = [1]", steps).unwrap();
    for seed in 1..=20 {
        let session = Session::resume(record.clone(), Seed::new(seed));
        assert_eq!(session.record().steps(), record.steps());
        assert_ne!(session.record().state(), record.state(), "seed {seed}");
    }
}

#[test]
fn a_string_of_several_lines_is_written_row_by_row() {
    let rows = "1: S? S? S? S? S? S? M? M? M? M? M? M?\n21: C? C? C? C? C? C? A? A? A? A? A? A?";
    let record = sushi_record(&format!("belt = '''\n{rows}\n'''"), "").unwrap();
    let text = record.to_string();
    assert!(text.contains("M?\",\n    \"21: C?"), "{text}");
    assert_eq!(text.parse::<Record<choosy_sushi::Rules>>().unwrap().state(), record.state());
}

#[test]
fn a_belt_that_is_typed_empty_is_not_filled() {
    let error = sushi_record("belt = '.. .. ..'", "").unwrap_err();
    assert!(error.contains("line 4: `belt`: it has no dish"), "{error}");
}

#[test]
fn an_order_may_mark_a_suit_as_unknown() {
    let state = |order| *sushi_record(&format!("orders = ['{order}']"), "").unwrap().state();
    assert_eq!(state("S? M2 ?"), state("M2"));
}

#[test]
fn undo_stops_at_the_position() {
    let text = "format = 2\ngame = 'under-the-cupboard'\n[position]\nstacks = ['16 15', '', '']\n---\n1 stack 14 2\n";
    let mut table = piecepack_table::read(text.as_bytes(), Seed::new(1)).unwrap().table;
    assert_eq!(
        [(); 2].map(|()| table.undo(Seat::FIRST)),
        [Ok(1), Err(piecepack_core::UndoError::NoChoice)]
    );
    assert!(
        table.record().ends_with("stacks = [\"15 16\", \"\", \"\"]\n---\n"),
        "{}",
        table.record()
    );
}

#[test]
fn a_state_of_other_rules_starts_no_record() {
    let rules = |text: &str| {
        text.parse::<piecepack_core::options::Settings>()
            .unwrap()
            .build::<choosy_sushi::Rules>()
            .unwrap()
    };
    for other in ["players = 3", "variant = 'hard'", "variant = 'easy'"] {
        assert!(Record::from_state(rules(other), rules("").start()).is_err());
    }
}

#[test]
fn records_of_format_2_open_whole_and_keep_their_comments() {
    for (text, end) in SAMPLES {
        let table = piecepack_table::read(text.as_bytes(), Seed::new(0)).unwrap().table;
        let mut view = Vec::new();
        table.write_view(Viewer::Referee, &mut view).unwrap();
        let [now, then] = [&view, end.as_bytes()]
            .map(|json| serde_json::from_slice::<serde_json::Value>(json).unwrap());
        assert!(crate::values::has_all_of(&now, &then), "{now}");
        let comments = |text: &str| text.matches('#').count();
        assert_eq!(comments(&table.record()), comments(text));
    }
}

#[test]
fn an_untidy_position_reads_like_a_clean_one() {
    let curl = |text: &str| {
        let parts = text.split('"').enumerate();
        parts
            .map(|(n, part)| if n % 2 == 1 { format!("“{part}”") } else { part.to_owned() })
            .collect()
    };
    let forms: [&dyn Fn(&str) -> String; 5] = [
        &|text| text.replace('\n', "\r\n"),
        &|text| text.replace(' ', "\t"),
        &|text| text.replace(' ', "\u{a0}\u{200b}"),
        &str::to_uppercase,
        &curl,
    ];
    for (text, _) in SAMPLES {
        let (start, rest) = text.split_at(text.find("[position]").unwrap());
        let views = |text: &str| {
            let mut json = Vec::new();
            let table = piecepack_table::read(text.as_bytes(), Seed::new(0)).unwrap().table;
            table.write_json(Viewer::Referee, 0, &mut json).map(|()| json).unwrap()
        };
        for form in forms {
            assert!(views(&format!("{start}{}", form(rest))) == views(text), "{}", form(rest));
        }
    }
}
