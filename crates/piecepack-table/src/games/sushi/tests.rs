use choosy_sushi::{Action, Rules};
use piecepack_core::conformance::wander;
use piecepack_core::options::Settings;
use piecepack_core::{Game, Names, Record, Seat, Seed, Viewer, notation};

use crate::{Picture, Present};

const OPTIONS: [&str; 8] = [
    "",
    "repeat_repair = false\ndelivery = 'sure'",
    "players = 4\nbelt = 'either'\nsplit_chains = true",
    "players = 3\nvariant = 'easy'",
    "players = 4\nvariant = 'hard'",
    "variant = 'hard'\nlayout = 'EEEEEEEEEEEEEEEEEEE'",
    "variant = 'hard'\nlayout = 'NNNNNNNNNNNNNNNNNNW'",
    "variant = 'hard'\nlayout = 'ESESESESESESESESESE'",
];

fn games() -> impl Iterator<Item = Record<Rules>> {
    let rules =
        OPTIONS.iter().map(|text| text.parse::<Settings>().unwrap().build::<Rules>().unwrap());
    rules.map(|rules| wander(&rules, Seed::new(3), 400))
}

#[test]
fn every_picture_fits_and_shows_each_dish_and_tile() {
    for record in games() {
        for state in record.positions() {
            let view = record.rules().view(&state, Viewer::Referee);
            for viewer in [Viewer::Seat(Seat::FIRST), Viewer::Table] {
                let picture = record
                    .rules()
                    .picture(&record.rules().view(&state, viewer), &Names::new(viewer));
                let text = picture.to_string();
                assert!(text.lines().all(|line| line.chars().count() <= Picture::WIDTH), "{text}");
                assert_eq!(
                    text.matches("tile ").count() + text.matches("corner ").count(),
                    20,
                    "{text}"
                );
            }
            let text = record.rules().picture(&view, &Names::new(Viewer::Referee)).to_string();
            let belt: String = text.lines().filter(|line| line.contains('│')).collect();
            for (_, dish) in view.belt().dishes() {
                assert!(belt.contains(&view.coin(dish).unwrap().to_string()), "{text}");
            }
        }
    }
}

#[test]
fn a_prompt_offers_just_the_legal_verbs_in_a_few_lines() {
    for record in games() {
        let rules = record.rules();
        for state in record.positions() {
            for seat in rules.seats() {
                let prompt =
                    rules.prompt(&rules.view(&state, seat.into()), &Names::new(seat.into()));
                assert_eq!(prompt.is_some(), rules.to_act(&state) == Some(seat.into()));
                let Some(prompt) = prompt else { continue };
                let legal: Vec<_> = rules.legal(&state).iter().map(Action::to_string).collect();
                let verbs = |texts: Vec<&String>| {
                    texts
                        .into_iter()
                        .map(|text| notation::verb(text).to_owned())
                        .collect::<std::collections::BTreeSet<_>>()
                };
                assert_eq!(
                    verbs(prompt.choices.iter().map(|choice| &choice.form).collect()),
                    verbs(legal.iter().collect())
                );
                assert!(prompt.choices.len() <= 7, "{prompt:?}");
            }
        }
    }
}

