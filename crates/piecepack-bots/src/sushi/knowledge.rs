//! What a seat has in mind when it chooses.

use choosy_sushi::{Dish, Phase, Square, View};
use piecepack_core::{Finite, Seat, Set, Side, Suit, Value};

use super::guide::SushiGuide;
use super::patience::round;
use super::reading::Reading;
use super::weights::PlayWeights;
use crate::Memory;

/// For how many rounds a dish stays forgotten, or in mind, before the memory is tried again.
const SPELL: u32 = 6;

/// The square of each dish. The entry of one that is off the belt means nothing.
pub(super) type Whereabouts = [Square; Dish::COUNT];

/// A seat's view, less what it has forgotten, and sorted for quick use.
pub(super) struct Knowledge<'a> {
    pub(super) view: &'a View,
    pub(super) seat: Seat,
    pub(super) weights: &'a PlayWeights,
    pub(super) squares: Whereabouts,
    on_belt: Set<Dish>,
    /// The dishes on the belt whose values are in mind.
    pub(super) recalled: Set<Dish>,
    /// What the seat has made of its rivals' play, if it has thought back over the game.
    pub(super) reading: Option<&'a Reading>,
}

impl<'a> Knowledge<'a> {
    /// `None` for a viewer with no seat.
    #[inline(always)]
    pub(super) fn new(guide: &'a SushiGuide, view: &'a View, memory: &Memory) -> Option<Self> {
        let seat = view.viewer().seat()?;
        let (mut squares, mut on_belt) = ([Square::new(0)?; Dish::COUNT], Set::EMPTY);
        for (square, dish) in view.belt().dishes() {
            squares[dish.index()] = square;
            on_belt.insert(dish);
        }
        let recalled = (view.known() & on_belt) - forgotten(view, seat, memory);
        let reading = guide.reading.as_ref().filter(|reading| reading.reader == seat);
        Some(Self { view, seat, weights: &guide.weights.play, squares, on_belt, recalled, reading })
    }

    pub(super) fn on_belt(&self, suit: Suit) -> Set<Dish> {
        self.view.dishes_of(suit) & self.on_belt
    }

    /// The dishes on the belt that could be this coin: just one, if its value is in mind.
    #[inline(always)]
    pub(super) fn could_be(&self, suit: Suit, value: Value) -> Set<Dish> {
        let dishes = self.on_belt(suit);
        let is_it = |&dish: &Dish| self.view.value(dish) == Some(value);
        (dishes & self.recalled).iter().find(is_it).map_or(dishes - self.recalled, Set::of)
    }
}

/// A glimpse may slip the mind, and come back later. A dish that the seat has held does not, so
/// even a seat with no memory gets through the belt in the end.
fn forgotten(view: &View, seat: Seat, memory: &Memory) -> Set<Dish> {
    if memory.strength() >= 1.0 {
        return Set::EMPTY;
    }
    let just_seen = match view.phase() {
        Phase::Look { looked, .. } => looked,
        _ => Set::EMPTY,
    };
    let (round, order) = (round(view), view.order(seat).unwrap_or_default());
    let has_slipped = |&dish: &Dish| {
        // Each dish's spells start on different rounds, so that the mind does not change at once.
        let number = dish.index() as u32;
        let fact = (round + number) / SPELL * Dish::COUNT as u32 + number;
        // A dish of its own order is more striking, and so has two chances to come to mind.
        let is_ordered = view.coin(dish).is_some_and(|coin| order.contains(coin));
        let comes_to_mind = memory.recalls(2 * fact) || is_ordered && memory.recalls(2 * fact + 1);
        view.side(dish) == Side::Down && !comes_to_mind
    };
    (view.known() - view.refused(seat) - just_seen).iter().filter(has_slipped).collect()
}
