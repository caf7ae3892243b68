//! How `greedy` and `search` play Choosy Sushi.

use std::collections::BTreeSet;

use choosy_sushi::{Action, Phase, Rules};
use piecepack_bots::sushi_fitting::{Outlook, Weights};
use piecepack_bots::{BotSpec, Budget, Decision, Guide, Search, SushiGuide};
use piecepack_core::options::Settings;
use piecepack_core::{Game, Record, Seat, Seed, Session, Viewer};

const OPTIONS: [&str; 10] = [
    "",
    "players = 3\nbelt = 'either'",
    "players = 4\nbelt = 'either'\nsplit_chains = true",
    "variant = 'easy'",
    "variant = 'easy'\nplayers = 4\nsplit_chains = true",
    "variant = 'hard'\nplayers = 3",
    "variant = 'hard'\nlayout = 'EEEEEEEEEEEEEEEEEEE'",
    "variant = 'hard'\nlayout = 'ESESESESESESESESESE'",
    "variant = 'hard'\nlayout = 'EEEEEEEEEEEEEEEEEES'",
    "repeat_repair = false\ndelivery = 'sure'",
];
/// A game that passes this many turns has stalled.
const STALLED: u32 = 300;

fn rules(options: &str) -> Rules {
    options.parse::<Settings>().unwrap().build().unwrap()
}

/// A whole game, with `first` in the seat `hero` and `others` in the rest. An illegal action fails
/// the test.
fn game(rules: &Rules, hero: Seat, first: &str, others: &str, seed: u64) -> Session<Rules> {
    let mut bots = [others, first].map(|spec| spec.parse::<BotSpec>().unwrap().build());
    let mut session = Session::new(rules.clone(), Seed::new(seed));
    while let Some(seat) = session.advance() {
        let bot = bots[usize::from(seat == hero)].as_mut();
        let action = Decision::next_in(&session).unwrap().put_to(bot).unwrap();
        session.play(seat, action).unwrap();
    }
    session
}

/// Whether `first`, which moves round one seat for each seed, wins a game, and the turns taken.
fn play(rules: &Rules, first: &str, others: &str, seed: u64) -> (bool, u32) {
    let hero = Seat::ALL[seed as usize % rules.players()];
    let session = game(rules, hero, first, others, seed);
    (session.outcome().unwrap().winners().contains(hero), session.view(Viewer::Table).turns())
}

fn wins(first: &str, others: &str, games: u64) -> usize {
    (0..games).filter(|&seed| play(&Rules::default(), first, others, seed).0).count()
}

/// Seat 1 wants the nulls and seat 2 the aces. S0 to M5 lie on 1 to 12, and C0 to A5 on 21 to 32.
/// In `easy`, S1 to M4 lie on 3 to 10.
fn position(options: &str, actions: &[&str]) -> Record<Rules> {
    let mut record = Record::new(rules(options));
    let play = |record: &mut Record<Rules>, action| {
        let actor = record.rules().to_act(record.state()).unwrap();
        record.push(actor, action).unwrap_or_else(|error| panic!("{action}: {error}"));
    };
    while let first @ (Action::Order(_) | Action::Dish(_)) = record.rules().legal(record.state())[0]
    {
        play(&mut record, first);
    }
    for action in actions.iter().flat_map(|turn| turn.split(',')) {
        play(&mut record, action.parse().unwrap());
    }
    record
}

/// All that a bot chooses in a position, over several seeds.
fn choices(spec: &str, record: &Record<Rules>) -> Vec<String> {
    let mut bot = spec.parse::<BotSpec>().unwrap().build();
    let choose = |seed| Decision::new(record, Seed::new(seed)).unwrap().put_to(bot.as_mut());
    let chosen: BTreeSet<_> = (0..20).map(choose).map(|it| it.unwrap().to_string()).collect();
    chosen.into_iter().collect()
}

const START: &str = "start 0, start 20, roll 5, roll 0";
const WAIT: &str = "monitor, roll 0";
const FIND_ALL: &str = "monitor, roll 4, look 1, look 7, look 21, look 27";
const TAKE_TWO: &str = "move, roll 1, walk +1, pick, roll 5, walk +5, monitor, roll 0, \
                        move, roll 1, walk +1, pick, roll 0, stay";

#[test]
fn greedy_ends_its_games_under_all_options() {
    for rules in OPTIONS.map(rules) {
        for seed in 0..20 {
            assert!(play(&rules, "greedy", "greedy", seed).1 < STALLED, "{rules:?}, seed {seed}");
        }
    }
}

#[test]
fn two_seats_that_want_the_same_tile_end_their_game() {
    let start: Record<Rules> = include_str!("tug_of_war.game").parse().unwrap();
    for (seed, spec) in (0..12).zip(["greedy", "easy", "search:iterations=8"].repeat(4)) {
        let mut bot = spec.parse::<BotSpec>().unwrap().build();
        let mut session = Session::resume(start.clone(), Seed::new(seed));
        while let Some(seat) = session.advance() {
            let action = Decision::next_in(&session).unwrap().put_to(bot.as_mut()).unwrap();
            session.play(seat, action).unwrap();
        }
        let turns =
            session.view(Viewer::Table).turns() - start.perspective(Viewer::Table).view().turns();
        assert!(turns < STALLED, "{spec}, seed {seed}");
    }
}