#[test]
fn the_ring_shows_what_a_seat_has_seen_and_where_it_can_walk() {
    let mut record: Record<Rules> = wander(&Rules::default(), Seed::new(1), 32);
    for line in [
        "1 start 1",
        "2 start 20",
        "* roll 5",
        "* roll 0",
        "1 monitor",
        "* roll 1",
        "1 look 2",
        "2 move",
        "* roll 0",
        "2 stay",
        "1 move",
        "* roll 2",
    ] {
        let step: piecepack_core::Step<Action> = line.parse().unwrap();
        record.push(step.actor, step.action).unwrap();
    }
    let draw = |viewer: Viewer| {
        record.rules().picture(&record.perspective(viewer).view(), &Names::new(viewer)).to_string()
    };
    let Action::Dish(seen) = record.steps()[9].action else { panic!("step 10 deals to square 2") };
    let (mine, table) = (draw(Seat::FIRST.into()), draw(Viewer::Table));
    assert_eq!(mine.lines().next().unwrap().trim(), "▼you");
    assert!(mine.lines().nth(3).unwrap().contains(&seen.to_string()), "{mine}");
    assert!(!table.lines().nth(3).unwrap().contains(&seen.to_string()), "{table}");
    assert!(["[39]", "[0]", "[2]", "[3]"].iter().all(|mark| mine.contains(mark)), "{mine}");
    assert!(!mine.contains("[4]") && !table.contains('['));
    assert!(mine.contains("type a distance, such as +1") && mine.lines().count() == 17, "{mine}");

    let view = record.perspective(Seat::FIRST).view();
    let explain = |word| Rules::EXTRAS.explain(record.rules(), &view, &[word]);
    assert!(explain("39").unwrap().ends_with("`-2` reaches square 39"));
    assert!(explain("14").unwrap().ends_with("square 14 is out of reach"));
    assert_eq!([explain("5"), explain("+3")], [None, None]);
}

/// Seat 1 wants the nulls and seat 2 the aces. S0 to M5 lie on 1 to 12, and C0 to A5 on 21 to 32.
fn after(actions: &str) -> Record<Rules> {
    let mut record = Record::new(Rules::default());
    let play = |record: &mut Record<Rules>, action| {
        record.push(record.rules().to_act(record.state()).unwrap(), action).unwrap();
    };
    while let first @ (Action::Order(_) | Action::Dish(_)) = record.rules().legal(record.state())[0]
    {
        play(&mut record, first);
    }
    for action in format!("start 0, start 20, roll 5, roll 0, {actions}").split(',') {
        play(&mut record, action.parse().unwrap());
    }
    record
}

const LOOKED: &str =
    "monitor, roll 3, look 1, look 8, look 9, move, roll 3, walk +3, pick, return down";

#[test]
fn a_hint_puts_an_action_in_the_words_of_its_phase() {
    let says = |before: &str, action: &str| {
        let record = after(&format!("{LOOKED}{before}"));
        let seat = record.rules().to_act(record.state()).unwrap().seat().unwrap();
        let (view, names) = (record.perspective(seat).view(), Names::new(seat.into()));
        Rules::EXTRAS.wording(record.rules(), &view, action.parse().unwrap(), &names).to_string()
    };
    assert_eq!(
        says(", move, roll 1", "walk +1"),
        "Walk to square 1. There you are beside S0, which you need."
    );
    assert!(says(", move, roll 1", "stay").starts_with("Stay on square 0. There you are within 5"));
    assert_eq!(says(", run, roll 1", "stay"), "Slide nothing. That leaves the belt as it is.");
    assert!(
        says("", "repair 0 4").starts_with("Swap corner tile 0 with tile 4. That would take you")
    );
}

#[test]
fn a_description_says_what_an_action_does_for_the_viewer() {
    let says = |before: &str, action: &str| {
        let record = after(&format!("{LOOKED}{before}"));
        let seat = record.rules().to_act(record.state()).unwrap().seat().unwrap();
        let view = record.perspective(seat).view();
        record.rules().describe(&view, action.parse().unwrap(), &Names::new(seat.into()))
    };
    assert_eq!(
        says("", "repair 0 4"),
        "take you to 8 and S0 to 9; you may be pushed to higher squares"
    );
    assert_eq!(says("", "repair 6 7"), "swap tiles 6 and 7; you may be pushed to lower squares");
    assert_eq!(says(", move, roll 1", "walk +1"), "stop at 1, beside S0, which you need");
    assert_eq!(says(", move, roll 1", "stay"), "stay at 0");
    assert_eq!(says(", monitor, roll 1", "look 7"), "see M? (25% that you need it)");
    assert_eq!(says(", run, roll 2", "slide 1 +2"), "take S0 to 3");
    assert_eq!(says(", repair 0 4, roll 2", "walk +2"), "push seat 1's waiter to 10");
}

