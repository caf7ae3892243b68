//! The exact chances behind a view, by counting the deals that `sample` draws from.

use piecepack_core::{Finite, Seat, Set, Value};

use crate::sample::Clues;
use crate::{Dish, Variant, View};

/// The exact chance of each value of each dish, and of who wants it, given what one viewer knows.
#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    values: [[f64; 6]; Dish::COUNT],
    wanted: [[f64; Dish::COUNT]; 4],
}

impl Odds {
    /// The chance of each value from 0 to 5. They are all 0 for a dish that is not dealt.
    #[inline]
    pub fn values(&self, dish: Dish) -> [f64; 6] {
        self.values[dish.index()]
    }

    /// The chance that a dish is in a seat's order; in `easy`, that it is the one needed next.
    #[inline]
    pub fn wanted(&self, seat: Seat, dish: Dish) -> f64 {
        self.wanted.get(seat.index()).map_or(0.0, |dishes| dishes[dish.index()])
    }

    fn count_orders(&mut self, clues: &Clues<'_>) {
        clues.dishes_of_seats().shares(|seat, dish, share| self.wanted[seat][dish.index()] = share);
        let pinned = || {
            let ordered =
                clues.seats().iter().filter_map(|seat| Some((seat, clues.ordered(seat)?)));
            ordered.filter(|&(_, value)| clues.spare.contains(value))
        };
        // A value that the viewer knows a seat to want is wherever that seat's dish is. The other
        // unseen values share what chance is left.
        let others: Set<Value> = clues.spare - pinned().map(|(_, value)| value).collect();
        for dish in clues.unseen {
            let mut left = 1.0;
            for (seat, value) in pinned() {
                let chance = self.wanted(seat, dish);
                self.values[dish.index()][value.index()] = chance;
                left -= chance;
            }
            for value in others {
                self.values[dish.index()][value.index()] = left / others.len() as f64;
            }
        }
    }

    fn count_values(&mut self, clues: &Clues<'_>, view: &View) {
        clues.values_of_dishes().shares(|taker, value, share| {
            if let Some(dish) = clues.unseen.iter().nth(taker) {
                self.values[dish.index()][value.index()] = share;
            }
        });
        let seat = Seat::ALL[clues.suit.index()];
        if let Some(next) = view.board.next_value(seat).filter(|_| view.seats().contains(seat)) {
            for dish in clues.dishes {
                self.wanted[seat.index()][dish.index()] = self.values(dish)[next.index()];
            }
        }
    }
}

impl View {
    /// The exact chances of what this viewer has not seen. They follow from the dishes seen, the
    /// viewer's own order, the trays and every refusal, and read nothing into anyone's choices.
    pub fn odds(&self) -> Odds {
        let mut odds = Odds { values: [[0.0; 6]; Dish::COUNT], wanted: [[0.0; Dish::COUNT]; 4] };
        for dish in self.known() {
            odds.values[dish.index()][self.values[dish.index()].index()] = 1.0;
        }
        for clues in self.facts().clues() {
            match self.variant() {
                Variant::Easy => odds.count_values(&clues, self),
                Variant::Standard | Variant::Hard => odds.count_orders(&clues),
            }
        }
        for dish in Set::<Dish>::all() - self.board.dealt() {
            odds.values[dish.index()] = [0.0; 6];
            odds.wanted.iter_mut().for_each(|dishes| dishes[dish.index()] = 0.0);
        }
        odds
    }
}
