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
    assert_eq!(answer, Err(BotError::Illegal("deliver".to_owned())));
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
fn a_bad_spec_names_its_fault() {
    let fault = |text: &str| text.parse::<BotSpec>().unwrap_err().to_string();
    assert_eq!(fault("randm"), "unknown bot `randm`; the nearest is `random`");
    assert_eq!(fault("random:ms=5"), "the bot `random` has no setting `ms=5`");
    assert!(fault("cmd:true").starts_with("unknown bot `cmd`"));
}
