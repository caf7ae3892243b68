//! Each game's measures, against a count of the same games' events.

use std::collections::BTreeMap;

use choosy_sushi::Deed;
use piecepack_bots::{BotSpec, Guided};
use piecepack_core::options::Settings;
use piecepack_core::{Game, Record, Seed, Viewer, notation};
use piecepack_lab::{Entrant, Gauged, Notable, Plan, Study, Variation};
use under_the_cupboard::{Disc, Fact};

const GAMES: u64 = 30;

/// Amounts and occasions, by section and figure.
#[derive(Default)]
struct Count(BTreeMap<String, (f64, f64)>);

impl Count {
    fn add(&mut self, name: impl Into<String>, amount: impl Into<f64>, occasions: impl Into<f64>) {
        let (x, y) = self.0.entry(name.into()).or_default();
        (*x, *y) = (*x + amount.into(), *y + occasions.into());
    }
}

/// Checks the figures of any game, and those that `count` knows of this one.
fn check<G: Guided + Gauged>(options: &str, count: impl Fn(&Record<G>, &mut Count)) {
    let rules: G = options.parse::<Settings>().unwrap().build().unwrap();
    let entrants = vec![Entrant::from("easy".parse::<BotSpec>().unwrap()); rules.players()];
    let study = Study::new(vec![Variation::new("", rules.clone(), entrants).unwrap()]).unwrap();
    let report = study.run(&Plan::new(GAMES, Seed::new(3))).unwrap();
    let records: Vec<_> =
        (1..=GAMES).map(|game| study.record(Seed::new(3), 1, game).unwrap()).collect();

    let (mut counted, mut verbs) = (Count::default(), Vec::new());
    for record in &records {
        count(record, &mut counted);
        counted.add("Length, in steps: mean", record.steps().len() as f64, 1);
        let outcome = rules.outcome(record.state()).unwrap();
        let mut scores = outcome.scores().to_vec();
        let won = scores.remove(outcome.winners().first().unwrap().index());
        counted.add("Winning margin, in points: mean", won - scores.iter().max().unwrap(), 1);
        let chosen = record
            .replay()
            .filter(|(before, step)| step.actor.seat().is_some() && rules.legal(before).len() > 1);
        verbs.extend(chosen.map(|(_, step)| notation::verb(&step.action.to_string()).to_owned()));
    }
    for verb in &verbs {
        counted.add(format!("What the bots choose: {verb}"), 1.0 / verbs.len() as f64, 0);
    }
    let sections = report.first().sections();
    let figures = sections.iter().flat_map(|section| {
        section
            .figures
            .iter()
            .map(|one| (format!("{}: {}", section.title, one.label), one.estimate.value))
    });
    let figures: BTreeMap<_, _> = figures.collect();
    for (name, (amount, occasions)) in counted.0 {
        let expected = if occasions == 0.0 { amount } else { amount / occasions };
        assert!(
            figures.get(&name).is_some_and(|figure| (figure - expected).abs() < 1e-9),
            "{name} is {expected}: {figures:#?}"
        );
    }
    let (game, steps) = report.first().notable_with_size(Notable::Longest).unwrap();
    assert_eq!(
        records.iter().map(|record| record.steps().len()).max(),
        Some(records[game as usize - 1].steps().len())
    );
    assert_eq!(records[game as usize - 1].steps().len() as u64, steps);
}

#[test]
fn the_measures_of_choosy_sushi_match_its_events() {
    check::<choosy_sushi::Rules>("", |record, count| {
        let end = record.perspective(Viewer::Table).view();
        count.add("Turns: turns for each seat", end.turns(), 2);
        count.add("Delivering: turns spent waiting to deliver", 0, end.turns());
        let winner = record.perspective(Viewer::Table).outcome().unwrap().winners();
        count.add("Turns: the winner's tries to deliver", 0, 1);
        let (mut before, mut repairs) = (None, 0);
        let views = || record.positions().map(|state| record.rules().view(&state, Viewer::Referee));
        for (told, (view, after)) in
            record.perspective(Viewer::Table).log().zip(views().zip(views().skip(1)))
        {
            let seat = told.event.seat;
            let nearest = |view: &choosy_sushi::View| {
                let (belt, needs) = (view.belt(), view.needs(seat).unwrap());
                let is_needed = |by: i8| {
                    belt.dish(belt.step(belt.waiter(seat).unwrap(), by))
                        .is_some_and(|dish| needs.contains(view.coin(dish).unwrap()))
                };
                (0..=20).find(|&far| is_needed(far) || is_needed(-far))
            };
            match told.event.deed {
                Deed::Pick { kept, .. } => count.add("Picks: wrong picks", !kept, 1),
                Deed::Deliver { .. } => {
                    count.add("Delivering: turns spent waiting to deliver", 1, 0);
                    count.add("Turns: the winner's tries to deliver", winner.contains(seat), 0);
                }
                Deed::Repair { .. } => (before, repairs) = (nearest(&view), repairs + 1),
                Deed::Walk { by, .. } if by != seat && repairs <= 50 => {
                    if let Some((was, is)) = before.zip(nearest(&after)) {
                        count.add(
                            "Squares that a repair gains: nearer to a needed dish",
                            was - is,
                            1,
                        );
                    }
                }
                _ => {}
            }
        }
    });
}

#[test]
fn the_measures_of_under_the_cupboard_match_its_events() {
    check_cupboard("");
    check_cupboard("rounds = 6\nincome = 20\npoints.cash = 1\npoints.hopeful = 3");
}

fn check_cupboard(options: &str) {
    check::<under_the_cupboard::Rules>(options, |record, count| {
        let (mut round, mut guests) = (0, Vec::new());
        for ((before, _), told) in record.replay().zip(record.perspective(Viewer::Table).log()) {
            let stash = record.rules().view(&before, Viewer::Table).stash_points();
            for &fact in told.event.facts() {
                match fact {
                    Fact::RoundBegan { round: next, .. } => round = next,
                    Fact::Sold { discs, price, .. } => count.add(
                        format!("Cash paid for each point of honey: round {round}"),
                        price,
                        Disc::total(discs),
                    ),
                    Fact::Admitted { seat } => guests.push(seat),
                    Fact::Left { .. } => {
                        count.add(format!("Visits that end in expulsion: round {round}"), 0, 1);
                        count.add("Points in the stash: won, when the Guest leaves", stash, 1);
                    }
                    Fact::Expelled { .. } => {
                        count.add(format!("Visits that end in expulsion: round {round}"), 1, 1);
                        count.add("Points in the stash: lost, when it is expelled", stash, 1);
                    }
                    _ => {}
                }
            }
        }
        let end = record.perspective(Viewer::Table).view();
        let winners = end.standings().winners();
        count.add(
            "Who wins: the last Guest",
            f64::from(winners.contains(guests[guests.len() - 1])) / winners.len() as f64,
            1,
        );
        count.add(
            "Games in which a combo scores: Dragon King",
            end.seats().iter().any(|seat| end.score(seat).combos > 0),
            1,
        );
        for seat in end.seats() {
            count.add(
                "Where the points come from: honey in hand",
                end.score(seat).honey,
                end.score(seat).total(),
            );
            count.add(
                "Where the points come from: elephants",
                end.score(seat).elephants,
                end.score(seat).total(),
            );
            count.add("Being the Guest: seats that never are", !guests.contains(&seat), 1);
            count.add("Cash: left unspent", end.cash(seat), record.rules().most_cash());
        }
    });
}
