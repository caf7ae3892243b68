//! Events in sentences.

use piecepack_core::text::{self, counted};
use piecepack_core::{Coin, Names, Narrate, Seat, Set, Suit, Value};

use crate::{Deed, Event, Purpose};

impl Narrate for Event {
    fn narrate(&self, names: &Names) -> String {
        let ending =
            if self.ends_in_draw { " That was the last turn allowed, so nobody won." } else { "" };
        let ride = |seat: Seat| {
            Some(format!(
                "{} waiter to {}",
                names.possessive(seat),
                (*self.rides.get(seat.index())?)?
            ))
        };
        let rides = text::list(Set::all().iter().filter_map(ride), "and");
        let rides = if rides.is_empty() { rides } else { format!(" That carried {rides}.") };
        sentence(self.seat, self.deed, names) + &rides + ending
    }

    fn is_routine(&self) -> bool {
        matches!(self.deed, Deed::Order { .. } | Deed::Deal { .. })
    }
}

fn sentence(seat: Seat, deed: Deed, names: &Names) -> String {
    let who = names.subject(seat);
    match deed {
        Deed::Order { suit, value: Some(value) } => {
            format!("{who} drew {} for an order.", Coin::new(suit, value))
        }
        Deed::Order { suit, value: None } => {
            format!("{who} drew a tile of {} for an order.", suit.name())
        }
        Deed::Deal { square, suit, value } => {
            format!("Square {square} was dealt {}.", dish(suit, value))
        }
        Deed::Start { square } => format!("{who} started beside square {square}."),
        Deed::RollOff { roll, leaders } => {
            format!("{who} rolled {roll} for the first turn.{}", verdict(leaders, names))
        }
        Deed::Choose { purpose } => format!("{who} chose to {}.", errand(purpose)),
        Deed::Repair { corner, tile, .. } => {
            format!("{who} swapped corner tile {corner} with tile {tile}.")
        }
        Deed::Roll { roll, purpose: Purpose::Carry } => format!("{who} rolled {roll} to walk on."),
        Deed::Roll { roll, purpose: Purpose::Repair(_) } => {
            format!("{who} rolled {roll} for the push.")
        }
        Deed::Roll { roll, purpose: Purpose::Monitor } if roll.number() == 0 => {
            format!("{who} rolled 0, and so got no looks.")
        }
        Deed::Roll { roll, .. } => format!("{who} rolled {roll}."),
        Deed::Deliver { roll, won: true } => {
            format!("{who} rolled {roll} and delivered the order!")
        }
        Deed::Deliver { roll, won: false } => {
            format!("{who} rolled {roll}, which was not the number.")
        }
        Deed::SureDelivery => format!("{who} delivered the order!"),
        Deed::Walk { by, from, to } => match (by == seat, from == to) {
            (true, true) => format!("{who} stayed at {from}."),
            (true, false) => format!("{who} walked from {from} to {to}."),
            (false, true) => {
                format!("{} left {} waiter at {from}.", names.subject(by), names.possessive(seat))
            }
            (false, false) => format!(
                "{} pushed {} waiter from {from} to {to}.",
                names.subject(by),
                names.possessive(seat)
            ),
        },
        Deed::Look { square, suit, value } => {
            format!("{who} looked at {} on square {square}.", dish(suit, value))
        }
        Deed::Slide { rear, length, by } => {
            format!("{who} slid the {} from square {rear} by {by}.", counted(length, "dish"))
        }
        Deed::Idle => format!("{who} left the belt as it was."),
        Deed::Pick { square, suit, value, kept } => {
            let fate = if kept { "put it on the tray" } else { "had to refuse it" };
            format!("{who} picked up {} from square {square} and {fate}.", dish(suit, value))
        }
        Deed::Skip { square } => format!("{who} left the dish on square {square}."),
        Deed::Return { square, suit, value, face_up } => {
            let side = if face_up { "up" } else { "down" };
            format!("{who} put {} back on square {square}, face {side}.", dish(suit, value))
        }
        Deed::Illegal => "Nothing happened.".to_owned(),
    }
}

fn dish(suit: Suit, value: Option<Value>) -> String {
    value.map_or_else(
        || format!("a dish of {}", suit.name()),
        |value| Coin::new(suit, value).to_string(),
    )
}

fn errand(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Move | Purpose::Carry => "move",
        Purpose::Monitor => "monitor the dishes",
        Purpose::Run => "run the belt",
        Purpose::Repair(_) => "repair the belt",
        Purpose::Deliver => "deliver",
    }
}

fn verdict(leaders: Set<Seat>, names: &Names) -> String {
    match leaders.single() {
        Some(first) => format!(" {} won the first turn.", names.subject(first)),
        None if leaders.is_empty() => String::new(),
        None => format!(
            " That tied {}.",
            text::list(leaders.iter().map(|seat| names.object(seat)), "and")
        ),
    }
}
