//! Any belt, with any knowledge of it.

use piecepack_core::strategy::after_steps;
use piecepack_core::{Coin, Finite, Game, Seat, Seed, Set, Suit, Value, Viewer};
use proptest::array::{uniform4, uniform24};
use proptest::bool::weighted;
use proptest::prelude::*;

use crate::{Belt, PlacedDish, Rules, Setup, Spot, Square, Variant};

/// What may become of a setup, whatever the rules turn out to be.
#[derive(Debug, Clone)]
struct Draft {
    /// The dishes take the first of these that the belt has.
    squares: Vec<Square>,
    /// For each suit, the values that the seats want, from seat 1 on.
    wanted: [Vec<Value>; 4],
    /// How many dishes each seat has on its tray.
    served: [usize; 4],
    /// For each coin, whether it is face up, whether it was shown, and which seats have looked at it
    /// and refused it.
    marks: [(bool, bool, [bool; 4], [bool; 4]); Coin::COUNT],
    waiters: [u8; 4],
    seat: usize,
}

/// Any valid rules, with a setup that they accept: dishes and waiters anywhere, in any phase of a
/// turn, and often with secrets left unknown. It shrinks towards one unbroken row of dishes that
/// nobody has seen, at the start of a turn.
pub fn setups() -> impl Strategy<Value = (Rules, Setup)> {
    let viewer = prop_oneof![Just(Viewer::Referee), Just(Viewer::Table), Just(Seat::FIRST.into())];
    (super::rules(), draft(), 0..=6usize, viewer, any::<u64>().no_shrink()).prop_map(
        |(rules, draft, steps, viewer, seed)| {
            let state = rules.set_up(&draft.fit(&rules), &mut Seed::new(seed).dice());
            let state = after_steps(&rules, state.expect("the draft is made to fit"), steps, seed);
            let setup = rules.view(&state, viewer).setup();
            (rules, setup)
        },
    )
}

fn draft() -> impl Strategy<Value = Draft> {
    let squares = Just((0..Square::COUNT as u8).map(Square).collect::<Vec<_>>()).prop_shuffle();
    let wanted = uniform4(Just(Value::ALL.to_vec()).prop_shuffle());
    let seats = || uniform4(weighted(0.2));
    let marks = uniform24((weighted(0.1), weighted(0.1), seats(), seats()));
    (squares, wanted, uniform4(0..=4usize), marks, uniform4(0..Square::COUNT as u8), 0..4usize)
        .prop_map(|(squares, wanted, served, marks, waiters, seat)| Draft {
            squares,
            wanted,
            served,
            marks,
            waiters,
            seat,
        })
}

impl Draft {
    fn fit(&self, rules: &Rules) -> Setup {
        let (variant, players) = (rules.options().variant, rules.players());
        let belt = Belt::new(variant);
        let order = |seat: Seat| -> Set<Coin> {
            if variant == Variant::Easy {
                return variant.coins() & Coin::of_suit(Suit::ALL[seat.index()]);
            }
            Suit::ALL
                .iter()
                .map(|&suit| Coin::new(suit, self.wanted[suit.index()][seat.index()]))
                .collect()
        };
        let seats_with =
            |flags: [bool; 4]| rules.seats().iter().filter(move |seat| flags[seat.index()]);
        let mut squares = self.squares.iter().copied().filter(|&square| belt.has(square));
        let dish = |coin: Coin| {
            let has_it = |seat: &Seat| {
                order(*seat).iter().take(self.served[seat.index()]).any(|own| own == coin)
            };
            let tray = rules.seats().iter().find(has_it).map(Spot::Tray);
            let (face_up, shown, looked, refused) = self.marks[coin.index()];
            Some(PlacedDish {
                face_up,
                shown,
                looked_at_by: seats_with(looked).collect(),
                refused_by: seats_with(refused)
                    .filter(|&seat| !order(seat).contains(coin))
                    .collect(),
                ..PlacedDish::known(tray.or_else(|| squares.next().map(Spot::Belt))?, coin)
            })
        };
        Setup {
            seat: Seat::ALL[self.seat % players],
            dishes: variant.coins().iter().filter_map(dish).collect(),
            waiters: self.waiters[..players]
                .iter()
                .map(|number| Square(number % belt.square_count()))
                .collect(),
            orders: rules.seats().iter().filter(|_| variant != Variant::Easy).map(order).collect(),
            ..Setup::default()
        }
    }
}
