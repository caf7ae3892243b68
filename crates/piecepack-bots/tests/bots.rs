//! What bots may know, and where their randomness comes from.

use choosy_sushi::Rules;
use piecepack_bots::{Bot, BotError, BotSpec, Decision, Random};
use piecepack_core::{Actor, Game, Seat, Seed, Session};

type Action = <Rules as Game>::Action;

const SEED: Seed = Seed::new(987_654_321);

fn session() -> Session<Rules> {
    Session::new(Rules::new(Default::default()).unwrap(), SEED)
}

fn played_by(bot: &mut dyn Bot<Rules>, decisions: usize) -> Session<Rules> {
    let mut session = session();
    for _ in 0..decisions {
        let seat = session.advance().unwrap();
        let action = Decision::next_in(&session).unwrap().put_to(bot).unwrap();
        session.play(seat, action).unwrap();
    }
    session
}

#[test]
fn a_seats_step_n_uses_word_n_of_its_picks() {
    let session = played_by(&mut Random, 400);
    let (mut picks, mut forced) = (SEED.picks(Seat::FIRST), 0);
    for (before, step) in session.record().replay() {
        if step.actor == Seat::FIRST.into() {
            let legal = session.rules().legal(&before);
            forced += usize::from(legal.len() == 1);
            assert_eq!(step.action, legal[picks.below(legal.len() as u32) as usize]);
        }
    }
    assert!(forced > 0, "forced steps must be among those counted");
}

#[test]
fn a_decision_counts_its_legal_actions() {
    let mut session = session();
    for _ in 0..400 {
        let seat = session.advance().unwrap();
        let decision = Decision::next_in(&session).unwrap();
        assert_eq!(decision.count(), session.legal(seat).len());
        session.play(seat, decision.put_to(&mut Random).unwrap()).unwrap();
    }
}

#[test]
fn a_bot_does_not_use_up_the_dice() {
    struct Spendthrift;
    impl Bot<Rules> for Spendthrift {
        fn choose(&mut self, decision: &Decision<'_, Rules>) -> Result<Action, BotError> {
            let (mut thought, legal) = (decision.thought(), decision.legal());
            let draws = (0..100).map(|_| thought.below(legal.len() as u32));
            Ok(legal[draws.max().unwrap() as usize / 2])
        }
    }
    for session in [played_by(&mut Random, 200), played_by(&mut Spendthrift, 200)] {
        let mut dice = SEED.dice();
        for (before, step) in session.record().replay() {
            if step.actor == Actor::Chance {
                let drawn = session.rules().draw(&before, |total| dice.below(total));
                assert_eq!(Some(step.action), drawn);
            }
        }
    }
}

#[test]
fn an_illegal_answer_is_named() {
    struct Cheat;
    impl Bot<Rules> for Cheat {
        fn choose(&mut self, _: &Decision<'_, Rules>) -> Result<Action, BotError> {
            Ok("deliver".parse().unwrap())
        }
    }
    let mut session = session();
    session.advance();
    let answer = Decision::next_in(&session).unwrap().put_to(&mut Cheat);
    assert!(
        answer
            .unwrap_err()
            .to_string()
            .starts_with("it answered `deliver`: `deliver` is not possible")
    );
}

#[test]
fn a_decision_does_not_print_the_seed() {
    let mut session = session();
    session.advance();
    assert!(!format!("{:?}", Decision::next_in(&session).unwrap()).contains(&SEED.to_string()));
}

#[test]
fn every_bot_name_reads_in_any_case_and_prints_back() {
    for name in BotSpec::NAMES {
        let spec: BotSpec = format!(" {} ", name.to_uppercase()).parse().unwrap();
        assert_eq!(spec.to_string(), *name);
    }
}

#[test]
fn a_spec_prints_back_with_its_settings() {
    let cases = [
        ("Greedy : Slips = 0.5 : memory=.70", "greedy:memory=0.7:slips=0.5"),
        ("greedy:memory=1", "greedy"),
        ("search:iterations=2000", "search:iterations=2000"),
        ("search:ms=500", "search:ms=500"),
        ("normal", "greedy"),
        ("HARD", "search"),
    ];
    for (typed, clean) in cases {
        let spec: BotSpec = typed.parse().unwrap();
        assert_eq!((spec.to_string().as_str(), clean.parse()), (clean, Ok(spec)));
    }
}

#[test]
fn a_bad_spec_names_the_nearest_good_one() {
    let cases = [
        ("randm", "unknown bot `randm`", "random"),
        ("gready:memory=0.5", "unknown bot `gready`", "greedy"),
        ("random:x=5", "`random` has no settings", "random"),
        ("search:iteratons=50", "`search` has no setting `iteratons`", "search:iterations=50"),
        ("search:zzz=1", "`search` has no setting `zzz`, only `iterations` and `ms`", "search"),
        ("greedy:ms=50", "`greedy` has no setting `ms`", "search:ms=50"),
        ("greedy:memory=70", "`memory` must be a number from 0 to 1", "greedy:memory=1"),
        ("greedy:memory=NaN", "`memory` must be a number from 0 to 1", "greedy:memory=0.7"),
        (
            "search:iterations=0",
            "`iterations` must be a whole number from 1 to 10000000",
            "search:iterations=1",
        ),
        ("search:ms=2.5", "`ms` must be a whole number from 1 to 600000", "search:ms=3"),
        ("search:ms=5:iterations=5", "`ms` is already set", "search:ms=5"),
    ];
    for (typed, problem, nearest) in cases {
        let error = typed.parse::<BotSpec>().unwrap_err().to_string();
        assert!(error.ends_with(&format!("{problem}; the nearest is `{nearest}`")), "{error}");
        nearest.parse::<BotSpec>().unwrap();
    }
}

#[test]
fn only_the_command_line_can_name_a_program() {
    let timeout = std::time::Duration::from_secs(1);
    assert!(
        " CMD:true".parse::<BotSpec>().unwrap_err().to_string().contains("only the command line")
    );
    assert_eq!(
        BotSpec::from_command_line("cmd: ./Bot 'a b'", timeout).unwrap().to_string(),
        "cmd:./Bot 'a b'"
    );
    for typed in ["cmd", "cmd: ", "cmd:bot 'open"] {
        assert!(
            BotSpec::from_command_line(typed, timeout)
                .unwrap_err()
                .to_string()
                .contains("names no program")
        );
    }
}

#[test]
fn a_memory_recalls_its_share_of_facts_and_other_ones_in_another_game() {
    let recalled = |seed| {
        let mut session = Session::new(choosy_sushi::Rules::default(), Seed::new(seed));
        session.advance();
        let memory = Decision::next_in(&session).unwrap().memory(0.7);
        (0..10_000).map(|fact| memory.recalls(fact)).collect::<Vec<_>>()
    };
    let (one, other) = (recalled(1), recalled(2));
    let both = |a: &[bool], b: &[bool]| a.iter().zip(b).filter(|&(&a, &b)| a && b).count();
    assert_eq!(one, recalled(1));
    assert!(both(&one, &one).abs_diff(7_000) < 150);
    assert!(both(&one, &other).abs_diff(4_900) < 150);
    assert!(both(&one, &one[1..]).abs_diff(4_900) < 200);
}
