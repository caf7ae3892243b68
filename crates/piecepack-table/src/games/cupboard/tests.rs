use piecepack_core::options::Settings;
use piecepack_core::{Bag, Game, Names, Record, Seat, Seed, Viewer};
use textwrap::core::display_width;
use under_the_cupboard::{Action, Cell, Colour, Phase, Rules, View};

use super::wording::percent;
use crate::{Picture, Present};

fn rules(options: &str) -> Rules {
    options.parse::<Settings>().unwrap().build().unwrap()
}

/// The smallest and the largest of everything that is drawn.
fn extremes() -> [Rules; 5] {
    let combo = format!("{{ name = '{}', items = ['onion'], bonus = 1000 }},", "蜜".repeat(100));
    let largest = format!(
        "players = 5\ncash = 500\nunplayed_honey = 'discarded'\ncombos = [{}]\npoints = {{ nectar = \
         1000, own_nectar_factor = 10, elephant = 1000, item = 1000, honey = 1000 }}",
        combo.repeat(32)
    );
    let smallest = rules("players = 2\ncash = 0\nwill_power = 1");
    let brief = rules("rounds = 1\nlast_elephants = 1\nmost_shields = 0");
    [Rules::default(), smallest, rules(&largest), rules(HOUSE_RULES), brief]
}

const HOUSE_RULES: &str = "\
    rounds = 8\nelephants = 5\nlast_elephants = 6\nmost_shields = 2\nincome = 100\n\
    divider = 'trailing'\nfirst_bidder = 'divider'\nstacks = 'even'\nlast_guest = 'rests'\n\
    points = { hopeful = 1000, cash = 1000 }";

/// The positions of a few games, each as the seat to act sees it. In the first, everyone takes the
/// second choice, so that one seat buys all the honey.
fn views(rules: &Rules) -> Vec<View> {
    let mut views = Vec::new();
    let games = if rules.options().rounds > Rules::ROUNDS { 2 } else { 4 };
    for seed in 0..games {
        let (mut state, mut stream) = (rules.start(), Seed::new(seed).dice());
        loop {
            let seat = rules.to_act(&state).and_then(|actor| actor.seat());
            views.push(rules.view(&state, seat.map_or(Viewer::Table, Viewer::Seat)));
            let is_fixed = seed == 0 && seat.is_some();
            let below = |total: u32| if is_fixed { 1.min(total - 1) } else { stream.below(total) };
            let Some(action) = rules.draw(&state, below) else { break };
            rules.play(&mut state, action).unwrap();
        }
    }
    views
}

fn choices(rules: &Rules, view: &View) -> Vec<Action> {
    let mut choices = Vec::new();
    rules.choices(view, |action| choices.push(action));
    choices
}

fn play<S: AsRef<str>>(record: &mut Record<Rules>, actions: impl IntoIterator<Item = S>) {
    for action in actions {
        let actor = record.rules().to_act(record.state()).unwrap();
        record.push(actor, action.as_ref().parse().unwrap()).unwrap();
    }
}

/// Two players: seat 1 has bought the even discs, and seat 2 the odd ones.
fn dealt(options: &str) -> Record<Rules> {
    let mut record = Record::new(rules(&format!("players = 2\n{options}")));
    play(&mut record, ["divider 2"]);
    play(&mut record, (1..=16).rev().map(|disc| format!("stack {disc} {}", 1 + disc % 2)));
    play(&mut record, ["bid 30", "pass", "bid 0"]);
    record
}

/// Seat 1 is the Guest on a chequered grid, and has rolled 1 and 3.
fn visit() -> Record<Rules> {
    let mut record = dealt("will_power = 1");
    play(&mut record, ["honey 2", "honey 3"]);
    let blue = Cell::ALL.into_iter().filter(|cell| (cell.column() + cell.row()) % 2 == 1);
    play(&mut record, blue.map(|cell| format!("flip {cell}")));
    play(&mut record, Colour::ALL.iter().cycle().take(36).map(|colour| format!("nectar {colour}")));
    play(&mut record, ["a1", "c5", "d5", "b1", "a2", "f6"].map(|cell| format!("pawn {cell}")));
    play(&mut record, ["d1", "e1", "c4"].map(|cell| format!("elephant {cell}")));
    play(&mut record, ["start a1", "roll 1 3"]);
    record
}

