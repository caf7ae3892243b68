//! Samples and odds, against a count over all deals.

use std::collections::BTreeMap;

use choosy_sushi::{Action, Deed, Dish, Rules, Variant, View, strategy};
use piecepack_core::conformance::wander;
use piecepack_core::strategy::assert_games;
use piecepack_core::{Coin, Finite, Game, Record, Seat, Seed, Set, Suit, Value, Viewer};
use proptest::prop_assert;

use crate::script::{Script, rules, seat};

/// One suit's secrets: the value of each dish, then the value in each seat's order.
type Deal = (Vec<Value>, Vec<Value>);

fn arrangements(of: Set<Value>, length: usize) -> Vec<Vec<Value>> {
    if length == 0 {
        return vec![Vec::new()];
    }
    let with = |first| {
        arrangements(of - Set::of(first), length - 1)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    of.iter().flat_map(with).collect()
}

fn dishes_of(view: &View, suit: Suit) -> Vec<Dish> {
    Set::all().iter().filter(|&dish| view.suit(dish) == Some(suit)).collect()
}

/// Every deal of one suit under which the viewer would have been told the same log.
fn fitting_deals(record: &Record<Rules>, viewer: Viewer, suit: Suit) -> Vec<Deal> {
    let rules = record.rules();
    let is_easy = rules.options().variant == Variant::Easy;
    let dishes = dishes_of(&record.perspective(viewer).view(), suit);
    let values = rules.options().variant.values();
    let mut layouts = arrangements(values, values.len());
    let mut orders = arrangements(values, if is_easy { 0 } else { rules.players() });
    let mut picks = Vec::new();
    for (state, step) in record.replay() {
        let (event, table) =
            (rules.tell(&state, step.action, viewer), rules.view(&state, Viewer::Table));
        let (square, value, kept) = match event.deed {
            Deed::Order { suit: drawn, value: Some(value) } if drawn == suit => {
                orders.retain(|order| order[event.seat.index()] == value);
                continue;
            }
            Deed::Look { square, value, .. } | Deed::Return { square, value, .. } => {
                (square, value, None)
            }
            Deed::Pick { square, value, kept, .. } => (square, value, Some(kept)),
            _ => continue,
        };
        let Some(slot) = dishes.iter().position(|&dish| table.belt().dish(square) == Some(dish))
        else {
            continue;
        };
        layouts.retain(|layout| value.is_none_or(|value| layout[slot] == value));
        picks.extend(
            kept.map(|kept| (event.seat.index(), table.tray(event.seat).len(), slot, kept)),
        );
    }
    let explains = |layout: &[Value], order: &[Value]| {
        picks.iter().all(|&(seat, held, slot, kept)| {
            let is_next = seat == suit.index() && usize::from(layout[slot].number()) == held + 1;
            kept == if is_easy { is_next } else { layout[slot] == order[seat] }
        })
    };
    let pairs = layouts.iter().flat_map(|layout| orders.iter().map(move |order| (layout, order)));
    pairs
        .filter(|(layout, order)| explains(layout, order))
        .map(|(layout, order)| (layout.clone(), order.clone()))
        .collect()
}

fn deal_in(referee: &View, suit: Suit) -> Deal {
    let values =
        dishes_of(referee, suit).into_iter().filter_map(|dish| referee.value(dish)).collect();
    let seats = referee.seats().iter().filter(|_| referee.variant() != Variant::Easy);
    let ordered =
        |seat| (referee.order(seat).unwrap() & Coin::of_suit(suit)).single().unwrap().value();
    (values, seats.map(ordered).collect())
}

#[test]
fn odds_equal_a_count_over_all_deals() {
    assert_games(strategy::games(900), 40, |record| {
        let viewer = [Viewer::Table, seat(1).into(), seat(2).into()][record.steps().len() % 3];
        let view = record.perspective(viewer).view();
        let odds = view.odds();
        for suit in Suit::ALL {
            let deals = fitting_deals(record, viewer, suit);
            let share = |fits: &dyn Fn(&Deal) -> bool| {
                deals.iter().filter(|deal| fits(deal)).count() as f64 / deals.len() as f64
            };
            for (slot, dish) in dishes_of(&view, suit).into_iter().enumerate() {
                for value in Value::ALL {
                    prop_assert!(
                        (odds.values(dish)[value.index()] - share(&|deal| deal.0[slot] == value))
                            .abs()
                            < 1e-9
                    );
                }
                for seat in
                    view.seats().iter().filter(|_| view.belt().waiter(Seat::FIRST).is_some())
                {
                    let wants = |deal: &Deal| match deal.1.get(seat.index()) {
                        Some(&ordered) => ordered == deal.0[slot],
                        None => view.needs(seat).unwrap().contains(Coin::new(suit, deal.0[slot])),
                    };
                    prop_assert!((odds.wanted(seat, dish) - share(&wants)).abs() < 1e-9);
                }
            }
        }
        Ok(())
    });
}

/// Games in which seats pick up every dish that they come to, so that refusals pile up.
fn nosy_game(options: &str, steps: usize) -> Record<Rules> {
    let mut record = wander(&rules(options), Seed::new(9), 60);
    let mut stream = Seed::new(4).dice();
    while let Some(actor) =
        record.rules().to_act(record.state()).filter(|_| record.steps().len() < steps)
    {
        let legal = record.rules().legal(record.state());
        let eager = legal.iter().find(|action| {
            matches!(
                action,
                Action::Move | Action::Pick | Action::Return(piecepack_core::Side::Down)
            )
        });
        record
            .push(actor, *eager.unwrap_or(&legal[stream.below(legal.len() as u32) as usize]))
            .unwrap();
    }
    record
}

#[test]
fn samples_are_the_fitting_deals_each_as_often_as_the_others() {
    const SAMPLES: usize = 40_000;
    let cases = [
        ("", 250, seat(1).into()),
        ("players = 4", 700, seat(3).into()),
        ("players = 4", 1200, Viewer::Table),
        ("players = 3\nvariant = 'hard'", 600, seat(2).into()),
        ("players = 4\nvariant = 'easy'", 200, Viewer::Table),
        ("players = 2\nvariant = 'easy'", 150, seat(2).into()),
    ];
    for (options, steps, viewer) in cases {
        let record = nosy_game(options, steps);
        let (rules, view, mut stream) =
            (record.rules(), record.perspective(viewer).view(), Seed::new(1).dice());
        let samples: Vec<_> = (0..SAMPLES)
            .map(|_| rules.view(&rules.sample(&view, &mut stream), Viewer::Referee))
            .collect();
        let mut widest = 0;
        for suit in Suit::ALL {
            let mut counts: BTreeMap<Deal, f64> =
                fitting_deals(&record, viewer, suit).into_iter().map(|deal| (deal, 0.0)).collect();
            for sample in &samples {
                *counts.get_mut(&deal_in(sample, suit)).expect("a sample must fit the log") += 1.0;
            }
            // Pearson's statistic has mean k - 1 and variance 2(k - 1) for k equally likely deals.
            let (expected, freedom) =
                (SAMPLES as f64 / counts.len() as f64, counts.len() as f64 - 1.0);
            let statistic: f64 =
                counts.values().map(|count| (count - expected).powi(2) / expected).sum();
            assert!(
                statistic <= freedom + 5.0 * (2.0 * freedom).sqrt(),
                "{options}, {suit}: {statistic} for {freedom}"
            );
            widest = widest.max(counts.len());
        }
        assert!(widest >= 6, "{options}: the viewer knows too much for this to show anything");
    }
}

#[test]
fn a_refusal_makes_the_other_dishes_likelier_to_be_wanted() {
    let view =
        Script::started("").then("move, roll 1, walk +1, pick, return down").view(Viewer::Table);
    let suns = dishes_of(&view, Suit::Suns);
    assert_eq!([suns[1], suns[0]].map(|dish| view.odds().wanted(seat(1), dish)), [0.0, 0.2]);
    assert_eq!([2, 5].map(|number| view.odds().wanted(seat(number), suns[1])), [0.2, 0.0]);
}

#[test]
fn a_dish_that_is_not_dealt_has_no_odds() {
    let odds = Script::empty("").then("order S1").view(seat(1)).odds();
    assert!(
        Set::<Dish>::all()
            .iter()
            .all(|dish| odds.values(dish) == [0.0; 6] && odds.wanted(seat(1), dish) == 0.0)
    );
}

#[test]
fn hunches_scale_the_chance_of_each_order_and_never_break_the_view() {
    let (rules, view) = (rules(""), Script::started("").view(seat(1)));
    let favourite = view.dishes_of(Suit::Moons).first().unwrap();
    let mut stream = Seed::new(5).dice();
    let mut share = |others: f32, fit: f32| {
        let hunch = |by, dish| match view.suit(dish) {
            Some(Suit::Moons) if by == seat(2) => {
                if dish == favourite {
                    fit
                } else {
                    others
                }
            }
            _ => 1.0,
        };
        let is_wanted = |_: &u32| {
            let state = view.sample_with_hunches(&mut stream, hunch);
            assert_eq!(rules.view(&state, view.viewer()), view);
            let truth = rules.view(&state, Viewer::Referee);
            truth.order(seat(2)).unwrap().contains(truth.coin(favourite).unwrap())
        };
        (0..1000).filter(is_wanted).count() as f64 / 1000.0
    };
    assert!((share(0.2, 1.0) - 0.5).abs() < 0.05);
    assert!((share(0.0, 0.0) - 1.0 / 6.0).abs() < 0.05);
}

#[test]
fn a_view_sorts_the_dishes_by_suit_and_by_tray() {
    let view = crate::script::full_tray("").view(Viewer::Table);
    for suit in Suit::ALL {
        assert_eq!(Vec::from_iter(view.dishes_of(suit)), dishes_of(&view, suit));
    }
    let served = view.served(seat(1)).iter().filter_map(|dish| view.coin(dish));
    assert_eq!(served.collect::<Set<Coin>>(), view.tray(seat(1)));
    assert_eq!([1, 2].map(|number| view.served(seat(number)).len()), [4, 0]);
}
