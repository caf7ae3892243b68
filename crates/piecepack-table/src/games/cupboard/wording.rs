//! Words and tints for the pieces, shared by the pictures and the prompts.

use piecepack_core::Set;
use piecepack_core::text::{counted, list};
use textwrap::core::display_width;
use under_the_cupboard::{Colour, Disc, Haul};

use crate::Tint;

/// The most columns that a seat's name takes in a picture.
const NAME_WIDTH: usize = 12;

pub(super) fn tint(colour: Colour) -> Tint {
    match colour {
        Colour::Red => Tint::Red,
        Colour::Yellow => Tint::Yellow,
        Colour::Brown => Tint::Brown,
        Colour::Blue => Tint::Blue,
        Colour::Green => Tint::Green,
    }
}

/// A name, cut to [`NAME_WIDTH`].
pub(super) fn clipped(mut name: String) -> String {
    if display_width(&name) > NAME_WIDTH {
        while display_width(&name) >= NAME_WIDTH {
            name.pop();
        }
        name.push('…');
    }
    name
}

/// Discs by value, highest first: `16 9 4`.
pub(super) fn values(discs: Set<Disc>) -> String {
    let values: Vec<String> = discs.iter().rev().map(|disc| disc.to_string()).collect();
    if values.is_empty() { "-".to_owned() } else { values.join(" ") }
}

/// A stash in words: `4 cubes and 1 elephant`.
pub(super) fn contents(haul: Haul) -> String {
    let counts = [(haul.nectar.total(), "cube"), (haul.elephants.into(), "elephant")];
    let parts = counts.into_iter().filter(|&(count, _)| count > 0);
    let text = list(parts.map(|(count, noun)| counted(count, noun)), "and");
    if text.is_empty() { "nothing".to_owned() } else { text }
}

/// A chance, which rounds to 0% or 100% only when it is certain.
pub(super) fn percent(ways: u32, out_of: u32) -> String {
    let rounded = (200 * ways + out_of) / (2 * out_of);
    format!("{}%", if ways == 0 || ways == out_of { rounded } else { rounded.clamp(1, 99) })
}
