//! Playtests, compared with the same games played slowly through sessions.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use piecepack_bots::{Bot, BotError, BotSpec, Decision, Guided, Random};
use piecepack_core::options::Settings;
use piecepack_core::{Finite, Game, Seed, Session};
use piecepack_lab::{Entrant, Gauged, Plan, PlaytestError, playtest};

type Cupboard = under_the_cupboard::Rules;

const SEED: Seed = Seed::new(5);

fn rules<G: Guided + Gauged>(options: &str) -> G {
    options.parse::<Settings>().unwrap().build().unwrap()
}

fn randoms<G: Guided + Gauged>(rules: &G) -> Vec<Entrant<G>> {
    vec![BotSpec::RANDOM.into(); rules.players()]
}

/// Always takes the first legal action.
struct Dull;

impl<G: Game> Bot<G> for Dull {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        Ok(decision.legal()[0])
    }
}

/// Compares a playtest with sessions, and answers how many games had a shared win.
fn compare_with_sessions<G: Guided + Gauged>(rules: &G, games: u64, first_is_dull: bool) -> usize {
    let players = rules.players();
    let mut entrants = randoms(rules);
    if first_is_dull {
        entrants[0] = Entrant::new("dull", || Box::new(Dull));
    }
    let (mut steps, mut draws, mut shared) = (0, 0, 0);
    let mut wins = [vec![0.0; players], vec![0.0; players], vec![0.0; players]];
    let mut seated: Vec<usize> = (0..players).collect();
    for game in 0..games {
        let mut session = Session::new(rules.clone(), SEED.series()(game));
        while let Some(seat) = session.advance() {
            let is_dull = first_is_dull && seated[seat.index()] == 0;
            let bot: &mut dyn Bot<G> = if is_dull { &mut Dull } else { &mut Random };
            let action = Decision::next_in(&session).unwrap().put_to(bot).unwrap();
            session.play(seat, action).unwrap();
        }
        let winners = session.outcome().unwrap().winners();
        steps += session.record().steps().len() as u64;
        draws += u64::from(winners.is_empty());
        shared += usize::from(winners.len() > 1);
        let mut seat = rules.first_seat(session.record().state()).unwrap();
        for order in 0..players {
            let share = if winners.contains(seat) { 1.0 / winners.len() as f64 } else { 0.0 };
            for (row, place) in wins.iter_mut().zip([seated[seat.index()], seat.index(), order]) {
                row[place] += share;
            }
            seat = seat.left(players);
        }
        seated.rotate_right(1);
    }
    let report = playtest(rules, &entrants, &Plan::new(games, SEED)).unwrap();
    let report = report.first();
    assert_eq!((report.games(), report.steps(), report.draws()), (games, steps, draws));
    let reported = [report.wins(), report.wins_by_seat(), report.wins_by_order()];
    for (got, expected) in reported.concat().iter().zip(wins.concat()) {
        assert!((got - expected).abs() < 1e-9, "{reported:?} is not {wins:?}");
    }
    shared
}

#[test]
fn a_playtest_plays_the_games_that_sessions_play() {
    for first_is_dull in [false, true] {
        let sushi: choosy_sushi::Rules = rules("players = 3\nturn_limit = 150");
        compare_with_sessions(&sushi, 10, first_is_dull);
        compare_with_sessions(&rules::<Cupboard>("players = 4"), 30, first_is_dull);
    }
}

#[test]
fn a_shared_win_is_split() {
    let pointless = "cash = 0\ncombos = []\npoints = {nectar=0, elephant=0, item=0, honey=0}";
    assert_eq!(compare_with_sessions(&rules::<Cupboard>(pointless), 5, false), 5);
}

#[test]
fn a_stopped_playtest_reports_its_first_games() {
    let rules: Cupboard = rules("");
    let done = AtomicU64::new(0);
    let (count, enough) = (|games| _ = done.fetch_add(games, Relaxed), || done.load(Relaxed) > 40);
    let plan = Plan::new(u64::MAX, SEED).on_progress(&count).stop_when(&enough);
    let stopped = playtest(&rules, &randoms(&rules), &plan.threads(NonZeroUsize::new(3))).unwrap();
    let shorter = Plan::new(done.load(Relaxed), SEED);
    assert_eq!(stopped.trials(), playtest(&rules, &randoms(&rules), &shorter).unwrap().trials());
}

#[test]
fn a_bot_that_fails_is_named_with_its_first_game() {
    struct Broken;
    impl Bot<Cupboard> for Broken {
        fn choose(
            &mut self,
            _: &Decision<'_, Cupboard>,
        ) -> Result<<Cupboard as Game>::Action, BotError> {
            Err(BotError::Failed("out of ideas".to_owned()))
        }
    }
    let rules: Cupboard = rules("");
    let mut entrants = randoms(&rules);
    entrants[1] = Entrant::new("broken", || Box::new(Broken));
    let error = playtest(&rules, &entrants, &Plan::new(1000, SEED)).unwrap_err();
    assert_eq!(error.to_string(), "game 1, `broken` in seat 2: out of ideas");
}

#[test]
fn every_seat_needs_an_entrant() {
    let error = playtest(&rules::<Cupboard>(""), &[], &Plan::new(1, SEED)).unwrap_err();
    assert_eq!(error, PlaytestError::Entrants { players: 3, entrants: 0 });
}