/// The picture and the choices, as `viewer` is shown them.
fn screen(record: &Record<Rules>, viewer: Viewer) -> (String, Vec<String>) {
    let (rules, view, names) =
        (record.rules(), record.perspective(viewer).view(), Names::new(viewer));
    let choices = rules.prompt(&view, &names).into_iter().flat_map(|prompt| prompt.choices);
    let choices = choices.map(|choice| format!("{}: {}", choice.form, choice.meaning));
    (rules.picture(&view, &names).to_string(), choices.collect())
}

#[test]
fn everything_fits_80_columns_and_a_picture_fits_a_screen() {
    let long =
        Names::with_names(Viewer::Table, vec!["Nimskill 蜂蜜 the Third, of Cupboard".into(); 5]);
    for rules in extremes() {
        for view in views(&rules) {
            for (names, height) in [(&Names::new(view.viewer()), 23), (&long, 26)] {
                let picture = rules.picture(&view, names).to_string();
                assert!(picture.lines().count() <= height, "{picture}");
                let text = picture + &rules.score_sheet(&view, names).to_string();
                assert!(text.lines().all(|line| display_width(line) <= Picture::WIDTH), "{text}");
            }
        }
    }
}

#[test]
fn a_prompt_offers_every_legal_action_and_no_other_in_a_few_lines() {
    let fits = |form: &str, action: &Action| {
        let action = action.to_string();
        let mut words = form.split(' ').zip(action.split(' '));
        words.all(|(wanted, word)| wanted == word || wanted.starts_with(char::is_uppercase))
    };
    for rules in extremes() {
        for view in views(&rules) {
            let (legal, prompt) =
                (choices(&rules, &view), rules.prompt(&view, &Names::new(view.viewer())));
            assert_eq!(prompt.is_none(), legal.is_empty());
            let Some(prompt) = prompt else { continue };
            let forms = || prompt.choices.iter().map(|choice| choice.form.as_str());
            assert!(
                legal.iter().all(|action| forms().any(|form| fits(form, action))),
                "{prompt:?}"
            );
            assert!(
                forms().all(|form| legal.iter().any(|action| fits(form, action))),
                "{prompt:?}"
            );
            assert!(prompt.choices.len() <= 8 && rules.manual().contains(&prompt.rule));
            let is_placing = matches!(
                legal[0],
                Action::Stack(..) | Action::Flip(_) | Action::Pawn(_) | Action::Elephant(_)
            );
            assert_eq!(prompt.placing, is_placing);
        }
    }
}

#[test]
fn just_the_cells_that_the_viewer_may_choose_are_marked() {
    let rules = Rules::default();
    for view in
        views(&rules).iter().filter(|view| view.guest().is_some() && view.phase() != Phase::Over)
    {
        let picture = rules.picture(view, &Names::new(view.viewer())).to_string();
        let rows: Vec<&str> = picture.lines().skip(2).collect();
        let legal: Vec<String> = choices(&rules, view).iter().map(ToString::to_string).collect();
        for cell in Cell::ALL {
            let mark =
                rows[usize::from(cell.row())].as_bytes()[3 + 11 * usize::from(cell.column())];
            let is_legal = legal.iter().any(|action| action.ends_with(&format!(" {cell}")));
            assert_eq!(mark == b'*', is_legal, "{cell} in\n{picture}");
        }
    }
    let (picture, choices) = screen(&visit(), Seat::ALL[1].into());
    assert!(!picture.contains('*') && choices.is_empty());
}

