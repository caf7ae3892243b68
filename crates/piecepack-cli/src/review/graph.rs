//! The chance of winning over time, in block characters.

use piecepack_table::{Picture, Tint};

const ROWS: usize = 6;
const MOST_COLUMNS: usize = 72;
/// A cell that is filled by 0 to 8 eighths.
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// `points` are steps in order, each with the chance after it. A column shows the last point that
/// falls in it. The `marked` steps are numbered below, from 1.
pub(super) fn draw(points: &[(usize, f64)], marked: &[usize]) -> Picture {
    let mut picture = Picture::new();
    let Some((&(first, _), &(last, _))) = points.first().zip(points.last()) else { return picture };
    let steps = last - first + 1;
    let columns = MOST_COLUMNS.min(steps * 4);
    let column_of = |step: usize| (step - first) * columns / steps;
    let height = |column: usize| {
        let (_, chance) = points[points.partition_point(|point| column_of(point.0) <= column) - 1];
        (chance * (8 * ROWS) as f64).round() as usize
    };
    for row in (0..ROWS).rev() {
        let label = if row + 1 == ROWS {
            "100%"
        } else if row + 1 == ROWS / 2 {
            "50%"
        } else {
            ""
        };
        let cells =
            (0..columns).map(|column| BLOCKS[height(column).saturating_sub(8 * row).min(8)]);
        picture.line().add(Tint::Faint, format_args!("{label:>4} │"));
        picture.add(Tint::Blue, cells.collect::<String>());
    }
    picture.line().add(Tint::Faint, "  0% └");
    for column in 0..columns {
        match marked.iter().position(|&step| column_of(step) == column) {
            Some(place) => picture.add(Tint::Red, place + 1),
            None => picture.add(Tint::Faint, '─'),
        };
    }
    let (from, to) =
        (format!("step {first}"), if steps > 1 { last.to_string() } else { String::new() });
    let width = columns.saturating_sub(from.len() + 1);
    picture.line().add(Tint::Faint, format_args!("      {from} {to:>width$}"));
    picture
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_chance_holds_until_the_next_point_and_a_mistake_is_numbered_below_its_fall() {
        let expected = "\
100% │████████
     │████████
     │████████
 50% │████████
     │████████▄▄▄▄
     │████████████
  0% └────────1───────
      step 10       13
";
        assert_eq!(super::draw(&[(10, 1.0), (12, 0.25), (13, 0.0)], &[12]).to_string(), expected);
    }
}
