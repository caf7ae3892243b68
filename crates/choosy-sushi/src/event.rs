//! A step as one viewer saw it.

use piecepack_core::{Game, Seat, Set, Side, Suit, Value, Viewer};
use serde::{Deserialize, Serialize};

use crate::{Action, Phase, Place, Purpose, Rules, Shift, Square, State, View};

/// A step as one viewer saw it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Whose turn it was; in the set-up, who drew, started or rolled.
    pub seat: Seat,
    /// What happened.
    pub deed: Deed,
    /// Whether this finished the last turn that the limit allows, with no winner.
    pub ends_in_draw: bool,
    /// For each seat, the square to which a repair carried its waiter, if it did.
    pub rides: [Option<Square>; 4],
}

piecepack_core::serde_by_format!(Event, TextEvent, BinaryEvent);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Event")]
struct TextEvent {
    seat: Seat,
    #[serde(flatten)]
    deed: Deed,
    ends_in_draw: bool,
    #[serde(default, skip_serializing_if = "has_no_ride")]
    rides: [Option<Square>; 4],
}

fn has_no_ride(rides: &[Option<Square>; 4]) -> bool {
    *rides == [None; 4]
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Event")]
struct BinaryEvent {
    seat: Seat,
    deed: Deed,
    ends_in_draw: bool,
    rides: [Option<Square>; 4],
}

piecepack_core::tagged_enum! {
    tag = "kind";

    /// What happened in a step. A value is `None` unless the viewer has seen it.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    #[non_exhaustive]
    #[expect(missing_docs, reason = "each variant's doc covers its fields")]
    pub enum Deed {
        /// The seat drew a tile of its order.
        Order { suit: Suit, value: Option<Value> },
        /// A dish was put on the belt.
        Deal { square: Square, suit: Suit, value: Option<Value> },
        /// The seat placed its waiter.
        Start { square: Square },
        /// The seat rolled for the first turn. If it rolled last, `leaders` has the seat that goes
        /// first, or those that roll again.
        RollOff { roll: Value, leaders: Set<Seat> },
        /// The seat chose a kind of turn other than a repair.
        Choose { purpose: Purpose },
        /// The seat made two tiles change places, which left its waiter on `waiter`.
        Repair { corner: Place, tile: Place, waiter: Square },
        /// The seat rolled, other than to deliver.
        Roll { roll: Value, purpose: Purpose },
        /// The seat rolled to deliver.
        Deliver { roll: Value, won: bool },
        /// The seat's waiter was walked, or left where it was, `by` itself or the seat on its left.
        Walk { by: Seat, from: Square, to: Square },
        /// The seat looked at a dish.
        Look { square: Square, suit: Suit, value: Option<Value> },
        /// The seat slid a chain of `length` dishes.
        Slide { rear: Square, length: u8, by: Shift },
        /// The seat slid no chain.
        Idle,
        /// The seat picked up a dish, and `kept` it on its tray or must return it.
        Pick { square: Square, suit: Suit, value: Option<Value>, kept: bool },
        /// The seat left the dish beside its waiter.
        Skip { square: Square },
        /// The seat put a dish back.
        Return { square: Square, suit: Suit, value: Option<Value>, face_up: bool },
        /// Nothing, since the action was not legal.
        Illegal,
        /// The seat delivered with no roll, by a house rule, and won.
        SureDelivery,
    }
}

impl Event {
    pub(crate) fn new(rules: &Rules, before: &State, action: Action, viewer: Viewer) -> Self {
        let mut after = *before;
        let played = rules.play(&mut after, action).ok();
        let after = View::new(&after, viewer);
        let deed = played.and_then(|()| Deed::new(&View::new(before, viewer), action, &after));
        let mut rides = [None; 4];
        for waiter in after.belt().waiters().filter(|_| matches!(action, Action::Repair(..))) {
            let has_moved = before.board.belt.waiter(waiter.seat) != Some(waiter.place);
            rides[waiter.seat.index()] = has_moved.then_some(waiter.place);
        }
        Self {
            rides,
            seat: before.board.seat,
            deed: deed.unwrap_or(Deed::Illegal),
            ends_in_draw: deed.is_some() && after.phase() == Phase::Over { winner: None },
        }
    }
}

impl Deed {
    /// Every value comes from the viewer's own views, never from the action.
    fn new(before: &View, action: Action, after: &View) -> Option<Self> {
        let seat = before.seat();
        let waiter = before.belt().waiter(seat);
        let seen = |view: &View, square| {
            let dish = view.belt().dish(square)?;
            Some((square, after.suit(dish)?, after.value(dish)))
        };
        Some(match (before.phase(), action) {
            (_, Action::Order(tile)) => {
                let known = after.order(seat).is_some();
                Self::Order { suit: tile.suit(), value: known.then_some(tile.value()) }
            }
            (_, Action::Dish(_)) => {
                let (square, suit, value) = seen(after, after.belt().dishes().last()?.0)?;
                Self::Deal { square, suit, value }
            }
            (_, Action::Start(square)) => Self::Start { square },
            (Phase::Roll { purpose: Purpose::Deliver }, Action::Roll(roll)) => {
                Self::Deliver { roll, won: after.phase() == Phase::Over { winner: Some(seat) } }
            }
            (Phase::Roll { purpose }, Action::Roll(roll)) => Self::Roll { roll, purpose },
            (_, Action::Roll(roll)) => {
                let leaders = match after.phase() {
                    Phase::RollOff { rolling, leaders, .. } if leaders.is_empty() => rolling,
                    Phase::RollOff { .. } => Set::EMPTY,
                    _ => Set::of(after.seat()),
                };
                Self::RollOff { roll, leaders }
            }
            (_, Action::Repair(corner, tile)) => {
                Self::Repair { corner, tile, waiter: after.belt().waiter(seat)? }
            }
            (_, Action::Move | Action::Monitor | Action::Run | Action::Deliver) => {
                match after.phase() {
                    Phase::Roll { purpose } => Self::Choose { purpose },
                    _ => Self::SureDelivery,
                }
            }
            (Phase::Slide { .. }, Action::Stay) => Self::Idle,
            (_, Action::Stay | Action::Walk(_)) => Self::Walk {
                by: before.to_act()?.seat()?,
                from: waiter?,
                to: after.belt().waiter(seat)?,
            },
            (_, Action::Look(square)) => {
                let (square, suit, value) = seen(before, square)?;
                Self::Look { square, suit, value }
            }
            (_, Action::Slide(rear, by)) => Self::Slide {
                rear,
                by,
                length: before.belt().line_from(rear, by.direction()).length,
            },
            (_, Action::Pick) => {
                let (square, suit, value) = seen(before, waiter?)?;
                Self::Pick { square, suit, value, kept: after.phase() != Phase::Return }
            }
            (_, Action::Skip) => Self::Skip { square: waiter? },
            (_, Action::Return(side)) => {
                let (square, suit, value) = seen(before, waiter?)?;
                Self::Return { square, suit, value, face_up: side == Side::Up }
            }
        })
    }
}
