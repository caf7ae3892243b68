//! The colour of each tint.

use anstyle::{Ansi256Color, Style};
use piecepack_table::Tint;

/// The shades follow Okabe and Ito's palette for colour-blind readers: the green leans to blue, and
/// red, brown and yellow differ in lightness. They are middle tones of the 256 fixed colours, which
/// no theme redefines and which show on both dark and light grounds.
pub(crate) fn style(tint: Tint) -> Style {
    let ink = |colour| Ansi256Color(colour).on_default();
    let white_on = |colour| Ansi256Color(231).on(Ansi256Color(colour));
    match tint {
        Tint::Strong => Style::new().bold(),
        Tint::Faint => ink(244),
        Tint::Marked => Style::new().bold().invert(),
        Tint::Red => ink(196),
        Tint::Yellow => ink(178),
        Tint::Brown => ink(137),
        Tint::Blue => ink(33),
        Tint::Green => ink(36),
        Tint::OnRed => white_on(124),
        Tint::OnBlue => white_on(26),
        _ => Style::new(),
    }
}
