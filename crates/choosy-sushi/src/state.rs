//! The whole truth about a position.

use piecepack_core::{Coin, Finite, Set, Suit, Tile, Value};

use crate::board::Board;
use crate::{Dish, Variant};

/// A position with all its secrets. Read it through [`Game::view`](piecepack_core::Game::view).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) board: Board,
    /// The value of each dish, and null for those not dealt.
    pub(crate) values: [Value; Dish::COUNT],
    /// The tiles that each seat has drawn. `easy` draws none.
    pub(crate) orders: [Set<Tile>; 4],
}

const _: () = assert!(size_of::<State>() <= 256);

impl State {
    /// The position before any step.
    #[inline]
    pub(crate) fn new(players: u8, variant: Variant) -> Self {
        let board = Board::new(players, variant);
        Self { board, values: [Value::Null; Dish::COUNT], orders: [Set::EMPTY; 4] }
    }

    /// The coin of a dish that has been dealt.
    #[inline]
    pub(crate) fn coin(&self, dish: Dish) -> Coin {
        Coin::new(self.board.suit(dish).unwrap_or(Suit::Suns), self.values[dish.index()])
    }

    /// The coins that have yet to be dealt.
    pub(crate) fn undealt(&self) -> Set<Coin> {
        let mut undealt = self.board.variant.coins();
        for (suit, dishes) in Suit::ALL.into_iter().zip(self.board.suits) {
            dishes
                .iter()
                .for_each(|dish| undealt.remove(Coin::new(suit, self.values[dish.index()])));
        }
        undealt
    }
}
