//! Orders: which dishes a seat wants.

use piecepack_core::{Coin, Finite, Seat, Set, Suit, Tile, Value};

use crate::board::{Board, of_seat};
use crate::{Dish, Phase, State, Variant, View};

/// The suit of the next tile, when `drawn` have been drawn.
pub(crate) fn suit_to_draw(drawn: u8) -> Suit {
    Suit::ALL[usize::from(drawn % 4)]
}

impl Board {
    /// The seats that have drawn their tile of this suit.
    #[inline]
    pub(crate) fn seats_with(&self, suit: Suit) -> Set<Seat> {
        match self.phase {
            Phase::Order { drawn } => Set::first_n((usize::from(drawn) + 3 - suit.index()) / 4),
            _ => self.seats(),
        }
    }

    /// The coins that `seat` would put on its tray, or has put there, given the tiles that it drew.
    /// In `easy` that is only the very next one.
    #[inline]
    pub(crate) fn accepted(&self, seat: Seat, orders: &[Set<Tile>; 4]) -> Set<Coin> {
        if self.variant == Variant::Easy {
            let next = Suit::of(seat).zip(self.next_value(seat));
            next.into_iter().map(|(suit, value)| Coin::new(suit, value)).collect()
        } else {
            of_seat(orders, seat).iter().map(Tile::coin).collect()
        }
    }

    /// A delivery needs the value of a dish of the seat's own suit on its tray.
    fn winning_rolls(&self, values: &[Value; Dish::COUNT]) -> Set<Value> {
        let seat = self.seat.index();
        (self.trays[seat] & self.suits[seat]).iter().map(|dish| values[dish.index()]).collect()
    }

    /// Notes in public that the seat to act does not want this dish.
    pub(crate) fn refuse(&mut self, dish: Dish) {
        let seat = self.seat.index();
        self.refused[seat].insert(dish);
        if self.variant == Variant::Easy
            && self.suits[seat].contains(dish)
            && let Some(not_next) = self.ruled_out.get_mut(self.trays[seat].len())
        {
            not_next.insert(dish);
        }
    }
}

impl State {
    /// The tiles that may be drawn next. Drawn ones stay out, so no two orders overlap.
    pub(crate) fn undrawn(&self, drawn: u8) -> Set<Tile> {
        self.orders.iter().fold(Tile::of_suit(suit_to_draw(drawn)), |left, &order| left - order)
    }

    pub(crate) fn delivers(&self, roll: Value) -> bool {
        self.board.winning_rolls(&self.values).contains(roll)
    }
}

impl View {
    /// The rolls with which the seat whose turn it is would deliver.
    pub fn winning_rolls(&self) -> Set<Value> {
        self.board.winning_rolls(&self.values)
    }
}
