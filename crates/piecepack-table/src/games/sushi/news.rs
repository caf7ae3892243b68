//! A line for each turn.

use choosy_sushi::{Deed, Event, Purpose};
use piecepack_core::text::{counted, list};
use piecepack_core::{Actor, Coin, Names, Seat, Set, Value};

use crate::News;

pub(super) fn news(steps: &[(usize, Actor, Event)], names: &Names) -> Vec<News> {
    let line = |turn: &[(usize, Actor, Event)]| {
        let &(step, _, Event { seat, .. }) = turn.last()?;
        let deeds =
            turn.iter().flat_map(|(.., event)| deed(event).into_iter().chain(rides(event, names)));
        let deeds = list(deeds.chain(looks(turn)), "and");
        (!deeds.is_empty())
            .then(|| News::new(step, Some(seat), format!("{} {deeds}.", names.subject(seat))))
    };
    steps.chunk_by(|(.., one), (.., next)| one.seat == next.seat).filter_map(line).collect()
}

/// The squares come first, so that a value cannot be taken for that of its neighbours.
fn looks(turn: &[(usize, Actor, Event)]) -> Option<String> {
    let looks = turn.iter().filter_map(|(.., event)| match event.deed {
        Deed::Look { square, suit, value: Some(value) } => {
            Some(format!("{square} ({})", Coin::new(suit, value)))
        }
        Deed::Look { square, .. } => Some(square.to_string()),
        _ => None,
    });
    let looks = list(looks, "and");
    (!looks.is_empty()).then(|| format!("looked at {looks}"))
}

fn rides(event: &Event, names: &Names) -> impl Iterator<Item = String> {
    Set::<Seat>::all().iter().zip(event.rides).filter_map(move |(seat, ride)| {
        Some(match seat == event.seat {
            true => format!("rode to {}", ride?),
            false => format!("carried {} to {}", names.object(seat), ride?),
        })
    })
}

/// What a step adds to its turn's line, if anything.
fn deed(event: &Event) -> Option<String> {
    Some(match event.deed {
        Deed::Start { square } => format!("started at {square}"),
        Deed::Roll { roll: Value::Null, purpose: Purpose::Monitor } => {
            "rolled 0, which gave no looks".to_owned()
        }
        Deed::Roll { roll: Value::Null, purpose: Purpose::Move } => "rolled 0".to_owned(),
        Deed::Repair { corner, tile, .. } => format!("swapped tiles {corner} and {tile}"),
        Deed::Walk { from, to, by } if from == to && by != event.seat => "got no push".to_owned(),
        Deed::Walk { from, to, .. } if from == to => format!("stayed at {to}"),
        Deed::Walk { by, to, .. } if by == event.seat => format!("walked to {to}"),
        Deed::Walk { to, .. } => format!("got pushed to {to}"),
        Deed::Slide { rear, length, by } => {
            format!("slid {} from {rear} by {by}", counted(length, "dish"))
        }
        Deed::Idle => "slid nothing".to_owned(),
        Deed::Pick { suit, value: Some(value), kept: true, .. } => {
            format!("took {}", Coin::new(suit, value))
        }
        Deed::Pick { square, suit, value: Some(value), .. } => {
            format!("refused {} on {square}", Coin::new(suit, value))
        }
        Deed::Pick { square, .. } => format!("refused the dish on {square}"),
        Deed::Return { suit, value: Some(value), face_up: true, .. } => {
            format!("showed it to be {}", Coin::new(suit, value))
        }
        Deed::Deliver { won: true, .. } | Deed::SureDelivery => "delivered".to_owned(),
        Deed::Deliver { roll, .. } => format!("rolled {roll} and failed to deliver"),
        _ => return None,
    })
}