#[test]
fn the_mousehole_reads_without_colour() {
    let (picture, choices) = screen(&visit(), Seat::FIRST.into());
    let expected = "\
Round 1 of 4: the mousehole   Guest: you
        a          b          c          d          e          f
 1  (R red @) *[B yel 2]  (R brn  ) *[B blu E]  (R grn E) *[B red  ]
 2 *[B yel 2]  (R brn  )  [B blu  ]  (R grn  )  [B red  ]  (R yel  )
 3  (R brn  )  [B blu  ]  (R grn  )  [B red  ]  (R yel  )  [B brn  ]
 4 *[B blu  ]  (R grn  )  [B red E]  (R yel  )  [B brn  ]  (R blu  )
 5  (R grn  )  [B red  ]  (R yel  )  [B brn  ]  (R blu  )  [B grn  ]
 6 *[B red  ]  (R yel  )  [B brn  ]  (R blu  )  [B grn  ]  (R red 2)
    (R) red tile  [B] blue tile  * you may choose
    red yel brn blu grn cubes  E elephant  digit: that seat's pawn  @ Guest

The Guest is on a1, a red tile, and rolled [1] [3]
Stash at risk: nothing

           colour  cash  cubes  elephants   score  honey
> You (1)  red       70      0          0      70  16 14 12 10 8 6 4
  Seat 2   yellow   100      0          0      64  15 13 11 9 7 5 3 1
Magic items:  red dragon  yellow onion  brown head  blue square  green chair
";
    assert_eq!(picture, expected);
    // On a chessboard only two even dice, other than a double 6, have no move: 8 throws of 36.
    assert_eq!(
        choices[..3],
        [
            "go b1: a yellow cube, but seat 2 takes the onion; then 22% risk",
            "go d1: a blue cube and an elephant; then you may leave",
            "go f1: a red cube; then 22% risk",
        ]
    );
}

#[test]
fn a_hidden_pick_is_drawn_only_for_its_owner() {
    let [one, other] = ["honey 2", "honey 16"].map(|pick| {
        let mut record = dealt("");
        play(&mut record, [pick]);
        record
    });
    for viewer in [Seat::ALL[1].into(), Viewer::Table] {
        assert_eq!(screen(&one, viewer), screen(&other, viewer));
    }
    assert!(screen(&other, Seat::FIRST.into()).0.contains("Picked in secret: you (the 16)."));
}

#[test]
fn declaring_shields_shows_the_exact_chance_of_breaking_the_will() {
    let mut record = dealt("will_power = 7");
    play(&mut record, ["honey 2", "honey 3"]);
    let (picture, choices) = screen(&record, Seat::FIRST.into());
    assert!(picture.contains("will: 5 of 7") && picture.contains("#####.."), "{picture}");
    assert!(picture.contains("Still to spend: seat 2 (the 3)."), "{picture}");
    // Two shields make 5 as 2 and 3, 3 and 2, or 3 and 3: 100 + 100 + 90 of 30 times 29 ways.
    assert_eq!(under_the_cupboard::Shield::ways_to_break(Bag::with_each(10), 2, 5), (290, 870));
    assert_eq!(
        choices[1..3],
        [
            "shields 1: take off 1 to 3, which cannot break it; later seats flip none",
            "shields 2: take off 2 to 6: 33% to break it; the next seat may flip 1",
        ]
    );
}

#[test]
fn a_chance_rounds_to_0_or_100_only_when_it_is_certain() {
    assert_eq!(
        [0, 1, 666, 999, 1000].map(|ways| percent(ways, 1000)),
        ["0%", "1%", "67%", "99%", "100%"]
    );
}

#[test]
fn the_lines_of_the_score_sheet_add_up_to_the_scores_and_name_the_winners() {
    for rules in extremes() {
        for view in views(&rules).iter().filter(|view| view.guest_cell().is_none()) {
            let sheet = rules.score_sheet(view, &Names::new(Viewer::Table)).to_string();
            let blocks = sheet.split("Seat ").skip(1);
            assert_eq!(blocks.clone().count(), rules.players());
            for (block, seat) in blocks.zip(view.seats()) {
                let points =
                    block.lines().skip(1).filter_map(|line| line[..9].trim().parse::<i32>().ok());
                assert_eq!(points.sum::<i32>(), view.score(seat).total(), "{sheet}");
                let has_won =
                    view.phase() == Phase::Over && view.standings().winners().contains(seat);
                assert_eq!(block.contains(" win"), has_won, "{sheet}");
            }
        }
    }
}

