//! The part of a position that everyone knows.

use piecepack_core::{Actor, Finite, Seat, Set, Sides, Suit, Value, Viewer};

use crate::{Belt, Dish, Phase, Variant};

/// All that is public. A view copies it whole, so it must never hold a value or an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) belt: Belt,
    pub(crate) phase: Phase,
    /// Whose turn it is, or who draws, starts or rolls in the set-up.
    pub(crate) seat: Seat,
    pub(crate) first: Option<Seat>,
    pub(crate) turns: u32,
    /// Without `repeat_repair`, the seats whose latest turn was a repair. Otherwise none.
    pub(crate) repaired: Set<Seat>,
    pub(crate) players: u8,
    pub(crate) variant: Variant,
    /// The two above in one number, which every step compares with that of its rules.
    pub(crate) stamp: u8,
    /// The dishes of each suit.
    pub(crate) suits: [Set<Dish>; 4],
    pub(crate) sides: Sides<Dish>,
    /// The dishes whose values everyone has seen, face up or on a tray.
    pub(crate) shown: Set<Dish>,
    pub(crate) trays: [Set<Dish>; 4],
    pub(crate) looked: [Set<Dish>; 4],
    pub(crate) refused: [Set<Dish>; 4],
    /// In `easy`, for the ace to the 4: the dishes refused by a seat that needed just that one.
    pub(crate) ruled_out: [Set<Dish>; 4],
}

impl Board {
    pub(crate) fn stamp(players: u8, variant: Variant) -> u8 {
        players << 2 | variant as u8
    }

    pub(crate) fn new(players: u8, variant: Variant) -> Self {
        let none = [Set::EMPTY; 4];
        Self {
            belt: Belt::new(variant),
            phase: if variant == Variant::Easy {
                Phase::Deal { dealt: 0 }
            } else {
                Phase::Order { drawn: 0 }
            },
            stamp: Self::stamp(players, variant),
            seat: Seat::FIRST,
            first: None,
            turns: 0,
            repaired: Set::EMPTY,
            players,
            variant,
            suits: none,
            sides: Sides::DOWN,
            shown: Set::EMPTY,
            trays: none,
            looked: none,
            refused: none,
            ruled_out: none,
        }
    }

    #[inline]
    pub(crate) fn seats(&self) -> Set<Seat> {
        Set::first_n(self.players.into())
    }

    /// The seat on the left of the one whose turn it is.
    #[inline]
    pub(crate) fn left(&self) -> Seat {
        self.seat.left(self.players.into())
    }

    #[inline]
    pub(crate) fn actor(&self) -> Option<Actor> {
        match self.phase {
            Phase::Over { .. } => None,
            Phase::Order { .. }
            | Phase::Deal { .. }
            | Phase::RollOff { .. }
            | Phase::Roll { .. } => Some(Actor::Chance),
            Phase::Push { .. } => Some(self.left().into()),
            _ => Some(self.seat.into()),
        }
    }

    #[inline]
    pub(crate) fn dealt(&self) -> Set<Dish> {
        self.suits.iter().fold(Set::EMPTY, |all, &suit| all | suit)
    }

    #[inline]
    pub(crate) fn suit(&self, dish: Dish) -> Option<Suit> {
        Set::<Suit>::matching(|suit| self.suits[suit.index()].contains(dish)).first()
    }

    #[inline]
    pub(crate) fn tray_is_full(&self) -> bool {
        // Clearing the lowest bit three times is quicker than a count without `popcnt`.
        let less_one = |bits: u64| bits & bits.wrapping_sub(1);
        less_one(less_one(less_one(self.trays[self.seat.index()].bits()))) != 0
    }

    /// The dishes whose values `viewer` has seen.
    #[inline]
    pub(crate) fn known_to(&self, viewer: Viewer) -> Set<Dish> {
        match viewer {
            Viewer::Referee => self.dealt(),
            Viewer::Table => self.shown,
            Viewer::Seat(seat) => {
                self.shown | of_seat(&self.looked, seat) | of_seat(&self.refused, seat)
            }
        }
    }

    /// In `easy`, the value that a seat needs next, unless its tray is full.
    #[inline]
    pub(crate) fn next_value(&self, seat: Seat) -> Option<Value> {
        self.variant.values().iter().nth(of_seat(&self.trays, seat).len())
    }
}

/// A seat's entry, which is empty for a seat that this game never has.
#[inline]
pub(crate) fn of_seat<T: Finite>(sets: &[Set<T>; 4], seat: Seat) -> Set<T> {
    sets.get(seat.index()).copied().unwrap_or_default()
}
