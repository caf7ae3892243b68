//! Strategies for property tests. Needs the feature `proptest`.
//!
//! ```
//! use choosy_sushi::strategy;
//! use piecepack_core::strategy::assert_games;
//! use piecepack_core::{Game, Viewer};
//! use proptest::prop_assert;
//!
//! assert_games(strategy::games(300), 32, |record| {
//!     for state in record.positions() {
//!         let view = record.rules().view(&state, Viewer::Table);
//!         prop_assert!(view.seats().iter().all(|seat| view.tray(seat).len() <= 4));
//!     }
//!     Ok(())
//! });
//! ```

mod setup;

pub use setup::setups;

use piecepack_core::strategy::{games_from, guided_games, starts};
use piecepack_core::{Game, Record, Viewer};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Action, Conveyor, Delivery, Direction, Options, Phase, Rules, State, Variant, layout};

/// Any valid rules, with turn limits both short and long.
pub fn rules() -> impl Strategy<Value = Rules> {
    let turn_limit = prop_oneof![Just(10_000), 1..=100u32, 1..=1_000_000u32];
    let options = (
        2..=4_usize,
        select(&Variant::ALL),
        select(&Conveyor::ALL),
        any::<bool>(),
        layout(),
        turn_limit,
        prop::bool::weighted(0.7),
        prop_oneof![2 => Just(Delivery::Roll), 1 => Just(Delivery::Sure)],
    );
    options.prop_filter_map(
        "the options are valid",
        |(players, variant, belt, split_chains, layout, turn_limit, repeat_repair, delivery)| {
            Rules::new(Options {
                players,
                variant,
                belt,
                split_chains,
                layout,
                turn_limit,
                repeat_repair,
                delivery,
            })
            .ok()
        },
    )
}

/// Games of up to `max_steps` steps, under any valid rules. In half of them the seats head for their
/// dishes, and then a whole game takes a few hundred steps, or a thousand with four seats.
pub fn games(max_steps: usize) -> impl Strategy<Value = Record<Rules>> {
    guided_games(rules(), max_steps, head_for_a_dish)
}

/// Like [`games`], but each starts from one of the [`setups`].
pub fn games_from_setups(max_steps: usize) -> impl Strategy<Value = Record<Rules>> {
    games_from(starts(setups(), Rules::set_up), max_steps, head_for_a_dish)
}

/// The step of a seat that can see every value.
fn head_for_a_dish(rules: &Rules, state: &State) -> Option<Action> {
    let view = rules.view(state, Viewer::Referee);
    let (belt, needs) = (view.belt(), view.needs(view.seat())?);
    let here = belt.waiter(view.seat())?;
    let distance = |from| {
        let needed = belt.dishes().filter(|&(_, dish)| needs.contains(state.coin(dish)));
        needed.flat_map(|(to, _)| Direction::ALL.map(|way| belt.distance(from, to, way))).min()
    };
    match view.phase() {
        Phase::Turn if needs.is_empty() => Some(Action::Deliver),
        Phase::Turn => Some(Action::Move),
        Phase::PickUp if distance(here) == Some(0) => Some(Action::Pick),
        Phase::Walk { .. } | Phase::Carry { .. } => rules
            .legal(state)
            .into_iter()
            .min_by_key(|action| distance(belt.step(here, action.walked()))),
        _ => None,
    }
}

/// Any valid layout for `hard`. It shrinks towards a straight belt.
fn layout() -> impl Strategy<Value = String> {
    let winding = (0..4usize, proptest::array::uniform19(select(&[0, 0, 1, 3])))
        .prop_filter_map("the path is not shut in", |(heading, turns)| wind(heading, &turns));
    prop_oneof![1 => Just("E".repeat(19)), 1 => Just(Options::default().layout), 8 => winding]
}

/// Takes each quarter-turn that leaves room, and otherwise the next way round that does.
fn wind(mut heading: usize, turns: &[usize]) -> Option<String> {
    let (mut letters, mut path) = (String::new(), vec![(0, 0)]);
    for turn in turns {
        let (x, y) = *path.last()?;
        let next = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        let has_room =
            |&way: &usize| layout::check_room(&[&path[..], &[next[way]]].concat()).is_ok();
        heading = (0..4).map(|extra| (heading + turn + extra) % 4).find(has_room)?;
        path.push(next[heading]);
        letters.push(['E', 'S', 'W', 'N'][heading]);
    }
    Some(letters)
}
