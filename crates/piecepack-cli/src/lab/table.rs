//! The table of trials by measures, for the terminal.

use piecepack_core::text::{Escaped, counted};
use piecepack_lab::{Column, Comparison};
use piecepack_table::{Picture, Tint};
use textwrap::core::display_width;

use crate::layout;

/// A wider label stands on lines of its own.
const WIDEST_LABEL: usize = 39;
/// A wider word of a measure's name is broken.
const WIDEST_WORD: usize = 16;

/// The columns that tell most, as many as fit. With `full`, the others follow in further tables.
pub(super) fn add(picture: &mut Picture, table: &Comparison, full: bool) {
    let digits = table.labels.len().to_string().len();
    let labels: Vec<_> = (table.labels.iter().zip(1..))
        .map(|(label, number)| format!("{number:>digits$}. {}", Escaped(label)))
        .collect();
    let widths = labels.iter().map(|label| display_width(label));
    let indent = widths.filter(|&width| width <= WIDEST_LABEL).max().unwrap_or(digits + 1);
    let columns: Vec<_> = table.columns.iter().map(Printed::new).collect();

    picture.line();
    layout::paragraph(picture, Tint::Strong, &table.title());
    let mut left = &columns[..];
    while !left.is_empty() && (full || left.len() == columns.len()) {
        if left.len() < columns.len() {
            picture.line();
        }
        let mut used = indent;
        let fitting = left.iter().take_while(|column| {
            used += column.width + 2;
            used <= Picture::WIDTH
        });
        let (shown, rest) = left.split_at(fitting.count().max(1));
        add_heading(picture, shown, indent);
        for &trial in &table.order {
            add_row(picture, &labels[trial], shown, trial, indent);
        }
        left = rest;
    }
    let more = match left.len() {
        0 => String::new(),
        count => format!(" There is no room for {}.", counted(count, "more measure")),
    };
    layout::paragraph(picture, Tint::Faint, &(table.legend() + &more));
}

/// A column as text. A space stands before it, and a mark or a space after it.
struct Printed {
    heading: Vec<String>,
    cells: Vec<(String, Option<char>)>,
    width: usize,
}

impl Printed {
    fn new(column: &Column) -> Self {
        let cells: Vec<_> = (column.cells.iter())
            .map(|cell| match cell {
                Some(cell) => (column.unit.show(cell.estimate.value), cell.mark),
                None => ("-".to_owned(), None),
            })
            .collect();
        let words = || column.name.split_inclusive('_');
        let widths = words().map(|word| display_width(word).min(WIDEST_WORD));
        let width = widths.chain(cells.iter().map(|(text, _)| text.len())).max().unwrap_or(1);
        let mut heading: Vec<String> = Vec::new();
        for piece in words().flat_map(|word| layout::wrap(word, width)) {
            match heading.last_mut() {
                Some(line) if display_width(line) + display_width(&piece) <= width => {
                    *line += &piece
                }
                _ => heading.push(piece.into_owned()),
            }
        }
        Self { heading, cells, width }
    }

    fn align(&self, text: &str) -> String {
        " ".repeat(1 + self.width.saturating_sub(display_width(text))) + text
    }
}

fn add_heading(picture: &mut Picture, columns: &[Printed], indent: usize) {
    let height = columns.iter().map(|column| column.heading.len()).max().unwrap_or(0);
    for from_bottom in (0..height).rev() {
        picture.line().add(Tint::Plain, " ".repeat(indent));
        for column in columns {
            let line = column.heading.iter().rev().nth(from_bottom).map_or("", String::as_str);
            picture.add(Tint::Faint, column.align(line) + " ");
        }
    }
}

fn add_row(picture: &mut Picture, label: &str, columns: &[Printed], trial: usize, indent: usize) {
    let fits = display_width(label) <= indent;
    if !fits {
        layout::paragraph(picture, Tint::Plain, label);
    }
    let label = if fits { label } else { "" };
    picture
        .line()
        .add(Tint::Plain, label)
        .add(Tint::Plain, " ".repeat(indent - display_width(label)));
    for column in columns {
        let (text, mark) = &column.cells[trial];
        let tint = if mark.is_some() { Tint::Strong } else { Tint::Plain };
        picture.add(tint, format_args!("{}{}", column.align(text), mark.unwrap_or(' ')));
    }
}
