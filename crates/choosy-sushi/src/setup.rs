//! A position that anyone can fill in.

use piecepack_core::{Coin, Seat, Set, Side, Suit, Tile, Value, Viewer};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::{Dish, Phase, Square, State, Variant, View};

/// A position in the game's own words, not yet checked. Change the defaults and give it to
/// [`Rules::set_up`](crate::Rules::set_up). It need not be one that play can reach.
///
/// ```
/// use choosy_sushi::{Action, PlacedDish, Rules, Setup, Spot, Square};
/// use piecepack_core::{Coin, Game, Seat, Seed};
///
/// // Seat 1 has its whole order, and the other dishes lie where a game starts.
/// let mut setup = Setup::default();
/// for coin in ["S3", "M0", "C1", "A4"] {
///     setup.dishes.push(PlacedDish::known(Spot::Tray(Seat::FIRST), coin.parse::<Coin>()?));
/// }
/// setup.waiters = [12, 33].into_iter().filter_map(Square::new).collect();
///
/// let rules = Rules::default();
/// let state = rules.set_up(&setup, &mut Seed::new(1).dice())?;
/// assert!(rules.legal(&state).contains(&Action::Deliver));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// What the game is waiting for. By default a turn starts.
    pub phase: Phase,
    /// Whose turn it is. By default seat 1's.
    pub seat: Seat,
    /// Who took the first turn. By default [`seat`](Self::seat), once that has been rolled for.
    pub first: Option<Seat>,
    /// How many turns have been finished.
    pub turns: u32,
    /// The seats whose latest turn was a repair. It counts only without `repeat_repair`.
    pub repaired: Set<Seat>,
    /// Every dish, in the order of the deal, which numbers each [`Dish`]. If none is on the belt,
    /// the rest lie face down where a game starts, suit by suit.
    pub dishes: Vec<PlacedDish>,
    /// Where each seat's waiter stands. One that is left out stands beside square 0.
    pub waiters: Vec<Square>,
    /// As much as is known of each seat's order. `easy` has none.
    pub orders: Vec<Set<Coin>>,
}

/// One dish of a [`Setup`], with all that the seats have learned of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlacedDish {
    /// Where it is.
    pub spot: Spot,
    /// Its suit.
    pub suit: Suit,
    /// Its value, or `None` to have that dealt. A dish on a tray must have one.
    #[serde(default)]
    pub value: Option<Value>,
    /// Whether it lies with its value up, as one on a tray always does.
    #[serde(default)]
    pub face_up: bool,
    /// Whether everyone has seen its value, even if it lies face down again.
    #[serde(default)]
    pub shown: bool,
    /// The seats that have looked at it.
    #[serde(default)]
    pub looked_at_by: Set<Seat>,
    /// The seats that have picked it up and put it back.
    #[serde(default)]
    pub refused_by: Set<Seat>,
    /// In `easy`, the values that the seat of its suit needed at the times that it refused it.
    #[serde(default)]
    pub ruled_out: Set<Value>,
}

/// Where a dish is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spot {
    /// On this square of the belt.
    Belt(Square),
    /// On this seat's tray.
    Tray(Seat),
}

impl PlacedDish {
    /// A dish that nobody has seen, whose value is to be dealt.
    pub fn unknown(spot: Spot, suit: Suit) -> Self {
        Self {
            spot,
            suit,
            value: None,
            face_up: false,
            shown: false,
            looked_at_by: Set::EMPTY,
            refused_by: Set::EMPTY,
            ruled_out: Set::EMPTY,
        }
    }

    /// A dish that is this coin, though no seat has seen its value unless it is on a tray.
    pub fn known(spot: Spot, coin: Coin) -> Self {
        Self { value: Some(coin.value()), ..Self::unknown(spot, coin.suit()) }
    }

    pub(crate) fn coin(&self) -> Option<Coin> {
        Some(Coin::new(self.suit, self.value?))
    }

    pub(crate) fn square(&self) -> Option<Square> {
        if let Spot::Belt(square) = self.spot { Some(square) } else { None }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            phase: Phase::Turn,
            seat: Seat::FIRST,
            first: None,
            turns: 0,
            repaired: Set::EMPTY,
            dishes: Vec::new(),
            waiters: Vec::new(),
            orders: Vec::new(),
        }
    }
}

impl Setup {
    /// Once the deal is over, fills a bare belt with the dishes that are on no tray.
    pub(crate) fn fill_belt(&mut self, variant: Variant) {
        if self.phase.is_dealing() || self.dishes.iter().any(|dish| dish.square().is_some()) {
            return;
        }
        let missing = Suit::ALL.map(|suit| {
            let served = self.dishes.iter().filter(|dish| dish.suit == suit).count();
            std::iter::repeat_n(suit, variant.values().len().saturating_sub(served))
        });
        let spots = Set::<Dish>::all().iter().map(|dish| Spot::Belt(variant.first_square(dish)));
        let dishes = spots.zip(missing.into_iter().flatten());
        self.dishes.extend(dishes.map(|(spot, suit)| PlacedDish::unknown(spot, suit)));
    }
}

impl State {
    /// The setup that gives this state, with every secret.
    pub fn setup(&self) -> Setup {
        View::new(self, Viewer::Referee).setup()
    }
}

impl View {
    /// The position as the viewer knows it. Values and orders that it has not seen are left
    /// unknown, and [`Rules::set_up`](crate::Rules::set_up) deals them as `sample` would.
    pub fn setup(&self) -> Setup {
        let board = &self.board;
        let place = |dish: Dish| {
            Some(PlacedDish {
                spot: board.spot(dish)?,
                suit: self.suit(dish)?,
                value: self.value(dish),
                face_up: self.side(dish) == Side::Up,
                shown: board.shown.contains(dish),
                looked_at_by: holders(&board.looked, dish).collect(),
                refused_by: holders(&board.refused, dish).collect(),
                ruled_out: (Variant::Easy.values().iter().zip(board.ruled_out))
                    .filter_map(|(value, dishes)| dishes.contains(dish).then_some(value))
                    .collect(),
            })
        };
        let order = |seat: Seat| self.orders[seat.index()].iter().map(Tile::coin).collect();
        Setup {
            phase: board.phase,
            seat: board.seat,
            first: board.first,
            turns: board.turns,
            repaired: board.repaired,
            dishes: board.dealt().iter().filter_map(place).collect(),
            waiters: board.belt.waiters().map(|waiter| waiter.place).collect(),
            orders: board.seats().iter().map(order).collect(),
        }
    }
}

impl Board {
    fn spot(&self, dish: Dish) -> Option<Spot> {
        let on_belt = self.belt.dishes().find(|&(_, there)| there == dish);
        let on_tray = || holders(&self.trays, dish).next().map(Spot::Tray);
        on_belt.map(|(square, _)| Spot::Belt(square)).or_else(on_tray)
    }
}

/// The seats whose set has this dish.
fn holders(sets: &[Set<Dish>; 4], dish: Dish) -> impl Iterator<Item = Seat> {
    Seat::ALL
        .into_iter()
        .zip(sets)
        .filter_map(move |(seat, set)| set.contains(dish).then_some(seat))
}

impl std::fmt::Display for Spot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Belt(square) => write!(f, "square {square}"),
            Self::Tray(seat) => write!(f, "seat {seat}'s tray"),
        }
    }
}