#[test]
fn the_manual_follows_the_options_and_gives_the_credit() {
    let manual = rules("cash = 77\nwill_power = 33\nunplayed_honey = 'discarded'").manual();
    for words in [
        "77 cash",
        "honey in hand its face value",
        "a will of 33",
        "not yet spent are discarded",
        "a cube scores 3 points, or 6 if",
        "the chair and dragon (Dragon King) adds 12",
        "Board Game Designers Forum",
    ] {
        assert!(manual.contains(words), "{words}");
    }
}

#[test]
fn the_manual_promises_no_points_for_what_scores_nothing() {
    let manual = rules("points.honey = 0").manual();
    assert!(manual.contains("You score for nectar, elephants and magic items, and the"));
    assert!(manual.contains("honey in hand nothing;"));
    let bare = rules("points = { honey = 0, nectar = 0, elephant = 0, item = 0 }").manual();
    assert!(bare.contains("lie in wait for magic items. The highest score wins."));
}

#[test]
fn the_manual_marks_each_house_rule_that_is_in_force_and_drops_what_it_replaces() {
    assert!(!Rules::default().manual().contains("House rule"));
    for (option, rule, replaced) in [
        ("rounds = 8", "The game lasts 8 rounds", "round 4"),
        ("elephants = 5", "They place 5 in all", "3 in all"),
        ("last_elephants = 2", "In the last round they place every unowned one, up to 2", "to 10"),
        ("most_shields = 2", "The first seat of a set may declare 0 to 2", "0 to 4"),
        ("most_shields = 0", "Nobody flips shields after a disc", "declare"),
        (
            "income = 20",
            "As each round after the first begins, each seat is paid 20",
            "never comes",
        ),
        (
            "divider = 'next'",
            "Later it is the seat on the last divider's left",
            "is the last Guest",
        ),
        ("divider = 'trailing'", "Later it is the seat with the lowest", "is the last Guest"),
        ("first_bidder = 'divider'", "The divider bids first", "divider's left"),
        ("stacks = 'even'", "Each disc must go on a stack that has the fewest", "uneven"),
        ("last_guest = 'rests'", "The previous Guest rests", "If nobody holds honey"),
        ("points.cash = 2", "Each full 10 of cash left at the end scores 2 points", "only breaks"),
    ] {
        let manual = rules(option).manual();
        assert!(manual.contains(&format!("House rule: {rule}")), "{manual}");
        assert!(
            Rules::default().manual().contains(replaced) && !manual.contains(replaced),
            "{manual}"
        );
    }
    let manual = rules("points.hopeful = 4").manual();
    assert!(manual.contains("House rule: Each visit in which you were a Hopeful scores 4 points"));
}

#[test]
fn the_divider_is_told_when_it_bids_and_which_stacks_are_open() {
    let mut record = Record::new(rules(HOUSE_RULES));
    play(&mut record, ["divider 1", "stack 16 2"]);
    let (picture, choices) = screen(&record, Seat::FIRST.into());
    assert!(picture.starts_with("Round 1 of 8"), "{picture}");
    assert_eq!(choices, ["stack 15 K: put it on a stack with the fewest discs: 1 or 3"]);
    let (view, names) = (record.perspective(Seat::FIRST).view(), Names::new(Viewer::Table));
    assert!(record.rules().prompt(&view, &names).unwrap().question.contains("will bid first"));
}

#[test]
fn a_resting_guest_is_named_and_the_score_sheet_counts_visits_and_cash() {
    let (rules, names) = (rules(HOUSE_RULES), Names::new(Viewer::Table));
    let views = views(&rules);
    let view = views.iter().find(|view| view.round() == 2).unwrap();
    let (picture, guest) = (rules.picture(view, &names).to_string(), view.resting().unwrap());
    assert!(picture.contains(&format!("Resting: {}", names.object(guest))), "{picture}");
    let sheet = rules.score_sheet(view, &names).to_string();
    assert_eq!(sheet.matches("1000  1 visit as a Hopeful at 1000").count(), 2, "{sheet}");
    assert_eq!(sheet.matches("cash, at 1000 for each full 10").count(), 3, "{sheet}");
}

