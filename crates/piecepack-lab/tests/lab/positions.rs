//! Games that are played on from a position.

use std::collections::{BTreeMap, BTreeSet};

use choosy_sushi::Deed;
use piecepack_bots::{BotSpec, Decision, Guided, Random};
use piecepack_core::options::Settings;
use piecepack_core::strategy::config;
use piecepack_core::{Game, Record, Seat, Seed, Session, Viewer};
use piecepack_lab::{Entrant, Gauged, Part, Plan, Report, Study, Topic, Variation};
use proptest::prelude::*;
use under_the_cupboard::{Disc, Fact};

use super::bets::Bets;

const SEED: Seed = Seed::new(5);

/// Amounts and occasions, by section and figure.
type Count = BTreeMap<String, (f64, f64)>;

fn add(count: &mut Count, name: &str, amount: impl Into<f64>, occasions: impl Into<f64>) {
    let (x, y) = count.entry(name.to_owned()).or_default();
    (*x, *y) = (*x + amount.into(), *y + occasions.into());
}

fn study<G: Guided + Gauged>(rules: &G, bot: &str) -> Study<G> {
    let entrants = vec![Entrant::from(bot.parse::<BotSpec>().unwrap()); rules.players()];
    Study::new(vec![Variation::new("", rules.clone(), entrants).unwrap()]).unwrap()
}

fn figures(report: &Report) -> BTreeMap<String, f64> {
    let sections = report.first().sections();
    let all = sections.iter().flat_map(|section| {
        section
            .figures
            .iter()
            .map(|one| (format!("{}: {}", section.title, one.label), one.estimate.value))
    });
    all.collect()
}

/// Plays on from the record, and checks the figures against what `count` finds in the same games.
fn check<G: Guided + Gauged>(from: &Record<G>, bot: &str, count: fn(&Record<G>, &mut Count)) {
    const GAMES: u64 = 2;
    let started = study(from.rules(), bot).starting_from(from);
    if from.rules().to_act(from.state()).is_none() {
        return assert!(started.unwrap_err().to_string().contains("its game is over"));
    }
    let study = started.unwrap();
    let report = study.run(&Plan::new(GAMES, SEED).threads(1.try_into().ok())).unwrap();
    let mut counted = Count::new();
    for game in 1..=GAMES {
        let record: Record<G> = study.record(SEED, 1, game).unwrap().to_string().parse().unwrap();
        assert!(record.positions().next() == Some(*from.state()));
        add(&mut counted, "Length, in steps: mean", record.steps().len() as f64, 1);
        count(&record, &mut counted);
    }
    let figures = figures(&report);
    for (name, (amount, occasions)) in counted {
        let expected = (occasions > 0.0).then(|| format!("{:.6}", amount / occasions));
        assert_eq!(figures.get(&name).map(|figure| format!("{figure:.6}")), expected, "{name}");
    }
    assert!(
        !figures.keys().any(|name| name.contains("half-time") || name.contains("order of play"))
    );
    assert!(report.findings().iter().all(|finding| finding.topic != Topic::Order));
    let json = serde_json::to_string(&report).unwrap();
    assert_eq!(Report::merge([Part::read("part", json.as_bytes())]).unwrap(), report);
}

fn count_sushi(record: &Record<choosy_sushi::Rules>, count: &mut Count) {
    let rules = record.rules();
    let turns = |state| rules.view(&state, Viewer::Table).turns();
    let turns = turns(*record.state()) - turns(record.positions().next().unwrap());
    add(count, "Turns: turns for each seat", turns, rules.players() as f64);
    for told in record.perspective(Viewer::Table).log() {
        if let Deed::Pick { kept, .. } = told.event.deed {
            add(count, "Picks: wrong picks", !kept, 1);
        }
    }
    let rolling = choosy_sushi::Phase::Roll { purpose: choosy_sushi::Purpose::Deliver };
    let tries =
        record.positions().filter(|state| rules.view(state, Viewer::Table).phase() == rolling);
    add(count, "Delivering: turns spent waiting to deliver", tries.count() as f64, turns);
}

