//! How a view goes through serde: piece by piece, with no bit sets.

use piecepack_core::{Coin, Finite, Seat, Seed, Set, SetupError, Suit, Value, Viewer, require};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::options::MOST_TURNS;
use crate::{Dish, Phase, PlacedDish, Setup, Spot, Square, Variant, View};

#[derive(PartialEq, Serialize, Deserialize)]
struct ViewData {
    viewer: Viewer,
    variant: Variant,
    phase: Phase,
    seat: Seat,
    turns: u32,
    squares: u8,
    dishes: Vec<DishData>,
    seats: Vec<SeatData>,
    /// Release 0.1 wrote neither of these.
    history: Option<History>,
    #[serde(default)]
    repaired: Set<Seat>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct DishData {
    id: Dish,
    square: Square,
    suit: Suit,
    value: Option<Value>,
    face_up: bool,
    shown: bool,
    looked_at_by: Set<Seat>,
    refused_by: Set<Seat>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SeatData {
    seat: Seat,
    suit: Option<Suit>,
    waiter: Option<Square>,
    tray: Set<Coin>,
    order: Option<Set<Coin>>,
    needs: Option<Set<Coin>>,
}

/// What everyone remembers, though the table no longer shows it.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct History {
    first: Option<Seat>,
    served: Vec<ServedData>,
    /// In `easy`, for the ace to the 4: the dishes refused by a seat that needed just that one.
    ruled_out: [Set<Dish>; 4],
}

/// A dish on a tray.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct ServedData {
    id: Dish,
    coin: Coin,
    looked_at_by: Set<Seat>,
    refused_by: Set<Seat>,
}

impl ViewData {
    fn of(view: &View) -> Self {
        let by = |dishes_of: fn(&View, Seat) -> Set<Dish>, dish| {
            view.seats().iter().filter(|&seat| dishes_of(view, seat).contains(dish)).collect()
        };
        let dish = |(square, id)| {
            Some(DishData {
                id,
                square,
                suit: view.suit(id)?,
                value: view.value(id),
                face_up: view.side(id) == piecepack_core::Side::Up,
                shown: view.shown().contains(id),
                looked_at_by: by(View::looked_at, id),
                refused_by: by(View::refused, id),
            })
        };
        let served = |id| {
            let (looked_at_by, refused_by) = (by(View::looked_at, id), by(View::refused, id));
            Some(ServedData { id, coin: view.coin(id)?, looked_at_by, refused_by })
        };
        let seat = |seat| SeatData {
            seat,
            suit: view.own_suit(seat),
            waiter: view.belt().waiter(seat),
            tray: view.tray(seat),
            order: view.order(seat),
            needs: view.needs(seat),
        };
        let board = &view.board;
        Self {
            viewer: view.viewer(),
            variant: view.variant(),
            phase: view.phase(),
            seat: view.seat(),
            turns: view.turns(),
            squares: view.belt().square_count(),
            dishes: view.belt().dishes().filter_map(dish).collect(),
            seats: view.seats().iter().map(seat).collect(),
            history: Some(History {
                first: board.first,
                served: board.trays.into_iter().flatten().filter_map(served).collect(),
                ruled_out: board.ruled_out,
            }),
            repaired: board.repaired,
        }
    }

    /// The view of a state that the rules accept, if it has just this data.
    fn check(&self) -> Result<View, SetupError> {
        let players = self.seats.len();
        require!((2..=4).contains(&players), "seats", "a game has 2 to 4, not {players}");
        require!(self.turns <= MOST_TURNS, "turns", "a game has at most {MOST_TURNS}");
        // Whatever is dealt here is no part of the view.
        let state = self.setup().to_state(players, self.variant, &mut Seed::new(0).dice())?;
        let view = View::new(&state, self.viewer);
        let mut again = Self::of(&view);
        again.history.take_if(|_| self.history.is_none());
        require!(again == *self, "view", "its parts disagree, or it is not what its viewer knows");
        Ok(view)
    }

    fn setup(&self) -> Setup {
        let blank = History::default();
        let history = self.history.as_ref().unwrap_or(&blank);
        let on_belt = self.dishes.iter().map(|dish| {
            let DishData { value, face_up, shown, looked_at_by, refused_by, .. } = *dish;
            let unknown = PlacedDish::unknown(Spot::Belt(dish.square), dish.suit);
            (dish.id, PlacedDish { value, face_up, shown, looked_at_by, refused_by, ..unknown })
        });
        // With no history, the dishes on trays take the numbers that the belt leaves free.
        let mut free = (Set::all() - self.dishes.iter().map(|dish| dish.id).collect()).iter();
        let coins =
            self.seats.iter().flat_map(|seat| seat.tray.iter().map(|coin| (seat.seat, coin)));
        let on_trays = coins.filter_map(|(seat, coin)| {
            let known = PlacedDish::known(Spot::Tray(seat), coin);
            Some(match history.served.iter().find(|served| served.coin == coin) {
                Some(&ServedData { id, looked_at_by, refused_by, .. }) => {
                    (id, PlacedDish { looked_at_by, refused_by, ..known })
                }
                None => (free.next()?, known),
            })
        });
        let mut dishes: Vec<_> = on_belt.chain(on_trays).collect();
        dishes.sort_by_key(|&(id, _)| id.index());
        let with_ruled_out = |(id, dish)| {
            let values = Variant::Easy.values().iter().zip(history.ruled_out);
            let ruled_out =
                values.filter_map(|(value, dishes)| dishes.contains(id).then_some(value));
            PlacedDish { ruled_out: ruled_out.collect(), ..dish }
        };
        let drawn = |seat: &SeatData| seat.order.filter(|_| self.variant != Variant::Easy);
        Setup {
            phase: self.phase,
            seat: self.seat,
            first: history.first,
            turns: self.turns,
            repaired: self.repaired,
            dishes: dishes.into_iter().map(with_ruled_out).collect(),
            waiters: self.seats.iter().filter_map(|seat| seat.waiter).collect(),
            orders: self.seats.iter().map(|seat| drawn(seat).unwrap_or_default()).collect(),
        }
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ViewData::of(self).serialize(serializer)
    }
}

/// Refuses any view that no position could give, so that no call on one can panic.
impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ViewData::deserialize(deserializer)?.check().map_err(serde::de::Error::custom)
    }
}