#[test]
fn a_brief_picture_keeps_the_grid_and_drops_the_key() {
    let (record, viewer) = (visit(), Viewer::from(Seat::FIRST));
    let brief =
        record.rules().picture(&record.perspective(viewer).view(), &Names::new(viewer)).brief();
    let text = brief.to_string();
    assert_eq!(brief.height(), 14, "{text}");
    assert!(text.contains("(R red @)") && !text.contains("you may choose"), "{text}");
}

#[test]
fn the_end_leaves_the_scores_to_the_score_sheet() {
    let rules = Rules::default();
    let picture = rules.picture(views(&rules).last().unwrap(), &Names::new(Viewer::Table));
    assert_eq!(picture.to_string(), "The game is over\n");
}

#[test]
fn every_legal_action_has_a_short_description() {
    for rules in extremes() {
        for view in views(&rules) {
            for action in choices(&rules, &view) {
                let phrase = rules.describe(&view, action, &Names::new(view.viewer()));
                assert!((1..=72).contains(&phrase.len()), "{action}: {phrase}");
                let wording =
                    Rules::EXTRAS.wording(&rules, &view, action, &Names::new(view.viewer()));
                assert!(
                    wording.why.starts_with("That ") && wording.why.ends_with('.'),
                    "{wording}"
                );
                if let Action::Stack(disc, stack) = action {
                    assert_eq!(wording.words, format!("Put the {disc} on stack {stack}"));
                }
            }
        }
    }
}

#[test]
fn a_description_gives_the_figures_of_its_position() {
    let describe = |record: &Record<Rules>, action: &str| {
        let viewer = Viewer::Seat(record.rules().to_act(record.state()).unwrap().seat().unwrap());
        let view = record.perspective(viewer).view();
        record.rules().describe(&view, action.parse().unwrap(), &Names::new(viewer))
    };
    let mut record = dealt("will_power = 5");
    assert_eq!(describe(&record, "honey 4"), "takes 4 off a will of 5");
    assert_eq!(describe(&record, "honey 6"), "breaks the will, unless a lower disc does so first");
    play(&mut record, ["honey 2", "honey 3"]);
    assert_eq!(describe(&record, "shields 1"), "33% to break the will");

    let mut record = visit();
    assert_eq!(describe(&record, "go d1"), "takes a blue cube and an elephant; then you may leave");
    play(&mut record, ["go d1"]);
    assert_eq!(describe(&record, "leave"), "keeps 13 points for good");
}

#[test]
fn the_aids_rank_the_seats_by_score_and_then_cash_and_their_points_add_up() {
    let mut ties_broken = 0;
    for rules in extremes() {
        for view in views(&rules) {
            let aids = serde_json::json!(Rules::EXTRAS.aids(
                &rules,
                &view,
                &Names::new(view.viewer()),
                false
            ));
            let mut ranked = Vec::new();
            for standing in aids["standings"].as_array().unwrap() {
                let seat: Seat = serde_json::from_value(standing["seat"].clone()).unwrap();
                let parts = standing["points"].as_array().unwrap().iter();
                let total: i64 = parts.map(|part| part[0].as_i64().unwrap()).sum();
                assert_eq!(total, i64::from(view.score(seat).total()));
                ranked.push((standing["rank"].as_u64().unwrap(), (total, view.cash(seat))));
            }
            assert_eq!(ranked[0].0, 1);
            for pair in ranked.windows(2) {
                assert!(pair[0].1 >= pair[1].1);
                assert_eq!(pair[0].0 == pair[1].0, pair[0].1 == pair[1].1);
            }
            let (score, cash) = ranked[0].1;
            let on_cash = ranked.iter().any(|(_, other)| other.0 == score && other.1 < cash);
            assert_eq!(aids["on_cash"], on_cash);
            ties_broken += usize::from(on_cash);
        }
    }
    assert!(ties_broken > 0);
}