fn count_cupboard(record: &Record<under_the_cupboard::Rules>, count: &mut Count) {
    for ((before, _), told) in record.replay().zip(record.perspective(Viewer::Table).log()) {
        let view = record.rules().view(&before, Viewer::Table);
        let expelled = format!("Visits that end in expulsion: round {}", view.round());
        for &fact in told.event.facts() {
            match fact {
                Fact::Sold { discs, price, .. } => {
                    let name = format!("Cash paid for each point of honey: round {}", view.round());
                    add(count, &name, price, Disc::total(discs));
                }
                Fact::Left { .. } => {
                    add(count, &expelled, 0, 1);
                    add(
                        count,
                        "Points in the stash: won, when the Guest leaves",
                        view.stash_points(),
                        1,
                    );
                }
                Fact::Expelled { .. } => {
                    add(count, &expelled, 1, 1);
                    add(
                        count,
                        "Points in the stash: lost, when it is expelled",
                        view.stash_points(),
                        1,
                    );
                }
                _ => {}
            }
        }
    }
    let views = || record.positions().map(|state| record.rules().view(&state, Viewer::Table));
    let (start, end) = (views().next().unwrap(), views().last().unwrap());
    let winners = end.standings().winners();
    let has_won = winners.contains(end.guest().unwrap());
    add(count, "Who wins: the last Guest", f64::from(has_won) / winners.len() as f64, 1);
    let guests: Vec<Seat> = views().filter_map(|view| view.guest()).collect();
    for seat in end.seats() {
        // Who was the Guest in earlier rounds is not known, so there is then no figure.
        add(
            count,
            "Being the Guest: seats that never are",
            !guests.contains(&seat),
            start.round() == 1,
        );
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn the_measures_of_choosy_sushi_count_from_any_position(from in choosy_sushi::strategy::games_from_setups(20)) {
        check(&from, "easy", count_sushi);
    }

    #[test]
    fn the_measures_of_under_the_cupboard_count_from_any_position(
        from in under_the_cupboard::strategy::games_from_setups(40),
        bot in prop_oneof![Just("random"), Just("easy")],
    ) {
        check(&from, bot, count_cupboard);
    }
}

/// A short game of Choosy Sushi, at its first choice.
fn dealt() -> Record<choosy_sushi::Rules> {
    let mut options = choosy_sushi::Options::default();
    options.turn_limit = 20;
    let mut session = Session::new(choosy_sushi::Rules::new(options).unwrap(), SEED);
    session.advance();
    session.record().clone()
}

#[test]
fn only_unknown_secrets_are_dealt_anew_for_each_game() {
    let whole = dealt();
    let seen = whole.position(Seat::FIRST).unwrap();
    let played_on = format!("{seen}1 start 12\n").parse().unwrap();
    for (from, deals) in [(whole, 1), (seen, 6), (played_on, 6)] {
        let (rules, mut starts, mut steps) = (from.rules(), BTreeSet::new(), 0);
        let study = study(rules, "random").starting_from(&from).unwrap();
        for game in 1..=6 {
            let mut record = study.record(SEED, 1, game).unwrap();
            steps += record.steps().len() as u64;
            record.truncate(0);
            let seat = Seat::FIRST.into();
            assert_eq!(rules.view(record.state(), seat), rules.view(from.state(), seat));
            record.set_seed(None);
            starts.insert(record.to_string());
        }
        assert_eq!(starts.len(), deals);
        // Random seats play on the bare state, and must play the very same games.
        assert_eq!(study.run(&Plan::new(6, SEED)).unwrap().first().steps(), steps);
    }
}

#[test]
fn a_part_of_format_2_still_merges() {
    let parts = [
        include_str!("../samples/format-2-part-1.json"),
        include_str!("../samples/format-2-part-2.json"),
    ];
    let report = Report::merge(parts.map(|part| Part::read("part", part.as_bytes()))).unwrap();
    assert_eq!(report.games(), 6);
    assert!(
        report.findings()[0].text.starts_with("Every game starts from one position, with seat 2")
    );
}

#[test]
fn a_report_says_when_every_game_keeps_one_deal() {
    let told = |from: &Record<_>| {
        let study = study(from.rules(), "random").starting_from(from).unwrap();
        study.run(&Plan::new(1, SEED)).unwrap().findings().remove(0).text
    };
    assert!(told(&dealt()).contains("Every game keeps the same deal"));
    assert!(told(&dealt().position(Seat::FIRST).unwrap()).contains("dealt anew"));
}

#[test]
fn an_option_that_a_position_overrules_makes_no_difference() {
    let mut session = Session::new(under_the_cupboard::Rules::default(), SEED);
    session.advance();
    let trial = |cash: u16| {
        let options: Settings = format!("cash = {cash}\nincome = 5").parse().unwrap();
        let entrants = vec![BotSpec::RANDOM.into(); 3];
        Variation::new(cash.to_string(), options.build().unwrap(), entrants).unwrap()
    };
    let study = Study::new(vec![trial(100), trial(500)]).unwrap().starting_from(session.record());
    let report = study.unwrap().run(&Plan::new(200, SEED)).unwrap();
    assert_eq!(report.trials()[0].measures(), report.trials()[1].measures());
    let findings = report.findings();
    assert!(findings[0].text.contains("differ from the record's in `income=5`."), "{findings:?}");
    assert!(findings[1].text.starts_with("No measure differs at all"), "{findings:?}");
}

#[test]
fn a_game_with_no_positions_goes_on_from_its_steps() {
    let rules = Bets { players: 2, prize: 30, can_stall: false };
    let mut from = Record::new(rules.clone());
    from.push(Seat::FIRST.into(), "bet 5".parse().unwrap()).unwrap();
    let study = study(&rules, "random").starting_from(&from).unwrap();
    let mut wins = vec![0.0; 2];
    for game in 1..=50 {
        let record = study.record(SEED, 1, game).unwrap();
        let mut start = record.clone();
        start.truncate(1);
        assert_eq!(start.steps(), from.steps());
        // It is the game that a session with its seed plays.
        let mut session = Session::resume(start, SEED);
        while let Some(seat) = session.advance() {
            let action = Decision::next_in(&session).unwrap().put_to(&mut Random).unwrap();
            session.play(seat, action).unwrap();
        }
        assert_eq!(session.record().steps(), record.steps());
        wins[session.outcome().unwrap().winners().first().unwrap().index()] += 1.0;
    }
    let report = study.run(&Plan::new(50, SEED)).unwrap();
    assert_eq!((report.first().wins_by_seat(), report.first().steps()), (wins, 50 * 16));
    assert!(report.html("Bets").to_string().contains("1 bet 5"));
}
