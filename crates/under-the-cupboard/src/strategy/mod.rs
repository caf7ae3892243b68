//! Strategies for property tests. Needs the feature `proptest`.
//!
//! ```
//! use piecepack_core::strategy::assert_games;
//! use piecepack_core::{Game, Viewer};
//! use proptest::prop_assert;
//! use under_the_cupboard::strategy::games;
//!
//! assert_games(games(300), 10, |record| {
//!     let view = record.rules().view(record.state(), Viewer::Table);
//!     prop_assert!(view.will() <= record.rules().options().will_power);
//!     Ok(())
//! });
//! ```

mod setup;

pub use setup::setups;

use piecepack_core::strategy::{games_from, starts};
use piecepack_core::{Game, Record};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::house_rules::HouseRules;
use crate::limits::MOST_CASH;
use crate::{
    Combo, Divider, FirstBidder, Item, LastGuest, Options, Points, Rules, Stacks, UnplayedHoney,
};

/// Rules under any options, with the ends of each range more likely than the rest.
pub fn rules() -> impl Strategy<Value = Rules> {
    let cash = prop_oneof![2 => 0..=8u16, 4 => 0..=MOST_CASH, 1 => Just(MOST_CASH)];
    let will_power = prop_oneof![1 => Just(1), 4 => 1..=50u8, 2 => Just(50)];
    let unplayed_honey = select(&[UnplayedHoney::Returned, UnplayedHoney::Discarded][..]);
    let combos = prop_oneof![7 => vec(combo(), 0..=3), 1 => vec(combo(), 0..=32)];
    (2..=5usize, cash, will_power, unplayed_honey, points(), combos, house_rules()).prop_map(
        |(players, cash, will_power, unplayed_honey, points, combos, (house, income))| {
            let options = Options {
                players,
                cash,
                will_power,
                unplayed_honey,
                points,
                combos,
                income,
                ..Options::with(house)
            };
            Rules::new(options).expect("every option is drawn from its range")
        },
    )
}

/// Games of up to `max_steps` random steps, under any [`rules`]. A round takes about 125.
pub fn games(max_steps: usize) -> impl Strategy<Value = Record<Rules>> {
    piecepack_core::strategy::games(rules(), max_steps)
}

/// Like [`games`], but each starts from one of the [`setups`].
pub fn games_from_setups(max_steps: usize) -> impl Strategy<Value = Record<Rules>> {
    games_from(starts(setups(), Rules::set_up), max_steps, |_, _| None)
}

/// With the income.
fn house_rules() -> impl Strategy<Value = (HouseRules, u16)> {
    let numbers = (1..=8u8, 1..=5u8, 1..=10u8, 0..=4u8);
    let choices = (
        select(&[Divider::Guest, Divider::Next, Divider::Trailing][..]),
        select(&[FirstBidder::Left, FirstBidder::Divider][..]),
        select(&[Stacks::Any, Stacks::Even][..]),
        select(&[LastGuest::Plays, LastGuest::Rests][..]),
    );
    let any = (numbers, choices).prop_map(
        |(
            (rounds, elephants, last_elephants, most_shields),
            (divider, first_bidder, stacks, last_guest),
        )| {
            HouseRules {
                rounds,
                elephants,
                last_elephants,
                most_shields,
                divider,
                first_bidder,
                stacks,
                last_guest,
            }
        },
    );
    prop_oneof![1 => Just((HouseRules::NONE, 0)), 2 => (any, prop_oneof![Just(0), 0..=100u16])]
}

fn worth() -> impl Strategy<Value = u16> {
    prop_oneof![1 => Just(0), 4 => 0..=12u16, 1 => 0..=1000u16, 1 => Just(1000)]
}

fn points() -> impl Strategy<Value = Points> {
    let extra = || prop_oneof![Just(0), worth()];
    (worth(), 0..=10u16, worth(), worth(), worth(), extra(), extra()).prop_map(
        |(nectar, own_nectar_factor, elephant, item, honey, hopeful, cash)| Points {
            hopeful,
            cash,
            nectar,
            own_nectar_factor,
            elephant,
            item,
            honey,
        },
    )
}

fn combo() -> impl Strategy<Value = Combo> {
    // Names that a record, a table or a web page could mistake for its own syntax.
    const NAMES: &[&str] =
        &["Soup", "Dragon King", "---", "a, \"b\" # c\\", "<img src=x>", "=1+1", "“蜂蜜”"];
    let items = subsequence(&Item::ALL[..], 1..=Item::ALL.len()).prop_shuffle();
    (select(NAMES), items, worth()).prop_map(|(name, items, bonus)| Combo::new(name, items, bonus))
}
