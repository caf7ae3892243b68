//! Where pieces can be.

use piecepack_core::{Cell, Finite, Names, Seat};

/// A place in a [`Scene`](crate::Scene): a [`Cell`] of the board, or an area beside it. A string
/// converts to the area with that label.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place(Kind);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Kind {
    Cell { column: u8, row: u8 },
    Area { owner: Option<Seat>, noun: String },
}

impl Place {
    /// A seat's own area. With the noun `pile`, it is labelled "Your pile" or "Seat 2's pile".
    pub fn of(seat: Seat, noun: &str) -> Self {
        Self(Kind::Area { owner: Some(seat), noun: noun.to_owned() })
    }

    pub(super) fn at(column: u8, row: u8) -> Self {
        Self(Kind::Cell { column, row })
    }

    /// Its column and row, if it is a cell.
    pub(super) fn cell(&self) -> Option<(u8, u8)> {
        match self.0 {
            Kind::Cell { column, row } => Some((column, row)),
            Kind::Area { .. } => None,
        }
    }

    pub(super) fn label(&self, names: &Names) -> String {
        match &self.0 {
            Kind::Cell { column, row } => format!("{}{}", letter(*column), row + 1),
            Kind::Area { owner: None, noun } => noun.clone(),
            Kind::Area { owner: Some(seat), noun } => match names.possessive(*seat).as_str() {
                "your" => format!("Your {noun}"),
                _ => format!("{}'s {noun}", names.subject(*seat)),
            },
        }
    }
}

/// The letter of a column.
pub(super) fn letter(column: u8) -> char {
    char::from(b'a' + column)
}

impl<const COLUMNS: u8, const ROWS: u8, B> From<Cell<COLUMNS, ROWS, B>> for Place
where
    Cell<COLUMNS, ROWS, B>: Finite,
{
    fn from(cell: Cell<COLUMNS, ROWS, B>) -> Self {
        let index = cell.index() as u8;
        Self::at(index % COLUMNS, index / COLUMNS)
    }
}

impl From<&str> for Place {
    fn from(label: &str) -> Self {
        Self(Kind::Area { owner: None, noun: label.to_owned() })
    }
}
