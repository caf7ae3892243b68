//! Bots with habits.

use std::collections::BTreeMap;
use std::time::Duration;

use choosy_sushi::Rules as Sushi;
use piecepack_bots::{Bot, BotSpec, Budget, Decision, Guided, SpecError};
use piecepack_core::options::Settings;
use piecepack_core::{Actor, Game, Seat, Seed, Session};
use under_the_cupboard::{Action, Rules as Cupboard};

fn bot<G: Guided>(spec: &str) -> Box<dyn Bot<G>> {
    spec.parse::<BotSpec>().unwrap().build()
}

fn rules<G: Game>(options: &str) -> G {
    options.parse::<Settings>().unwrap().build().unwrap()
}

/// Plays seat 1 with `spec` against `greedy`. `watch` is shown each of its decisions, with its
/// action and with what `greedy` would have done.
fn play<G: Guided>(
    rules: &G,
    spec: &str,
    seed: u64,
    mut watch: impl FnMut(&Decision<'_, G>, G::Action, G::Action),
) -> Session<G> {
    let mut session = Session::new(rules.clone(), Seed::new(seed));
    let (mut habitual, mut greedy) = (bot(spec), bot("greedy"));
    while let Some(seat) = session.advance() {
        let decision = Decision::next_in(&session).unwrap();
        let mut action = decision.put_to(greedy.as_mut()).unwrap();
        if seat == Seat::FIRST {
            let usual = action;
            action = decision.put_to(habitual.as_mut()).unwrap();
            watch(&decision, action, usual);
        }
        session.play(seat, action).unwrap();
    }
    session
}

/// Asserts that the habit always plays what `expect` makes of `greedy`'s choice, and at times another.
#[track_caller]
fn plays(habits: &str, expect: impl Fn(&Decision<'_, Cupboard>, Action) -> Action) {
    let mut changes = 0;
    for seed in 0..6 {
        play(&Cupboard::default(), &format!("{habits}+greedy"), seed, |decision, action, usual| {
            assert_eq!(action, expect(decision, usual), "{habits} in place of {usual}");
            changes += usize::from(action != usual);
        });
    }
    assert!(changes > 0, "{habits} changed nothing");
}

fn last(decision: &Decision<'_, Cupboard>) -> Action {
    *decision.legal().last().unwrap()
}

#[test]
fn each_way_changes_only_its_own_kind_of_decision() {
    plays("never:leave", |_, usual| if usual == Action::Leave { Action::Stay } else { usual });
    plays("always:stay", |_, usual| if usual == Action::Leave { Action::Stay } else { usual });
    plays("least:honey", |decision, usual| match usual {
        Action::Honey(_) => decision.legal()[0],
        _ => usual,
    });
    plays("most:flip", |decision, usual| match usual {
        Action::Flip(_) => last(decision),
        _ => usual,
    });
    plays("at-most:bid=3", |decision, usual| match usual {
        Action::Bid(4..) if decision.legal().contains(&Action::Bid(3)) => Action::Bid(3),
        Action::Bid(4..) => Action::Pass,
        _ => usual,
    });
    plays("at-least:shields=3", |decision, usual| match usual {
        Action::Shields(..3) => *decision.legal().get(3).unwrap_or(&last(decision)),
        _ => usual,
    });
}

#[test]
fn habits_on_one_decision_combine_in_either_order() {
    for habits in ["always:bid+most:bid", "most:bid+always:bid"] {
        plays(habits, |decision, usual| match usual {
            Action::Bid(_) | Action::Pass => last(decision),
            _ => usual,
        });
    }
}

#[test]
fn a_habit_acts_only_while_its_conditions_hold() {
    fn only(when: &str, holds: impl Fn(&Decision<'_, Cupboard>) -> bool) {
        plays(&format!("most:flip@{when}"), |decision, usual| match usual {
            Action::Flip(_) if holds(decision) => last(decision),
            _ => usual,
        });
    }
    let leaders = |decision: &Decision<'_, Cupboard>| decision.view().standings().winners();
    only("rounds=2-3", |decision| (2..=3).contains(&decision.view().round()));
    only("steps=200-", |decision| decision.step() + 1 >= 200);
    only("ahead", |decision| leaders(decision).single() == Some(Seat::FIRST));
    only("behind", |decision| !leaders(decision).contains(Seat::FIRST));
    only("first@rounds=1", |decision| {
        decision.view().round() == 1
            && decision.views().find_map(|view| view.divider()) == Some(Seat::FIRST)
    });
}

#[test]
fn a_habit_chooses_alike_in_games_that_its_seat_cannot_tell_apart() {
    let spec = "own:blocker+never:run@ahead+least:walk@behind+greedy";
    let mut session = Session::new(Sushi::default(), Seed::new(3));
    let mut differing = 0;
    while let Some(seat) = session.advance() {
        let other = session.sample(seat, Seed::new(9)).unwrap();
        differing += usize::from(other.record().state() != session.record().state());
        let [action, in_other] = [&session, &other].map(|game| {
            Decision::new(game.record(), Seed::new(5)).unwrap().put_to(bot(spec).as_mut()).unwrap()
        });
        assert_eq!(action, in_other);
        session.play(seat, action).unwrap();
        if session.record().steps().len() > 400 {
            break;
        }
    }
    assert!(differing > 0);
}

#[test]
fn the_blocker_holds_back_a_rival_with_one_dish_to_go() {
    let (sushi, rival) = (rules::<Sushi>("turn_limit = 200"), Seat::FIRST.left(2));
    let full_trays = |spec| {
        let game = |seed| {
            play(&sushi, spec, seed, |decision, action, usual| {
                assert!(action == usual || decision.view().served(rival).len() == 3, "{action}");
            })
        };
        (0..60).filter(|&seed| game(seed).view(rival).served(rival).len() == 4).count()
    };
    assert!(3 * full_trays("own:blocker+greedy") < 2 * full_trays("greedy"));
}

#[test]
fn a_first_divider_that_goes_all_in_and_bids_first_gets_every_disc() {
    let (cupboard, mut sweeps) = (rules::<Cupboard>("first_bidder = 'divider'"), 0);
    for seed in 0..9 {
        let session = play(&cupboard, "own:all-in@rounds=1+random", seed, |_, _, _| {});
        let steps = session.record().replay();
        let mut picks = steps.filter(|(_, step)| matches!(step.action, Action::Honey(_)));
        let view = cupboard.view(&picks.next().unwrap().0, Seat::FIRST.into());
        if view.divider() == Some(Seat::FIRST) {
            assert_eq!((view.hand(Seat::FIRST).len(), view.cash(Seat::FIRST)), (16, 0));
            sweeps += 1;
        }
    }
    assert!(sweeps > 0);
}

#[test]
fn a_spec_with_habits_prints_back_and_keeps_its_bots_limits() {
    let typed =
        " At-Most : bid = -2 @ rounds=1-3@ahead + own:all-in@steps=4-@first@rounds=2-2+ HARD:ms=5";
    let clean = "at-most:bid=-2@rounds=1-3@ahead+own:all-in@steps=4-@first@rounds=2+search:ms=5";
    let spec: BotSpec = typed.parse().unwrap();
    assert_eq!((spec.to_string().as_str(), clean.parse().as_ref()), (clean, Ok(&spec)));
    assert_eq!(spec.budget(), Some(Budget::Time(Duration::from_millis(5))));
    assert!(!spec.is_repeatable());
}

#[test]
fn only_the_command_line_can_give_habits_to_a_program() {
    let typed = "never:pass+cmd:./Bot a+b";
    assert_eq!(typed.parse::<BotSpec>(), Err(SpecError::Program(typed.to_owned())));
    let spec = BotSpec::from_command_line(typed, Duration::from_secs(1)).unwrap();
    assert_eq!(spec.to_string(), typed);
}

#[test]
fn a_malformed_habit_is_explained() {
    let cases = [
        ("never:pass", "a bot must follow, as in `never:pass+greedy`"),
        ("greedy+never:pass", "habits come before the bot"),
        ("nevr:pass+greedy", "unknown habit `nevr`; the nearest is `never`"),
        ("never+greedy", "write `never:VERB`"),
        ("at-most:bid+greedy", "write `at-most:VERB=N`"),
        ("never:pass@ahed+greedy", "unknown condition `ahed`; the nearest is `ahead`"),
        ("never:pass@rounds=3-1+greedy", "write `@rounds=2`"),
        ("never:pass@steps=0+greedy", "counting up from 1"),
        ("never:pass+gredy", "unknown bot `gredy`"),
        (&format!("{}greedy", "never:pass+".repeat(9)), "at most 8 habits"),
    ];
    for (typed, problem) in cases {
        let error = typed.parse::<BotSpec>().unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn a_habit_that_the_game_does_not_have_fails_at_the_first_choice() {
    let mut session = Session::new(rules::<Cupboard>("players = 2"), Seed::new(1));
    session.advance();
    let cases = [
        ("least:bids", "under-the-cupboard has no verb `bids`; the nearest is `bid`"),
        ("own:blocker", "under-the-cupboard has no habit `blocker`; expected `all-in`"),
    ];
    for (habit, problem) in cases {
        let mut bot = bot(&format!("{habit}+greedy"));
        let error = Decision::next_in(&session).unwrap().put_to(bot.as_mut()).unwrap_err();
        assert_eq!(error.to_string(), format!("the habit `{habit}`: {problem}"));
    }
}

#[test]
fn a_verb_is_refused_just_if_only_chance_plays_it() {
    fn check<G: Guided>(rules: &G) {
        let session = play(rules, "greedy", 1, |_, _, _| {});
        let mut is_chosen = BTreeMap::<_, bool>::new();
        for (state, step) in session.record().replay() {
            let by_seat = rules.to_act(&state).and_then(Actor::seat).is_some();
            *is_chosen.entry(G::verb(step.action)).or_default() |= by_seat;
        }
        assert!(!is_chosen["roll"]);
        for (verb, is_chosen) in is_chosen {
            let spec: BotSpec = format!("never:{verb}+greedy").parse().unwrap();
            let refusal = format!("the habit `never:{verb}`: only chance plays `{verb}`");
            assert_eq!(spec.check(rules).err(), (!is_chosen).then_some(refusal));
        }
    }
    check(&Sushi::default());
    check(&Cupboard::default());
}
