//! Reading the pieces of a game on the tabletop.

use piecepack_core::tabletop::engine::{Coordinates, Laid};
use piecepack_core::tabletop::{Kind, Place};
use piecepack_core::{Compass, Finite, Side};

use super::facts::{Facts, number};
use super::key::{Key, Word};
use super::walk::Eye;

/// Of a taller stack on the board or in a pile, only so many are read from the top.
const DEEPEST: usize = 6;

/// A piece in one name, and in parts that it shares with others.
struct Traits {
    whole: Key,
    parts: [Option<Key>; 4],
}

fn traits(piece: &Laid, eye: Eye) -> Traits {
    let (kind, suit) =
        (Key::of("piece").with(piece.known.kind as u64), piece.known.suit.map(Finite::index));
    // A suit may stand for a seat, or for itself.
    let owner = suit.map_or(9, |suit| eye.place_of(suit) as u64);
    let value = piece.known.value.map_or(9, |value| value as u64);
    let (is_secret, is_tile) =
        (matches!(piece.known.kind, Kind::Tile | Kind::Coin), piece.known.kind == Kind::Tile);
    let seen_by =
        piece.seen_by.iter().fold(0, |seats, seat| seats | 1 << eye.place_of(seat.index()));
    // What is left of the values that it may have.
    let may = !piece.ruled_out.bits();
    let values = (may | may >> 6 | may >> 12 | may >> 18) & 0b11_1111;
    let lie = u64::from(piece.side == Side::Up) | (piece.facing as u64) << 1;
    Traits {
        whole: kind.with(value).with(if is_tile { seen_by } else { owner }),
        parts: [
            (is_secret && suit.is_some())
                .then(|| kind.named("suit").with(suit.unwrap_or(0) as u64)),
            (is_secret && suit.is_some()).then(|| kind.named("owner").with(owner).with(seen_by)),
            (is_secret && (value != 9 || values != 0b11_1111))
                .then(|| kind.named("values").with(values)),
            (piece.side == Side::Up || piece.facing != Compass::North)
                .then(|| kind.named("lie").with(lie)),
        ],
    }
}

pub(crate) fn read(place: Place<Coordinates>, stack: &[Laid], eye: Eye, facts: &mut Facts) {
    let (anywhere, here) = (Key::of("any cell"), Key::of("place"));
    let (here, cell, read) = match place {
        Place::Cell(it) => {
            let word = Word::cell(it.column, it.row);
            (here.with(word.0), Some(word), stack.len().min(DEEPEST))
        }
        Place::Hand(seat) => {
            (here.named("hand").with(eye.place_of(seat.index()) as u64), None, stack.len())
        }
        Place::Tray(seat) => {
            (here.named("tray").with(eye.place_of(seat.index()) as u64), None, stack.len())
        }
        Place::Pile(name) => (here.named(name), None, stack.len().min(DEEPEST)),
        Place::Bag(name) => (here.named(name), None, 0),
        _ => return,
    };
    if cell.is_none() {
        number(here, stack.len() as i64, |input| facts.inputs.push(input));
        let total =
            stack.iter().filter(|it| it.known.kind != Kind::Die).filter_map(|it| it.known.value);
        number(here.named("total"), total.map(|it| it as i64).sum(), |input| {
            facts.inputs.push(input)
        });
    }
    let stack = &stack[stack.len() - read..];
    for (height, piece) in stack.iter().enumerate() {
        let own = traits(piece, eye);
        facts.add(here.and(own.whole));
        let Some(cell) = cell else {
            let is_top = height + 1 == read && matches!(place, Place::Pile(_));
            let at = if is_top { here.named("top") } else { here };
            own.parts.into_iter().flatten().for_each(|part| facts.add(at.and(part)));
            continue;
        };
        let mut note = |what: Key, is_chief| {
            facts.add(anywhere.and(what));
            facts.mention(cell, what, is_chief);
        };
        note(own.whole, true);
        own.parts.into_iter().flatten().for_each(|part| note(part, false));
        for lower in &stack[..height] {
            note(traits(lower, eye).whole.and(own.whole), piece.known.kind != Kind::Pawn);
            if lower.known.suit.is_some() && lower.known.suit == piece.known.suit {
                note(
                    Key::of("same suit")
                        .with(lower.known.kind as u64)
                        .with(piece.known.kind as u64),
                    false,
                );
            }
        }
        // Where each suit lies, since the name of a tile leaves it out.
        own.parts[0]
            .into_iter()
            .filter(|_| piece.known.kind == Kind::Tile)
            .for_each(|it| facts.add(here.and(it)));
    }
}
