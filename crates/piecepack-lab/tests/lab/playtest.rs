//! Playtests, compared with the same games played slowly through sessions.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use piecepack_bots::{Bot, BotError, BotSpec, Decision, Guided, Random};
use piecepack_core::options::Settings;
use piecepack_core::{Game, Seed, Session};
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
    let mut wins = [vec![0.0], vec![0.0; players], vec![0.0; players]];
    for game in 0..games {
        // Where the first entrant sits.
        let first = game as usize % players;
        let mut session = Session::new(rules.clone(), SEED.series()(game));
        while let Some(seat) = session.advance() {
            let is_dull = first_is_dull && seat.index() == first;
            let bot: &mut dyn Bot<G> = if is_dull { &mut Dull } else { &mut Random };
            let action = Decision::next_in(&session).unwrap().put_to(bot).unwrap();
            session.play(seat, action).unwrap();
        }
        let winners = session.outcome().unwrap().winners();
        steps += session.record().steps().len() as u64;
        draws += u64::from(winners.is_empty());
        shared += usize::from(winners.len() > 1);
        let mut seat = rules.first_seat(session.record().state()).unwrap();
        wins[0][0] +=
            f64::from(winners.iter().any(|it| it.index() == first)) / winners.len().max(1) as f64;
        for order in 0..players {
            let share = if winners.contains(seat) { 1.0 / winners.len() as f64 } else { 0.0 };
            wins[1][seat.index()] += share;
            wins[2][order] += share;
            seat = seat.left(players);
        }
    }
    let report = playtest(rules, &entrants, &Plan::new(games, SEED)).unwrap();
    let report = report.first();
    assert_eq!((report.games(), report.steps(), report.draws()), (games, steps, draws));
    let reported = [report.wins()[..1].to_vec(), report.wins_by_seat(), report.wins_by_order()];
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

#[test]
fn no_bot_gains_by_whom_it_sits_next_to() {
    let shares = |seats: [&str; 3]| {
        let entrants = seats.map(|seat| seat.parse::<BotSpec>().unwrap().into());
        let report = playtest(&rules::<Cupboard>(""), &entrants, &Plan::new(900, SEED)).unwrap();
        report.first().wins().iter().map(|wins| wins / 900.0).collect::<Vec<_>>()
    };
    let one = shares(["greedy:slips=0.03", "greedy", "own:all-in+greedy"]);
    let other = shares(["greedy", "greedy:slips=0.03", "own:all-in+greedy"]);
    for [slipping, sound] in [[one[0], one[1]], [other[1], other[0]]] {
        assert!((slipping - 0.34).abs() < 0.05 && (sound - 0.42).abs() < 0.05, "{one:?} {other:?}");
    }
}

#[test]
fn a_report_names_the_options_that_are_not_the_defaults() {
    let last = |options| {
        let rules: Cupboard = rules(options);
        let report = playtest(&rules, &randoms(&rules), &Plan::new(1, SEED)).unwrap();
        report.findings().pop().unwrap().text
    };
    assert_eq!(
        last("cash = 50\npoints.item = 3\nrounds = 4"),
        "The options differ from the defaults in `cash=50` and `points.item=3`."
    );
    assert!(!last("players = 5").contains("options"));
}
