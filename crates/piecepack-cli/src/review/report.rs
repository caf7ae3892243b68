//! A review in words and pictures. Nothing of the file, its seed or its occupants is printed, since
//! they are no part of what a seat knows.

use std::io;

use piecepack_bots::BotSpec;
use piecepack_core::text::counted;
use piecepack_table::{Judgement, Review, Table, Tint};

use super::graph;
use crate::screen::Screen;

/// How many mistakes are shown with their positions.
const MOST_SHOWN: usize = 3;

pub(super) fn print(review: &Review, table: &dyn Table, bot: &BotSpec) -> io::Result<()> {
    let mut screen = Screen::new();
    let (title, seat) = (table.game().title(), review.seat);
    let decisions = counted(review.decisions.len(), "decision");
    screen.paragraph(
        Tint::Strong,
        &format!("{title}: seat {seat}'s {decisions}, judged by `{bot}`"),
    )?;
    screen.gap()?;
    let Some(span) = review.span() else {
        screen.paragraph(Tint::Plain, "This seat has had no choice to make.")?;
        return screen.flush();
    };
    let shown = &review.mistakes[..review.mistakes.len().min(MOST_SHOWN)];
    let points = review.decisions.iter().map(|one| (one.step, one.win));
    let points: Vec<_> = points.chain(review.result.map(|result| (table.step(), result))).collect();
    screen.line(Tint::Plain, "Your chance of winning, from what you knew at the time:")?;
    screen.picture(&graph::draw(&points, shown))?;
    screen.gap()?;
    screen.paragraph(Tint::Plain, &luck(review, span))?;
    screen.gap()?;
    screen.paragraph(Tint::Plain, &tally(review.mistakes.len()))?;
    for (number, &step) in (1..).zip(shown) {
        if let Some(mistake) = review.decisions.iter().find(|one| one.step == step) {
            explain(&mut screen, number, mistake)?;
            screen.picture(&table.truncated(step).board(seat.into()).brief())?;
        }
    }
    screen.flush()
}

fn luck(review: &Review, (first, last): (f64, f64)) -> String {
    let end = match review.result {
        None => format!("stood at {}% after your last choice", points(last)),
        Some(1.0) => "won".to_owned(),
        Some(0.0) => "did not win".to_owned(),
        Some(_) => "shared the win".to_owned(),
    };
    let change = |share: f64, gain: &str| match points(share) {
        0 => "made no difference".to_owned(),
        change @ 1.. => format!("{gain} you {}", counted(change.unsigned_abs(), "point")),
        change => format!("cost you {}", counted(change.unsigned_abs(), "point")),
    };
    let margin = match points(2.0 * review.error) {
        0 => String::new(),
        margin => format!(" Either may be off by about {margin}."),
    };
    format!(
        "You began at {}% and {end}. Beside the bot's, your choices {}. Luck, which is the dice, \
         the draws and the others' play, {}.{margin}",
        points(first),
        change(-review.cost, "gained"),
        change(review.luck, "gave"),
    )
}

fn tally(mistakes: usize) -> String {
    match mistakes {
        0 => "No choice was clearly a mistake.".to_owned(),
        1 => "One choice was clearly a mistake.".to_owned(),
        2..=MOST_SHOWN => format!("{mistakes} choices were clearly mistakes."),
        _ => format!("{mistakes} choices were clearly mistakes. These {MOST_SHOWN} cost most."),
    }
}

fn explain(screen: &mut Screen, number: usize, mistake: &Judgement) -> io::Result<()> {
    let Judgement { step, action, words, best, best_words, best_why, .. } = mistake;
    let (win, best_win) = (points(mistake.win), points(mistake.best_win));
    let cost = counted((best_win - win).unsigned_abs(), "point");
    screen.gap()?;
    screen.line(Tint::Strong, &format!("Mistake {number}, at step {step}, cost {cost}"))?;
    screen.paragraph(Tint::Plain, &format!("Played: {words} (`{action}`), for {win}%."))?;
    let better = format!("Better: {best_words} (`{best}`), for {best_win}%. {best_why}");
    screen.paragraph(Tint::Plain, better.trim_end())
}

/// A share in percentage points.
fn points(share: f64) -> i32 {
    (100.0 * share).round() as i32
}
