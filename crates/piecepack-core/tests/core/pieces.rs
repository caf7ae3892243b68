//! Pieces, sets, bags and seats.

use piecepack_core::strategy::config;
use piecepack_core::text::{Quoted, counted, list};
use piecepack_core::{
    Bag, Coin, Finite, Names, Pips, Seat, Set, Side, Sides, Suit, Tile, TwoDice, Value, Viewer,
};
use proptest::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Bit(usize);

impl Finite for Bit {
    type Bits = u64;
    const COUNT: usize = 64;

    fn index(self) -> usize {
        self.0
    }

    fn from_index(index: usize) -> Option<Self> {
        (index < 64).then_some(Self(index))
    }
}

fn agrees_with_a_list<T: Finite + PartialEq + std::fmt::Debug>(
    bits: u64,
) -> Result<(), TestCaseError> {
    let set = Set::<T>::from_bits(bits);
    let members: Vec<T> =
        (0..T::COUNT).filter(|bit| bits >> bit & 1 == 1).filter_map(T::from_index).collect();
    prop_assert_eq!(&set.iter().collect::<Vec<_>>(), &members);
    prop_assert!(set.iter().rev().eq(members.iter().rev().copied()));
    prop_assert_eq!(
        (set.len(), set.first(), set.last()),
        (members.len(), members.first().copied(), members.last().copied())
    );
    for position in 0..=members.len() {
        prop_assert_eq!(set.draw(|_| position as u32), members.get(position).copied());
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_set_lists_and_draws_like_a_sorted_list(bits in prop_oneof![any::<u64>(), Just(u64::MAX), 0..4u64]) {
        agrees_with_a_list::<Bit>(bits)?;
        agrees_with_a_list::<Coin>(bits)?;
        agrees_with_a_list::<Value>(bits)?;
    }
}

#[test]
fn a_piecepack_has_one_tile_and_one_coin_of_each_suit_and_value() {
    for (suit, value) in
        Suit::ALL.into_iter().flat_map(|suit| Value::ALL.map(|value| (suit, value)))
    {
        let coin = (Coin::of_suit(suit) & Coin::of_value(value)).single().unwrap();
        assert_eq!((coin.suit(), coin.value(), coin.tile()), (suit, value, Tile::new(suit, value)));
        assert_eq!(coin.to_string().to_lowercase().parse(), Ok(coin));
    }
    assert!(["", "S", "S6", "X1", "é1", "S11"].iter().all(|word| word.parse::<Coin>().is_err()));
}

#[test]
fn two_dice_come_up_as_often_as_their_weights() {
    let mut thrown: Vec<_> =
        Pips::ALL.iter().flat_map(|&a| Pips::ALL.map(|b| TwoDice::new(a, b))).collect();
    thrown.sort();
    assert_eq!(
        (0..=36).filter_map(|position| TwoDice::roll(|_| position)).collect::<Vec<_>>(),
        thrown
    );
    for roll in TwoDice::ALL {
        assert_eq!(thrown.iter().filter(|&&other| other == roll).count() as u32, roll.weight());
    }
}

#[test]
fn a_bag_draws_each_piece_once_and_loses_none_when_poured() {
    let mut bag = Bag::<Suit, 4>::EMPTY;
    [Suit::Arms, Suit::Moons, Suit::Arms].into_iter().for_each(|suit| bag.insert(suit));
    assert_eq!(
        [0, 1, 2, 3].map(|position| bag.draw(|_| position)),
        [Some(Suit::Moons), Some(Suit::Arms), Some(Suit::Arms), None]
    );
    let mut full = Bag::with_each(254);
    full.append(&mut bag);
    assert_eq!(
        (full.total(), bag.iter().collect::<Vec<_>>()),
        (4 * 254 + 2, vec![(Suit::Arms, 1)])
    );
}

#[test]
fn a_two_sided_piece_lies_as_it_was_laid() {
    let mut sides = Sides::<Suit>::DOWN;
    sides.lay(Suit::Crowns, Side::Down.other());
    assert_eq!((sides.side(Suit::Crowns), sides.lying(Side::Down).len()), (Side::Up, 3));
}

#[test]
fn play_passes_to_the_left_and_round() {
    let [one, two, three, four, .., six] = Seat::ALL;
    assert_eq!([one.left(3), three.left(3), six.left(99)], [two, one, one]);
    let seats: Set<Seat> = [one, three].into_iter().collect();
    assert_eq!(
        [one, three, four].map(|seat| seat.next_in(seats)),
        [Some(three), Some(one), Some(one)]
    );
    assert_eq!([Seat::new(0), Seat::new(7), "0".parse().ok()], [None; 3]);
}

#[test]
fn words_suit_their_reader() {
    let names =
        Names::with_names(Viewer::Seat(Seat::FIRST), vec!["Me".to_owned(), "Ann".to_owned()]);
    assert_eq!(
        Seat::ALL[..3].iter().map(|&seat| names.possessive(seat)).collect::<Vec<_>>(),
        ["your", "Ann's", "seat 3's"]
    );
    assert_eq!(
        list([counted(1, "cube"), counted(0, "cube"), counted(2, "dish")], "or"),
        "1 cube, 0 cubes or 2 dishes"
    );
    assert_eq!(Quoted("a\n\u{202e}é").to_string(), r"`a\n\u{202e}é`");
}

#[test]
fn the_highest_scores_share_the_win() {
    let winners = |scores: &[i32]| -> Vec<u8> {
        let outcome = piecepack_core::Outcome::highest(scores.iter().copied());
        outcome.winners().iter().map(u8::from).collect()
    };
    assert_eq!(winners(&[-3, -1, -2]), [2]);
    assert_eq!(winners(&[4, 0, 4]), [1, 3]);
    assert!(winners(&[]).is_empty());
    let shown = format!("{:?}", piecepack_core::Outcome::highest([4, 2]));
    assert_eq!(shown, "Outcome { winners: {Seat(1)}, scores: [4, 2] }");
}