#[test]
fn search_ends_its_games_under_all_options() {
    for rules in OPTIONS.map(rules) {
        for others in ["greedy", "search:iterations=8"] {
            assert!(play(&rules, "search:iterations=8", others, 1).1 < STALLED, "{rules:?}");
        }
    }
}

#[test]
fn a_bot_with_no_memory_still_ends_its_games() {
    for rules in OPTIONS.map(rules) {
        for (seed, spec) in (0..).zip(["greedy:memory=0", "greedy:memory=0.5"].repeat(3)) {
            assert!(play(&rules, spec, spec, seed).1 < 2 * STALLED, "{rules:?}, {spec}");
        }
    }
}

#[test]
fn greedy_beats_random() {
    assert!(wins("greedy", "random", 200) >= 198);
}

#[test]
fn greedy_plays_legally_among_random_seats_under_all_options() {
    for rules in OPTIONS.map(rules) {
        let won = (0..10).filter(|&seed| play(&rules, "greedy", "random", seed).0).count();
        assert!(won >= 9, "{rules:?}");
    }
}

#[test]
fn a_patient_blocker_gains_little_on_greedy() {
    assert!(wins("own:blocker+greedy", "greedy", 400) < 228);
}

#[test]
fn forgetting_loses_games() {
    assert!(wins("greedy:memory=0.5", "greedy", 300) < 120);
}

#[test]
fn greedy_monitors_first_and_then_heads_for_what_it_found() {
    assert_eq!(choices("greedy", &position("", &[START])), ["monitor"]);
    let found = position("", &[START, FIND_ALL, WAIT, "move, roll 4"]);
    assert_eq!(choices("greedy", &found), ["walk +1"]);
}

#[test]
fn greedy_looks_only_in_suits_that_it_has_yet_to_find() {
    let record = position("", &[START, "monitor, roll 4, look 1, look 7, look 21"]);
    let arms: Vec<_> = (27..=32).map(|square| format!("look {square}")).collect();
    assert!(choices("greedy", &record).iter().all(|look| arms.contains(look)));
}

#[test]
fn greedy_picks_what_it_may_need_and_returns_it_face_down() {
    let unseen = [START, "move, roll 2, walk +2"];
    assert_eq!(choices("greedy", &position("", &unseen)), ["pick"]);
    assert_eq!(choices("greedy", &position("", &[unseen[0], unseen[1], "pick"])), ["return down"]);
    assert_eq!(choices("greedy", &position("", &[START, FIND_ALL, WAIT, unseen[1]])), ["skip"]);
}

#[test]
fn greedy_repairs_to_cross_the_table() {
    let record = position("", &[START, FIND_ALL, WAIT, TAKE_TWO, WAIT]);
    assert!(choices("greedy", &record).iter().all(|action| action.starts_with("repair")));
}

#[test]
fn greedy_slides_its_dish_to_its_waiter() {
    let record =
        position("", &["start 12, start 20, roll 5, roll 0", FIND_ALL, WAIT, "run, roll 5"]);
    assert_eq!(choices("greedy", &record), ["slide 1 +5"]);
}

#[test]
fn greedy_pushes_a_rival_away_from_its_dish_and_never_up_to_it() {
    // Seat 2 has seen the dish that seat 1 needs, on square 3.
    let shown = "start 0, start 12, roll 0, roll 5, monitor, roll 1, look 3, repair 0 19";
    let record = position("variant = 'easy'", &[shown, "roll 4"]);
    assert!(choices("greedy", &record).iter().all(|push| push.starts_with("walk -")));
    let towards =
        "start 1, start 12, roll 0, roll 5, monitor, roll 1, look 3, repair 16 17, roll 2";
    assert_eq!(choices("greedy", &position("variant = 'easy'", &[towards])), ["stay"]);
}

#[test]
fn ties_are_broken_at_random() {
    let spare_look = position("", &[START, "monitor, roll 5, look 1, look 7, look 21, look 27"]);
    assert!(choices("greedy", &spare_look).len() > 5);
}

#[test]
fn search_imagines_that_a_rival_wants_the_dish_that_ended_its_hunt() {
    let hunt = "monitor, roll 3, look 4, look 3, look 2";
    let record = position(
        "",
        &[START, WAIT, hunt, WAIT, "monitor, roll 1, look 8", WAIT, "move, roll 0, stay"],
    );
    let (rules, decision) = (record.rules(), Decision::new(&record, Seed::new(1)).unwrap());
    let (guide, mut stream) =
        (SushiGuide::default().briefed(&decision).unwrap(), decision.thought());
    let mut wanted = [0; 13];
    for _ in 0..300 {
        let state = guide.imagine(rules, decision.view(), &mut stream);
        assert_eq!(&rules.view(&state, Seat::FIRST.into()), decision.view());
        let truth = rules.view(&state, Viewer::Referee);
        for (square, dish) in truth.belt().dishes().take(12) {
            let is_wanted = truth.order(Seat::ALL[1]).unwrap().contains(truth.coin(dish).unwrap());
            wanted[usize::from(square.number())] += u32::from(is_wanted);
        }
    }
    assert!(wanted[2] > 100 && wanted[3] + wanted[4] < 20, "{wanted:?}");
}

