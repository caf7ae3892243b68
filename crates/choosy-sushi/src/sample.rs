//! Dealing a full state that fits a view, from the exact distribution.
//!
//! Suits are independent. Within one, a deal is a value for each dish and, for each seat, the dish
//! that it wants; before any clue, all of these are equally likely. Refusals and trays limit who
//! wants which dish, and each such matching leaves equally many ways to fill in the unseen values.
//! So a sample draws a matching and then fills in. `easy` has no hidden orders, and its clues limit
//! the values instead.

use piecepack_core::{Finite, Seat, Set, Stream, Suit, Tile, Value};

use crate::board::Board;
use crate::matching::Matchings;
use crate::{Dish, State, Variant, View};

/// How often a suit is drawn again to fit a player's hunches, which bounds the time that it takes.
const MOST_REDRAWS: usize = 400;

/// What is known of a position: to a viewer, or in a setup.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub(crate) board: &'a Board,
    /// The values of the dishes in `known`, and null for the others.
    pub(crate) values: &'a [Value; Dish::COUNT],
    pub(crate) known: Set<Dish>,
    /// The tiles that each seat is known to have drawn.
    pub(crate) orders: &'a [Set<Tile>; 4],
}

/// What is known of one suit.
pub(crate) struct Clues<'a> {
    facts: Facts<'a>,
    pub(crate) suit: Suit,
    /// The suit's dishes. During the deal, some that are yet to come stand in for the missing ones.
    pub(crate) dishes: Set<Dish>,
    /// The dishes and the values that are not known.
    pub(crate) unseen: Set<Dish>,
    pub(crate) spare: Set<Value>,
}

impl View {
    #[inline]
    pub(crate) fn facts(&self) -> Facts<'_> {
        Facts {
            board: &self.board,
            values: &self.values,
            known: self.known(),
            orders: &self.orders,
        }
    }

    /// Like [`Game::sample`](piecepack_core::Game::sample), but for a player who reads something
    /// into the others' choices. `plausibility` says, from 0 to 1, how well a seat's play fits its
    /// wanting a dish, and a deal's chance is scaled by that of each dish ordered.
    ///
    /// Hunches that hardly any deal fits are given up, so the state always fits the view. `easy`
    /// has no secret orders, and ignores them.
    pub fn sample_with_hunches(
        &self,
        stream: &mut Stream,
        plausibility: impl Fn(Seat, Dish) -> f32,
    ) -> State {
        const STEPS: u32 = 1 << 20;
        self.facts().sample_by(stream, |clues, stream| {
            let matchings = clues.dishes_of_seats();
            let mut wanted = matchings.draw(stream);
            for _ in 0..MOST_REDRAWS {
                let pairs = clues.seats().iter().zip(wanted.into_iter().flatten());
                let fit: f32 = pairs.map(|(seat, dish)| plausibility(seat, dish)).product();
                if (stream.below(STEPS) as f32) < fit * STEPS as f32 {
                    break;
                }
                wanted = matchings.draw(stream);
            }
            wanted
        })
    }
}

impl<'a> Facts<'a> {
    #[inline]
    pub(crate) fn clues(self) -> impl Iterator<Item = Clues<'a>> {
        let (known, values) = (self.known, self.board.variant.values());
        let mut to_come =
            (Set::first_n(self.board.variant.dish_count().into()) - self.board.dealt()).iter();
        Suit::ALL.into_iter().map(move |suit| {
            let mut dishes = self.board.suits[suit.index()];
            if to_come.len() > 0 {
                dishes = dishes | to_come.by_ref().take(values.len() - dishes.len()).collect();
            }
            let seen = (dishes & known).iter().map(|dish| self.values[dish.index()]).collect();
            Clues { facts: self, suit, dishes, unseen: dishes - known, spare: values - seen }
        })
    }

    /// Some deal must fit.
    #[inline]
    pub(crate) fn sample(self, stream: &mut Stream) -> State {
        self.sample_by(stream, |clues, stream| clues.dishes_of_seats().draw(stream))
    }

    /// `wanted` draws the dish of a suit that each seat wants.
    #[inline]
    fn sample_by(
        self,
        stream: &mut Stream,
        wanted: impl Fn(&Clues<'_>, &mut Stream) -> [Option<Dish>; 4],
    ) -> State {
        let mut state = State { board: *self.board, values: *self.values, orders: *self.orders };
        for clues in self.clues() {
            if self.board.variant == Variant::Easy {
                for (dish, value) in clues.unseen.iter().zip(clues.values_of_dishes().draw(stream))
                {
                    state.values[dish.index()] = value.unwrap_or(Value::Null);
                }
            } else {
                clues.deal(wanted(&clues, stream), &mut state, stream);
            }
        }
        for dish in Set::all() - self.board.dealt() {
            state.values[Dish::index(dish)] = Value::Null;
        }
        state
    }
}

impl Clues<'_> {
    /// The value of this suit that a seat wants, if that is known.
    #[inline]
    pub(crate) fn ordered(&self, seat: Seat) -> Option<Value> {
        (self.facts.orders[seat.index()] & Tile::of_suit(self.suit)).first().map(Tile::value)
    }

    /// The seats that want a dish of this suit, which are always the first few.
    #[inline]
    pub(crate) fn seats(&self) -> Set<Seat> {
        self.facts.board.seats_with(self.suit)
    }

    /// For each of those seats, the dishes that it may be wanting.
    #[inline]
    pub(crate) fn dishes_of_seats(&self) -> Matchings<Dish> {
        let board = self.facts.board;
        Matchings::new(self.seats().iter().map(|seat| {
            let on_tray = board.trays[seat.index()] & self.dishes;
            if !on_tray.is_empty() {
                return on_tray;
            }
            let candidates = match self.ordered(seat) {
                None => self.dishes,
                Some(value) if self.spare.contains(value) => self.unseen,
                Some(value) => (self.dishes - self.unseen)
                    .iter()
                    .filter(|dish| self.facts.values[dish.index()] == value)
                    .collect(),
            };
            candidates - board.refused[seat.index()]
        }))
    }

    /// In `easy`, for each unseen dish, the values that it may have.
    #[inline]
    pub(crate) fn values_of_dishes(&self) -> Matchings<Value> {
        let ruled_out = &self.facts.board.ruled_out;
        Matchings::new(self.unseen.iter().map(|dish| {
            self.spare.iter().filter(|value| !ruled_out[value.index() - 1].contains(dish)).collect()
        }))
    }

    #[inline]
    fn deal(&self, wanted: [Option<Dish>; 4], state: &mut State, stream: &mut Stream) {
        let wanted = || self.seats().iter().zip(wanted.into_iter().flatten());
        let (mut unseen, mut spare) = (self.unseen, self.spare);
        for (seat, dish) in wanted() {
            if let Some(value) = self.ordered(seat) {
                state.values[dish.index()] = value;
                unseen.remove(dish);
                spare.remove(value);
            }
        }
        for dish in unseen {
            let value = spare.draw(|count| stream.below(count)).unwrap_or(Value::Null);
            state.values[dish.index()] = value;
            spare.remove(value);
        }
        for (seat, dish) in wanted() {
            state.orders[seat.index()].insert(Tile::new(self.suit, state.values[dish.index()]));
        }
    }
}
