//! What one viewer knows.

use piecepack_core::{Actor, Coin, Finite, Seat, Set, Side, Suit, Tile, Value, Viewer};

use crate::board::{Board, of_seat};
use crate::{Belt, Dish, Phase, State, Variant};

/// What one seat or a spectator knows: all that is public, and all that it has ever seen.
///
/// It serializes as a map of `viewer`, `variant`, `phase`, `seat`, `turns`, `squares`, `dishes`,
/// `seats`, `history` and `repaired`, and is checked when it is read back.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct View {
    pub(crate) board: Board,
    pub(crate) viewer: Viewer,
    /// The values that the viewer has seen, and null for the other dishes.
    pub(crate) values: [Value; Dish::COUNT],
    /// The tiles that the viewer has seen drawn, and none for the other seats.
    pub(crate) orders: [Set<Tile>; 4],
}

impl View {
    #[inline]
    pub(crate) fn new(state: &State, viewer: Viewer) -> Self {
        let known = state.board.known_to(viewer);
        let value =
            |dish| if known.contains(Dish(dish as u8)) { state.values[dish] } else { Value::Null };
        let order = |seat| {
            if viewer.is_privy_to(Seat::ALL[seat]) { state.orders[seat] } else { Set::EMPTY }
        };
        Self {
            board: state.board,
            viewer,
            values: std::array::from_fn(value),
            orders: std::array::from_fn(order),
        }
    }

    /// Whose knowledge this is.
    #[inline]
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// Which variant is being played.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.board.variant
    }

    /// The seats that play.
    #[inline]
    pub fn seats(&self) -> Set<Seat> {
        self.board.seats()
    }

    /// What the game is waiting for.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.board.phase
    }

    /// Whose turn it is; in the set-up, who draws, starts or rolls.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.board.seat
    }

    /// Who takes the next step. After a repair, that is not the seat whose turn it is.
    #[inline]
    pub fn to_act(&self) -> Option<Actor> {
        self.board.actor()
    }

    /// How many turns have been finished.
    #[inline]
    pub fn turns(&self) -> u32 {
        self.board.turns
    }

    /// The seats that may not repair at their next choice of a turn, since their latest was a repair.
    /// There are none under `repeat_repair`.
    #[inline]
    pub fn repaired(&self) -> Set<Seat> {
        self.board.repaired
    }

    /// Where the dishes and waiters are.
    #[inline]
    pub fn belt(&self) -> &Belt {
        &self.board.belt
    }

    /// A seat's own suit, which decides its delivery; `None` for a seat that does not play.
    #[inline]
    pub fn own_suit(&self, seat: Seat) -> Option<Suit> {
        Suit::of(seat).filter(|_| self.seats().contains(seat))
    }

    /// The suit of a dish, once it has been dealt.
    #[inline]
    pub fn suit(&self, dish: Dish) -> Option<Suit> {
        self.board.suit(dish)
    }

    /// The dishes of a suit that have been dealt, whether on the belt or on a tray.
    #[inline]
    pub fn dishes_of(&self, suit: Suit) -> Set<Dish> {
        self.board.suits[suit.index()]
    }

    /// The value of a dish, if the viewer has ever seen it. [`odds`](Self::odds) has what follows
    /// from that.
    #[inline]
    pub fn value(&self, dish: Dish) -> Option<Value> {
        self.known().contains(dish).then_some(self.values[dish.index()])
    }

    /// The coin that a dish is, if the viewer has ever seen its value.
    #[inline]
    pub fn coin(&self, dish: Dish) -> Option<Coin> {
        Some(Coin::new(self.suit(dish)?, self.value(dish)?))
    }

    /// The dishes whose values the viewer has seen.
    #[inline]
    pub fn known(&self) -> Set<Dish> {
        self.board.known_to(self.viewer)
    }

    /// The dishes whose values everyone has seen, even if they lie face down again.
    #[inline]
    pub fn shown(&self) -> Set<Dish> {
        self.board.shown
    }

    /// Which way a dish lies. Up shows its value.
    #[inline]
    pub fn side(&self, dish: Dish) -> Side {
        self.board.sides.side(dish)
    }

    /// The dishes that a seat has looked at.
    #[inline]
    pub fn looked_at(&self, seat: Seat) -> Set<Dish> {
        of_seat(&self.board.looked, seat)
    }

    /// The dishes that a seat has picked up and put back.
    #[inline]
    pub fn refused(&self, seat: Seat) -> Set<Dish> {
        of_seat(&self.board.refused, seat)
    }

    /// The dishes that a seat has put on its tray. [`tray`](Self::tray) has their coins.
    #[inline]
    pub fn served(&self, seat: Seat) -> Set<Dish> {
        of_seat(&self.board.trays, seat)
    }

    /// The dishes on a seat's tray.
    #[inline]
    pub fn tray(&self, seat: Seat) -> Set<Coin> {
        of_seat(&self.board.trays, seat).iter().filter_map(|dish| self.coin(dish)).collect()
    }

    /// A seat's order, as far as it is drawn, if the viewer knows it. In `easy` everyone does.
    pub fn order(&self, seat: Seat) -> Option<Set<Coin>> {
        let suit = self.own_suit(seat)?;
        if self.variant() == Variant::Easy {
            return Some(Variant::Easy.coins() & Coin::of_suit(suit));
        }
        self.viewer.is_privy_to(seat).then(|| self.board.accepted(seat, &self.orders))
    }

    /// The coins that a seat would keep if it picked one up now, if the viewer knows its order.
    pub fn needs(&self, seat: Seat) -> Option<Set<Coin>> {
        self.order(seat).map(|_| self.board.accepted(seat, &self.orders) - self.tray(seat))
    }
}