#[test]
fn search_knows_the_odds_of_a_race_to_deliver() {
    let rules = Rules::default();
    let mut session = Session::new(rules.clone(), Seed::new(0));
    let mut greedy = "greedy".parse::<BotSpec>().unwrap().build();
    let mut races = 0;
    for seed in 1..20 {
        while let Some(seat) = session.advance() {
            let (decision, view) = (Decision::next_in(&session).unwrap(), session.view(seat));
            if view.phase() == Phase::Turn && view.seats().iter().all(|it| view.tray(it).len() == 4)
            {
                let advice = Search::new(SushiGuide::default()).advise(&decision);
                assert_eq!(advice.action(), Action::Deliver);
                // Whoever rolls first for a one in six wins six times in eleven.
                assert!((advice.actions()[0].win - 6.0 / 11.0).abs() < 0.08, "{advice:?}");
                races += 1;
                break;
            }
            session.play(seat, decision.put_to(greedy.as_mut()).unwrap()).unwrap();
        }
        session = Session::new(rules.clone(), Seed::new(seed));
    }
    assert!(races > 0);
}

#[test]
fn search_looks_last_at_a_dish_that_a_rival_seems_to_want() {
    let hunt = "monitor, roll 3, look 4, look 3, look 1";
    let rival = [START, WAIT, hunt, WAIT, "monitor, roll 1, look 8"];
    let suns_are_left = "monitor, roll 4, look 7, look 21, look 27";
    let record = position("", &[&rival.join(","), suns_are_left]);
    assert_eq!(choices("greedy", &record), ["look 1"]);
    assert!(!choices("search:iterations=8", &record).contains(&"look 1".to_owned()));
}

#[test]
fn advice_compares_several_choices_at_every_decision() {
    let search = Search::new(SushiGuide::default()).budget(Budget::Iterations(1));
    let mut record =
        game(&rules("delivery = 'sure'"), Seat::FIRST, "greedy", "greedy", 0).record().clone();
    while !record.steps().is_empty() {
        record.truncate(record.steps().len() - 1);
        let Some(decision) = Decision::new(&record, Seed::new(1)) else { continue };
        let compared = search.advise(&decision).actions().len();
        assert!(compared >= decision.legal().len().min(2), "{record}");
    }
}

#[test]
fn advice_compares_even_a_plain_choice_with_another() {
    let search = Search::new(SushiGuide::default()).budget(Budget::Iterations(40));
    for (steps, best) in [("walk +2", "pick"), ("walk +2, pick", "return down")] {
        let record = position("", &[START, "move, roll 2", steps]);
        let advice = search.advise(&Decision::new(&record, Seed::new(1)).unwrap());
        assert_eq!((advice.action().to_string().as_str(), advice.actions().len()), (best, 2));
    }
}

#[test]
fn the_fitted_chances_come_true() {
    let (guide, network) = (SushiGuide::default(), Weights::fitted().chances);
    for rules in ["", "players = 3"].map(rules) {
        // For each third of the range: the turns, and the sum of the results less the chances.
        let mut thirds = [(0.0, 0.0); 3];
        for seed in 0..400 {
            let session = game(&rules, Seat::FIRST, "greedy", "greedy", seed);
            let winners = session.outcome().unwrap().winners();
            for state in session.record().positions() {
                let table = rules.view(&state, Viewer::Table);
                if table.phase() != Phase::Turn || table.turns() > 40 {
                    continue;
                }
                let chances = Outlook::new(&guide, &rules, &state).chances(&network);
                for (seat, chance) in table.seats().iter().zip(chances) {
                    let (turns, surprise) = &mut thirds[(chance * 2.999) as usize];
                    *turns += 1.0;
                    *surprise += f32::from(winners.contains(seat)) - chance;
                }
            }
        }
        assert!(thirds.iter().all(|(turns, sum)| (sum / turns).abs() < 0.07), "{thirds:?}");
    }
}

#[test]
fn a_longer_search_looks_further_ahead() {
    let (rules, guide) = (Rules::default(), SushiGuide::default());
    let record = game(&rules, Seat::FIRST, "greedy", "greedy", 0).record().clone();
    let table = |state| rules.view(&state, Viewer::Table);
    let root = record.positions().map(table).find(|view| view.phase() == Phase::Turn).unwrap();
    let turns = |worlds| {
        let is_end = |state: &_| guide.estimate_after(worlds, &rules, &root, state).is_some();
        table(record.positions().find(is_end).unwrap()).turns()
    };
    assert_eq!([0, 20, 100, 1000].map(turns), [4, 6, 8, 12]);
}
