//! The search, with no guide and with one.

use piecepack_bots::{Bot, BotSpec, Budget, Decision, Guide, Guided, Memory, Random, Search};
use piecepack_core::options::Settings;
use piecepack_core::{Actor, Game, Record, Seed, Session, Stream};
use under_the_cupboard::{Action, Rules, View};

fn rules<G: Game>(options: &str) -> G {
    options.parse::<Settings>().unwrap().build().unwrap()
}

/// Plays on from `session`, with a bot for seat 1 and another for the rest.
fn finish<G: Game>(mut session: Session<G>, bots: [&mut dyn Bot<G>; 2]) -> Session<G> {
    while let Some(seat) = session.advance() {
        let action =
            Decision::next_in(&session).unwrap().put_to(bots[usize::from(seat.number() > 1)]);
        session.play(seat, action.unwrap()).unwrap();
    }
    session
}

#[test]
fn with_no_guide_it_beats_random_play() {
    let mut search = Search::new(()).budget(Budget::Iterations(120));
    let rules: Rules = rules("players = 2\ncash = 3");
    let games = (0..12).map(|seed| {
        finish(Session::new(rules.clone(), Seed::new(seed)), [&mut search, &mut Random])
    });
    let wins = games
        .filter(|game| game.outcome().unwrap().winners().first() == piecepack_core::Seat::new(1))
        .count();
    assert!(wins >= 10, "{wins} of 12");
}

/// A random game up to its last `leave` or `stay`, if leaving wins it and the Guest is behind.
fn last_choice(seed: u64) -> Option<Record<Rules>> {
    let session =
        finish(Session::new(Rules::default(), Seed::new(seed)), [&mut Random, &mut Random]);
    let mut record = session.record().clone();
    let last = *record.steps().last().filter(|step| step.action == Action::Leave)?;
    record.truncate(record.steps().len() - 1);
    let guest = last.actor.seat()?;
    let was_behind = !record.perspective(guest).view().standings().winners().contains(guest);
    (was_behind && session.outcome()?.winners().single() == Some(guest)).then_some(record)
}

#[test]
fn it_takes_a_sure_win_even_from_a_guide_that_says_otherwise() {
    struct Reckless;
    impl Guide<Rules> for Reckless {
        fn choose(&self, _: &Rules, _: &View, _: &Memory, _: &mut Stream) -> Option<Action> {
            // Not legal in most phases, which the search must survive.
            Some(Action::Stay)
        }
    }
    let record = (0..).find_map(last_choice).unwrap();
    let decision = Decision::new(&record, Seed::new(1)).unwrap();
    for advice in [Search::new(()).advise(&decision), Search::new(Reckless).advise(&decision)] {
        let [best, worst] = advice.actions() else { panic!("{advice:?}") };
        assert!(
            best.action == Action::Leave && best.win > 0.95 && worst.win < best.win,
            "{advice:?}"
        );
        assert_eq!(best.visits + worst.visits, 2000);
    }
}

#[test]
fn a_draw_counts_as_a_loss() {
    let mut session = Session::new(rules::<choosy_sushi::Rules>("turn_limit = 2"), Seed::new(1));
    session.advance();
    let decision = Decision::next_in(&session).unwrap();
    for advice in [Search::new(()).advise(&decision), BotSpec::SEARCH.advise(&decision).unwrap()] {
        assert!(advice.actions().iter().all(|one| one.win == 0.0), "{advice:?}");
    }
}

fn uses_the_dice_in_order<G: Guided>(options: &str) {
    for spec in ["greedy", "easy", "search:iterations=4", "search:iterations=30"] {
        let [mut one, mut rest] =
            [spec, "greedy"].map(|spec| spec.parse::<BotSpec>().unwrap().build::<G>());
        let session =
            finish(Session::new(rules(options), Seed::new(5)), [one.as_mut(), rest.as_mut()]);
        let mut dice = Seed::new(5).dice();
        for (before, step) in
            session.record().replay().filter(|(_, step)| step.actor == Actor::Chance)
        {
            assert_eq!(session.rules().draw(&before, |total| dice.below(total)), Some(step.action));
        }

        let mut half = session.record().clone();
        half.truncate(half.steps().len() / 2);
        let resumed = finish(Session::resume(half, Seed::new(0)), [one.as_mut(), rest.as_mut()]);
        assert_eq!(resumed.record().steps(), session.record().steps(), "{spec}");
    }
}

#[test]
fn no_setting_changes_a_chance_word_and_resuming_changes_no_choice() {
    uses_the_dice_in_order::<choosy_sushi::Rules>("turn_limit = 100");
    uses_the_dice_in_order::<Rules>("");
}

#[test]
fn it_stops_once_its_choice_is_settled() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    static WORK: AtomicU32 = AtomicU32::new(0);
    struct Counting;
    impl Guide<Rules> for Counting {
        fn choose(&self, _: &Rules, _: &View, _: &Memory, _: &mut Stream) -> Option<Action> {
            WORK.fetch_add(1, Relaxed);
            None
        }
    }
    let record = (0..).find_map(last_choice).unwrap();
    let decision = Decision::new(&record, Seed::new(1)).unwrap();
    let mut search = Search::new(Counting);
    assert_eq!(search.advise(&decision).action(), Action::Leave);
    let in_full = WORK.swap(0, Relaxed);
    assert_eq!(decision.put_to(&mut search).unwrap(), Action::Leave);
    assert!(10 * WORK.load(Relaxed) < in_full, "{WORK:?} of {in_full}");
}
