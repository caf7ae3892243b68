//! Boards, wide sets and the pieces that lie on them.

use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use piecepack_core::{
    Cell, Coin, Compass, Finite, LaidCoin, Pawn, Pile, Seed, Set, Side, Suit, SuitedDie,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// All 24 tiles.
type Wide = Cell<12, 8, u128>;

fn random_sets<T: Finite>() -> impl Iterator<Item = Set<T>> {
    (0..200).map(|seed| {
        let (mut stream, chance) = (Seed::new(seed).dice(), (seed % 10) as f64 / 9.0);
        (0..T::COUNT)
            .filter(|_| stream.happens(chance * chance))
            .filter_map(T::from_index)
            .collect()
    })
}

#[test]
fn a_set_of_more_than_64_behaves_as_a_tree_set_does() {
    assert_eq!(Set::<Wide>::all().len(), 96);
    for (a, b) in random_sets::<Wide>().zip(random_sets().skip(3)) {
        let [slow_a, slow_b] = [a, b].map(|set: Set<Wide>| {
            (0..96)
                .filter_map(Wide::from_index)
                .filter(|&cell| set.contains(cell))
                .collect::<BTreeSet<_>>()
        });
        assert!(
            a.iter().eq(slow_a.iter().copied()) && a.iter().rev().eq(slow_a.iter().rev().copied())
        );
        assert!((a | b).iter().eq(&slow_a | &slow_b) && (a & b).iter().eq(&slow_a & &slow_b));
        assert!((a - b).iter().eq(&slow_a - &slow_b));
        assert_eq!(
            (a.len(), a.first(), a.last()),
            (slow_a.len(), slow_a.first().copied(), slow_a.last().copied())
        );
        assert_eq!(Set::matching(|cell| slow_a.contains(&cell)), a);
        for position in 0..=96 {
            let drawn = a.draw(|count| if count as usize == a.len() { position } else { u32::MAX });
            assert_eq!(drawn, slow_a.iter().nth(position as usize).copied());
        }
    }
    assert!(
        (0..=97).all(|count| Set::<Wide>::first_n(count)
            .iter()
            .map(Finite::index)
            .eq(0..count.min(96)))
    );
}

#[test]
fn shifting_a_set_steps_each_of_its_cells() {
    for way in Compass::ALL {
        for set in random_sets::<Wide>() {
            assert_eq!(set.shifted(way), set.iter().filter_map(|cell| cell.step(way)).collect());
        }
        for set in random_sets::<Cell<8, 8>>() {
            assert_eq!(set.shifted(way), set.iter().filter_map(|cell| cell.step(way)).collect());
        }
    }
}

#[test]
fn steps_stop_at_the_edges_unless_they_wrap() {
    let cell = |name: &str| name.parse::<Wide>().unwrap();
    assert_eq!((cell("l8").column(), cell("l8").row(), cell("l8").tile()), (11, 7, (5, 3)));
    assert_eq!(format!("{:?}", cell("l8").neighbours(&Compass::STRAIGHT)), "{Cell(l7), Cell(k8)}");
    assert_eq!(cell("l8").wrapping_step(Compass::NorthEast, 1), cell("a1"));
    assert_eq!(cell("b2").wrapping_step(Compass::SouthWest, 255), cell("k3"));
    assert_eq!(Wide::of_row(7) & Wide::of_column(2), Set::of(cell("c8")));
    assert!((Wide::of_row(8) | Wide::of_column(12)).is_empty());
    assert_eq!(
        [4, -1, i8::MAX].map(|by| Compass::East.turned(by)),
        [Compass::West, Compass::NorthEast, Compass::NorthEast]
    );
}

#[test]
fn a_pile_is_last_in_first_out_and_equal_piles_are_equal() {
    let [low, high, spare] = ["S0", "M3", "A5"].map(|name| name.parse::<Coin>().unwrap());
    let mut pile = Pile::<Coin, 2>::EMPTY;
    assert_eq!([low, high, spare].map(|coin| pile.push(coin)), [Ok(()), Ok(()), Err(spare)]);
    assert_eq!((pile.len(), pile.top()), (2, Some(high)));
    assert_eq!([(); 3].map(|()| pile.pop()), [Some(high), Some(low), None]);
    assert!(pile.is_empty() && pile == Pile::EMPTY);
}

#[test]
fn every_piece_reads_as_typed_and_prints_in_one_form() {
    fn check<T>(typed: &str, printed: &str, wrong: &str)
    where
        T: FromStr<Err: Debug> + Display + PartialEq + Debug + Serialize + DeserializeOwned,
    {
        let piece: T = typed.parse().unwrap();
        assert_eq!(piece.to_string(), printed);
        assert_eq!(printed.parse::<T>().unwrap(), piece);
        assert_eq!(serde_json::from_value::<T>(serde_json::json!(piece)).unwrap(), piece);
        assert!(wrong.split(',').all(|word| word.parse::<T>().is_err()), "{wrong}");
    }
    check::<Wide>("L8", "l8", "m1,a9,a0,a01,a+1,é1,a,");
    check::<Cell<2, 12>>("b12", "b12", "b13,b300");
    check::<Compass>("south-east", "SE", "ES,");
    check::<Suit>("Crowns", "C", "X,SM");
    check::<Side>("UP", "up", "left");
    check::<SuitedDie>("ca", "C1", "C6");
    check::<LaidCoin>("sn", "S0/down/N", "S0/N,S0/up/N/N");
    check::<LaidCoin>("m3/up/west", "M3/up/W", "");
    check::<Pawn<Wide>>("m@B3", "2@b3", "2,7@b3,2@z1");
    check::<Pile<Coin, 2>>(" s3  m0", "S3 M0", "S1 S2 S3,S9");
}
