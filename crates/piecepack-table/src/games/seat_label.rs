//! Naming a seat's row in a picture.

use piecepack_core::{Names, Seat, Viewer};

/// `Seat 2`, or any other name with the number that the seat's pieces bear: `You (1)`.
pub(super) fn seat_label(name: String, seat: Seat) -> String {
    if name == Names::new(Viewer::Table).subject(seat) { name } else { format!("{name} ({seat})") }
}

/// "You are", or "Seat 2 is".
pub(super) fn is(seat: Seat, viewer: Viewer, names: &Names) -> String {
    format!("{} {}", names.subject(seat), if viewer == seat.into() { "are" } else { "is" })
}
