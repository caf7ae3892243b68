//! Dividing the honey and a visit to the mousehole, each told as a whole.

use piecepack_core::text::list;
use piecepack_core::{Names, Seat};
use under_the_cupboard::{Cell, Disc, Event, Fact, Item, View};

use super::grid;
use crate::{Picture, Recap};

/// The run of steps that is being followed.
enum Run {
    Dividing,
    Visit { path: Vec<Cell>, prizes: Vec<String> },
}

pub(super) fn recaps(
    steps: impl Iterator<Item = (usize, Event, View)>,
    names: &Names,
) -> Vec<Recap> {
    let (mut recaps, mut open, mut before) = (Vec::new(), None, None);
    for (index, event, after) in steps {
        let earlier: Option<View> = before.replace(after);
        for &fact in event.facts() {
            match (fact, &mut open) {
                (Fact::Stacked { .. }, None) => open = Some((index, Run::Dividing)),
                (Fact::Offered { stack, .. }, &mut Some((first, Run::Dividing))) => {
                    let text = format!("{} Stack {stack} came up for sale.", stacks(&after, names));
                    let steps = first..index + 1;
                    recaps.push(Recap { steps, is_whole: true, text, ..Recap::default() });
                    open = None;
                }
                (Fact::Started { cell, .. }, _) => {
                    open = Some((index, Run::Visit { path: vec![cell], prizes: Vec::new() }));
                }
                (Fact::Moved { to, .. }, Some((_, Run::Visit { path, .. }))) => path.push(to),
                (Fact::ItemTaken { seat, item, from }, Some((_, Run::Visit { prizes, .. })))
                    if from != Some(seat) =>
                {
                    prizes.push(format!(" {}", prize(seat, item, from, names)));
                }
                // The last step clears the mousehole away, and tells its own end.
                (
                    Fact::Left { seat, .. } | Fact::Expelled { seat, .. },
                    Some((first, Run::Visit { path, prizes })),
                ) => {
                    let mut picture = Picture::new();
                    earlier.iter().for_each(|view| grid::draw_path(&mut picture, view, path));
                    let text = walk(&names.subject(seat), path) + &prizes.concat();
                    recaps.push(Recap { steps: *first..index, is_whole: true, text, picture });
                    open = None;
                }
                _ => {}
            }
        }
    }
    recaps.extend(open.map(|(first, _)| Recap { steps: first..first, ..Recap::default() }));
    recaps
}

pub(super) fn prize(seat: Seat, item: Item, from: Option<Seat>, names: &Names) -> String {
    let loser = from.map(|from| format!(" from {}", names.object(from)));
    format!("{} took the magic {item}{}.", names.subject(seat), loser.unwrap_or_default())
}

fn stacks(view: &View, names: &Names) -> String {
    let who = view.divider().map(|seat| names.subject(seat)).unwrap_or_default();
    let totals = view.stacks().map(|(_, discs)| Disc::total(discs));
    format!("{who} divided the honey into stacks of {}.", list(totals, "and"))
}

fn walk(guest: &str, path: &[Cell]) -> String {
    let onward = match &path[1..] {
        [] => String::new(),
        cells => format!(", and went to {}", list(cells, "and")),
    };
    format!("{guest} entered the mousehole at {}{onward}.", path[0])
}
