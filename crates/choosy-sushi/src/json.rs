//! How a view serializes: piece by piece, with no bit sets.

use piecepack_core::{Coin, Seat, Set, Side, Suit, Value, Viewer};
use serde::{Serialize, Serializer};

use crate::{Dish, Phase, Square, Variant, View};

#[derive(Serialize)]
struct ViewData {
    viewer: Viewer,
    variant: Variant,
    phase: Phase,
    seat: Seat,
    turns: u32,
    squares: u8,
    dishes: Vec<DishData>,
    seats: Vec<SeatData>,
}

#[derive(Serialize)]
struct DishData {
    id: Dish,
    square: Square,
    suit: Option<Suit>,
    value: Option<Value>,
    face_up: bool,
    shown: bool,
    looked_at_by: Set<Seat>,
    refused_by: Set<Seat>,
}

#[derive(Serialize)]
struct SeatData {
    seat: Seat,
    suit: Option<Suit>,
    waiter: Option<Square>,
    tray: Set<Coin>,
    order: Option<Set<Coin>>,
    needs: Option<Set<Coin>>,
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by = |dishes_of: fn(&Self, Seat) -> Set<Dish>, dish| {
            self.seats().iter().filter(|&seat| dishes_of(self, seat).contains(dish)).collect()
        };
        let dish = |(square, id)| DishData {
            id,
            square,
            suit: self.suit(id),
            value: self.value(id),
            face_up: self.side(id) == Side::Up,
            shown: self.shown().contains(id),
            looked_at_by: by(Self::looked_at, id),
            refused_by: by(Self::refused, id),
        };
        let seat = |seat| SeatData {
            seat,
            suit: self.own_suit(seat),
            waiter: self.belt().waiter(seat),
            tray: self.tray(seat),
            order: self.order(seat),
            needs: self.needs(seat),
        };
        let data = ViewData {
            viewer: self.viewer(),
            variant: self.variant(),
            phase: self.phase(),
            seat: self.seat(),
            turns: self.turns(),
            squares: self.belt().square_count(),
            dishes: self.belt().dishes().map(dish).collect(),
            seats: self.seats().iter().map(seat).collect(),
        };
        data.serialize(serializer)
    }
}