#[test]
fn the_odds_lead_with_where_the_needed_dishes_are() {
    let record = after(LOOKED);
    let odds = Rules::EXTRAS.odds(record.rules(), &record.perspective(Seat::FIRST).view()).unwrap();
    // Seat 2 has refused the dish on 23, which is therefore likelier to be seat 1's.
    let expected = "\
Where the dishes that you need are:
  S0  at 1
  M0  25% each at 7, 10-12
  C0  20% at 23; 16% each at 21, 22, 24-26
  A0  17% each at 27-32
";
    assert_eq!(odds.picture.to_string(), expected);
    assert_eq!(odds.chances[0], ("1".to_owned(), vec![1.0, 0.0, 0.0, 0.0, 0.0, 0.0]));
}

#[test]
fn every_decision_has_short_descriptions_and_odds_for_each_dish() {
    for record in games() {
        let rules = record.rules();
        for state in record.positions().step_by(7) {
            let Some(seat) = rules.to_act(&state).and_then(|actor| actor.seat()) else { continue };
            let view = rules.view(&state, seat.into());
            for action in rules.legal(&state).into_iter().step_by(3) {
                let text = rules.describe(&view, action, &Names::new(seat.into()));
                assert!((1..=2 * Picture::WIDTH).contains(&text.len()), "{action}: {text}");
                let wording = Rules::EXTRAS.wording(rules, &view, action, &Names::new(seat.into()));
                assert!(
                    wording.why.ends_with('.') && !wording.words.contains(['+', '-']),
                    "{wording}"
                );
            }
            let odds = Rules::EXTRAS.odds(rules, &view).unwrap();
            let squares = view.belt().dishes().map(|(square, _)| square.number().to_string());
            assert!(squares.eq(odds.chances.iter().map(|(square, _)| square.clone())));
            for (_, chances) in &odds.chances {
                assert!(chances.len() == 6 && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            }
            let text = odds.picture.to_string();
            assert!(text.lines().count() <= 9, "{text}");
            assert!(text.lines().all(|line| line.len() <= Picture::WIDTH), "{text}");
        }
    }
}

#[test]
fn the_prompt_and_the_manual_follow_the_house_rules() {
    const FULL_TRAY: &str = r#"
        format = 2
        game = "choosy-sushi"
        [rules]
        repeat_repair = false
        delivery = "sure"
        [position]
        seat = 1
        repaired = [1]
        belt = [
            " 0: .. S? S? .. A? A? M? M? .. ..",
            "10: M? M? .. .. .. .. S? .. .. ..",
            "20: .. C? C? C? C? .. .. A? A? A?",
            "30: .. .. .. .. .. S? S? .. .. M?",
        ]
        waiters = [6, 33]
        trays = ["S3 M0 C1 A4", "C5"]
        orders = ["S3 M0 C1 A4", "?"]
---
"#;
    let record: Record<Rules> = FULL_TRAY.parse().unwrap();
    let (rules, view) = (record.rules(), record.perspective(Seat::FIRST).view());
    let prompt = rules.prompt(&view, &Names::new(Seat::FIRST.into())).unwrap();
    assert!(prompt.question.ends_with("You repaired last turn, and may not again."));
    assert_eq!(prompt.choices[0].meaning, "your order is complete: win at once");
    assert!(prompt.choices.iter().all(|choice| !choice.form.starts_with("repair")));
    let manual = rules.manual();
    assert!(manual.contains("House rule: You may not repair on two of your turns running."));
    assert!(manual.contains("deliver: House rule: With four dishes on your tray, you win at once"));
    assert!(!manual.contains("try again") && !Rules::default().manual().contains("House rule"));
}
