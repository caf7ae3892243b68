//! No piece is made or lost, and the facts account for every change.

use piecepack_core::strategy::assert_games;
use piecepack_core::{Game, Record, Set, Viewer};
use proptest::prelude::*;
use under_the_cupboard::{Colour, Disc, Event, Fact, Item, Rules, View};

use crate::script::games;

/// Each step's event, between the views before and after it.
fn steps(record: &Record<Rules>) -> impl Iterator<Item = (View, Event, View)> {
    let rules = record.rules();
    record.replay().zip(record.positions().skip(1)).map(|((before, step), after)| {
        let event = rules.tell(&before, step.action, Viewer::Table);
        (rules.view(&before, Viewer::Table), event, rules.view(&after, Viewer::Table))
    })
}

fn cubes_on_grid(view: &View, colour: Colour) -> u8 {
    let grid = view.grid();
    grid.cubes().iter().filter(|&cell| grid.cube(cell) == Some(colour)).count() as u8
}

#[test]
fn cubes_elephants_discs_and_items_are_conserved() {
    assert_games(games(1500), 128, |record| {
        let start = record.rules().view(&record.positions().next().unwrap(), Viewer::Table);
        let (rules, options) = (record.rules(), record.rules().options());
        let elephants = rules.elephants_in_the_box();
        for (_, _, view) in steps(record) {
            let seats = || view.seats().iter().map(|seat| view.holdings(seat));
            for colour in Colour::ALL {
                let won: u8 = seats().map(|seat| seat.winnings.nectar.count(colour)).sum();
                let loose = view.bank().count(colour) + view.stash().nectar.count(colour);
                prop_assert_eq!(
                    won + loose + cubes_on_grid(&view, colour),
                    rules.cubes_of_each_colour()
                );
            }

            let won: u8 = seats().map(|seat| seat.winnings.elephants).sum();
            prop_assert_eq!(won + view.unowned_elephants(), elephants);
            let in_play = view.grid().elephants().len() as u8 + view.stash().elephants;
            prop_assert!(won + in_play <= elephants);
            // A position may have any number in play, until the next are placed.
            if view.guest_cell().is_some()
                && (view.round() > start.round() || start.guest().is_none())
            {
                let last = options.last_elephants.min(elephants - won);
                prop_assert_eq!(
                    in_play,
                    if view.round() == options.rounds { last } else { options.elephants }
                );
            }

            let piles = seats().map(|seat| seat.hand).chain(view.stacks().map(|(_, discs)| discs));
            let mut discs: Vec<Disc> = piles.chain([view.discard()]).flat_map(Set::iter).collect();
            discs.sort();
            prop_assert_eq!(discs, Disc::ALL);

            for item in Item::ALL {
                prop_assert!(seats().filter(|seat| seat.items.contains(item)).count() <= 1);
            }
        }
        Ok(())
    });
}

#[test]
fn cash_changes_only_by_income_and_the_price_of_a_stack() {
    assert_games(games(1500), 128, |record| {
        for (before, event, after) in steps(record) {
            for seat in before.seats() {
                let cash = event.facts().iter().fold(before.cash(seat), |cash, fact| match *fact {
                    Fact::Sold { seat: buyer, price, .. } if buyer == seat => cash - price,
                    Fact::IncomePaid { amount } => {
                        let paid = amount.min(500 - cash);
                        let told =
                            event.facts().contains(&Fact::IncomeCapped { seat, amount: paid });
                        assert_eq!(told, paid < amount);
                        cash + paid
                    }
                    _ => cash,
                });
                prop_assert_eq!(after.cash(seat), cash);
            }
        }
        Ok(())
    });
}

#[test]
fn expulsion_returns_exactly_the_stash() {
    assert_games(games(1500), 128, |record| {
        for (before, event, after) in steps(record) {
            let Some(&Fact::Expelled { seat, stash }) = event.facts().get(1) else { continue };
            prop_assert_eq!((Some(seat), stash), (before.guest(), before.stash()));
            for colour in Colour::ALL {
                let returned = after.bank().count(colour) - before.bank().count(colour);
                prop_assert_eq!(
                    returned,
                    stash.nectar.count(colour) + cubes_on_grid(&before, colour)
                );
            }
            let owned =
                |view: &View, seat| (view.hand(seat), view.winnings(seat), view.items(seat));
            prop_assert!(
                before.seats().iter().all(|seat| owned(&before, seat) == owned(&after, seat))
            );
            prop_assert_eq!(after.stash(), Default::default());
        }
        Ok(())
    });
}
