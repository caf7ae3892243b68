//! A review in words and pictures. Nothing of the file, its seed or its occupants is printed, since
//! they are no part of what a seat knows.

use piecepack_bots::BotSpec;
use piecepack_core::text::counted;
use piecepack_table::{Judgement, Picture, Review, Table, Tint};

use super::graph;
use crate::layout::paragraph;

/// How many mistakes are shown with their positions.
const MOST_SHOWN: usize = 3;

pub(super) fn page(review: &Review, table: &dyn Table, bot: &BotSpec) -> Picture {
    let mut page = Picture::new();
    let (title, seat) = (table.game().title(), review.seat);
    let decisions = counted(review.decisions.len(), "decision");
    let heading = format!("{title}: seat {seat}'s {decisions}, judged by `{bot}`");
    paragraph(&mut page, Tint::Strong, &heading);
    if review.decisions.is_empty() {
        paragraph(page.line(), Tint::Plain, &review.summary);
        return page;
    }
    let shown = &review.mistakes[..review.mistakes.len().min(MOST_SHOWN)];
    let points = review.decisions.iter().map(|one| (one.step, one.win));
    let points: Vec<_> = points.chain(review.result.map(|result| (table.step(), result))).collect();
    let key = if shown.is_empty() { "" } else { " Each digit is a mistake." };
    let caption = format!("Your chance of winning, from what you knew then.{key}");
    paragraph(page.line(), Tint::Plain, &caption);
    page.line().append(&graph::draw(&points, shown));
    paragraph(page.line(), Tint::Plain, &review.summary);
    paragraph(page.line(), Tint::Plain, &tally(review.mistakes.len()));
    for (number, &step) in (1..).zip(shown) {
        if let Some(mistake) = review.decisions.iter().find(|one| one.step == step) {
            explain(page.line(), number, mistake);
            page.line().append(&table.truncated(step).board(seat.into()).brief());
        }
    }
    page
}

fn tally(mistakes: usize) -> String {
    match mistakes {
        0 => "No single choice cost enough to be clearly a mistake.".to_owned(),
        1 => "One choice was clearly a mistake.".to_owned(),
        2..=MOST_SHOWN => format!("{mistakes} choices were clearly mistakes."),
        _ => format!("{mistakes} choices were clearly mistakes. These {MOST_SHOWN} cost most."),
    }
}

fn explain(page: &mut Picture, number: usize, mistake: &Judgement) {
    let Judgement { step, action, words, best, best_words, best_why, .. } = mistake;
    let (win, best_win) = (points(mistake.win), points(mistake.best_win));
    let cost = counted((best_win - win).unsigned_abs(), "point");
    paragraph(page, Tint::Strong, &format!("Mistake {number}, at step {step}, cost {cost}"));
    paragraph(page, Tint::Plain, &format!("Played: {words} (`{action}`), for {win}%."));
    let better = format!("Better: {best_words} (`{best}`), for {best_win}%. {best_why}");
    paragraph(page, Tint::Plain, better.trim_end());
}

/// A share in percentage points.
fn points(share: f64) -> i32 {
    (100.0 * share).round() as i32
}
