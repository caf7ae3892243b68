//! How each score is made up.

use piecepack_core::text::{counted, list};
use piecepack_core::{Game, Names, Seat};
use under_the_cupboard::{Colour, Options, Phase, Points, Rules, View};

use super::wording::{clipped, tint, values};
use crate::{Picture, Tint};

/// The columns before the reason for an entry's points.
const MARGIN: usize = 11;

pub(super) fn score_sheet(rules: &Rules, view: &View, names: &Names) -> Picture {
    let mut sheet = Picture::new();
    let (standings, is_over) = (view.standings(), view.phase() == Phase::Over);
    let (winners, scores) = (standings.winners(), standings.scores());
    let verdict = match winners.len() {
        1 if is_won_on_cash(view) => "The winner, on cash",
        1 => "The winner",
        _ => "A shared win",
    };
    for (seat, colour) in view.seats().iter().zip(Colour::ALL) {
        let total = counted(scores[seat.index()], "point");
        sheet.line().add(Tint::Strong, clipped(names.subject(seat)));
        sheet.add(tint(colour), format_args!(" ({colour})"));
        sheet.add(Tint::Strong, format_args!(": {total}"));
        sheet.add(Tint::Plain, format_args!(", with {} cash left", view.cash(seat)));
        if is_over && winners.contains(seat) {
            sheet.add(Tint::Plain, ". ").add(Tint::Marked, verdict);
        }
        for (points, reason) in entries(rules.options(), view, seat, colour) {
            let mut margin = format!("{points}  ");
            for line in textwrap::wrap(&reason, Picture::WIDTH - MARGIN) {
                sheet.line().add(Tint::Plain, format_args!("{margin:>MARGIN$}{line}"));
                margin.clear();
            }
        }
    }
    sheet
}

/// Whether a seat has the winning score and still does not win.
pub(super) fn is_won_on_cash(view: &View) -> bool {
    let standings = view.standings();
    let (scores, best) = (standings.scores().iter(), standings.scores().iter().max());
    scores.filter(|&score| Some(score) == best).count() > standings.winners().len()
}

/// The points for each kind of thing that the seat has, with the reason.
pub(super) fn entries(
    options: &Options,
    view: &View,
    seat: Seat,
    colour: Colour,
) -> Vec<(i32, String)> {
    let (points, score, holdings) = (options.points, view.score(seat), view.holdings(seat));
    let (hand, items, winnings) = (holdings.hand, holdings.items, holdings.winnings);
    let own = u32::from(winnings.nectar.count(colour));
    let other = if own == 0 { "cube" } else { "other cube" };
    let tallies = [
        (
            score.own_nectar,
            own,
            &*format!("{colour} cube"),
            points.nectar * points.own_nectar_factor,
        ),
        (score.nectar, winnings.nectar.total() - own, other, points.nectar),
        (score.elephants, winnings.elephants.into(), "elephant", points.elephant),
    ]
    .map(|(score, count, noun, each)| {
        (count > 0).then(|| (score, format!("{} at {each}", counted(count, noun))))
    });
    let mut entries: Vec<_> = tallies.into_iter().flatten().collect();
    if !hand.is_empty() {
        let factor =
            if points.honey == 1 { String::new() } else { format!(", times {}", points.honey) };
        entries.push((score.honey, format!("honey in hand: {}{factor}", values(hand))));
    }
    if !items.is_empty() {
        let count = counted(items.len(), "magic item");
        entries.push((score.items, format!("{count} at {}: {}", points.item, list(items, "and"))));
    }
    let combos = options.combos.iter().filter(|combo| combo.is_met_by(items));
    entries.extend(combos.map(|combo| {
        (combo.bonus.into(), format!("{}, for the {}", combo.name, list(&combo.items, "and")))
    }));
    if score.hopeful > 0 {
        let visits = counted(view.hopeful_visits(seat), "visit");
        entries.push((score.hopeful, format!("{visits} as a Hopeful at {}", points.hopeful)));
    }
    if score.cash > 0 {
        let rate = format!("{} for each full {}", points.cash, Points::CASH_UNIT);
        entries.push((score.cash, format!("{} cash, at {rate}", holdings.cash)));
    }
    entries
}
